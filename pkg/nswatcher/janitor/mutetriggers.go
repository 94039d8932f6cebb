package janitor

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// muteTriggers keeps a departing tenant's watches and timers from calling functions that have no pods.
//
// The engine keeps both going after a tenant has gone, and each such call waits out the function's timeout. The
// kubewatcher makes the calls of all tenants one at a time, so the events of the ending pods alone would hold
// up every other tenant's watch triggers for many minutes.
//
// The engine goes on with the last version of a trigger that it heard. So it is shown one that calls nothing,
// and the user's own is put back once it no longer listens.
type muteTriggers struct {
	*crew
	// muted follows the triggers that an interrupted offboarding may have left changed.
	muted []view
	// silenced holds the namespaces whose offboarding has been through here.
	silenced sync.Map
}

// These bound the wait for a timer or kubewatcher that may not be running. A deleted namespace's pods cannot wait long.
const (
	offboardingPatience = 10 * time.Second
	deletionPatience    = 2 * time.Second
)

func subscribeMuteTriggers(c *crew) error {
	janitor := &muteTriggers{crew: c}
	for _, kind := range []*triggerKind{timeTriggerKind, watchTriggerKind} {
		janitor.muted = append(janitor.muted, c.followMetadata("muted "+kind.resource, fissionResource(kind.resource), labelled(mutedLabel)))
	}
	return c.subscribe(nswatcher.Funcs{Part: "muteTriggers", OnAdd: janitor.served, OnRemove: janitor.leave},
		nswatcher.Order{Remove: nswatcher.StepPurge})
}

func (j *muteTriggers) served(ctx context.Context, tenant nswatcher.Tenant) error {
	j.silenced.Delete(tenant.Name)
	if !slices.ContainsFunc(j.muted, func(cache view) bool { return len(cache.in(tenant.Name)) > 0 }) {
		return nil
	}
	triggers, err := j.listTriggers(ctx, tenant.Name)
	for _, trigger := range triggers {
		err = errors.Join(err, j.unmute(ctx, trigger))
	}
	return err
}

func (j *muteTriggers) leave(ctx context.Context, tenant nswatcher.Tenant) error {
	if tenant.Gone || tenant.Terminating && !tenant.Registered {
		j.silenced.Delete(tenant.Name)
		return nil
	}
	if _, done := j.silenced.Load(tenant.Name); done || j.Purge && !tenant.Terminating {
		return nil
	}
	if released, err := j.released(ctx, tenant); released || err != nil {
		return err
	}
	if err := j.silence(ctx, tenant); err != nil {
		if !tenant.Terminating {
			return err
		}
		// These triggers are about to be deleted, and the pods must not be kept waiting.
		j.Log.Error(err, "cannot mute the triggers of a deleted namespace", "namespace", tenant.Name)
	}
	j.silenced.Store(tenant.Name, true)
	return nil
}

func (j *muteTriggers) silence(ctx context.Context, tenant nswatcher.Tenant) error {
	if found, err := j.changeAll(ctx, tenant.Name, j.mute); !found || err != nil {
		return err
	}
	if tenant.Terminating {
		j.awaitHeard(ctx, tenant.Name, deletionPatience)
		return nil
	}
	if !tenant.Registered {
		if err := j.register(ctx, tenant.Name); err != nil {
			return err
		}
		time.Sleep(hearingTime)
	}
	j.awaitHeard(ctx, tenant.Name, offboardingPatience)
	if err := j.unregister(ctx, tenant.Name); err != nil {
		return err
	}
	// An engine that still listened would take up the user's version again, so this pause is the longer one.
	time.Sleep(2 * hearingTime)
	_, err := j.changeAll(ctx, tenant.Name, j.unmute)
	return err
}

// changeAll passes over a trigger whose change is refused, so that a tenant cannot put off its removal with one.
func (j *muteTriggers) changeAll(ctx context.Context, namespace string, change func(context.Context, trigger) error) (found bool, err error) {
	triggers, err := j.listTriggers(ctx, namespace)
	for _, trigger := range triggers {
		if failure := change(ctx, trigger); apierrors.IsInvalid(failure) || apierrors.IsForbidden(failure) {
			j.Log.Error(failure, "passing over a trigger", "namespace", namespace)
		} else {
			err = errors.Join(err, failure)
		}
	}
	return len(triggers) > 0, err
}

// awaitHeard has no error, because the offboarding goes on whether the engine answers or not.
func (j *muteTriggers) awaitHeard(ctx context.Context, namespace string, patience time.Duration) {
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, patience, false, func(ctx context.Context) (bool, error) {
		triggers, err := j.listTriggers(ctx, namespace)
		return err == nil && !slices.ContainsFunc(triggers, func(trigger trigger) bool { return !trigger.heard }), nil
	})
	if err != nil {
		j.Log.Info("the engine has not acknowledged the muted triggers", "namespace", namespace)
	}
}
