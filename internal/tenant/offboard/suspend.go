package offboard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
	"example.com/fission-multitenant/internal/kube/watch"
)

// Suspend stops an offboarded or a paused tenant's workloads, and starts them again when it returns.
//
// The engine leaves everything running when a tenant goes. Its Deployments are scaled to zero, not deleted,
// because the executor remembers a pool and would never make it again. A HorizontalPodAutoscaler leaves a
// Deployment at zero alone; KEDA does not, and is paused.
type Suspend struct {
	progress
	pods    func(namespace string) []*workloads.Object
	ledgers *workloads.Cache
	// rechecks has each paused namespace for which a reconcile is due.
	rechecks sync.Map
}

// NewSuspend returns the janitor.
func NewSuspend(c Cluster) *Suspend {
	return &Suspend{progress: progress{Cluster: c}, pods: c.Pods(), ledgers: c.Follow(kinds.ConfigMap.Metadata(), watch.Name(ledgerName))}
}

// Remove stops a tenant. Its patience is for one that scales a Deployment up again, or goes on making pods like the engine's.
func (j *Suspend) Remove(ctx context.Context, tenant Tenant) error {
	if tenant.Terminating {
		return nil
	}
	return j.run(ctx, tenant, stage{j.stop, tenantPatience})
}

// stop tries every object, so that one which is refused keeps no other running.
func (j *Suspend) stop(ctx context.Context, tenant Tenant) error {
	running, scalers, err := j.record(ctx, tenant)
	if err != nil {
		return essential{err}
	}
	for _, name := range scalers {
		err = errors.Join(err, j.holdScaler(ctx, tenant.Name, name, "0"))
	}
	// Pods go before their Deployment is scaled, which would give them their own long grace period.
	podsLeft, problem := j.Evict(ctx, j.pods(tenant.Name), "its tenant is being offboarded or paused")
	for _, deployment := range running {
		err = errors.Join(err, j.scale(ctx, tenant.Name, deployment.Name, 0))
	}
	if err = errors.Join(err, problem); err == nil && (podsLeft || len(running) > 0) {
		return task.Pending{Reason: "waiting for the tenant's pods to end", After: workloads.Recheck}
	}
	return err
}

// record puts what runs into the ledger before it is stopped, so that a crash loses no count. It asks the API server,
// because a cache could miss a Deployment that the engine made in its last moment.
func (j *Suspend) record(ctx context.Context, tenant Tenant) (running []appsv1.Deployment, scalers []string, err error) {
	namespace := tenant.Name
	for _, selector := range []client.ListOption{workloads.OfFunctions, workloads.OfBuilders} {
		var list appsv1.DeploymentList
		if err := j.API.List(ctx, &list, client.InNamespace(namespace), selector); err != nil {
			return nil, nil, fmt.Errorf("listing Deployments: %w", err)
		}
		running = append(running, slices.DeleteFunc(list.Items, func(deployment appsv1.Deployment) bool { return *deployment.Spec.Replicas == 0 })...)
	}
	// After a purge there is nothing to bring back.
	if scalers, err = j.runningScalers(ctx, namespace); err != nil || len(running)+len(scalers) == 0 || j.Purges && !tenant.Paused {
		return running, scalers, err
	}
	return running, scalers, j.addToLedger(ctx, namespace, running, scalers)
}

// Add starts what the ledger names, unless the tenant is paused.
func (j *Suspend) Add(ctx context.Context, tenant Tenant) (err error) {
	j.Forget(tenant.Name)
	if tenant.Paused {
		return j.keepStopped(ctx, tenant)
	}
	// The annotation is written only when the ConfigMap cannot be, so its counts are the newer ones.
	if tenant.Suspended {
		err = j.resume(ctx, tenant.Name, annotationStore{j.Cluster, tenant.Name})
	}
	if stored, _ := j.ledgers.Get(tenant.Name, ledgerName); stored.Value.Ours {
		err = errors.Join(err, j.resume(ctx, tenant.Name, configMapStore{j.Cluster, tenant.Name}))
	}
	return err
}

func (j *Suspend) resume(ctx context.Context, namespace string, store ledgerStore) error {
	stopped, err := readLedger(ctx, store)
	for name, replicas := range stopped.Deployments {
		err = errors.Join(err, j.scale(ctx, namespace, name, replicas))
	}
	for _, name := range stopped.ScaledObjects {
		err = errors.Join(err, j.holdScaler(ctx, namespace, name, nil))
	}
	if err != nil {
		return err
	}
	return store.delete(ctx)
}

// scale takes a Deployment to zero, or from zero. A count that the engine has set since the tenant's
// return is newer than the ledger's, and stands.
func (j *Suspend) scale(ctx context.Context, namespace, name string, replicas int32) error {
	deployment, scales := kinds.Deployment.Named(namespace, name), j.API.SubResource("scale")
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		scale := &autoscalingv1.Scale{}
		if err := scales.Get(ctx, deployment, scale); err != nil || (scale.Spec.Replicas == 0) == (replicas == 0) {
			return err
		}
		if scale.Spec.Replicas = replicas; replicas == 0 {
			// Stopping must not lose a race with the status updates that the dying pods cause.
			scale.ResourceVersion = ""
		}
		return scales.Update(ctx, deployment, client.WithSubResourceBody(scale))
	})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("scaling Deployment %s to %d: %w", name, replicas, err)
	}
	return nil
}
