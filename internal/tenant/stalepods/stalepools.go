package stalepods

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
)

// StalePools removes the pools that a previous executor left in a tenant.
//
// A new executor cleans up before it knows the tenants, so it misses them, and an Environment that was ever edited
// gains a second pool.
func StalePools(c *workloads.Cluster) Action {
	pools := c.Follow(kinds.Deployment.Metadata(), workloads.OfPools)
	return func(ctx context.Context, tenant Tenant) error {
		for _, pool := range findStale(pools.In(tenant.Name)) {
			if err := deletePool(ctx, c, pool); err != nil {
				return err
			}
		}
		return nil
	}
}

// findStale picks the pools that no running executor knows. The executor publishes its identity nowhere else than on
// what it claims, and it claims or replaces each Environment's main pool at start.
func findStale(pools []*object) []*object {
	return workloads.Those(pools, func(pool *object) bool {
		return slices.ContainsFunc(pools, func(other *object) bool { return supersedes(other.Value, pool.Value) })
	})
}

// supersedes reports that main is the main pool of a later executor than the one that has pool. In doubt it
// says no: an executor never makes good the loss of a pool that it knows.
func supersedes(main, pool workloads.Facts) bool {
	if main.PerImage || main.Environment != pool.Environment || main.Executor == pool.Executor || main.Executor == "" {
		return false
	}
	if pool.PerImage {
		// A call can make a new executor claim this kind of pool before it gets to the main one.
		return pool.Claimed != 0 && pool.Claimed < main.Claimed
	}
	return pool.Created < main.Created
}

func deletePool(ctx context.Context, c *workloads.Cluster, pool *object) error {
	// The precondition spares a pool that the executor has claimed since it was read.
	err := c.API.Delete(ctx, kinds.Deployment.Named(pool.Namespace, pool.Name), client.Preconditions{ResourceVersion: new(strconv.FormatUint(pool.Version, 10))})
	switch {
	case apierrors.IsConflict(err):
		return task.Pending{Reason: "pool " + pool.Name + " changed while it was being removed", After: workloads.Recheck}
	case client.IgnoreNotFound(err) != nil:
		return fmt.Errorf("deleting pool %s: %w", pool.Name, err)
	case err == nil:
		c.Log.Info("deleted a previous executor's pool", "namespace", pool.Namespace, "pool", pool.Name)
	}
	return nil
}
