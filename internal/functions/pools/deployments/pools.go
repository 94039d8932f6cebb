package deployments

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// upgradePools gives the pools the release's fetcher, one after another. A new executor would roll every pool of the
// cluster in the same second, so the admission sidecar holds that part of its writes back.
func (k *Keeper) upgradePools(ctx context.Context, namespace string) (problems error) {
	for _, pool := range workloads.Matching(k.Deployments, namespace, func(w workloads.Workload) bool { return w.Pooled && w.NextFetcher != "" }) {
		if !pool.Value.ScaledDown && !k.upgrades.TryAccept() {
			k.Queue.AddAfter(namespace, upgradePause)
			continue
		}
		patch := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:null}},"spec":{"template":{"spec":{"containers":[{"name":%q,"image":%q}]}}}}`,
			workloads.NextFetcherAnnotation, workloads.Fetcher, pool.Value.NextFetcher)
		if err := k.API.Patch(ctx, kinds.Deployment.Named(namespace, pool.Name), client.RawPatch(types.StrategicMergePatchType, patch)); client.IgnoreNotFound(err) != nil {
			problems = errors.Join(problems, fmt.Errorf("giving pool %s the new fetcher: %w", pool.Name, err))
		}
	}
	return problems
}
