package lifecycle

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

func TestADeletionThatKubernetesHasPutOffFinishesWhenTheWatcherReturns(t *testing.T) {
	controller, err := rig.StartControllers(controlplane.NamespaceController)
	require.NoError(t, err)
	t.Cleanup(controller.Kill)
	watcher := startWatcher(t)
	namespace := &corev1.Namespace{ObjectMeta: tenants.Named("", newTenant(t, watcher))}
	// Having met this pod, the namespace controller sleeps for half an hour.
	slow := pod(namespace.Name, "slow", specialized)
	slow.Spec.TerminationGracePeriodSeconds = new(int64(3600))
	rig.Create(t, append(function(namespace.Name), slow)...)
	watcher.Kill()

	rig.Delete(t, namespace)
	eventually(t, func(c *await.Attempt) { require.NotEmpty(c, read(c, namespace).Status.Conditions) })
	// Its own write of those conditions wakes it once more, five seconds later.
	time.Sleep(6 * time.Second)

	startWatcher(t)
	awaitGone(t, tenants.Registration(namespace.Name))
	if live.DeletesPodsFirst(t, rig.Clientset) {
		awaitGone(t, namespace)
	} else {
		// The watcher's rights there are gone, so the pod keeps its own grace period.
		awaitRetired(t, 3600, slow)
	}
}
