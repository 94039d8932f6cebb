package janitor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// subscribePurge deletes an offboarded tenant's Fission objects.
//
// The engine does nothing when a tenant goes. Only a deletion that it still hears frees a route or stops a timer.
func subscribePurge(c *crew) error {
	return c.subscribe(nswatcher.Funcs{Part: "purge", OnRemove: c.purge}, nswatcher.Order{Remove: nswatcher.StepPurge})
}

func (c *crew) purge(ctx context.Context, tenant nswatcher.Tenant) (err error) {
	if tenant.Terminating {
		return nil
	}
	if released, err := c.released(ctx, tenant); released || err != nil {
		return err
	}
	present, err := c.kindsToPurge(ctx, tenant.Name)
	if len(present) == 0 || err != nil {
		return err
	}

	if !tenant.Registered {
		if err := c.register(ctx, tenant.Name); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, c.unregister(ctx, tenant.Name)) }()
		time.Sleep(hearingTime)
	}
	for _, kind := range present {
		err := c.metadata.Resource(fissionResource(kind)).Namespace(tenant.Name).DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{})
		if err != nil {
			return fmt.Errorf("deleting %s: %w", kind, err)
		}
	}
	c.Log.Info("purged", "namespace", tenant.Name, "kinds", present)
	time.Sleep(hearingTime)
	return nil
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
