// Package render_test checks what `helm template` prints.
package render_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/render"
)

const withTenants = "multitenant.enabled=true"

// Tests prefer these renders, because equal options share one run of Helm.
var (
	plain             = render.Options{}
	tenants           = render.Options{Set: withTenants}
	everything        = render.Options{Values: render.Everything}
	everythingTenants = render.Options{Values: render.Everything, Set: withTenants}
)

var warningLine = regexp.MustCompile(`(?m)^# WARNING: (.*)$`)

// warnings returns the lines that the notes show, from their copy among the manifests.
func warnings(release render.Release) string {
	return strings.Join(warningLine.FindAllString(release.Text, -1), "\n")
}

// requireEnv checks some variables of a workload's main container.
func requireEnv(t *testing.T, release render.Release, workload string, want map[string]string) {
	t.Helper()
	env := release.Workload(t, workload).Env()
	for name, value := range want {
		require.Contains(t, env, name, workload)
		require.Equal(t, value, env[name], "%s of %s", name, workload)
	}
}
