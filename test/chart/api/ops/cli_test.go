package ops

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/tenants"
	"example.com/fission-multitenant/test/harness/tool"
)

// desk is a folder from which someone with edit in a tenant runs the real CLI through `nswatcher fission`.
type desk struct{ tenant, folder, kubeconfig, program string }

func newDesk(t *testing.T) desk {
	aggregateRoles(t)
	program, err := tool.Path("fission")
	require.NoError(t, err)
	d := desk{tenant: startLeader(t, withoutJanitors).tenant(t), folder: t.TempDir(), program: program}
	_, d.kubeconfig, _ = strings.Cut(member(t, d.tenant, "edit"), "--kubeconfig=")
	return d
}

func (d desk) run(t *testing.T, line string) output {
	t.Helper()
	return run(t, "cd %s && PATH=%s:$PATH KUBECONFIG=%s nswatcher fission %s", d.folder, filepath.Dir(d.program), d.kubeconfig, line)
}

func (d desk) mustRun(t *testing.T, line string) {
	t.Helper()
	result := d.run(t, line)
	require.Zero(t, result.code, "%s\n%s%s", line, result.stdout, result.stderr)
}

// updateTable is one command of testdata/updates.yaml.
type updateTable struct {
	Objects map[string]map[string]any
	Cases   []updateCase
}

type updateCase struct {
	Run, Refused  string
	Spec          map[string]any
	Before, After map[string]map[string]any
}

var (
	listedCommand = regexp.MustCompile(`(?m)^  ([a-z-]+) +[A-Z]`)
	listedFlag    = regexp.MustCompile(`(?m)^  (--[\w-]+)=\S*(?: \((-.*?)\))?`)
	listedAliases = regexp.MustCompile(`Aliases:\n  (.*)`)
)

// updateCommands asks the CLI for its update commands, and returns each with all the ways to write it.
func updateCommands(t *testing.T, program string) map[string][]string {
	names := func(help, name string) []string {
		if match := listedAliases.FindStringSubmatch(help); match != nil {
			return strings.Split(match[1], ", ")
		}
		return []string{name}
	}
	found := map[string][]string{}
	for _, group := range listedCommand.FindAllStringSubmatch(mustRun(t, "%s --help", program), -1) {
		help := mustRun(t, "%s %s --help", program, group[1])
		for _, verb := range listedCommand.FindAllStringSubmatch(help, -1) {
			if !strings.Contains(verb[1], "update") {
				continue
			}
			command := group[1] + " " + verb[1]
			for _, verbName := range names(mustRun(t, "%s %s --help", program, command), verb[1]) {
				for _, groupName := range names(help, group[1]) {
					found[command] = append(found[command], groupName+" "+verbName)
				}
			}
		}
	}
	return found
}

// withAliases fails if the command has a flag that no case starts with, and repeats a case for each alias of a flag.
func withAliases(t *testing.T, help string, cases []updateCase) []updateCase {
	options, _, _ := strings.Cut(help, "Global Options:")
	flags := listedFlag.FindAllStringSubmatch(options, -1)
	require.Greater(t, len(flags), 3, help)
	for _, flag := range flags {
		index := slices.IndexFunc(cases, func(c updateCase) bool { return regexp.MustCompile(`^` + flag[1] + `($|[ =])`).MatchString(c.Run) })
		if flag[1] == "--name" || !assert.GreaterOrEqual(t, index, 0, "testdata/updates.yaml has no case for %s", flag[1]) {
			continue
		}
		for _, alias := range strings.Fields(strings.ReplaceAll(flag[2], ",", "")) {
			repeated := cases[index]
			repeated.Run = alias + strings.TrimPrefix(repeated.Run, flag[1])
			cases = append(cases, repeated)
		}
	}
	return cases
}

func TestAnUpdateChangesWhatItNamesAndNothingElse(t *testing.T) {
	d := newDesk(t)
	rig.Patch(t, &corev1.Namespace{ObjectMeta: tenants.Named("", d.tenant)}, `{"metadata": {"annotations": {
		"fission.io/route-hosts": "*.updates.test", "fission.io/route-tls-secrets": "one,two", "fission.io/route-annotations": "one,two"}}}`)
	for name, content := range map[string]string{"code.txt": "code", "schema.json": `{"type": "object", "required": ["a"]}`} {
		require.NoError(t, os.WriteFile(filepath.Join(d.folder, name), []byte(content), 0o600))
	}
	d.mustRun(t, "spec init")
	text, err := os.ReadFile("testdata/updates.yaml")
	require.NoError(t, err)
	var tables map[string]updateTable
	require.NoError(t, yaml.Unmarshal(text, &tables))

	commands := updateCommands(t, d.program)
	require.ElementsMatch(t, slices.Collect(maps.Keys(commands)), slices.Collect(maps.Keys(tables)))
	number := 0
	for command, table := range tables {
		for index, c := range withAliases(t, mustRun(t, "%s %s --help", d.program, command), table.Cases) {
			number++
			spelling, name := commands[command][index%len(commands[command])], fmt.Sprintf("%s--%d", d.tenant, number)
			t.Run(command+"/"+c.Run, func(t *testing.T) { d.tryUpdate(t, spelling, name, table.Objects, c) })
		}
	}
}

