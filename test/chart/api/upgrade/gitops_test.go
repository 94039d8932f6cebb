package upgrade

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/render"
)

// sync does as Argo CD does: it renders with no cluster, runs the pre-upgrade hooks even on the first sync, deletes
// them, and applies the rest.
func (s *site) sync() {
	s.Helper()
	text, err := render.Text(s.T, render.Options{CRDs: true, Set: "multitenant.enabled=true,authentication.enabled=true,preUpgradeChecks.enabled=false"})
	require.NoError(s, err)
	var hooks, ordinary []byte
	for _, object := range render.Parse(s.T, text).Objects {
		switch object.Annotations["helm.sh/hook"] {
		case "":
			ordinary = slices.Concat(ordinary, object.JSON, []byte("\n"))
		case "pre-upgrade":
			hooks = slices.Concat(hooks, object.JSON, []byte("\n"))
		}
	}
	kubectl := func(verb string, manifests []byte) {
		file := filepath.Join(s.TempDir(), "manifests.json")
		require.NoError(s, os.WriteFile(file, manifests, 0o600))
		s.run("kubectl", verb, "--filename="+file)
	}

	kubectl("create", hooks)
	require.NotEmpty(s, s.versions("batch/v1", "Job"))
	require.NoError(s, s.release.RunJobs(s.Context()))
	kubectl("delete", hooks)
	kubectl("apply", ordinary)
}

func TestRenderedYAMLIsAppliedTwiceAsArgoCDDoes(t *testing.T) {
	s := newSite(t, "helm")
	s.sync()
	s.rollOut()
	s.onboard("team")
	login := s.keys("router")
	s.requireNoChange(s.sync)
	require.Equal(t, login, s.keys("router"))
}
