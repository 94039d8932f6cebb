package render_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/released"
	"example.com/fission-multitenant/test/harness/render"
)

// `helm upgrade --reuse-values` puts the old chart's defaults in place of the new one's.
func TestTheReleasedDefaultsGiveTheSameWorkloads(t *testing.T) {
	t.Parallel()
	defaults, err := os.ReadFile(filepath.Join(released.Chart(t), "values.yaml"))
	require.NoError(t, err)
	chart := t.TempDir()
	require.NoError(t, os.CopyFS(chart, os.DirFS(render.ChartPath())))
	require.NoError(t, os.WriteFile(filepath.Join(chart, "values.yaml"), defaults, 0o600))

	usual, reused := render.Chart(t, tenants), render.Chart(t, render.Options{Chart: chart, Set: withTenants})
	for _, workload := range usual.Workloads(t) {
		if workload.Kind == "Deployment" {
			require.Equal(t, workload.Pod.Spec, reused.Workload(t, workload.Name).Pod.Spec, workload.Name)
		}
	}
}
