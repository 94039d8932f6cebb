//go:build e2e

package kind

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
)

// installForLifecycle gives the shared release dispatch-remove and a pruner that makes a pass every 15 seconds.
func installForLifecycle(t *testing.T, values map[string]string) {
	// Helm's --set would make a string of the fraction.
	file := filepath.Join(t.TempDir(), "values.yaml")
	require.NoError(t, os.WriteFile(file, []byte("{multitenant: {removalStrategy: dispatch-remove}, storagesvc: {archivePruner: {interval: 0.25}}}"), 0o600))
	release := kindcluster.Shared(values)
	release.ValuesFiles = []string{file}
	cluster.Install(t, release)
}

// Each stage can be run alone. They share one test because a change of the release is slow to undo.
func TestLifecycleRemovals(t *testing.T) {
	t.Cleanup(func() { require.NoError(t, cluster.EnsureShared(t)) })
	installForLifecycle(t, nil)

	t.Run("while the watcher runs", func(t *testing.T) {
		besideANeighbour(t)
		restarts := cluster.CountRestarts(t, kindcluster.ReleaseNamespace)
		t.Cleanup(func() { assert.Zero(t, restarts(), "shared components restarted") })
		t.Run("dispatch-remove, pruning and return", offboardingAndReturn)
		t.Run("a deleted namespace and its namesake", deletionAndNamesake)
	})
	t.Run("an offboarded route and a new router", offboardedRouteAfterARestart)
	t.Run("purge and deletion while the watcher is down", changesWhileTheWatcherIsDown)
}

// besideANeighbour fails the test if a tenant that stays loses a call meanwhile, or hears no more of its watch trigger.
func besideANeighbour(t *testing.T) {
	namespace := cluster.Tenant(t, "neighbour")
	function := cluster.Deploy(t, namespace, "steady", kindcluster.Newdeploy,
		`if [ "$REQUEST_METHOD" = POST ]; then cat >>/tmp/events; fi; echo steady; grep -s '"name"' /tmp/events || true`)
	cluster.WaitForAnswer(t, function.Path(), "steady")
	cluster.Create(t, watchTriggerFor(function, "service"))
	stop := cluster.Traffic(t, function.Path(), "steady")

	// A cleanup runs after the parallel subtests.
	t.Cleanup(func() {
		cluster.Create(t, &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "afterwards"},
			Spec:       corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone},
		})
		cluster.WaitForAnswer(t, function.Path(), "afterwards")
		calls := stop()
		t.Logf("the neighbour was called %d times", calls.Count)
		assert.Empty(t, calls.Failures)
	})
}
