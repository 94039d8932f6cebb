package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/tenants"
)

func ledger(namespace string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: tenants.Named(namespace, "fission-suspended")}
}

func replicas(t require.TestingT, deployments ...*appsv1.Deployment) (counts []int32) {
	for _, deployment := range deployments {
		counts = append(counts, *read(t, deployment).Spec.Replicas)
	}
	return counts
}

func TestOffboardingStopsTheEnginesWorkloadsAndTheLabelBringsThemBack(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	pool, resized := deployment(namespace, "pool", idle, 3), deployment(namespace, "resized", newdeploy, 2)
	deployments := []*appsv1.Deployment{
		pool, resized, deployment(namespace, "builder", builder, 1), deployment(namespace, "asleep", newdeploy, 0), deployment(namespace, "shop", unrelated, 4),
	}
	for _, deployment := range deployments {
		rig.Create(t, deployment)
	}
	busy, building, shop := pod(namespace, "busy", specialized), pod(namespace, "building", builder), pod(namespace, "shop", unrelated)
	objects := function(namespace)
	rig.Create(t, append(objects, busy, building, shop)...)

	rig.Label(t, namespace, tenants.Unmanaged)
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "")
	require.Equal(t, []int32{0, 0, 0, 0, 4}, replicas(t, deployments...))
	awaitGone(t, busy, building, keys(namespace), tenants.Registration(namespace), binding(namespace, "fission-executor-workload"), binding(namespace, "fission-kubewatcher"))
	requireAlive(t, append(objects, shop)...)

	// The counts must outlive the process, and must not undo a newer one.
	watcher.Kill()
	rig.Patch(t, resized, `{"spec":{"replicas":5}}`)
	rig.Label(t, namespace, tenants.Managed)
	startWatcher(t)
	awaitGone(t, ledger(namespace))
	require.Equal(t, []int32{3, 5, 1, 0, 4}, replicas(t, deployments...))
}

func TestALabelRemovedWhileTheWatcherIsDownIsHandledWhenItReturns(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	pool := deployment(namespace, "pool", idle, 3)
	rig.Create(t, pool)
	watcher.Kill()
	rig.Label(t, namespace, tenants.Unmanaged)

	tenants.AwaitRecord(t, startWatcher(t), namespace, nswatcher.PhaseRemoved, "")
	require.Equal(t, []int32{0}, replicas(t, pool))
	awaitGone(t, keys(namespace), tenants.Registration(namespace))
}

func TestTrackOnlyKeepsServingUntilTheFissionTenantIsDeleted(t *testing.T) {
	watcher := startWatcher(t, "--removal-strategy=track-only")
	namespace := newTenant(t, watcher)
	pool := deployment(namespace, "pool", idle, 3)
	rig.Create(t, pool)

	rig.Label(t, namespace, tenants.Unmanaged)
	require.True(t, tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "kubectl delete fissiontenant "+namespace).Served)
	require.Equal(t, []int32{3}, replicas(t, pool))
	requireAlive(t, keys(namespace))

	rig.Delete(t, tenants.Registration(namespace))
	awaitGone(t, keys(namespace), binding(namespace, "fission-kubewatcher"))
	require.Equal(t, []int32{0}, replicas(t, pool))
	require.False(t, tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "").Served)
}

func TestOffboardingPausesTheKEDAScalersOfTriggersOnly(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	scalers := []*unstructured.Unstructured{
		newScaler(t, namespace, "running", true, nil), newScaler(t, namespace, "paused-by-its-user", true, labels{pausedKey: "1"}), newScaler(t, namespace, "namesake", false, nil),
	}
	pauses := func() (values []string) {
		for _, object := range scalers {
			values = append(values, read(t, object).GetAnnotations()[pausedKey])
		}
		return values
	}

	rig.Label(t, namespace, tenants.Unmanaged)
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "")
	require.Equal(t, []string{"0", "1", ""}, pauses())
	rig.Label(t, namespace, tenants.Managed)
	awaitGone(t, ledger(namespace))
	require.Equal(t, []string{"", "1", ""}, pauses())
}
