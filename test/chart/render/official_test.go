package render_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/fission-multitenant/test/harness/render"
	"example.com/fission-multitenant/test/harness/upstream"
)

var officialVersions = []string{"v1.22.0", "v1.27.0"}

// unlisted are values that the official templates read and their values files only mention.
const unlisted = `
extraCoreComponentPodConfig: {nodeSelector: {pool: system}}
router:
  svcAnnotations: {example.com/scheme: internal}
  extraCoreComponentPodConfig: {tolerations: [{key: edge, operator: Exists}]}
executor:
  poolmgr: {objectReaperInterval: 11}
  newdeploy: {objectReaperInterval: 12}
  container: {objectReaperInterval: 13}
kafka: {version: 3.6.0}
logger: {enableSecurityContext: true}
persistence: {storageClass: fast}
`

// untouched are the keys that cannot take an arbitrary value. Other tests cover them.
var untouched = regexp.MustCompile(`^(tenancy\.|kafka\.authentication\.|webhook\.(.*PEM|certManager)|mcp\.allowInsecure)`)

// saferDefaults are the switches whose default is not the official one. When they are set, they mean the same.
var saferDefaults = []string{"executor.enableOCIImageVolume", "router.endpointSliceCache.endpointLB"}

// ownWay matches the fields in which this chart differs on purpose. docs/reference/values.md gives the reasons.
var ownWay = regexp.MustCompile(strings.Join([]string{
	`^(Role|ClusterRole|NetworkPolicy|Job|Secret|(Mutating|Validating)WebhookConfiguration)`,
	`^ConfigMap/.*(fluentbit|dashboard)`,
	`^ServiceMonitor/.*canaryconfig-monitor`,
	`^ServiceAccount/fission-preupgrade`,
	`\.labels\.(chart|release)$`,
	`^Service/router-internal\.metadata\.labels\.application$`,
	`Probe\.|\.ports\.\d+\.containerPort$|\.fieldRef\.apiVersion$|\.updateStrategy\.type$`,
	`^Deployment/canaryconfig\..*(prometheus\.io/|\.ports\.metrics)`,
	`^DaemonSet/logger\..*(\.env\.(INFLUXDB_(ADDRESS|PORT|DBNAME)|LOG_PATH)\.|[pP]ath$|readOnly$)`,
	// Whether the engine's pruner runs depends on the cluster, so the upgrade tests ask the storage service itself.
	`^Deployment/storagesvc\..*\.env\.PRUNE_ENABLED\.value$`,
	`^Deployment/storagesvc\.spec\.strategy\.`,
	// The variable ROUTER_INTERNAL_URL overrides the flag --routerUrl.
	`^Deployment/(timer|kubewatcher|mqtrigger-.*)\..*\.args\.[12]$`,
}, "|"))

// changedSince matches what the official chart itself changed after v1.22.0, where a false disableKeepAlive became true.
var changedSince = regexp.MustCompile(`\.router\.(args\.[23]|env\.ROUTER_ROUND_TRIP_DISABLE_KEEP_ALIVE\.value)$|^Service/router\.spec\.ports\.0\.`)

func TestTheOfficialValuesFilesAreAccepted(t *testing.T) {
	t.Parallel()
	for _, version := range officialVersions {
		text, err := os.ReadFile(filepath.Join(upstream.Find(t, version).Chart, "values.yaml"))
		require.NoError(t, err)
		release := render.Chart(t, render.Options{Values: string(text)})
		require.Equal(t, "ghcr.io/fission/fission-bundle:"+version, release.Workload(t, "router").Main().Image)
	}
}

