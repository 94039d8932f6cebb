package cliadapter

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"sigs.k8s.io/yaml"
)

func TestTheFlagsForVariablesKeepWhatTheyDoNotName(t *testing.T) {
	const (
		plain = `{name: A, value: a}`
		key   = `{name: K, valueFrom: {secretKeyRef: {name: db, key: k}}}`
		both  = `envFrom: [{secretRef: {name: db}}, {configMapRef: {name: db}}]`
	)
	toJSON := func(text string) []byte {
		converted, err := yaml.YAMLToJSON([]byte(text))
		require.NoError(t, err)
		return converted
	}
	function := toJSON(`{metadata: {name: f}, spec: {environment: {name: node}, podspec: {containers: [{name: side}, {name: node, env: [` + plain + `, ` + key + `], ` + both + `}]}}}`)
	for flags, want := range map[string]string{
		"-e A=x=y --env-var B=":            `env: [{name: A, value: x=y}, ` + key + `, {name: B}], ` + both,
		"-eA=$1 --env-var K=pa$$w$(A)":     `env: [{name: A, value: $1}, {name: K, value: pa$$$$w$$(A)}], ` + both,
		"--env-var A-":                     `env: [` + key + `], ` + both,
		"--env-from-secret db":             `env: [` + plain + `, ` + key + `], ` + both,
		"--env-from-secret db-":            `env: [` + plain + `], envFrom: [{configMapRef: {name: db}}]`,
		"--env-from-configmap settings/A":  `env: [{name: A, valueFrom: {configMapKeyRef: {name: settings, key: A}}}, ` + key + `], ` + both,
		"--env-from-secret other/word:K":   `env: [` + plain + `, {name: K, valueFrom: {secretKeyRef: {name: other, key: word}}}], ` + both,
		"--env-var 1A=a":                   "",
		"--env-var =a":                     "",
		"--env-from-secret db:NAME":        "",
		"--env-from-secret db/":            "",
		"--env-from-secret db/k:":          "",
		"--env-from-configmap Settings/ok": "",
	} {
		changed, err := withVariables(function, parse(strings.Fields("fn update --name f "+flags)).given)
		if want == "" {
			assert.Error(t, err, flags)
		} else if assert.NoError(t, err, flags) {
			assert.JSONEq(t, string(toJSON(`[{name: side}, {name: node, resources: {}, `+want+`}]`)), gjson.GetBytes(changed, "spec.podspec.containers").Raw, flags)
		}
	}
}

func TestTheCLIIsShownNoneOfTheAdaptersFlags(t *testing.T) {
	for line, want := range map[string]string{
		"--context far fn create --no-wait -e A=b -eB=c --env-var=C=d --env node": "fn create --env node",
		"fn run-container --args --no-wait --wait-timeout 1m -- --no-wait":        "fn run-container --args --no-wait -- --no-wait",
		"fn run-local --env-var A=b --no-wait":                                    "fn run-local --env-var A=b --no-wait",
		"spec destroy --force-namespace --force":                                  "spec destroy --force",
	} {
		asked := parse(strings.Fields(line))
		assert.Equal(t, want, strings.Join(without(strings.Fields(line), flagsOf(asked.ownFlags()), asked.knownFlags()), " "))
	}
}
