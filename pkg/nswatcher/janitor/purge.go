package janitor

import (
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// purge deletes an offboarded tenant's Fission objects.
//
// The engine does nothing when a tenant goes. Only a deletion that it still hears frees a route or stops a timer.
type purge struct {
	*crew
	progress progress
}

func subscribePurge(c *crew) error {
	janitor := &purge{crew: c}
	return c.subscribe(nswatcher.Funcs{Part: "purge", OnAdd: janitor.forget, OnRemove: janitor.leave}, nswatcher.Order{Remove: nswatcher.StepPurge})
}

func (j *purge) forget(_ context.Context, tenant nswatcher.Tenant) error {
	j.progress.forget(tenant.Name)
	return nil
}

func (j *purge) leave(ctx context.Context, tenant nswatcher.Tenant) error {
	if tenant.Terminating {
		return j.forget(ctx, tenant)
	}
	if released, err := j.released(ctx, tenant); err != nil {
		return err
	} else if released {
		return j.forget(ctx, tenant)
	}
	return j.progress.run(ctx, tenant, j.recall, j.deleteAll)
}

func (j *purge) recall(ctx context.Context, tenant nswatcher.Tenant, _ time.Duration) error {
	if tenant.Registered {
		return nil
	}
	if present, err := j.kindsToPurge(ctx, tenant.Name); len(present) == 0 || err != nil {
		return err
	}
	return thenWait(hearingTime, j.manager.Recall(ctx, tenant))
}

func (j *purge) deleteAll(ctx context.Context, tenant nswatcher.Tenant, _ time.Duration) error {
	present, err := j.kindsToPurge(ctx, tenant.Name)
	if len(present) == 0 || err != nil {
		return err
	}
	for _, kind := range present {
		if err := j.manager.Confirm(ctx, tenant); err != nil {
			return err
		}
		err := j.metadata.Resource(fissionResource(kind)).Namespace(tenant.Name).DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{})
		if err != nil {
			return fmt.Errorf("deleting %s: %w", kind, err)
		}
	}
	j.Log.Info("purged", "namespace", tenant.Name, "kinds", present)
	return pause(hearingTime)
}

// kindsToPurge passes over objects that only wait for a finalizer, so that a tenant cannot put off its removal.
func (c *crew) kindsToPurge(ctx context.Context, namespace string) ([]string, error) {
	var present []string
	for _, kind := range fissionKinds {
		objects, err := c.listFission(ctx, namespace, kind, 0)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(objects, func(object metav1.PartialObjectMetadata) bool { return object.DeletionTimestamp == nil }) {
			present = append(present, kind)
		}
	}
	return present, nil
}
