package janitor

import (
	"context"
	"errors"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// muteTriggers keeps a departing tenant's triggers from calling functions that have no pods.
//
// The engine keeps them all going after a tenant has gone, with the last version of each that it heard. So it is
// shown time and watch triggers that call nothing, and the user's own are put back once it no longer listens.
// Kafka triggers are not changed: the call proxy holds their messages from the moment that the FissionTenant goes.
type muteTriggers struct {
	*crew
	// muted follows the triggers that an interrupted offboarding may have left changed.
	muted    []view
	progress progress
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
	j.progress.forget(tenant.Name)
	if !slices.ContainsFunc(j.muted, func(cache view) bool { return len(cache.in(tenant.Name)) > 0 }) {
		return nil
	}
	return j.changeAll(ctx, tenant.Name, j.unmute)
}

func (j *muteTriggers) leave(ctx context.Context, tenant nswatcher.Tenant) error {
	if tenant.Gone || tenant.Terminating && !tenant.Registered {
		j.progress.forget(tenant.Name)
		return nil
	}
	if released, err := j.released(ctx, tenant); err != nil {
		return err
	} else if released {
		j.progress.forget(tenant.Name)
		return nil
	}
	switch {
	case tenant.Terminating:
		// These triggers are about to be deleted, and the pods must not be kept waiting.
		return j.progress.run(ctx, tenant, j.within(deletionPatience, j.muteAll), j.within(deletionPatience, j.checkHeard))
	case j.Purge:
		return nil
	}
	return j.progress.run(ctx, tenant,
		j.within(tenantPatience, j.muteAll),
		j.recallForMuted,
		j.within(offboardingPatience, j.checkHeard),
		j.unregisterEarly,
		func(ctx context.Context, tenant nswatcher.Tenant, _ time.Duration) error {
			return j.changeAll(ctx, tenant.Name, j.unmute)
		})
}

func (j *muteTriggers) muteAll(ctx context.Context, tenant nswatcher.Tenant, _ time.Duration) error {
	return j.changeAll(ctx, tenant.Name, j.mute)
}

func (j *muteTriggers) recallForMuted(ctx context.Context, tenant nswatcher.Tenant, _ time.Duration) error {
	if tenant.Registered {
		return nil
	}
	if triggers, err := j.listTriggers(ctx, tenant.Name); len(triggers) == 0 || err != nil {
		return err
	}
	return thenWait(hearingTime, j.manager.Recall(ctx, tenant))
}

func (j *muteTriggers) checkHeard(ctx context.Context, tenant nswatcher.Tenant, _ time.Duration) error {
	triggers, err := j.listTriggers(ctx, tenant.Name)
	if slices.ContainsFunc(triggers, func(trigger trigger) bool { return !trigger.heard }) {
		return nswatcher.Pending("waiting for the engine to hear the muted triggers", recheck/5)
	}
	return err
}

// unregisterEarly leaves the FissionTenant of a namespace without triggers to the last step.
func (j *muteTriggers) unregisterEarly(ctx context.Context, tenant nswatcher.Tenant, _ time.Duration) error {
	for _, kind := range []string{timeTriggerKind.resource, watchTriggerKind.resource, "messagequeuetriggers"} {
		if triggers, err := j.listFission(ctx, tenant.Name, kind, 1); err != nil {
			return err
		} else if len(triggers) > 0 {
			// An engine that still listened would take up the user's version again, so this pause is the longer one.
			return thenWait(2*hearingTime, j.manager.Unregister(ctx, tenant))
		}
	}
	return nil
}

// changeAll passes over a trigger whose change is refused, so that a tenant cannot put off its removal with one.
func (j *muteTriggers) changeAll(ctx context.Context, namespace string, change func(context.Context, trigger) error) error {
	triggers, err := j.listTriggers(ctx, namespace)
	for _, trigger := range triggers {
		if failure := change(ctx, trigger); apierrors.IsInvalid(failure) || apierrors.IsForbidden(failure) {
			j.Log.Error(failure, "passing over a trigger", "namespace", namespace)
		} else if err = errors.Join(err, failure); ctx.Err() != nil {
			break
		}
	}
	return err
}
