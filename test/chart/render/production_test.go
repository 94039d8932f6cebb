package render_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"

	"example.com/fission-multitenant/test/harness/render"
	"example.com/fission-multitenant/test/harness/tool"
)

func TestTheProductionExampleHasNoVolumeAndNoBudgetThatBlocksADrain(t *testing.T) {
	values, err := os.ReadFile(filepath.Join(tool.Root(), "examples", "production.yaml"))
	require.NoError(t, err)
	release := render.Chart(t, render.Options{Values: string(values)})
	assert.Empty(t, warnings(release))
	assert.Empty(t, release.Names("PersistentVolumeClaim"))
	assert.NotEqual(t, appsv1.RecreateDeploymentStrategyType, render.Get[appsv1.Deployment](t, release, "storagesvc").Spec.Strategy.Type)
	for _, name := range []string{"nswatcher", "router", "timer", "webhook"} {
		assert.EqualValues(t, 2, *render.Get[appsv1.Deployment](t, release, name).Spec.Replicas, name)
	}
	assert.Subset(t, release.Names("PodDisruptionBudget"), []string{"router", "webhook"})

	// Only the leading executor is ever ready, so a budget would never let it be evicted.
	asked := render.Chart(t, render.Options{Values: string(values), Set: "executor.podDisruptionBudget.enabled=true"})
	assert.NotContains(t, asked.Names("PodDisruptionBudget"), "executor")
	assert.Contains(t, warnings(asked), "executor.podDisruptionBudget")
}
