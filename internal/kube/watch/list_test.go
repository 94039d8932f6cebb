package watch

import (
	"context"
	"strconv"
	"testing"
	"testing/synctest"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
)

// packageServer streams no listing, and like the API server sends everything to whoever names a resource version.
type packageServer struct {
	server
	total, sent, described, mostHeld int
}

func (s *packageServer) List(_ context.Context, list client.ObjectList, options ...client.ListOption) error {
	asked, page := (&client.ListOptions{}).ApplyOptions(options).AsListOptions(), list.(*fissionv1.PackageList)
	next, _ := strconv.Atoi(asked.Continue)
	for ; next < s.total && (asked.ResourceVersion != "" || len(page.Items) < int(asked.Limit)); next++ {
		page.Items = append(page.Items, fissionv1.Package{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: strconv.Itoa(next)}})
	}
	if page.ResourceVersion = "7"; next < s.total {
		page.Continue = strconv.Itoa(next)
	}
	s.sent += len(page.Items)
	s.mostHeld = max(s.mostHeld, s.sent-s.described)
	return nil
}

func TestACacheHoldsOnePageOfWholePackagesAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := &packageServer{total: 750}
		group := &Group{API: api}
		packages := Follow(group, kinds.Package, func(object client.Object) (string, bool) {
			api.described++
			return object.GetNamespace(), true
		}, func(string) {})
		go func() { _ = group.Run(t.Context()) }()
		synctest.Wait()
		assert.Len(t, packages.In("shop"), 750)
		assert.Equal(t, 20, api.mostHeld)
	})
}
