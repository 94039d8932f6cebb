package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"helm.sh/helm/v3/pkg/chart/loader"

	"example.com/fission-multitenant/test/harness/render"
	"example.com/fission-multitenant/test/harness/tool"
)

func TestPinnedArchiveDiffersFromTheChartOnlyInTheImage(t *testing.T) {
	digest := "sha256:" + strings.Repeat("0a", 32)
	archive, err := write(tool.Root(), t.TempDir(), "registry.example.com:5000/team/watcher:1.10@"+digest)
	require.NoError(t, err)

	const toggle = "multitenant.enabled=true,crds.enabled=false"
	packaged := render.Chart(t, render.Options{Chart: archive, Set: toggle})
	assert.Equal(t, "registry.example.com:5000/team/watcher:1.10@"+digest, packaged.Workload(t, "nswatcher").Main().Image)
	values := `multitenant: {watcher: {repository: "registry.example.com:5000/team", image: watcher, imageTag: "1.10", digest: "` + digest + `"}}`
	assert.Equal(t, render.Chart(t, render.Options{Values: values, Set: toggle}).Text, packaged.Text)

	loaded, err := loader.Load(archive)
	require.NoError(t, err)
	files := map[string]string{}
	for _, file := range loaded.Raw {
		files[file.Name] = string(file.Data)
	}
	assert.Contains(t, files["LICENSE"], "Apache License")
	assert.Contains(t, files["README.md"], "helm show values")
	assert.Contains(t, files["NOTICE"], "The Fission Authors")
	assert.Contains(t, files["values.yaml"], "# Serve every namespace that is labelled")
}

func TestImageWithoutRegistryOrDigestIsRefused(t *testing.T) {
	for _, image := range []string{"registry.example.com/watcher:1", "watcher:1@sha256:" + strings.Repeat("0", 64), "r/watcher:1@sha256:0"} {
		_, err := write(tool.Root(), t.TempDir(), image)
		assert.ErrorContains(t, err, "is not of the form", image)
	}
}
