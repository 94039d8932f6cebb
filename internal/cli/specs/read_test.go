package specs

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"
)

const sample = `# Bestellungen für ${NAMESPACE}
apiVersion: fission.io/v1
kind: Function
metadata: {name: orders, namespace: ${NAMESPACE}}
spec:
  functiontimeout: 5
  podspec:
    containers:
      - name: orders
        env:
          - name: STAGE
            value: ${NAMESPACE:=dev}
          - name: SCRIPT
            value: |
              echo $NAMESPACE $${NAMESPACE} ${OTHER} /${NAMESPACE}/ü
              ---
---
---

kind: HTTPTrigger
metadata:
  name: orders
`

func folderOf(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return folder
}

// copyOf returns the lines that the CLI is given for one file.
func copyOf(t *testing.T, text, tenant string) []string {
	folder, err := Read(Options{Folder: folderOf(t, map[string]string{"a/b.yaml": text}), Tenant: tenant})
	require.NoError(t, err)
	target := t.TempDir()
	require.NoError(t, folder.Write(target))
	copied, err := os.ReadFile(filepath.Join(target, "a/b.yaml"))
	require.NoError(t, err)
	return strings.Split(string(copied), "\n")
}

func TestTheNamespaceIsFilledInAsText(t *testing.T) {
	for _, tenant := range []string{"shop", "007", "1e3", "no", "null", "2024-01-01"} {
		lines := copyOf(t, sample, tenant)
		require.Len(t, lines, 20, "each document is on its own line")
		var function fissionv1.Function
		require.NoError(t, yaml.Unmarshal([]byte(strings.TrimPrefix(lines[1], "--- ")), &function))
		assert.Equal(t, tenant, function.Namespace)
		assert.Equal(t, 5, function.Spec.FunctionTimeout, "the CLI takes a field's name in any case")
		variables := function.Spec.PodSpec.Containers[0].Env
		assert.Equal(t, tenant, variables[0].Value)
		assert.Equal(t, "echo $NAMESPACE ${NAMESPACE} ${OTHER} /"+tenant+"/ü\n---\n", variables[1].Value)
		assert.Contains(t, lines[19], `"namespace":"`+tenant+`"`)
	}
}

func TestAFileMeansTheSameHoweverItWasSaved(t *testing.T) {
	windows := strings.ReplaceAll(sample, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	require.NoError(t, err)
	for _, text := range []string{"\ufeff" + sample, "\ufeff" + windows, wide, strings.TrimSpace(sample), sample + "...\n"} {
		assert.Equal(t, copyOf(t, sample, "shop"), copyOf(t, text, "shop"))
	}
}

func TestEachFaultIsNamedWithItsFile(t *testing.T) {
	faults := map[string][2]string{
		"field.yaml":   {"kind: Package\n---\nkind: Function\nmetadata: {name: f}\nspec: {secret: [{name: db}]}", `:3: Function f: unknown field "spec.secret"`},
		"deep.yml":     {"kind: Function\nspec: {podspec: {containers: [{name: a, envs: []}]}}", `:1: unknown field "spec.podspec.containers[0].envs"`},
		"twice.yaml":   {"kind: Function\nspec: {}\nspec: {}", `:1: yaml: unmarshal errors:` + "\n" + `  line 3: mapping key "spec" already defined`},
		"kind.yaml":    {"apiVersion: fission.io/v1\nkind: Lambda", `:1: unknown kind "Lambda"`},
		"exclude.yaml": {"kind: ArchiveUploadSpec\ninclude: ['*']\nexclude: [.env]", ":1: the CLI ignores exclude"},
		"zero.yaml":    {"kind: Environment\nspec: {terminationGracePeriod: 0}", ":1: the CLI cannot apply terminationGracePeriod 0"},
		"empty.yaml":   {"kind: ArchiveUploadSpec", ":1: the archive has no include"},
	}
	files := map[string]string{".specignore": "\ufeffignored.yaml\r\n", "ignored.yaml": "[", "other.yaml": "apiVersion: v1\nkind: ConfigMap\ndata: {}"}
	for name, fault := range faults {
		files[name] = fault[0]
	}
	options := Options{Folder: folderOf(t, files), Tenant: "shop"}
	_, err := Read(options)
	for name, fault := range faults {
		assert.ErrorContains(t, err, filepath.Join(options.Folder, name)+fault[1])
	}
	assert.NotContains(t, err.Error(), "ignored.yaml")
	assert.NotContains(t, err.Error(), "other.yaml")

	options.Lenient = true
	_, err = Read(options)
	assert.NoError(t, err, "what was once applied can be destroyed")
}

func TestTheCommitLabelIsTheOneThatTheCLIGives(t *testing.T) {
	const text = "kind: Function\n"
	path := folderOf(t, map[string]string{"clean.yaml": text, "edited.yaml": text, "staged.yaml": text, "added.yaml": text, "new.yaml": text})
	script := exec.CommandContext(t.Context(), "sh", "-ec", `git init -q; git add clean.yaml edited.yaml staged.yaml
		git -c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -qm a
		echo >>edited.yaml; echo >>staged.yaml; git add staged.yaml added.yaml; git rev-parse HEAD`)
	script.Dir = path
	output, err := script.Output()
	require.NoError(t, err)
	folder, err := Read(Options{Folder: path})
	require.NoError(t, err)
	require.NoError(t, folder.LabelCommits(t.Context()))
	labels, head := map[string]string{}, string(output[:7])
	for _, d := range folder.documents {
		labels[d.file] = d.object().GetLabels()["commit"]
	}
	assert.Equal(t, map[string]string{"clean.yaml": head, "edited.yaml": head + "-unstaged", "staged.yaml": head + "-staged", "added.yaml": "staged", "new.yaml": "untracked"}, labels)
}
