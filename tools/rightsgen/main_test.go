package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const smallChart = `
{kind: ClusterRole, metadata: {name: reader}, rules: [{apiGroups: [""], resources: [pods, services], verbs: [get]}]}
---
{kind: Role, metadata: {name: reader, namespace: fission}, rules: [
  {apiGroups: [""], resources: [secrets], verbs: [get], resourceNames: [b, a]},
  {{ if .Values.multitenant.purge }}{apiGroups: [""], resources: [secrets], verbs: [delete]}{{ end }}]}
---
{kind: RoleBinding, metadata: {name: x, namespace: fission}, roleRef: {kind: Role, name: reader}, subjects: [{name: one}]}
---
{kind: RoleBinding, metadata: {name: x, namespace: default}, roleRef: {kind: ClusterRole, name: reader}, subjects: [{name: one}]}
---
kind: ConfigMap
metadata: {name: fission-blueprint}
data:
  blueprint.yaml: "parts: [{objects: [{kind: ServiceAccount}, {roleRef: {kind: ClusterRole, name: reader}, subjects: [{name: one}]}]}]"
`

// run generates from a chart of one template, and returns the page as it then is.
func run(t *testing.T, template, page string) (string, error) {
	t.Helper()
	folder := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "templates"), 0o755))
	for name, text := range map[string]string{"Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}", "templates/a.yaml": template, "page.md": page} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	failure := generate(folder, filepath.Join(folder, "page.md"))
	text, err := os.ReadFile(filepath.Join(folder, "page.md"))
	require.NoError(t, err)
	return string(text), failure
}

func TestTablesReplaceOnlyTheGeneratedPart(t *testing.T) {
	page, err := run(t, smallChart, "above\n"+begin+"\nstale\n"+end+"\nbelow\n")
	require.NoError(t, err)
	assert.Equal(t, "above\n"+begin+"\n\n### one\n\n"+
		"| Where | Resources | Verbs | Only those named | Only with |\n|---|---|---|---|---|\n"+
		"| tenant, static | pods, services | get |  |  |\n"+
		"| release | secrets | get | `a`, `b` |  |\n"+
		"| release | secrets | delete |  | `multitenant.purge` |\n"+
		"\n"+end+"\nbelow\n", page)
}

func TestPageIsLeftAloneOnAnError(t *testing.T) {
	const foreignRole = `{kind: ClusterRoleBinding, metadata: {name: x}, roleRef: {kind: ClusterRole, name: admin}, subjects: [{name: one}]}`
	for _, c := range []struct{ template, page, message string }{
		{smallChart, "above\n" + begin + "\nprose\n", "needs the line"},
		{foreignRole, begin + "\nstale\n" + end, "ClusterRole admin, which the chart does not render"},
	} {
		page, err := run(t, c.template, c.page)
		assert.ErrorContains(t, err, c.message)
		assert.Equal(t, c.page, page)
	}
}
