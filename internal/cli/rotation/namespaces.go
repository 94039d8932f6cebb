package rotation

import (
	"context"
	"fmt"
	"slices"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/tenant/credentials"
)

// These select the pods outside the control plane that hold keys.
const (
	waitingPods  = fissionv1.EXECUTOR_TYPE + "=poolmgr," + fissionv1.MANAGED + "=true"
	servingPods  = fissionv1.EXECUTOR_TYPE + "=poolmgr," + fissionv1.MANAGED + "!=true"
	builderPods  = "owner=buildermgr,!" + fissionv1.EXECUTOR_TYPE
	deployedPods = fissionv1.EXECUTOR_TYPE + "=newdeploy"
)

// idleGraceSeconds replaces the grace period of a pod that serves no call. Under a quota, its replacement cannot
// start until it is gone.
const idleGraceSeconds = 10

// staleness tells whether a pod may have started before its namespace had the keys.
type staleness func(pod *metav1.PartialObjectMetadata) bool

// served names the namespaces whose functions the release runs.
func (r Release) served(ctx context.Context, release layout) ([]string, error) {
	served := slices.Clone(release.static)
	if !release.hasTenants {
		return served, nil
	}
	var tenants fissionv1.FissionTenantList
	if err := r.API.List(ctx, &tenants); err != nil {
		return nil, fmt.Errorf("list the tenants: %w", err)
	}
	for _, tenant := range tenants.Items {
		served = append(served, tenant.Spec.Namespace)
	}
	return served, nil
}

// spreadKeys returns once every namespace that the release serves has the keys.
func (r Release) spreadKeys(ctx context.Context, release layout, master *corev1.Secret) (staleness, error) {
	if !release.hasTenants {
		for _, namespace := range release.static {
			if err := r.await(ctx, func() error { return r.updateCopy(ctx, namespace, master) }); err != nil {
				return nil, err
			}
		}
		return r.podsOfNow(ctx, release.static)
	}
	r.say("  waiting for the tenants' keys")
	var written map[string]time.Time
	err := r.await(ctx, func() (err error) {
		written, err = r.tenantKeys(ctx, release, master)
		return err
	})
	// Both times are the API server's, in whole seconds.
	return func(pod *metav1.PartialObjectMetadata) bool {
		return !pod.CreationTimestamp.After(written[pod.Namespace])
	}, err
}

// updateCopy writes a static namespace's copy of the master key, which Helm would write only at the next upgrade.
func (r Release) updateCopy(ctx context.Context, namespace string, master *corev1.Secret) error {
	if namespace == master.Namespace && master.Name == copyName {
		return nil
	}
	var held corev1.Secret
	err := r.API.Get(ctx, client.ObjectKey{Namespace: namespace, Name: copyName}, &held)
	if err == nil && !sameKeys(&held, master) {
		setKeys(&held, master.Data[keyField], master.Data[oldKeyField])
		err = r.API.Update(ctx, &held)
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("update the copy of the master key in %s: %w", namespace, err)
	}
	return nil
}

// podsOfNow takes every pod that exists now for stale, since a copy does not record when it lost a field.
func (r Release) podsOfNow(ctx context.Context, namespaces []string) (staleness, error) {
	present := map[string]bool{}
	for _, selector := range []string{waitingPods, builderPods, deployedPods} {
		pods, err := r.pods(ctx, selector, func(pod *metav1.PartialObjectMetadata) bool { return slices.Contains(namespaces, pod.Namespace) })
		if err != nil {
			return nil, err
		}
		for _, pod := range pods {
			present[string(pod.UID)] = true
		}
	}
	return func(pod *metav1.PartialObjectMetadata) bool { return present[string(pod.UID)] }, nil
}

// tenantKeys gives the time at which each served namespace's key Secret was last written, or names one that is behind.
// A Secret that the watcher does not keep is passed over, so that no tenant can hold up a rotation with one of its own.
func (r Release) tenantKeys(ctx context.Context, release layout, master *corev1.Secret) (map[string]time.Time, error) {
	served, err := r.served(ctx, release)
	if err != nil {
		return nil, err
	}
	var secrets corev1.SecretList
	if err := r.API.List(ctx, &secrets, client.MatchingFields{"metadata.name": credentials.Keys.Name}, client.MatchingLabels{names.OwnerLabel: names.Owner}); err != nil {
		return nil, fmt.Errorf("list the tenants' keys: %w", err)
	}
	written := map[string]time.Time{}
	for _, secret := range secrets.Items {
		if secret.DeletionTimestamp != nil || !slices.Contains(served, secret.Namespace) {
			continue
		}
		if !credentials.AreDerived(&secret, master) {
			return nil, fmt.Errorf("the watcher has not given the namespace %s its keys; see: nswatcher doctor %[1]s", secret.Namespace)
		}
		written[secret.Namespace] = lastWrite(&secret)
	}
	return written, nil
}

