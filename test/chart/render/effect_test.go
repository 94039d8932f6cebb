package render_test

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
	"helm.sh/helm/v3/pkg/strvals"

	"example.com/fission-multitenant/test/harness/render"
)

const pemText = "-----BEGIN CERTIFICATE-----"

// companions are the values without which the chart refuses a key, or needs a cluster to show its effect.
var companions = map[string]string{
	"internalAuth.oldSecret":           "internalAuth.secret=current",
	"kafka.authentication.tls.enabled": strings.ReplaceAll("K.caCert="+pemText+",K.userCert="+pemText+",K.userKey="+pemText, "K.", "kafka.authentication.tls."),
	"mcp.enabled":                      "mcp.allowInsecure=true",
	"multitenant.defaultProfile":       "multitenant.profiles.text-1234.podSecurity=baseline",
	"multitenant.routes.ownership":     "multitenant.routes.domain=example.com",
	"packageRegistry.enabled":          "packageRegistry.repositoryPrefix=registry",
	"persistence.storageType":          "persistence.s3.bucketName=bucket",
	"storagesvc.archivePruner.dryRun":  "multitenant.enabled=true",
	"webhook.caBundlePEM":              "webhook.crtPEM=" + pemText + ",webhook.keyPEM=" + pemText,
	"webhook.crtPEM":                   "webhook.crtPEM=" + pemText + ",webhook.keyPEM=" + pemText,
	"webhook.keyPEM":                   "webhook.crtPEM=" + pemText + ",webhook.keyPEM=" + pemText,
}

// chosen replaces the values that key.another cannot guess.
var chosen = map[string]any{
	"executor.enableOCIImageVolume":        true,
	"executor.serviceAccountCheck.enabled": false,
	"executor.terminationMessagePolicy":    "FallbackToLogsOnError",
	"router.podDisruptionBudget.enabled":   true,
	"router.terminationMessagePolicy":      "FallbackToLogsOnError",
	"secrets.inCluster":                    false,
	"kafka.authentication.tls.caCert":      pemText + "other",
	"kafka.authentication.tls.userCert":    pemText + "other",
	"kafka.authentication.tls.userKey":     pemText + "other",
	"multitenant.profiles":                 map[string]any{"small": map[string]any{"podSecurity": "baseline"}},
	"webhook.caBundlePEM":                  pemText + "other",
	"webhook.crtPEM":                       pemText + "other",
	"webhook.keyPEM":                       pemText + "other",
}

// onlyWarn are the keys that change no object under any values.
var onlyWarn = []string{"tenantController.leaderElection.enabled", "tenantController.seedExistingNamespaces"}

// A key warns while one of its needs is unmet, as TestAnIdleValueIsNamedWithItsReason shows. Here each key gets just
// its needs, and must then change an object.
func TestNoValueIsSilentlyIgnored(t *testing.T) {
	t.Parallel()
	loaded, err := loader.Load(render.ChartPath())
	require.NoError(t, err)
	file := loaded.Files[slices.IndexFunc(loaded.Files, func(file *chart.File) bool { return file.Name == "files/idle-values.yaml" })]
	idle := parse[map[string]struct{ Needs []string }](t, string(file.Data))
	var bases sync.Map
	for _, key := range chartKeys(t) {
		t.Run(key.path, func(t *testing.T) {
			t.Parallel()
			settings := settingsFor(key.path, idle[key.path].Needs)
			values, err := strvals.Parse(settings)
			require.NoError(t, err)
			before, found := bases.Load(settings)
			if !found {
				before, _ = renderQuickly(t, loaded, values)
				bases.Store(settings, before)
			}
			value, found := chosen[key.path]
			if !found {
				value = key.another(t, 1234)
			}
			if key.path == "mcp.allowInsecure" {
				// Without it the chart is refused, which TestAContradictionIsRefusedWithItsFix shows.
				require.Contains(t, before, "MCP_ALLOW_INSECURE")
				return
			}
			setValue(t, values, key.path, value)
			after, notes := renderQuickly(t, loaded, values)
			if slices.Contains(onlyWarn, key.path) {
				require.Contains(t, notes, "WARNING: "+key.path)
				return
			}
			require.True(t, before != after, "no object changes with %s; give the key an effect, or a +needs marker", settings)
			require.NotContains(t, notes, "WARNING: "+key.path+" has no effect")
		})
	}
}

// settingsFor returns a --set expression that meets a key's needs. Secrets made in the cluster keep the render repeatable.
func settingsFor(path string, needs []string) string {
	settings := []string{"secrets.inCluster=true", companions[path]}
	if path != "crds.enabled" {
		settings = append(settings, "crds.enabled=false")
	}
	for _, need := range needs {
		need, _, _ = strings.Cut(need, "|")
		switch other, _, hasValue := strings.Cut(need, "="); {
		case strings.HasPrefix(need, "!"):
		case hasValue:
			settings = append(settings, need, companions[other])
		case strings.HasSuffix(need, "Namespace"):
			settings = append(settings, need+"=other")
		default:
			settings = append(settings, need+"=true", companions[other])
		}
	}
	return strings.Join(slices.DeleteFunc(settings, func(setting string) bool { return setting == "" }), ",")
}

// A comment or a checksum changes with any value that it is given, which shows nothing.
var incidental = regexp.MustCompile(`(?m)^(# WARNING| +checksum/).*\n`)

// renderQuickly uses Helm's SDK, because hundreds of runs of its program would take minutes.
func renderQuickly(t *testing.T, loaded *chart.Chart, values map[string]any) (objects, notes string) {
	t.Helper()
	release := chartutil.ReleaseOptions{Name: "fission", Namespace: "fission", IsInstall: true}
	top, err := chartutil.ToRenderValuesWithSchemaValidation(loaded, values, release, chartutil.DefaultCapabilities, true)
	require.NoError(t, err)
	files, err := engine.Render(loaded, top)
	require.NoError(t, err)
	const notesFile = "fission-all/templates/NOTES.txt"
	var texts []string
	for name, text := range files {
		if name != notesFile {
			texts = append(texts, incidental.ReplaceAllString(text, ""))
		}
	}
	slices.Sort(texts)
	return strings.Join(texts, ""), files[notesFile]
}
