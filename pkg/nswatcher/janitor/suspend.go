package janitor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// suspend stops an offboarded tenant's workloads, and starts them again when it returns.
//
// The engine leaves everything running when a tenant goes. Its Deployments are scaled to zero, not deleted,
// because the executor remembers a pool and would never make it again. A HorizontalPodAutoscaler leaves a
// Deployment at zero alone; KEDA does not, and is paused.
type suspend struct {
	*crew
	pods     func(namespace string) []*entry
	ledgers  view
	progress progress
}

func subscribeSuspend(c *crew) error {
	janitor := &suspend{crew: c, pods: c.enginePods(), ledgers: c.followLedgers()}
	return c.subscribe(nswatcher.Funcs{Part: "suspend", OnAdd: janitor.resume, OnRemove: janitor.leave},
		nswatcher.Order{Remove: nswatcher.StepDrain})
}

func (j *suspend) leave(ctx context.Context, tenant nswatcher.Tenant) error {
	if tenant.Terminating {
		j.progress.forget(tenant.Name)
		return nil
	}
	if released, err := j.released(ctx, tenant); err != nil {
		return err
	} else if released {
		j.progress.forget(tenant.Name)
		return nil
	}
	return j.progress.run(ctx, tenant, j.recordAndStop)
}

func (j *suspend) recordAndStop(ctx context.Context, tenant nswatcher.Tenant, tried time.Duration) error {
	running, err := j.runningDeployments(ctx, tenant.Name)
	if err != nil {
		return err
	}
	scalers, err := j.runningScalers(ctx, tenant.Name)
	if err != nil {
		return err
	}
	// The ledger is written first, so that a crash loses no count. After a purge there is nothing to bring back.
	if len(running)+len(scalers) > 0 && !j.Purge {
		if err := j.addToLedger(ctx, tenant.Name, running, scalers); err != nil {
			return err
		}
	}
	// A tenant can scale a Deployment up again, or go on making pods that look like the engine's.
	return j.within(tenantPatience, func(ctx context.Context, tenant nswatcher.Tenant, _ time.Duration) error {
		return j.stop(ctx, tenant.Name, running, scalers)
	})(ctx, tenant, tried)
}

// stop tries every object, so that one which is refused keeps no other running.
func (j *suspend) stop(ctx context.Context, namespace string, running []appsv1.Deployment, scalers []string) (err error) {
	for _, name := range scalers {
		err = errors.Join(err, j.pauseScaler(ctx, namespace, name, true))
	}
	// Pods go before their Deployment is scaled, which would give them their own long grace period.
	pods := j.pods(namespace)
	err = errors.Join(err, j.evict(ctx, pods, "its tenant is being offboarded"))
	for _, deployment := range running {
		err = errors.Join(err, j.scale(ctx, namespace, deployment.Name, 0))
	}
	if err == nil && len(running)+outstaying(pods) > 0 {
		return nswatcher.Pending("waiting for the tenant's pods to end", recheck)
	}
	return err
}

func (j *suspend) resume(ctx context.Context, tenant nswatcher.Tenant) error {
	j.progress.forget(tenant.Name)
	var stores []ledgerStore
	// The annotation is written only when the ConfigMap cannot be, so its counts are the newer ones.
	if tenant.Suspended {
		stores = append(stores, annotationStore{j.kube, tenant.Name})
	}
	if slices.ContainsFunc(j.ledgers.in(tenant.Name), func(ledger *entry) bool { return ledger.ours }) {
		stores = append(stores, configMapStore{j.kube, tenant.Name})
	}
	for _, store := range stores {
		stopped, err := readLedger(ctx, store)
		for name, replicas := range stopped.Deployments {
			err = errors.Join(err, j.scale(ctx, tenant.Name, name, replicas))
		}
		for _, name := range stopped.ScaledObjects {
			err = errors.Join(err, j.pauseScaler(ctx, tenant.Name, name, false))
		}
		if err != nil {
			return err
		}
		if err := store.delete(ctx); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("deleting %s: %w", store, err)
		}
	}
	return nil
}

// runningDeployments asks the API server: a cache could miss one that the engine made in its last moment.
func (j *suspend) runningDeployments(ctx context.Context, namespace string) ([]appsv1.Deployment, error) {
	var running []appsv1.Deployment
	for _, selector := range []string{functionSelector, builderSelector} {
		list, err := j.kube.AppsV1().Deployments(namespace).List(ctx, metav1.ListOptions{LabelSelector: selector})
		if err != nil {
			return nil, fmt.Errorf("listing Deployments: %w", err)
		}
		running = append(running, list.Items...)
	}
	return slices.DeleteFunc(running, func(deployment appsv1.Deployment) bool { return *deployment.Spec.Replicas == 0 }), nil
}

// scale takes a Deployment to zero, or from zero. A count that the engine has set since the tenant's
// return is newer than the ledger's, and stands.
func (j *suspend) scale(ctx context.Context, namespace, name string, replicas int32) error {
	deployments := j.kube.AppsV1().Deployments(namespace)
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		scale, err := deployments.GetScale(ctx, name, metav1.GetOptions{})
		if err != nil || (scale.Spec.Replicas == 0) == (replicas == 0) {
			return err
		}
		if replicas == 0 {
			// Stopping must not lose a race with the status updates that the dying pods cause.
			scale.ResourceVersion = ""
		}
		scale.Spec = autoscalingv1.ScaleSpec{Replicas: replicas}
		_, err = deployments.UpdateScale(ctx, name, scale, metav1.UpdateOptions{FieldManager: nswatcher.Owner})
		return err
	})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("scaling Deployment %s to %d: %w", name, replicas, err)
	}
	return nil
}
