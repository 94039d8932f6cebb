package remedy

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kinds"
	"example.com/fission-multitenant/internal/watch"
)

// executorStart is how long a new executor gets to make its own pools. A copy of its predecessor's would look newer than those.
const executorStart = 30 * time.Second

// changedEnvironments makes a pool again, under its name, when the executor cannot update it.
//
// An Environment's labels are in its pool's selector, so after a change of them every update is refused. So is the update
// for a new image of a labelled Environment, into which the executor mixes the labels of its newdeploy functions.
// The executor never makes a pool twice, so deleting it would not do.
func changedEnvironments(c *cluster) remedy {
	environments, deployments, pods := c.environments(), c.deployments(), c.pods()
	// unmade has, by namespace, a pool that was deleted and whose copy has not been accepted yet.
	var unmade sync.Map
	finish := func(ctx context.Context, namespace string) error {
		pool, found := unmade.Load(namespace)
		if !found {
			return nil
		}
		if err := c.API.Create(ctx, pool.(*appsv1.Deployment).DeepCopy()); client.IgnoreAlreadyExists(err) != nil {
			return fmt.Errorf("making pool %s again: %w", pool.(*appsv1.Deployment).Name, err)
		}
		unmade.Delete(namespace)
		return nil
	}
	remake := func(ctx context.Context, pool *watch.Entry[workload], wanted environment) error {
		successor, err := c.successorOf(ctx, pool, wanted)
		if successor == nil {
			return err
		}
		spares, err := c.List(ctx, pool.Namespace, kinds.Pod, client.MatchingLabels{fissionv1.ENVIRONMENT_UID: pool.Value.Environment, fissionv1.MANAGED: "true"})
		if err != nil {
			return err
		}
		unmade.Store(pool.Namespace, successor)
		problems := errors.Join(c.delete(ctx, kinds.Deployment, pool.Namespace, pool.Name, pool.UID, "its Environment has changed"), finish(ctx, pool.Namespace))
		// Kubernetes collects the spare pods some time later, even one that a call has taken meanwhile, and that call would hang.
		for _, spare := range spares {
			if problems == nil && spare.Labels[fissionv1.POOL_OCI_IMAGE_HASH] == successor.Labels[fissionv1.POOL_OCI_IMAGE_HASH] {
				problems = c.delete(ctx, kinds.Pod, spare.Namespace, spare.Name, spare.UID, "its pool is gone")
			}
		}
		// These would never be replaced, since that waits for a ReplicaSet which is now gone.
		for _, pod := range living(pods, pool.Namespace) {
			if problems == nil && pod.Value.Environment == pool.Value.Environment {
				problems = c.delete(ctx, kinds.Pod, pod.Namespace, pod.Name, pod.UID, "its Environment has changed")
			}
		}
		return problems
	}
	return func(ctx context.Context, namespace string) error {
		if err := finish(ctx, namespace); err != nil {
			return err
		}
		known, all := byUID(environments, namespace), living(deployments, namespace)
		for _, pool := range all {
			have, found := pool.Value, known[types.UID(pool.Value.Environment)]
			if !have.Pooled || found == nil || slices.ContainsFunc(all, func(other *watch.Entry[workload]) bool {
				return other.Value.Pooled && other.Value.Environment == have.Environment && other.Value.Executor != have.Executor
			}) {
				continue
			}
			wanted := found.Value
			outdated := have.selector != wanted.labels || wanted.labels != "" && wanted.image != "" && have.image != "" && have.image != wanted.image
			if outdated && c.hasLasted(namespace, pool.UID, wanted) && (have.Claimed >= c.started.Unix() || time.Since(c.started) > executorStart) {
				if err := remake(ctx, pool, wanted); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

// successorOf returns a pool with the Environment's labels and image, or nil if the pool is gone.
func (c *cluster) successorOf(ctx context.Context, cached *watch.Entry[workload], wanted environment) (*appsv1.Deployment, error) {
	var pool appsv1.Deployment
	if err := c.API.Get(ctx, client.ObjectKey{Namespace: cached.Namespace, Name: cached.Name}, &pool); err != nil || pool.UID != cached.UID {
		return nil, client.IgnoreNotFound(err)
	}
	former := parseLabels(cached.Value.selector)
	relabel := func(set map[string]string) map[string]string {
		maps.DeleteFunc(set, func(key, _ string) bool { return former.Has(key) })
		return labels.Merge(set, parseLabels(wanted.labels))
	}
	pool.Spec.Selector.MatchLabels, pool.Spec.Template.Labels = relabel(pool.Spec.Selector.MatchLabels), relabel(pool.Spec.Template.Labels)
	for i, container := range pool.Spec.Template.Spec.Containers {
		if container.Name == pool.Labels[fissionv1.ENVIRONMENT_NAME] && wanted.image != "" {
			pool.Spec.Template.Spec.Containers[i].Image = wanted.image
		}
	}
	return &appsv1.Deployment{Spec: pool.Spec, ObjectMeta: metav1.ObjectMeta{
		Namespace: pool.Namespace, Name: pool.Name, Labels: relabel(pool.Labels), Annotations: pool.Annotations, OwnerReferences: pool.OwnerReferences,
	}}, nil
}
