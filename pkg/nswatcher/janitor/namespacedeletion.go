package janitor

import (
	"context"
	"fmt"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// namespaceDeletion sees a deleted namespace out.
//
// The engine's pods sleep through their grace period, which would hold the namespace up for minutes. And the
// engine ignores deletions once the FissionTenant is gone: timers would fire for ever, and the kubewatcher
// would exit when it is refused the renewal of a watch.
type namespaceDeletion struct {
	*crew
	pods func(namespace string) []*entry
	// occupied holds the time at which a namespace was last seen with pods or Fission objects in it.
	occupied sync.Map
}

func subscribeNamespaceDeletion(c *crew) error {
	janitor := &namespaceDeletion{crew: c, pods: c.enginePods()}
	return c.subscribe(nswatcher.Funcs{Part: "namespaceDeletion", OnRemove: janitor.seeOut},
		nswatcher.Order{Remove: nswatcher.StepDrain})
}

func (j *namespaceDeletion) seeOut(ctx context.Context, tenant nswatcher.Tenant) error {
	if !tenant.Terminating {
		return nil
	}
	if !tenant.Gone {
		if err := j.waitUntilEmpty(ctx, tenant); err != nil {
			return err
		}
	}
	if seen, found := j.occupied.Load(tenant.Name); found {
		if left := time.Until(seen.(time.Time).Add(recheck + hearingTime)); left > 0 {
			return nswatcher.Pending("giving the engine time to hear the deletions", left)
		}
		j.occupied.Delete(tenant.Name)
	}
	return nil
}

func (j *namespaceDeletion) waitUntilEmpty(ctx context.Context, tenant nswatcher.Tenant) error {
	podsLeft, err := j.endPods(ctx, tenant)
	if err != nil {
		return err
	}
	kind, err := j.kindLeft(ctx, tenant.Name)
	if err != nil {
		return err
	}
	if podsLeft || kind != "" {
		j.occupied.Store(tenant.Name, time.Now())
	}
	if kind != "" && !tenant.Registered {
		if err := j.manager.Recall(ctx, tenant); err != nil {
			return err
		}
	}
	if podsLeft {
		return nswatcher.Pending("waiting for the namespace's pods to end", recheck)
	}
	if _, wasOccupied := j.occupied.Load(tenant.Name); wasOccupied {
		if err := j.hurry(ctx, tenant.Name); err != nil {
			return err
		}
	}
	if kind != "" {
		return nswatcher.Pending("waiting for the namespace's "+kind+" to be deleted", recheck)
	}
	return nil
}

// endPods has five seconds in which to give pods a short grace period, before Kubernetes gives them their own.
func (j *namespaceDeletion) endPods(ctx context.Context, tenant nswatcher.Tenant) (left bool, err error) {
	pods := j.pods(tenant.Name)
	err = j.evict(ctx, pods, "its namespace is being deleted")
	if apierrors.IsForbidden(err) {
		// The watcher's binding goes with the namespace, and nothing can bring it back.
		if released, _ := j.released(ctx, tenant); released {
			return false, nil
		}
	}
	return outstaying(pods) > 0, err
}

// kindLeft names a Fission kind of which the namespace still has an object, or returns "".
func (j *namespaceDeletion) kindLeft(ctx context.Context, namespace string) (string, error) {
	for _, kind := range fissionKinds {
		if objects, err := j.listFission(ctx, namespace, kind, 1); len(objects) > 0 || err != nil {
			return kind, err
		}
	}
	return "", nil
}

// hurry takes the mark off, which has nothing left to protect. If Kubernetes found a pod when it began to empty
// the namespace, it sleeps for half of that pod's own grace period, and only a change of the namespace wakes it.
func (j *namespaceDeletion) hurry(ctx context.Context, namespace string) error {
	patch := fmt.Appendf(nil, `{"metadata":{"labels":{%q:null}}}`, nswatcher.ServedLabel)
	_, err := j.kube.CoreV1().Namespaces().Patch(ctx, namespace, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: nswatcher.Owner})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("taking the mark off the namespace: %w", err)
	}
	return nil
}
