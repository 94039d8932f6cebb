package janitor

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	appsinformers "k8s.io/client-go/informers/apps/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// subscribeEnvironmentUpdates deletes specialized pods once their pool has rolled over to a new template.
//
// The executor does the same from a watch on ReplicaSets, but that watch covers the static namespaces only.
// In a tenant, a busy function would keep its old image for ever.
func subscribeEnvironmentUpdates(c *crew) error {
	pods := c.functionPods()
	replicaSets := c.follow("the ReplicaSets of pools",
		appsinformers.NewFilteredReplicaSetInformer(c.kube, metav1.NamespaceAll, 0, byNamespace(), labelled(poolSelector)),
		c.manager.Enqueue)
	replace := func(ctx context.Context, tenant nswatcher.Tenant) error {
		return c.retire(ctx, findOutdated(replicaSets.in(tenant.Name), pods.in(tenant.Name)), nil, "its Environment changed")
	}
	return c.subscribe(nswatcher.Funcs{Part: "environmentUpdates", OnAdd: replace}, nswatcher.Order{})
}

// findOutdated picks the specialized pods whose template no ReplicaSet runs any more. An old ReplicaSet is
// scaled down only when its successor is ready, so an update to a broken image ends no working pod.
func findOutdated(replicaSets, pods []*entry) []*entry {
	return those(pods, func(pod *entry) bool {
		outdated := false
		for _, set := range replicaSets {
			if pod.specialized && set.environment == pod.environment && set.template == pod.template {
				if !set.scaledDown {
					return false
				}
				outdated = true
			}
		}
		return outdated
	})
}
