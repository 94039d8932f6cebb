package janitor

import (
	"context"
	"fmt"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// hearingTime is what the engine's processes get to act on a change. None of them acknowledges one, and each
// follows tenants and their objects on separate watches, so it may otherwise see two changes out of order.
const hearingTime = time.Second

// fissionKinds lists the namespaced kinds, each before those that it refers to.
var fissionKinds = []string{
	"canaryconfigs", "kuberneteswatchtriggers", "timetriggers", "messagequeuetriggers", "httptriggers",
	"functions", "packages", "environments",
}

func fissionResource(name string) schema.GroupVersionResource {
	return fissionv1.SchemeGroupVersion.WithResource(name)
}

func (c *crew) listFission(ctx context.Context, namespace, kind string, limit int64) ([]metav1.PartialObjectMetadata, error) {
	list, err := c.metadata.Resource(fissionResource(kind)).Namespace(namespace).List(ctx, metav1.ListOptions{Limit: limit})
	if err != nil {
		return nil, fmt.Errorf("listing %s: %w", kind, err)
	}
	return list.Items, nil
}
