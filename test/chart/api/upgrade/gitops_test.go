package upgrade

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/render"
)

// sync does as Argo CD does: it renders with no cluster, runs the pre-upgrade hooks even on the first sync, deletes
// them, prunes what has left the rendering, and applies the rest.
func (s *site) sync(options render.Options) {
	s.Helper()
	options.Set = strings.Trim(options.Set+",preUpgradeChecks.enabled=false", ",")
	text, err := render.Text(s.T, options)
	require.NoError(s, err)
	var hooks, ordinary []render.Object
	for _, object := range render.Parse(s.T, text).Objects {
		switch object.Annotations["helm.sh/hook"] {
		case "":
			ordinary = append(ordinary, object)
		case "pre-upgrade":
			hooks = append(hooks, object)
		}
	}
	// The released chart's CRDs do not ask to stay, and most steps here leave the CRDs out only to save time.
	extraneous := slices.DeleteFunc(s.synced, func(old render.Object) bool {
		return old.Kind == "CustomResourceDefinition" ||
			slices.Contains(strings.Split(old.Annotations["argocd.argoproj.io/sync-options"], ","), "Prune=false") ||
			slices.ContainsFunc(ordinary, func(now render.Object) bool { return now.ID() == old.ID() })
	})

	s.kubectl("create", hooks)
	require.NoError(s, s.release.RunJobs(s.Context()))
	s.kubectl("delete", hooks)
	s.kubectl("delete", extraneous, "--wait=false")
	s.kubectl("apply", ordinary)
	s.synced = ordinary
}

func (s *site) kubectl(verb string, objects []render.Object, flags ...string) {
	s.Helper()
	if len(objects) == 0 {
		return
	}
	var manifests []byte
	for _, object := range objects {
		manifests = slices.Concat(manifests, object.JSON, []byte("\n"))
	}
	file := filepath.Join(s.TempDir(), "manifests.json")
	require.NoError(s, os.WriteFile(file, manifests, 0o600))
	s.run("kubectl", append([]string{verb, "--filename=" + file}, flags...)...)
}

func TestRenderedYAMLIsAppliedTwiceAsArgoCDDoes(t *testing.T) {
	s := newSite(t, "helm")
	options := render.Options{CRDs: true, Set: "multitenant.enabled=true,authentication.enabled=true"}
	require.NotEmpty(t, render.Chart(t, options).Find(t, "Job", "fission-secrets-keep").Annotations["helm.sh/hook"])
	s.sync(options)
	s.rollOut()
	s.onboard("team")
	login := s.keys("router")
	s.requireNoChange(func() { s.sync(options) })
	require.Equal(t, login, s.keys("router"))
}
