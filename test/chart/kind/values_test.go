//go:build e2e

package kind

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/kindcluster"
)

// Every change of the release costs a rollout. So values that do not meet share a release, one release leads straight
// to the next, and the usual one is restored once. Each subtest can be run alone.
func TestOtherValues(t *testing.T) {
	t.Cleanup(func() { require.NoError(t, cluster.EnsureShared(t)) })

	t.Run("opt-in", func(t *testing.T) {
		installOptIns(t, nil)
		t.Run("parity of config updates", parityOfConfigUpdates)
		t.Run("while the watcher runs", func(t *testing.T) {
			besideANeighbour(t)
			restarts := cluster.CountRestarts(t, kindcluster.ReleaseNamespace)
			t.Cleanup(func() { assert.Zero(t, restarts(), "shared components restarted") })
			t.Run("dispatch-remove, pruning and return", offboardingAndReturn)
			t.Run("a deleted namespace and its namesake", deletionAndNamesake)
			t.Run("a restricted profile", restrictedProfile)
			t.Run("the untrusted profile", untrustedProfile)
			t.Run("a full quota", fullQuota)
			t.Run("sleep", sleepAndWake)
		})
		t.Run("sleep across a restart and an offboarding", sleepHolds)
		t.Run("an offboarded route and a new router", offboardedRouteAfterARestart)
		t.Run("purge and deletion while the watcher is down", changesWhileTheWatcherIsDown)
	})
	t.Run("optional features", optionalFeaturesServeALabelledTenant)
}

func installOptIns(t *testing.T, values map[string]string) {
	release := kindcluster.Shared(values)
	release.ValuesFiles = []string{"testdata/opt-in-values.yaml", "testdata/restricted-values.yaml", untrustedValues, "testdata/untrusted-values.yaml"}
	cluster.Install(t, release)
}
