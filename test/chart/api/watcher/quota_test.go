package watcher

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

const environments corev1.ResourceName = "count/environments.fission.io"

// quotaRig has a quota controller that started before Fission's CRDs, as a real cluster's did.
type quotaRig struct{ tenants.Rig }

func (r *quotaRig) addEnvironment(t *testing.T, namespace string, options ...client.CreateOption) error {
	return r.Client.Create(t.Context(), access.Object(t,
		`{apiVersion: fission.io/v1, kind: Environment, metadata: {namespace: %s, generateName: e}, spec: {version: 3, runtime: {image: a}}}`, namespace), options...)
}

func (r *quotaRig) addEnvironments(t *testing.T, namespace string, count int) {
	t.Helper()
	for range count {
		require.NoError(t, r.addEnvironment(t, namespace))
	}
}

// enforces returns an error unless the default quota is in force with that many Environments. Zero is for no limit.
func (r *quotaRig) enforces(t *testing.T, namespace string, want int64) error {
	var quota corev1.ResourceQuota
	if err := r.Client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: names.DefaultQuota}, &quota); err != nil {
		return err
	}
	if hard := quota.Status.Hard[environments]; quota.Spec.ScopeSelector != nil || hard.Value() != want || quota.Status.Hard.Pods().Value() != 1000 {
		return fmt.Errorf("the quota has the scope %v, and allows %s Environments and %s pods", quota.Spec.ScopeSelector, &hard, quota.Status.Hard.Pods())
	}
	return nil
}

func TestTheDefaultQuotaStopsOnlyGrowthWithoutEnd(t *testing.T) {
	t.Parallel()
	var r quotaRig
	require.NoError(t, r.Start(t.Context(), controlplane.Options{Controllers: []string{controlplane.ResourceQuotaController}},
		controlplane.Chart{Values: `multitenant: {enabled: true, profiles: {many: {resourceQuota: {hard: {count/environments.fission.io: 1000}}}}}`}))
	t.Cleanup(func() { assert.NoError(t, r.Stop()) })
	watcher := r.Watch(t, controlplane.WatcherOptions{})

	// The controller may not know Environments yet, and the count of a later tenant shows when it does.
	first := r.Namespace(t, tenants.Managed)
	tenants.AwaitRecord(t, watcher, first, nswatcher.PhaseActive, "")
	tenants.Await(t, func() error {
		require.NoError(t, r.addEnvironment(t, first, client.DryRunAll), "before the quota is in force")
		err := r.enforces(t, first, 200)
		if err != nil {
			tenants.AwaitRecord(t, watcher, r.Namespace(t, tenants.Managed), nswatcher.PhaseActive, "")
			time.Sleep(time.Second)
		}
		return err
	})
	r.addEnvironments(t, first, 200)
	access.AwaitRefusal(t, "exceeded quota: fission-default", func() error { return r.addEnvironment(t, first, client.DryRunAll) })
	healed, err := r.Events(t.Context(), first, nswatcher.ReasonHealed)
	require.NoError(t, err)
	assert.Empty(t, healed)

	// A release from before the quota has let the tenant grow.
	watcher.Kill()
	r.Delete(t, &corev1.ResourceQuota{ObjectMeta: tenants.Named(first, names.DefaultQuota)})
	tenants.Await(t, func() error { return r.addEnvironment(t, first) })
	r.addEnvironments(t, first, 9)
	watcher = r.Watch(t, controlplane.WatcherOptions{})
	tenants.Await(t, func() error {
		require.NoError(t, r.addEnvironment(t, first, client.DryRunAll), "during the upgrade")
		return r.enforces(t, first, 420)
	})
	r.addEnvironments(t, first, 10)

	r.Label(t, first, profile+"many")
	tenants.Await(t, func() error { return r.enforces(t, first, 0) })
	r.Label(t, first, profile)
	tenants.Await(t, func() error { return r.enforces(t, first, 420) })

	quota := &corev1.ResourceQuota{ObjectMeta: tenants.Named(first, names.DefaultQuota)}
	r.Patch(t, quota, `{"metadata":{"annotations":{"fission.io/room":"envs=500"}}}`)
	tenants.AwaitRecord(t, watcher, first, nswatcher.PhaseFailed, "the quota has no limit named envs")
	r.Patch(t, quota, `{"metadata":{"annotations":{"fission.io/room":"count/environments.fission.io=500"}}}`)
	tenants.Await(t, func() error { return r.enforces(t, first, 500) })
}
