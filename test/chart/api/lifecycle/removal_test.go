package lifecycle

import (
	"context"
	"slices"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// startKubewatcher makes a pod that looks like a running kubewatcher, and returns the function that restarts it.
func startKubewatcher(t *testing.T) (restart func()) {
	kubewatcher := pod(release.Namespace, "kubewatcher", labels{"svc": "kubewatcher"})
	kubewatcher.Spec.ServiceAccountName, kubewatcher.Spec.NodeName = "fission-kubewatcher", ""
	create(t, kubewatcher)
	t.Cleanup(func() { assert.NoError(t, plane.Client.Delete(withoutCancel(t), kubewatcher)) })
	restart = func() {
		kubewatcher.Status.ContainerStatuses = []corev1.ContainerStatus{{
			Name: "main", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}},
		}}
		require.NoError(t, plane.Client.Status().Update(t.Context(), kubewatcher))
	}
	restart()
	return restart
}

func TestTheKubewatchersBindingStaysForAsLongAsItWatches(t *testing.T) {
	restartKubewatcher := startKubewatcher(t)
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	trigger, held := watchTrigger(namespace), binding(namespace, "fission-kubewatcher")
	create(t, trigger)

	unlabel(t, namespace)
	awaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "watch triggers remain")
	awaitGone(t, keys(namespace), registration(namespace), binding(namespace, nswatcher.Owner))
	requireAlive(t, held)

	remove(t, trigger)
	awaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "until it restarts")
	watcher.Kill()
	awaitRecord(t, startWatcher(t), namespace, nswatcher.PhaseRemoved, "until it restarts")
	requireAlive(t, held)

	nextSecond()
	restartKubewatcher()
	awaitGone(t, held)
	eventually(t, func(c *assert.CollectT) {
		require.NotContains(c, read(c, &corev1.Namespace{ObjectMeta: named("", namespace)}).Labels, nswatcher.ServedLabel)
	})
}

func TestATriggerDeletedAfterTheTenantsReturnHoldsNothing(t *testing.T) {
	startKubewatcher(t)
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	trigger := watchTrigger(namespace)
	create(t, trigger)
	unlabel(t, namespace)
	awaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "watch triggers remain")

	label(t, namespace)
	awaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "")
	remove(t, trigger)
	nextSecond()
	unlabel(t, namespace)
	awaitGone(t, binding(namespace, "fission-kubewatcher"))
}

func TestPurgeDeletesFissionObjectsWhileTheEngineHearsIt(t *testing.T) {
	for strategy, registrations := range map[string]int{"dispatch-remove": 1, "track-only": 2} {
		t.Run(strategy, func(t *testing.T) {
			watcher := startWatcher(t, "--purge=true", "--removal-strategy="+strategy)
			namespace, neighbour := newTenant(t, watcher), function(newTenant(t, watcher))
			objects := append(function(namespace), watchTrigger(namespace))
			settings := &corev1.ConfigMap{ObjectMeta: named(namespace, "settings")}
			create(t, slices.Concat(objects, neighbour, []client.Object{settings, deployment(namespace, "pool", idle, 1)})...)
			timers, tenants := follow(t, &fissionv1.TimeTriggerList{}, client.InNamespace(namespace)), followRegistration(t, namespace)

			unlabel(t, namespace)
			if strategy == "track-only" {
				awaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "still served")
				requireAlive(t, objects...)
				remove(t, registration(namespace))
			}
			awaitGone(t, append(objects, keys(namespace), registration(namespace), binding(namespace, "fission-kubewatcher"), ledger(namespace))...)
			requireInOrder(t, timers(watch.Deleted, 1), tenants(watch.Deleted, registrations))
			requireAlive(t, append(neighbour, settings)...)
		})
	}
}

func TestADeletedNamespaceStaysRegisteredUntilItsFissionObjectsAreGone(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	objects, busy, shop := function(namespace), pod(namespace, "busy", newdeploy), pod(namespace, "shop", unrelated)
	create(t, append(objects, busy, shop)...)

	remove(t, &corev1.Namespace{ObjectMeta: named("", namespace)})
	awaitGone(t, busy)
	awaitRecord(t, watcher, namespace, nswatcher.PhaseRemoving, "timetriggers")
	requireAlive(t, registration(namespace), shop)
	require.NotContains(t, read(t, &corev1.Namespace{ObjectMeta: named("", namespace)}).Labels, nswatcher.ServedLabel,
		"only a change of the namespace wakes a namespace controller that met the pods")

	remove(t, objects...)
	awaitGone(t, registration(namespace))
}

func TestAnOffboardedNamespaceIsHeardAgainWhileItIsDeleted(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	trigger := watchTrigger(namespace)
	create(t, trigger)
	unlabel(t, namespace)
	awaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "watch triggers remain")
	awaitGone(t, registration(namespace))

	remove(t, &corev1.Namespace{ObjectMeta: named("", namespace)})
	eventually(t, func(c *assert.CollectT) { read(c, registration(namespace)) })
	remove(t, trigger)
	awaitGone(t, registration(namespace))
}

func TestWithoutJanitorsRemovalLeavesWhatTheEngineWould(t *testing.T) {
	watcher := startWatcher(t, "--janitors=")
	offboarded, deleted := newTenant(t, watcher), newTenant(t, watcher)
	pool, busy, doomed := deployment(offboarded, "pool", idle, 3), pod(offboarded, "busy", specialized), pod(deleted, "busy", specialized)
	left, trigger := function(deleted), watchTrigger(offboarded)
	create(t, append(left, pool, busy, doomed, trigger)...)

	unlabel(t, offboarded)
	remove(t, &corev1.Namespace{ObjectMeta: named("", deleted)})
	awaitGone(t, registration(offboarded), registration(deleted), binding(offboarded, "fission-kubewatcher"))
	require.Equal(t, []int32{3}, replicas(t, pool))
	requireAlive(t, append(left, busy, doomed)...)
	require.EqualValues(t, 1, read(t, trigger).Generation)
	remove(t, left...)
}

func TestUninstallLeavesNoFinalizerAndDeletesNoUsersObject(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	objects := append(function(namespace), watchTrigger(namespace), deployment(namespace, "shop", unrelated, 1))
	create(t, objects...)

	// The watcher outlives its rights for a moment, as its pod would.
	require.NoError(t, release.Uninstall(t.Context()))
	t.Cleanup(func() {
		var err error
		release, err = plane.Install(withoutCancel(t), chart)
		require.NoError(t, err)
	})
	_ = watcher.Stop()

	left := append(objects, registration(namespace), keys(namespace), binding(namespace, nswatcher.Owner),
		&corev1.ServiceAccount{ObjectMeta: named(namespace, "fission-fetcher")}, &corev1.Namespace{ObjectMeta: named("", namespace)})
	requireAlive(t, left...)
	for _, object := range left {
		require.Empty(t, object.GetFinalizers(), "%T %s", object, object.GetName())
		require.Empty(t, object.GetOwnerReferences(), "%T %s could be collected", object, object.GetName())
	}
	remove(t, registration(namespace))
	awaitGone(t, registration(namespace))
}

func withoutCancel(t *testing.T) context.Context { return context.WithoutCancel(t.Context()) }
