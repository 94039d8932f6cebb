package ops

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/internal/cli/doctor"
	"example.com/fission-multitenant/internal/cli/usage"
	"example.com/fission-multitenant/internal/status/statusapi"
)

// offered returns what a shell is offered for the last word of a line.
func offered(t *testing.T, environment, line string) []string {
	words, _, _ := strings.Cut("\n"+mustRun(t, "%s nswatcher __completeNoDesc %s", environment, line), "\n:")
	return strings.Fields(words)
}

func TestEveryCommandHasKubectlsHabits(t *testing.T) {
	leader := startLeader(t, withoutJanitors)
	aggregateRoles(t)
	shop, bank := leader.tenant(t), leader.tenant(t)
	_, kubeconfig, _ := strings.Cut(member(t, shop, "edit"), "--kubeconfig=")
	developer := "KUBECONFIG=" + kubeconfig
	used := func(line string) (tenants []string) {
		for _, tenant := range decode[usage.Report](t, []byte(mustRun(t, "%s -o json", line))).Tenants {
			tenants = append(tenants, tenant.Name)
		}
		return tenants
	}
	examined := func(line string) string {
		return decode[doctor.Report](t, []byte(run(t, "%s -o json", line).stdout)).Namespace
	}

	t.Run("-n names the tenant", func(t *testing.T) {
		assert.Equal(t, []string{shop}, used("nswatcher usage -n "+shop))
		assert.Equal(t, []string{shop}, names(decode[statusapi.List](t, []byte(mustRun(t, "nswatcher status -n %s -o json", shop)))))
		assert.Equal(t, shop, examined("nswatcher doctor -n "+shop))
		assert.Equal(t, shop, examined("nswatcher doctor "+shop+" -n "+shop))
	})
	t.Run("-n with the release's namespace names none", func(t *testing.T) {
		assert.Subset(t, used("nswatcher usage -n fission"), []string{shop, bank})
		assert.Equal(t, []string{bank}, used("nswatcher usage -n fission "+bank))
		assert.Equal(t, bank, examined("nswatcher -n fission doctor "+bank))
	})
	t.Run("a developer gets the kubeconfig's namespace", func(t *testing.T) {
		assert.Equal(t, []string{shop}, used(developer+" nswatcher usage"))
		assert.Equal(t, shop, examined(developer+" nswatcher doctor"))
		assert.Subset(t, used("nswatcher usage"), []string{shop, bank})
	})
	t.Run("YAML says what JSON says", func(t *testing.T) {
		for _, command := range []string{"status", "usage", "doctor"} {
			converted, err := yaml.YAMLToJSON([]byte(run(t, "nswatcher %s %s -o yaml", command, shop).stdout))
			require.NoError(t, err)
			assert.JSONEq(t, run(t, "nswatcher %s %s -o json", command, shop).stdout, string(converted), command)
		}
	})
	t.Run("completion", func(t *testing.T) {
		assert.Subset(t, offered(t, "", "doctor ''"), []string{shop, bank})
		assert.Equal(t, []string{bank}, offered(t, "", "usage -n "+bank))
		assert.Equal(t, []string{shop}, offered(t, developer, "usage ''"))
		assert.Equal(t, []string{"table", "json", "yaml"}, offered(t, "", "status -o ''"))
		assert.Empty(t, offered(t, "KUBECONFIG=/dev/null", "doctor ''"))
	})
}
