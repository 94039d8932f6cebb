package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"helm.sh/helm/v3/pkg/chart/loader"

	"example.com/fission-multitenant/test/harness/render"
)

func TestNotesSayHowToCloseThePrivilegedPod(t *testing.T) {
	t.Parallel()
	loaded, err := loader.Load(render.ChartPath())
	require.NoError(t, err)
	const advice = "--set multitenant.podSecurity=baseline"
	for level, open := range map[string]bool{"": true, "privileged": true, "baseline": false, "restricted": false} {
		_, notes := renderQuickly(t, loaded, map[string]any{"multitenant": map[string]any{"enabled": true, "podSecurity": level}})
		if open {
			assert.Contains(t, notes, advice, level)
		} else {
			assert.NotContains(t, notes, advice, level)
		}
	}
}
