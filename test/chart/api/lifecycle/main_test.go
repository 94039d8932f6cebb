// Package lifecycle tests the janitors and the pruner on a real API server, with the chart's own rights.
//
// No controller and no kubelet runs here. The tests make what the engine would, and a deleted pod or
// namespace stays until something forces it out.
package lifecycle

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

var (
	rig tenants.Rig
	// The release has the rights for a purge, which only the tests that pass --purge use. Its kubewatcher has a binding
	// in each tenant, which an offboarding must take care of.
	chart = controlplane.Chart{Set: []string{"multitenant.enabled=true", "multitenant.removalStrategy=dispatch-remove", "multitenant.purge=true", "kafka.enabled=true", "multitenant.rbac.kubewatcherScope=tenant"}}
)

func TestMain(m *testing.M) { rig.Main(m, controlplane.Options{}, chart) }

// startWatcher runs the watcher until the test ends.
func startWatcher(t *testing.T, flags ...string) *controlplane.Watcher {
	t.Helper()
	return rig.Watch(t, controlplane.WatcherOptions{Flags: append([]string{"--purge=false"}, flags...)})
}

func eventually(t *testing.T, check func(*await.Attempt)) {
	t.Helper()
	await.Assertions(t, check)
}

// newTenant makes a labelled namespace, and waits until the running watcher has onboarded it.
func newTenant(t *testing.T, watcher *controlplane.Watcher) string {
	t.Helper()
	namespace := rig.Namespace(t, tenants.Managed)
	rig.Create(t, &corev1.ServiceAccount{ObjectMeta: tenants.Named(namespace, "default")})
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "")
	return namespace
}

// read brings an object up to date, and returns it.
func read[T client.Object](t require.TestingT, object T) T {
	require.NoError(t, rig.Client.Get(context.Background(), client.ObjectKeyFromObject(object), object), "%T %s", object, object.GetName())
	return object
}

// requireAlive fails unless each object exists and is not being deleted.
func requireAlive(t *testing.T, objects ...client.Object) {
	t.Helper()
	for _, object := range objects {
		require.Nil(t, read(t, object).GetDeletionTimestamp(), "%T %s is being deleted", object, object.GetName())
	}
}

func awaitGone(t *testing.T, objects ...client.Object) {
	t.Helper()
	eventually(t, func(c *await.Attempt) {
		for _, object := range objects {
			err := rig.Client.Get(t.Context(), client.ObjectKeyFromObject(object), object)
			require.True(c, apierrors.IsNotFound(err), "%T %s: %v", object, object.GetName(), err)
		}
	})
}

// awaitRetired waits until each pod has been deleted with a grace period.
func awaitRetired(t *testing.T, grace int64, pods ...*corev1.Pod) {
	t.Helper()
	eventually(t, func(c *await.Attempt) {
		for _, pod := range pods {
			require.Equal(c, &grace, read(c, pod).DeletionGracePeriodSeconds, pod.Name)
		}
	})
}

// nextSecond waits until new objects get a later creation time than those made so far.
func nextSecond() { time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second))) }
