// Package render runs `helm template` on the chart and hands the result to tests as typed objects.
package render

import (
	"cmp"
	_ "embed"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/gruntwork-io/terratest/modules/helm"
	"github.com/gruntwork-io/terratest/modules/logger"
	"github.com/gruntwork-io/terratest/modules/shell"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/tool"
)

// KubernetesVersion is the version that the chart is rendered for.
const KubernetesVersion = "1.34.0"

// Everything is a values file that turns every feature on. Add multitenant.enabled=true for tenants.
//
//go:embed everything.yaml
var Everything string

// Options says how to render. The zero value is the release "fission" in the namespace "fission", under Helm 3.
type Options struct {
	// Values is the text of a values file.
	Values string
	// Set is the argument of --set, such as "a.b=1,c=x".
	Set       string
	Name      string
	Namespace string
	// Chart is the folder or archive to render in place of this repository's chart.
	Chart string
	Helm4 bool
	// CRDs keeps the CRDs in the output. They are left out by default because parsing them is most of the work.
	CRDs bool
	// APIVersions are what the cluster is taken to serve, separated by commas.
	APIVersions string
}

// ChartPath returns the folder of this repository's chart.
func ChartPath() string {
	return filepath.Join(tool.Root(), "charts", "fission-all")
}

// Chart renders the chart and fails the test if Helm refuses.
func Chart(t *testing.T, options Options) Release {
	t.Helper()
	text, err := remembered(t, options)
	require.NoError(t, err)
	return Parse(t, text)
}

// Refusal returns Helm's message, and fails the test if the chart renders.
func Refusal(t *testing.T, options Options) string {
	t.Helper()
	_, err := remembered(t, options)
	require.Error(t, err, "the chart rendered, though it should have been refused")
	return err.Error()
}

var renders sync.Map

// remembered lets tests that ask for the same render share one run of Helm.
func remembered(t *testing.T, options Options) (string, error) {
	t.Helper()
	once, _ := renders.LoadOrStore(options, sync.OnceValues(func() (string, error) { return Text(t, options) }))
	return once.(func() (string, error))()
}

// Terratest takes helm from PATH and from nowhere else.
var putHelmOnPath = sync.OnceValue(func() error {
	path, err := tool.Path("helm")
	if err != nil {
		return err
	}
	return os.Setenv("PATH", filepath.Dir(path)+string(os.PathListSeparator)+os.Getenv("PATH"))
})

// Text runs Helm afresh and returns what it printed.
func Text(t *testing.T, options Options) (string, error) {
	t.Helper()
	name := cmp.Or(options.Name, "fission")
	chart := cmp.Or(options.Chart, ChartPath())
	arguments := []string{"--namespace", cmp.Or(options.Namespace, "fission"), "--kube-version", KubernetesVersion}
	if options.Values != "" {
		file := filepath.Join(t.TempDir(), "values.yaml")
		if err := os.WriteFile(file, []byte(options.Values), 0o600); err != nil {
			return "", err
		}
		arguments = append(arguments, "--values", file)
	}
	if !options.CRDs && options.Chart == "" {
		arguments = append(arguments, "--set", "crds.enabled=false")
	}
	if options.Set != "" {
		arguments = append(arguments, "--set", options.Set)
	}
	if options.APIVersions != "" {
		arguments = append(arguments, "--api-versions", options.APIVersions)
	}
	if options.Helm4 {
		path, err := tool.Path("helm4")
		if err != nil {
			return "", err
		}
		arguments = append([]string{"template", name, chart}, arguments...)
		return shell.RunCommandAndGetStdOutE(t, shell.Command{Command: path, Args: arguments, Logger: logger.Discard})
	}
	if err := putHelmOnPath(); err != nil {
		return "", err
	}
	return helm.RenderTemplateE(t, &helm.Options{Logger: logger.Discard}, chart, name, nil, arguments...)
}