func (d desk) tryUpdate(t *testing.T, command, name string, objects map[string]map[string]any, c updateCase) {
	words := []string{"$NS", d.tenant, "$NAME", name}
	patched := func(object map[string]any, patches ...map[string]any) *unstructured.Unstructured {
		text, err := json.Marshal(object)
		require.NoError(t, err)
		for _, patch := range patches {
			if patch != nil {
				change, err := json.Marshal(patch)
				require.NoError(t, err)
				text, err = jsonpatch.MergePatch(text, change)
				require.NoError(t, err)
			}
		}
		return &unstructured.Unstructured{Object: decode[map[string]any](t, []byte(strings.NewReplacer(words...).Replace(string(text))))}
	}

	before, after := map[string]*unstructured.Unstructured{}, map[string]*unstructured.Unstructured{}
	for role, content := range objects {
		object := patched(content, c.Before[role], map[string]any{"apiVersion": "fission.io/v1", "metadata": map[string]any{"namespace": d.tenant}})
		status := object.Object["status"]
		rig.Create(t, object)
		t.Cleanup(func() { assert.NoError(t, rig.Client.Delete(context.Background(), object)) })
		if status != nil {
			object.Object["status"] = status
			require.NoError(t, rig.Client.Status().Update(t.Context(), object))
		}
		before[role] = object
	}

	// No pod runs here that could give a verdict.
	if kind := objects["named"]["kind"]; kind == "Function" || kind == "Package" {
		command += " --no-wait"
	}
	result := d.run(t, strings.NewReplacer(words...).Replace(command+" --name $NAME "+c.Run))
	require.Equal(t, c.Refused != "", result.code != 0, result.stdout+result.stderr)
	assert.Contains(t, result.stdout+result.stderr, c.Refused)

	for role, object := range before {
		after[role] = object.DeepCopy()
		require.NoError(t, rig.Client.Get(t.Context(), client.ObjectKeyFromObject(object), after[role]))
		if role == "spare" {
			words = append(words, "$SPARE", after[role].GetResourceVersion())
		} else if object.GetKind() == "Package" {
			words = append(words, "$VERSION", after[role].GetResourceVersion())
		}
	}
	for role, object := range before {
		patches := []map[string]any{c.After[role]}
		if role == "named" && c.Spec != nil {
			patches = append(patches, map[string]any{"spec": c.Spec})
		}
		bookkeeping := map[string]any{"metadata": map[string]any{"resourceVersion": nil, "generation": nil, "managedFields": nil}, "status": map[string]any{"lastUpdateTimestamp": nil}}
		assert.Equal(t, patched(object.Object, append(patches, bookkeeping)...).Object, patched(after[role].Object, bookkeeping).Object, role)
	}
}

func TestTheCLIGivesPodsAGracePeriodUnlessItIsToldZero(t *testing.T) {
	d := newDesk(t)
	periods := func(name, flag string) (environment, container int64) {
		d.mustRun(t, "env create --image one --name "+name+flag)
		d.mustRun(t, "function run-container --no-wait --image one --name "+name+flag)
		var stored fv1.Environment
		var function fv1.Function
		require.NoError(t, rig.Client.Get(t.Context(), client.ObjectKey{Namespace: d.tenant, Name: name}, &stored))
		require.NoError(t, rig.Client.Get(t.Context(), client.ObjectKey{Namespace: d.tenant, Name: name}, &function))
		return stored.Spec.TerminationGracePeriod, *function.Spec.PodSpec.TerminationGracePeriodSeconds
	}
	environment, container := periods("usual", "")
	assert.Greater(t, environment, int64(60), "a call may take a minute")
	assert.Equal(t, environment, container)
	environment, container = periods("zero", " --graceperiod 0")
	assert.Zero(t, environment)
	assert.Zero(t, container)

	d.mustRun(t, "spec init")
	d.mustRun(t, "env create --spec --image one --name declared")
	d.mustRun(t, "spec apply")
	assert.Contains(t, d.run(t, "spec apply").stdout, "Everything up to date")
	assert.Contains(t, d.run(t, "env create --spec --image one --name zero --period=0").stderr, "give --graceperiod 1")
}
