package watch

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
)

// listed is an entry in the form that the reflector wants of a list's items.
type listed[V comparable] struct {
	metav1.TypeMeta
	*Entry[V]
}

// DeepCopyObject needs no copy, because nobody changes an entry.
func (l *listed[V]) DeepCopyObject() runtime.Object { return l }

// list answers the reflector where the API server cannot stream a listing. The reflector would hold all objects whole,
// and tenants decide the size of Fission's. So those come in pages, of which only the entries are kept.
func (c *Cache[V]) list(ctx context.Context, api client.Reader, options *client.ListOptions) (runtime.Object, error) {
	if c.kind.Group != kinds.Package.Group || c.kind.Kind == kinds.FissionTenant.Kind {
		list := c.kind.NewList()
		return list, api.List(ctx, list, options)
	}
	// A resource version would let the API server ignore the limit.
	options.Raw, options.Limit, options.Continue = nil, c.kind.PageSize(), ""
	all := &internalversion.List{}
	for {
		page := c.kind.NewList()
		if err := api.List(ctx, page, options); err != nil {
			return nil, err
		}
		err := meta.EachListItem(page, func(object runtime.Object) error {
			all.Items = append(all.Items, &listed[V]{Entry: c.Entry(object)})
			return nil
		})
		if all.ResourceVersion, options.Continue = page.GetResourceVersion(), page.GetContinue(); err != nil || options.Continue == "" {
			return all, err
		}
	}
}
