package janitor

import (
	"context"
	"fmt"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// hearingTime is what the engine's processes get to act on a change. None of them acknowledges one, and each
// follows tenants and their objects on separate watches, so it may otherwise see two changes out of order.
const hearingTime = time.Second

// fissionKinds lists the namespaced kinds, each before those that it refers to.
var fissionKinds = []string{
	"canaryconfigs", "kuberneteswatchtriggers", "timetriggers", "messagequeuetriggers", "httptriggers",
	"functions", "packages", "environments",
}

func fissionResource(name string) schema.GroupVersionResource {
	return fissionv1.SchemeGroupVersion.WithResource(name)
}

func (c *crew) listFission(ctx context.Context, namespace, kind string, limit int64) ([]metav1.PartialObjectMetadata, error) {
	list, err := c.metadata.Resource(fissionResource(kind)).Namespace(namespace).List(ctx, metav1.ListOptions{Limit: limit})
	if err != nil {
		return nil, fmt.Errorf("listing %s: %w", kind, err)
	}
	return list.Items, nil
}

// register makes the engine hear a namespace again. It ignores deletions in a namespace without a
// FissionTenant, so those timers and watches would go on until their process restarts.
func (c *crew) register(ctx context.Context, namespace string) error {
	_, err := c.fission.FissionTenants().Create(ctx, &fissionv1.FissionTenant{
		ObjectMeta: metav1.ObjectMeta{Name: namespace, Labels: map[string]string{nswatcher.OwnerLabel: nswatcher.Owner}},
		Spec:       fissionv1.FissionTenantSpec{Namespace: namespace},
	}, metav1.CreateOptions{FieldManager: nswatcher.Owner})
	if client.IgnoreAlreadyExists(err) != nil {
		return fmt.Errorf("registering the namespace so that the engine hears what happens in it: %w", err)
	}
	return nil
}

// unregister runs even when the caller's time is up. If a FissionTenant from register outlived the call,
// track-only would take it for a wish to be served again.
func (c *crew) unregister(ctx context.Context, namespace string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	tenant, err := c.fission.FissionTenants().Get(ctx, namespace, metav1.GetOptions{})
	if err == nil && tenant.Spec.Namespace == namespace {
		err = c.fission.FissionTenants().Delete(ctx, namespace, metav1.DeleteOptions{})
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("deleting FissionTenant %s: %w", namespace, err)
	}
	return nil
}
