package nswatcher

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
)

const goodBlueprint = `parts:
  - name: fetcher
    objects:
      - {apiVersion: v1, kind: ServiceAccount, metadata: {name: fetcher}}
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: {name: fetcher}
        roleRef: {kind: ClusterRole, name: fetcher}
        subjects:
          - {kind: ServiceAccount, name: fetcher}
          - {kind: ServiceAccount, name: executor, namespace: fission}
profiles:
  small: {podSecurity: restricted, imagePullSecrets: [registry]}
`

func parse(t *testing.T, text string) *Blueprint {
	t.Helper()
	blueprint, err := ParseBlueprint([]byte(text))
	require.NoError(t, err)
	return blueprint
}

func TestBlueprintIsTheSameHoweverItWasSaved(t *testing.T) {
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(goodBlueprint)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"byte order mark":    "\uFEFF" + goodBlueprint,
		"CRLF":               strings.ReplaceAll(goodBlueprint, "\n", "\r\n"),
		"UTF-16":             string(wide),
		"document start":     "---\n" + goodBlueprint,
		"empty document too": goodBlueprint + "---\n",
		"no last newline":    strings.TrimSpace(goodBlueprint),
	} {
		assert.Equal(t, parse(t, goodBlueprint), parse(t, text), name)
	}
}

func TestBadBlueprintIsRefusedWithItsCause(t *testing.T) {
	edit := func(old, replacement string) string { return strings.Replace(goodBlueprint, old, replacement, 1) }
	for cause, text := range map[string]string{
		"it has no parts":                        "",
		"larger than the limit":                  goodBlueprint + strings.Repeat("#", MaxBlueprintBytes),
		"more than one YAML document":            goodBlueprint + "---\nparts: []\n",
		`unknown field "partz"`:                  edit("parts:", "partz:"),
		`unknown field "subject"`:                edit("subjects:", "subject:"),
		`"profiles" already set`:                 goodBlueprint + "profiles: {}\n",
		`kind "Pod"; a blueprint may hold only`:  edit("kind: ServiceAccount,", "kind: Pod,"),
		`names the namespace "other"`:            edit("{name: fetcher}}", "{name: fetcher, namespace: other}}"),
		`ServiceAccount name "A B" is not valid`: edit("{name: fetcher}}", "{name: A B}}"),
		`object "" has apiVersion ""`:            edit("    objects:\n", "    objects:\n      -\n"),
		"ServiceAccount fetcher appears twice":   edit("podSecurity:", "objects: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: fetcher}}], podSecurity:"),
		`podSecurity "strict" is not one of`:     edit("restricted", "strict"),
		`podSecurity "Baseline" is not one of`:   goodBlueprint + "podSecurity: Baseline\n",
		"has the name of the tenant's keys":      edit("registry", "fission-internal-auth-keys"),
		`unknown profile "big"`:                  goodBlueprint + "defaultProfile: big\n",
	} {
		_, err := ParseBlueprint([]byte(text))
		assert.ErrorContains(t, err, cause)
	}
}

func TestEachTenantGetsItsOwnCopy(t *testing.T) {
	template := parse(t, goodBlueprint).Parts[0].Objects[1]
	for _, namespace := range []string{"one", "two"} {
		binding := template.In(namespace).(*rbacv1.RoleBinding)
		assert.Equal(t, namespace, binding.Namespace)
		assert.Equal(t, Owner, binding.Labels[OwnerLabel])
		assert.Equal(t, []string{namespace, "fission"}, []string{binding.Subjects[0].Namespace, binding.Subjects[1].Namespace})
	}
}
