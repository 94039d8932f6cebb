package janitor

import (
	"context"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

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
	// occupied holds the namespaces that had Fission objects at the last look.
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
	if _, justEmptied := j.occupied.LoadAndDelete(tenant.Name); justEmptied {
		time.Sleep(hearingTime)
	}
	return nil
}

func (j *namespaceDeletion) waitUntilEmpty(ctx context.Context, tenant nswatcher.Tenant) error {
	// Kubernetes waits five seconds before it empties a namespace. Pods must get their short grace period first.
	pods := j.pods(tenant.Name)
	if err := j.evict(ctx, pods, "its namespace is being deleted"); err != nil {
		// The watcher's binding goes with the namespace, and nothing can bring it back.
		if unbound, _ := j.unbound(ctx, tenant.Name); !unbound || !apierrors.IsForbidden(err) {
			return err
		}
		pods = nil
	}
	for _, kind := range fissionKinds {
		objects, err := j.listFission(ctx, tenant.Name, kind, 1)
		if err != nil {
			return err
		}
		if len(objects) == 0 {
			continue
		}
		j.occupied.Store(tenant.Name, true)
		if !tenant.Registered {
			if err := j.register(ctx, tenant.Name); err != nil {
				return err
			}
		}
		return nswatcher.Pending("waiting for the namespace's "+kind+" to be deleted", recheck)
	}
	if outstaying(pods) > 0 {
		return nswatcher.Pending("waiting for the namespace's pods to end", recheck)
	}
	return nil
}
