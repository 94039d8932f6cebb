//go:build e2e

package kind

import (
	"slices"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

const churnWaves, churnWaveSize = 5, 10

func TestSteadyTenantIsUndisturbedWhileFiftyComeAndGo(t *testing.T) {
	restarts := cluster.CountRestarts(t, kindcluster.ReleaseNamespace)
	steady := cluster.Tenant(t, "steady")
	function := cluster.Deploy(t, steady, "hello", kindcluster.Poolmgr, "echo steady")
	// A call that closely follows the first may start a second pod, before the router has learnt of the first.
	callTwentyTimes(t, function.Path(), "steady")
	warm := specializedPods(t, steady)
	stop := cluster.Traffic(t, function.Path(), "steady")

	var visitors []string
	for range churnWaves {
		visitors = append(visitors, visitAndLeave(t)...)
	}
	kindcluster.Eventually(t, "every visitor is gone", func() error {
		for _, visitor := range visitors {
			if err := cluster.TenantGone(t.Context(), visitor); err != nil {
				return err
			}
		}
		return nil
	})

	calls := stop()
	t.Logf("%d calls while %d tenants came and went", calls.Count, len(visitors))
	assert.Empty(t, calls.Failures)
	assert.NotEmpty(t, calls.Pods)
	assert.Subset(t, warm, calls.Pods)
	assert.Subset(t, warm, specializedPods(t, steady))
	assert.Zero(t, restarts())
}

// visitAndLeave onboards a wave of tenants that each add a function and a route, and then removes them: half by
// deleting the namespace, and half by offboarding them first. Only one of each wave runs a pod, to spare the node.
func visitAndLeave(t *testing.T) []string {
	var visitors []string
	for range churnWaveSize {
		visitor := cluster.Namespace(t, "visitor")
		cluster.Label(t, visitor)
		visitors = append(visitors, visitor)
	}
	for index, visitor := range visitors {
		require.NoError(t, await.Every(t.Context(), kindcluster.Pause, func() error { return cluster.TenantReady(t.Context(), visitor) }))
		function := live.NewFunction(visitor, "hello", kindcluster.Newdeploy, "echo "+visitor)
		function.Function.Spec.InvokeStrategy.ExecutionStrategy.MinScale = 0
		cluster.Create(t, function.Objects()...)
		if index == 0 {
			cluster.WaitForAnswer(t, function.Path(), visitor)
		}
	}
	offboarded := visitors[churnWaveSize/2:]
	for _, visitor := range offboarded {
		cluster.Unlabel(t, visitor)
		require.NoError(t, cluster.Client.Delete(t.Context(), &fissionv1.FissionTenant{ObjectMeta: metav1.ObjectMeta{Name: visitor}}))
	}
	for _, visitor := range visitors {
		if slices.Contains(offboarded, visitor) {
			account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: visitor, Name: "fission-fetcher"}}
			require.NoError(t, await.Every(t.Context(), kindcluster.Pause, func() error { return cluster.Absent(t.Context(), account) }))
		}
		require.NoError(t, cluster.Client.Delete(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: visitor}}))
	}
	return visitors
}