// pods lists the selected pods of the cluster that match and are not ending already.
func (r Release) pods(ctx context.Context, selector string, match staleness) ([]metav1.PartialObjectMetadata, error) {
	parsed, err := labels.Parse(selector)
	if err != nil {
		return nil, err
	}
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("PodList"))
	if err := r.API.List(ctx, &list, client.MatchingLabelsSelector{Selector: parsed}); err != nil {
		return nil, fmt.Errorf("list the pods with the labels %s: %w", selector, err)
	}
	return slices.DeleteFunc(list.Items, func(pod metav1.PartialObjectMetadata) bool { return pod.DeletionTimestamp != nil || !match(&pod) }), nil
}

// replaceWaitingPods deletes the stale pods that the control plane has yet to call. With tenants the watcher does the same.
func (r Release) replaceWaitingPods(ctx context.Context, isStale staleness) error {
	r.say("  replacing the waiting pool pods and the builders")
	return r.await(ctx, func() (last error) {
		for _, selector := range []string{waitingPods, builderPods} {
			pods, err := r.pods(ctx, selector, isStale)
			if err != nil {
				return err
			}
			for _, pod := range pods {
				// The precondition spares a pod that has just been taken for a call.
				err := r.API.Delete(ctx, &corev1.Pod{ObjectMeta: named(pod.Namespace, pod.Name)},
					client.GracePeriodSeconds(idleGraceSeconds), client.Preconditions{ResourceVersion: &pod.ResourceVersion})
				if client.IgnoreNotFound(err) != nil {
					last = fmt.Errorf("delete the pod %s/%s: %w", pod.Namespace, pod.Name, err)
				}
			}
		}
		return last
	})
}

// replaceServingPods deletes the stale pods of pool functions, which with tenants outlive their executor. Each has its
// own grace period to finish its calls.
func (r Release) replaceServingPods(ctx context.Context, isStale staleness) error {
	return r.await(ctx, func() (last error) {
		pods, err := r.pods(ctx, servingPods, isStale)
		if err != nil {
			return err
		}
		for _, pod := range pods {
			if err := r.API.Delete(ctx, &corev1.Pod{ObjectMeta: named(pod.Namespace, pod.Name)}); client.IgnoreNotFound(err) != nil {
				last = fmt.Errorf("delete the pod %s/%s: %w", pod.Namespace, pod.Name, err)
			}
		}
		return last
	})
}

// rollFunctions rolls the Deployments of those newdeploy pods that the executor's restart has not replaced. It does not
// wait, because a function that cannot start must not hold up a rotation.
func (r Release) rollFunctions(ctx context.Context, master *corev1.Secret, stale []metav1.PartialObjectMetadata) error {
	if len(stale) == 0 {
		return nil
	}
	isStale := map[string]bool{}
	for _, pod := range stale {
		isStale[string(pod.UID)] = true
	}
	left, err := r.pods(ctx, deployedPods, func(pod *metav1.PartialObjectMetadata) bool { return isStale[string(pod.UID)] })
	if err != nil {
		return err
	}
	functionOf := func(object metav1.PartialObjectMetadata) string {
		return object.Namespace + "/" + object.Labels[fissionv1.FUNCTION_UID]
	}
	functions := map[string]bool{}
	for _, pod := range left {
		functions[functionOf(pod)] = true
	}
	var deployments metav1.PartialObjectMetadataList
	deployments.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind("DeploymentList"))
	if err := r.API.List(ctx, &deployments, client.MatchingLabels{fissionv1.EXECUTOR_TYPE: string(fissionv1.ExecutorTypeNewdeploy)}); err != nil {
		return fmt.Errorf("list the functions' Deployments: %w", err)
	}
	r.say("  rolling the pods of newdeploy functions: %d", len(functions))
	for _, found := range deployments.Items {
		if functions[functionOf(found)] {
			if err := r.roll(ctx, deployment(found.Namespace, found.Name), master); err != nil {
				return err
			}
		}
	}
	return nil
}
