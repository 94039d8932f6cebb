//go:build e2e

package kind

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/rand"

	"example.com/fission-multitenant/test/harness/kindcluster"
)

// parityCase is one thing that must work alike in a static namespace and in a labelled one.
// It gives its objects the name that it is handed, which no other case has.
type parityCase struct {
	title string
	run   func(t *testing.T, namespace, name string)
}

func TestParity(t *testing.T) {
	// The slowest cases come first, so that the others run while these wait.
	tenant := runParity(t, []parityCase{
		{"idle poolmgr pods are reaped", idlePoolPodsAreReaped},
		{"an idle newdeploy function scales to zero and back", idleDeploymentScalesToZero},
		{"a source package is built", sourceIsBuilt},
		{"a poolmgr function answers", functionAnswers(kindcluster.Poolmgr)},
		{"a newdeploy function answers", functionAnswers(kindcluster.Newdeploy)},
		{"a container function answers", functionAnswers(kindcluster.Container)},
		{"an archive over 256 KiB is stored and fetched", largeArchiveIsFetched},
		{"a function reads its Secret and ConfigMap", secretAndConfigMapAreRead},
		{"a time trigger fires", timeTriggerFires},
		{"a watch trigger fires", watchTriggerFires},
		{"an Environment update reaches warm pods", environmentUpdateReachesWarmPods},
		{"the CLI creates, lists, updates and deletes", cliManagesAFunction},
	})

	t.Run("the CLI shows the tenant", func(t *testing.T) {
		assert.Regexp(t, `(?m)^`+tenant+`\s+`+tenant+`\s.*\bTrue\b`, cluster.CLI(t, "tenant", "list"))
		status := cluster.CLI(t, "tenant", "status", "--namespace", tenant)
		assert.Regexp(t, `Namespace:\s+`+tenant, status)
		assert.Regexp(t, `Ready\s+True`, status)
	})
}

func parityOfConfigUpdates(t *testing.T) {
	runParity(t, []parityCase{
		{"updates reach a poolmgr function", configUpdatesReach(kindcluster.Poolmgr)},
		{"updates reach a newdeploy function", configUpdatesReach(kindcluster.Newdeploy)},
	})
}

// runParity runs the cases in the static namespace and in a new tenant, whose name it returns.
// It fails if any component restarts or is refused anything meanwhile.
func runParity(t *testing.T, cases []parityCase) string {
	start := time.Now()
	restarts := cluster.CountRestarts(t, kindcluster.ReleaseNamespace)
	tenant := cluster.Tenant(t, "parity")
	involved := []string{kindcluster.ReleaseNamespace, kindcluster.StaticNamespace, "default", tenant}

	t.Run("cases", func(t *testing.T) {
		for _, testCase := range cases {
			for source, namespace := range map[string]string{"static": kindcluster.StaticNamespace, "labelled": tenant} {
				t.Run(testCase.title+"/"+source, func(t *testing.T) {
					t.Parallel()
					testCase.run(t, namespace, "case-"+rand.String(6))
					// The fetchers' and builders' logs go with their pods, so they are read before the case cleans up.
					assert.Empty(t, refusals(cluster.Logs(t, namespace, start), involved))
				})
			}
		}
	})

	t.Run("no component logs a forbidden", func(t *testing.T) {
		logs := cluster.Logs(t, kindcluster.ReleaseNamespace, start)
		require.GreaterOrEqual(t, len(logs), len(cluster.Pods(t, kindcluster.ReleaseNamespace, "svc")), "some logs were not read")
		assert.Empty(t, refusals(logs, involved))
	})
	assert.Zero(t, restarts())
	return tenant
}

var refusedNamespace = regexp.MustCompile(`in (?:the )?namespace \\*"?([a-z0-9-]+)`)

// meantRefusal names the policies whose refusals are no lack of rights. One keeps the executor from deleting what the pools
// sidecar deletes, and one the builder manager from failing a build that is begun again. The third guards Ingresses, which
// no case makes, and its refusals name no namespace.
var meantRefusal = regexp.MustCompile(`'fission-(function-deployments|withdrawn-builds|router-ingresses)'`)

// refusals returns the log lines that say forbidden. It leaves out those about namespaces that are not involved,
// since other tests put objects where Fission has no rights, on purpose.
func refusals(logs map[string]string, involved []string) []string {
	var found []string
	for container, text := range logs {
		for line := range strings.Lines(text) {
			if !strings.Contains(strings.ToLower(line), "forbidden") || meantRefusal.MatchString(line) {
				continue
			}
			if match := refusedNamespace.FindStringSubmatch(line); match == nil || slices.Contains(involved, match[1]) {
				found = append(found, container+": "+line)
			}
		}
	}
	return found
}

func TestParityNoticesRefusals(t *testing.T) {
	for line, noticed := range map[string]bool{
		`{"error":"pods is forbidden: User \"x\" cannot list resource \"pods\" in API group \"\" in the namespace \"ours\""}`:  true,
		`{"error":"pods is forbidden: User \"x\" cannot list resource \"pods\" in API group \"\" in the namespace \"other\""}`: false,
		`secrets is forbidden: User "x" cannot watch resource "secrets" in API group "" at the cluster scope`:                  true,
		`specialized a pod in namespace ours`: false,
	} {
		assert.Equal(t, noticed, len(refusals(map[string]string{"pod": line}, []string{"ours"})) > 0, line)
	}
}
