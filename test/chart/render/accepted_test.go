package render_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/render"
)

// An input is a values file with a hole, and what may go in it.
type input struct {
	// key is what a refusal must name.
	key, values string
	// good must render, and edges lie just outside what a program takes.
	good  string
	edges []string
	// pieces are joined at random into more tries.
	pieces string
}

const (
	namePieces     = "a b0 - . 9 _"
	durationPieces = "1h 30m .5s 2562047h 0 9 1.ms d"
	numberPieces   = "0 1 25 6 9999 ."
)

var inputs = []input{
	{"workers", `multitenant: {watcher: {workers: %s}}`, "256", []string{"257", `"257"`}, numberPieces},
	{"interval", `storagesvc: {archivePruner: {interval: %s}}`, "0.02", []string{"0.016", "1e-7", "153722868"}, numberPieces},
	{"retention", `storagesvc: {archivePruner: {retention: "%s"}}`, "720h", []string{"0", "1ns", "", "7d", "2562048h"}, durationPieces},
	{"sleepAfter", `multitenant: {profiles: {a: {sleepAfter: "%s"}}}`, "1h30m", []string{"2562048h", "9999999999s"}, durationPieces},
	{"existingSecret", `internalAuth: {existingSecret: "%s"}`, "keys.v2", []string{"My_Keys", strings.Repeat("a", 254)}, namePieces},
	{"existingSecret", `webhook: {existingSecret: "%s"}`, "tls-1", []string{"a..b"}, namePieces},
	{"imagePullSecrets", `multitenant: {profiles: {a: {imagePullSecrets: ["%s"]}}}`, "a.b-c", []string{"a..b", "a-.b"}, namePieces},
	{"profiles", `multitenant: {profiles: {"%s": {sleepAfter: 1m}}}`, "A_b.c", []string{"", "a,b"}, namePieces},
	{"additionalFissionNamespaces", `additionalFissionNamespaces: ["%s"]`, "007", []string{"a.b"}, namePieces},
	{"pods", `multitenant: {profiles: {a: {resourceQuota: {hard: {pods: "%s"}}}}}`, "1e3", []string{"", "1e99999999999999999999"}, "1 . 5 e Ki m +"},
	{"port", `multitenant: {profiles: {a: {egress: [{ports: [{port: %s}]}]}}}`, "65535", []string{"4294967296"}, numberPieces},
	{"endPort", `multitenant: {profiles: {a: {egress: [{ports: [{port: 1, endPort: %s}]}]}}}`, "65535", []string{"4294967296"}, numberPieces},
}

// The variable SEED picks other tries.
func TestWhateverRendersTheProgramsAccept(t *testing.T) {
	t.Parallel()
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("SEED"), "1"), 10, 64)
	require.NoError(t, err, "SEED")
	loaded, err := loader.Load(render.ChartPath())
	require.NoError(t, err)
	var judged sync.Map
	for index, input := range inputs {
		t.Run(input.key, func(t *testing.T) {
			t.Parallel()
			tries := append([]string{input.good}, input.edges...)
			random, pieces := rand.New(rand.NewPCG(seed, uint64(index))), strings.Fields(input.pieces)
			for range 3 {
				var try strings.Builder
				for range 1 + random.IntN(4) {
					try.WriteString(pieces[random.IntN(len(pieces))])
				}
				tries = append(tries, try.String())
			}
			for _, try := range tries {
				values := fmt.Sprintf(input.values, try)
				text, err := renderWithTenants(t, loaded, values)
				if err == nil {
					assertAccepted(t, render.Parse(t, text), values, &judged)
				} else if assert.NotEqual(t, input.good, try, err) {
					assert.ErrorContains(t, err, input.key, values)
				}
			}
		})
	}
}

// renderWithTenants returns the manifests that hold a workload or the blueprint.
func renderWithTenants(t *testing.T, loaded *chart.Chart, text string) (string, error) {
	t.Helper()
	values := parse[map[string]any](t, text)
	setValue(t, values, "multitenant.enabled", true)
	setValue(t, values, "crds.enabled", false)
	top, err := chartutil.ToRenderValues(loaded, values, chartutil.ReleaseOptions{Name: "fission", Namespace: "fission", IsInstall: true}, chartutil.DefaultCapabilities)
	if err != nil {
		return "", err
	}
	files, err := engine.Render(loaded, top)
	var manifests []string
	for _, manifest := range files {
		if strings.Contains(manifest, "\nkind: Deployment\n") || strings.Contains(manifest, "\n  blueprint.yaml:") {
			manifests = append(manifests, manifest)
		}
	}
	return strings.Join(manifests, "\n---\n"), err
}

// assertAccepted runs each program whose arguments come from values, with no cluster to find. A program looks for
// the cluster, or in one case opens its port, only after it has checked its arguments.
func assertAccepted(t *testing.T, release render.Release, values string, judged *sync.Map) {
	t.Helper()
	binary, err := controlplane.Binary()
	require.NoError(t, err)
	folder := t.TempDir()
	blueprint := render.Get[corev1.ConfigMap](t, release, "fission-blueprint").Data["blueprint.yaml"]
	require.NoError(t, os.WriteFile(filepath.Join(folder, "blueprint"), []byte(blueprint), 0o600))
	const kubeconfig = `{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: "http://127.0.0.1:1"}}]}`
	require.NoError(t, os.WriteFile(filepath.Join(folder, "kubeconfig"), []byte(kubeconfig), 0o600))

	left := []string{"run", "archives", "secrets", "pools", "gateway", "builds"}
	commands := slices.Clone(left)
	for _, workload := range release.Workloads(t) {
		for _, container := range slices.Concat(workload.Pod.Spec.InitContainers, workload.Pod.Spec.Containers) {
			if workload.Kind != "Deployment" || !slices.Equal(container.Command, []string{"/nswatcher"}) || !slices.Contains(commands, container.Args[0]) {
				continue
			}
			left = slices.DeleteFunc(left, func(name string) bool { return name == container.Args[0] })
			arguments, identity, end := slices.Clone(container.Args), strings.Join(container.Args, " "), "find the cluster"
			switch arguments[0] {
			case "run":
				arguments, identity = append(arguments, "--blueprint=blueprint"), identity+blueprint
			case "secrets":
				arguments, end = append(arguments, "--kubeconfig=kubeconfig", "--health-address=no-port"), "--health-address"
			}
			if _, seen := judged.LoadOrStore(identity, true); !seen {
				command := exec.CommandContext(t.Context(), binary, arguments...)
				command.Dir, command.Env = folder, []string{}
				output, err := command.CombinedOutput()
				assert.Error(t, err)
				assert.Contains(t, string(output), end, "nswatcher %s, with the values %s", arguments[0], values)
			}
		}
	}
	assert.Empty(t, left, "programs that the release does not run")
}
