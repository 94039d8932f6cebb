package render_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/render"
)

const neverHadTenants = "storagesvc.archivePruner.neverHadTenants=true"

func TestARenderThatCannotKnowOfFormerTenantsPrunesNothingAndSaysSo(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, plain)
	requireEnv(t, release, "storagesvc", map[string]string{"PRUNE_ENABLED": "false"})
	require.Contains(t, warnings(release), "Set secrets.inCluster=true, or "+neverHadTenants)
}

func TestValuesThatTurnPruningOffOutrankTheCluster(t *testing.T) {
	t.Parallel()
	for _, set := range []string{"storagesvc.archivePruner.enabled=false", "storagesvc.archivePruner.dryRun=true", withTenants} {
		release := render.Chart(t, render.Options{Set: neverHadTenants + ",secrets.inCluster=true," + set})
		requireEnv(t, release, "storagesvc", map[string]string{"PRUNE_ENABLED": "false"})
	}
}
