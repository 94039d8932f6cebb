package render_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"helm.sh/helm/v3/pkg/chartutil"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/test/harness/render"
)

// key is a value that users set, with its part of the chart's schema.
type key struct {
	Reference   string         `json:"$ref"`
	Description string         `json:"description"`
	Type        []string       `json:"type"`
	Enum        []any          `json:"enum"`
	Pattern     string         `json:"pattern"`
	Maximum     float64        `json:"maximum"`
	Items       *key           `json:"items"`
	Properties  map[string]key `json:"properties"`

	path         string
	defaultValue any
}

// chartKeys returns every key of values.yaml, sorted.
func chartKeys(t *testing.T) []key {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(render.ChartPath(), "values.schema.json"))
	require.NoError(t, err)
	var root key
	require.NoError(t, json.Unmarshal(text, &root))
	var keys []key
	var walk func(section key, defaults map[string]any, prefix string)
	walk = func(section key, defaults map[string]any, prefix string) {
		for _, name := range slices.Sorted(maps.Keys(defaults)) {
			child, known := section.Properties[name]
			require.True(t, known, "the schema lacks %s%s: run `make generate`", prefix, name)
			child.path, child.defaultValue = prefix+name, defaults[name]
			if child.Description == "" {
				walk(child, defaults[name].(map[string]any), child.path+".")
			} else {
				keys = append(keys, child)
			}
		}
	}
	walk(root, readValues(t, render.ChartPath()), "")
	return keys
}

func readValues(t *testing.T, chart string) chartutil.Values {
	t.Helper()
	values, err := chartutil.ReadValuesFile(filepath.Join(chart, "values.yaml"))
	require.NoError(t, err)
	return values
}

func parse[T any](t *testing.T, text string) T {
	t.Helper()
	var parsed T
	require.NoError(t, yaml.Unmarshal([]byte(text), &parsed))
	return parsed
}

func setValue(t *testing.T, values map[string]any, path string, value any) {
	t.Helper()
	require.NoError(t, unstructured.SetNestedField(values, value, strings.Split(path, ".")...))
}

// samples holds a value for each structured type. Each # becomes a number.
var samples = map[string]string{
	"DeploymentStrategy":         `{type: RollingUpdate, rollingUpdate: {maxSurge: #, maxUnavailable: 0}}`,
	"LocalObjectReference":       `{name: secret-#}`,
	"PodSpec":                    `{nodeSelector: {pool: pool-#}, tolerations: [{key: taint-#, operator: Exists}]}`,
	"ResourceRequirements":       `{requests: {cpu: "#m", memory: "#Mi"}, limits: {memory: "#Gi"}}`,
	"SecurityContext":            `{runAsUser: #}`,
	"Toleration":                 `{key: taint-#, operator: Exists}`,
	"switchedPodSecurityContext": `{enabled: true, runAsUser: #, runAsGroup: 1#, fsGroup: 2#}`,
}

// fit returns a number that the key allows.
func (k key) fit(number int) int {
	if k.Maximum > 0 && float64(number) > k.Maximum {
		return 1 + number%int(k.Maximum)
	}
	return number
}

// another returns a valid value that is not the default. Different numbers give different values where the type allows.
func (k key) another(t *testing.T, number int) any {
	t.Helper()
	numbered := func(text string) any { return parse[any](t, strings.ReplaceAll(text, "#", fmt.Sprint(number))) }
	if k.Reference != "" {
		name := strings.TrimPrefix(k.Reference, "#/definitions/")
		require.Contains(t, samples, name, k.path)
		return numbered(samples[name])
	}
	if choice := slices.IndexFunc(k.Enum, func(choice any) bool { return choice != k.defaultValue && choice != "" }); choice >= 0 && k.Type[0] != "boolean" {
		return k.Enum[choice]
	}
	switch k.Type[0] {
	case "boolean":
		return k.defaultValue == false
	case "integer", "number":
		return float64(k.fit(number))
	case "array":
		return []any{k.Items.another(t, number)}
	case "object":
		return numbered(`{label-#: text}`)
	}
	for _, form := range []string{"text-%d", "%dm", "sha256:%064d"} {
		if text := fmt.Sprintf(form, number); regexp.MustCompile(k.Pattern).MatchString(text) {
			return text
		}
	}
	require.FailNow(t, "no sample fits "+cmp.Or(k.path, k.Pattern))
	return nil
}
