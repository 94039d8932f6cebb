package kinds

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Each visits the objects that a listing finds, and asks for them in pages. Empty is a list of T, and stays empty.
func Each[T client.Object](ctx context.Context, api client.Reader, empty client.ObjectList, pageSize int64, visit func(T), selection ...client.ListOption) error {
	// With no buffer, the pager reads only one page ahead.
	pages := pager.ListPager{PageSize: pageSize, PageFn: func(ctx context.Context, next metav1.ListOptions) (runtime.Object, error) {
		page := empty.DeepCopyObject().(client.ObjectList)
		return page, api.List(ctx, page, (&client.ListOptions{Limit: next.Limit, Continue: next.Continue}).ApplyOptions(selection))
	}}
	return pages.EachListItem(ctx, metav1.ListOptions{}, func(object runtime.Object) error {
		visit(object.(T))
		return nil
	})
}

// PageSize is how many objects of the kind to ask for at once. A Package can hold two archives of 256 KiB and its log.
func (k Kind) PageSize() int64 {
	if k.Kind == Package.Kind {
		return 20
	}
	return 200
}
