package offboard

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
	"example.com/fission-multitenant/internal/kube/watch"
)

// These bound the wait for a timer or kubewatcher that may not be running. A deleted namespace's pods cannot wait long.
const enginePatience, deletionPatience = 10 * time.Second, 2 * time.Second

// MuteTriggers keeps an offboarded tenant's triggers from calling functions that have no pods.
//
// The engine keeps them all going after a tenant has gone, with the last version of each that it heard. So it is
// shown time and watch triggers that call nothing, and the user's own are put back once it no longer listens.
// Queue triggers are not changed, because their messages wait from the moment that the FissionTenant goes. But KEDA's
// connectors are stopped first, while functions still answer: one for Redis loses the message that it has when it ends.
type MuteTriggers struct {
	progress
	// These follow the triggers that an interrupted offboarding may have left muted.
	timers, watches *workloads.Cache
}

// NewMuteTriggers returns the janitor.
func NewMuteTriggers(c Cluster) *MuteTriggers {
	muted := watch.Selector(mutedLabel)
	return &MuteTriggers{progress{Cluster: c}, c.Follow(kinds.TimeTrigger.Metadata(), muted), c.Follow(kinds.WatchTrigger.Metadata(), muted)}
}

// Add puts back the triggers of a tenant that returns in the middle of its offboarding.
func (j *MuteTriggers) Add(ctx context.Context, tenant Tenant) error {
	j.Forget(tenant.Name)
	if len(j.timers.In(tenant.Name))+len(j.watches.In(tenant.Name)) == 0 {
		return nil
	}
	return j.changeAll(j.unmute)(ctx, tenant)
}

// Remove mutes a tenant's triggers.
func (j *MuteTriggers) Remove(ctx context.Context, tenant Tenant) error {
	switch {
	case tenant.Gone, tenant.Terminating && !tenant.Registered, j.Purges && !tenant.Terminating:
		return nil
	case tenant.Terminating:
		return j.run(ctx, tenant, stage{j.changeAll(j.mute), deletionPatience}, stage{j.checkHeard, deletionPatience})
	}
	return j.run(ctx, tenant,
		stage{j.stopConnectors, tenantPatience},
		stage{j.changeAll(j.mute), tenantPatience},
		stage{do: j.recall},
		stage{j.checkHeard, enginePatience},
		stage{do: j.unregister},
		stage{do: j.changeAll(j.unmute)})
}

func (j *MuteTriggers) recall(ctx context.Context, tenant Tenant) error {
	if _, found, err := j.firstPresent(ctx, tenant.Name, kinds.TimeTrigger, kinds.WatchTrigger); !found || tenant.Registered {
		return err
	}
	return cmp.Or[error](tenant.Watcher.Recall(ctx), pause(hearingTime))
}

func (j *MuteTriggers) checkHeard(ctx context.Context, tenant Tenant) error {
	triggers, err := j.listTriggers(ctx, tenant.Name)
	if slices.ContainsFunc(triggers, func(trigger trigger) bool { return !trigger.heard }) {
		return task.Pending{Reason: "waiting for the engine to hear the muted triggers", After: workloads.Recheck / 5}
	}
	return err
}

// unregister leaves the FissionTenant of a namespace without triggers to the last step.
func (j *MuteTriggers) unregister(ctx context.Context, tenant Tenant) error {
	if _, found, err := j.firstPresent(ctx, tenant.Name, kinds.TimeTrigger, kinds.WatchTrigger, kinds.QueueTrigger); !found {
		return err
	}
	// An engine that still listened would take up the user's version again, so this pause is the longer one.
	return cmp.Or[error](tenant.Watcher.Unregister(ctx), pause(2*hearingTime))
}

// changeAll passes over a trigger whose change is refused, so that a tenant cannot put off its offboarding with one.
func (j *MuteTriggers) changeAll(change func(context.Context, trigger) error) func(context.Context, Tenant) error {
	return func(ctx context.Context, tenant Tenant) error {
		triggers, err := j.listTriggers(ctx, tenant.Name)
		for _, trigger := range triggers {
			if failure := change(ctx, trigger); apierrors.IsInvalid(failure) || apierrors.IsForbidden(failure) {
				j.Log.Error(failure, "passing over a trigger", "namespace", tenant.Name)
			} else if err = errors.Join(err, failure); ctx.Err() != nil {
				break
			}
		}
		return err
	}
}
