package janitor

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
)

var deploymentResource = appsv1.SchemeGroupVersion.WithResource("deployments")

// subscribeStalePools removes what a previous executor left in a tenant.
//
// A new executor cleans up before it knows the tenants, so it misses them. Their specialized pods are never
// reaped, and an Environment that was ever edited gains a second pool.
func subscribeStalePools(c *crew) error {
	pods := c.functionPods()
	pools := c.followMetadata("pools", deploymentResource, labelled(poolSelector))
	tidy := func(ctx context.Context, tenant nswatcher.Tenant) error {
		seen := pods.in(tenant.Name)
		if stalePools, stalePods := findStale(pools.in(tenant.Name), seen); len(stalePools)+len(stalePods) == 0 {
			return nil
		}
		// The cache of pods can be ahead of the cache of pools, which makes a new executor's first pod look stale.
		current, err := c.metadata.Resource(deploymentResource).Namespace(tenant.Name).List(ctx, metav1.ListOptions{LabelSelector: poolSelector})
		if err != nil {
			return fmt.Errorf("listing pools: %w", err)
		}
		currentPools := make([]*entry, len(current.Items))
		for i := range current.Items {
			currentPools[i] = newEntry(&current.Items[i])
		}
		stalePools, stalePods := findStale(currentPools, seen)
		for _, pool := range stalePools {
			if err := c.deletePool(ctx, pool); err != nil {
				return err
			}
		}
		return c.retire(ctx, stalePods, nil, "its executor or its pool is gone")
	}
	return c.subscribe(nswatcher.Funcs{Part: "stalePools", OnAdd: tidy}, nswatcher.Order{})
}

// findStale picks the pools and specialized pods that no running executor knows. The executor publishes its
// identity nowhere else than on what it claims, and it claims or replaces each Environment's main pool at start.
func findStale(pools, pods []*entry) (stalePools, stalePods []*entry) {
	stalePools = those(pools, func(pool *entry) bool {
		return slices.ContainsFunc(pools, func(other *entry) bool { return supersedes(other, pool) })
	})
	stalePods = those(pods, func(pod *entry) bool {
		return pod.specialized && pod.executor != "" && !slices.ContainsFunc(pools, func(pool *entry) bool {
			return pool.environment == pod.environment && pool.executor == pod.executor && !slices.Contains(stalePools, pool)
		})
	})
	return stalePools, stalePods
}

// supersedes reports that main is the main pool of a later executor than the one that has pool. In doubt it
// says no: an executor never makes good the loss of a pool that it knows.
func supersedes(main, pool *entry) bool {
	if main.perImage || main.environment != pool.environment || main.executor == pool.executor || main.executor == "" {
		return false
	}
	if pool.perImage {
		// A call can make a new executor claim this kind of pool before it gets to the main one.
		return pool.claimed != 0 && pool.claimed < main.claimed
	}
	return pool.CreationTimestamp.Before(&main.CreationTimestamp)
}

func (c *crew) deletePool(ctx context.Context, pool *entry) error {
	// The precondition spares a pool that the executor has claimed since it was read.
	err := c.kube.AppsV1().Deployments(pool.Namespace).Delete(ctx, pool.Name, metav1.DeleteOptions{
		Preconditions: &metav1.Preconditions{ResourceVersion: &pool.ResourceVersion},
	})
	switch {
	case apierrors.IsConflict(err):
		return nswatcher.Pending("pool "+pool.Name+" changed while it was being removed", recheck)
	case apierrors.IsNotFound(err):
		return nil
	case err != nil:
		return fmt.Errorf("deleting pool %s: %w", pool.Name, err)
	}
	c.Log.Info("deleted a previous executor's pool", "namespace", pool.Namespace, "pool", pool.Name)
	return nil
}