// Both charts get the same values, in which every key has a value of its own. What the official one renders, this one must.
func TestEveryOfficialValueMeansTheSame(t *testing.T) {
	t.Parallel()
	for _, version := range officialVersions {
		for _, variant := range []string{"defaults", "features", "switches"} {
			t.Run(version+"/"+variant, func(t *testing.T) {
				t.Parallel()
				chart := upstream.Find(t, version).Chart
				values, err := json.Marshal(officialValues(t, chart, variant))
				require.NoError(t, err)
				theirs := fields(t, render.Options{Values: string(values), Chart: chart})
				ours := fields(t, render.Options{Values: string(values)})
				require.Greater(t, len(theirs), 500)
				var differences []string
				for path, want := range theirs {
					excused := ownWay.MatchString(path) || version == "v1.22.0" && changedSince.MatchString(path)
					// A switch that is left out is off.
					if got := ours[path]; got != want && !excused && (want != "false" || got != "") {
						differences = append(differences, fmt.Sprintf("%s is %q, not %q", path, got, want))
					}
				}
				slices.Sort(differences)
				assert.Zero(t, len(differences), strings.Join(differences, "\n"))
			})
		}
	}
}

// officialValues changes every key of an official chart. "features" turns all features on, and "switches" turns over every other switch.
func officialValues(t *testing.T, chart, variant string) map[string]any {
	t.Helper()
	defaults := readValues(t, chart)
	values := map[string]any{}
	if variant != "defaults" {
		values = parse[map[string]any](t, unlisted)
	}
	for number, key := range chartKeys(t) {
		official, found, _ := unstructured.NestedFieldNoCopy(defaults, strings.Split(key.path, ".")...)
		isSwitch := slices.Contains(key.Type, "boolean")
		switch {
		case !found || untouched.MatchString(key.path):
		case variant != "switches" && slices.Contains(saferDefaults, key.path):
			setValue(t, values, key.path, official)
		case variant == "defaults":
			// Only the images differ between the versions' defaults.
			if strings.HasSuffix(strings.ToLower(key.path), "tag") {
				setValue(t, values, key.path, official)
			}
		case !isSwitch:
			setValue(t, values, key.path, key.another(t, 1000+number))
		case strings.Contains(key.path, ".enable") && !strings.Contains(key.path, "OCI"):
			setValue(t, values, key.path, key.path != "router.autoscaling.enabled" || variant == "switches")
		case variant == "switches":
			setValue(t, values, key.path, official != true)
		}
	}
	return values
}

// fields renders a chart and returns the text of each field that is not empty, by object and path.
func fields(t *testing.T, options render.Options) map[string]string {
	t.Helper()
	text, err := render.Text(t, options)
	require.NoError(t, err)
	found := map[string]string{}
	for document := range strings.SplitSeq(text, "\n---\n") {
		object := unstructured.Unstructured{Object: parse[map[string]any](t, document)}
		if object.GetKind() == "" {
			continue
		}
		name := strings.TrimPrefix(strings.TrimPrefix(object.GetNamespace()+"/"+object.GetName(), "fission/"), "/")
		flatten(t, object.GetKind()+"/"+name, object.Object, found)
	}
	return found
}

// flatten knows a list's items by their names where they have one, and looks inside the engine's configuration files.
func flatten(t *testing.T, path string, value any, found map[string]string) {
	t.Helper()
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for name, inner := range value {
			flatten(t, path+"."+name, inner, found)
		}
	case []any:
		for index, item := range value {
			name := any(index)
			if item, isObject := item.(map[string]any); isObject && item["name"] != nil {
				name = item["name"]
				delete(item, "name")
			}
			flatten(t, fmt.Sprint(path, ".", name), item, found)
			if name != index && strings.HasSuffix(path, ".imagePullSecrets") {
				found[fmt.Sprint(path, ".", name)] = "listed"
			}
		}
	default:
		text := fmt.Sprint(value)
		if strings.HasSuffix(path, ".data.config.yaml") {
			decoded, err := base64.StdEncoding.DecodeString(text)
			require.NoError(t, err)
			text = string(decoded)
		}
		if strings.HasSuffix(path, ".yaml") {
			flatten(t, path, parse[any](t, text), found)
		} else if text != "" {
			found[path] = text
		}
	}
}
