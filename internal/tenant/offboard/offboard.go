// Package offboard has the janitors that stop a tenant, which the engine would leave running. Each can be repeated
// after a crash, and none can be held up for long by what the tenant writes.
package offboard

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// hearingTime is what the engine's processes get to act on a change. None of them acknowledges one, and each
// follows tenants and their objects on separate watches, so it may otherwise see two changes out of order.
const hearingTime = time.Second

// Tenant is a namespace as one reconcile sees it.
type Tenant struct {
	Name string
	// Registered says whether a FissionTenant names the namespace, so that the engine hears what happens in it.
	Registered bool
	// Terminating is true once the namespace is being deleted, and stays true when it is Gone.
	Terminating, Gone bool
	// Suspended says whether the namespace has a ledger in its annotation.
	Suspended bool
	// Paused says that it stays a tenant, in which nothing may run.
	Paused  bool
	Watcher Watcher
}

// Watcher is what a janitor can ask of the reconcile that calls it, about that one tenant.
type Watcher interface {
	// Confirm is pending if the cache was behind on whether the namespace is wanted or deleted.
	Confirm(ctx context.Context) error
	// Recall has the engine hear a tenant that has no FissionTenant.
	Recall(ctx context.Context) error
	// Unregister deletes the FissionTenant ahead of the offboarding's last step.
	Unregister(ctx context.Context) error
}

// Cluster is what these janitors share.
type Cluster struct {
	*workloads.Cluster
	// Purges says that an offboarding deletes the tenant's Fission objects.
	Purges           bool
	ReleaseNamespace string
}

// isReleased reports that the watcher has no rights left in a namespace, because its offboarding has run to the end or
// it is being deleted. The janitors are still called there for as long as the kubewatcher's binding is held.
func (c Cluster) isReleased(ctx context.Context, namespace string) (bool, error) {
	binding := kinds.Binding.Named(namespace, names.Owner)
	err := c.API.Get(ctx, client.ObjectKeyFromObject(binding), binding)
	if apierrors.IsNotFound(err) {
		return true, nil
	}
	return err == nil && binding.GetLabels()[names.OwnerLabel] != names.Owner, err
}

// firstPresent returns the first of some kinds of which the namespace has an object.
func (c Cluster) firstPresent(ctx context.Context, namespace string, among ...kinds.Kind) (kind kinds.Kind, found bool, err error) {
	for _, kind := range among {
		if objects, err := c.List(ctx, namespace, kind, client.Limit(1)); len(objects) > 0 || err != nil {
			return kind, err == nil, err
		}
	}
	return kind, false, nil
}
