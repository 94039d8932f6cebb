package doctor

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/tenant/membership"
	"example.com/fission-multitenant/pkg/nswatcher"
)

// harmless matches the arguments of commands that only show or open something, or that start the engine's own work.
var harmless = regexp.MustCompile(`^(kubectlIn\([^,]+, |kubectl\(|helm\(|nswatcher\(|fission\()"(describe|get|logs|edit|wait|status|doctor|rollout|scale|package)"`)

// reviewed holds every other command that the doctor can print, with the reason why it weakens no guardrail.
var reviewed = map[string]string{
	`commands.go kubectl(append(`:                                           "a wrapper",
	`commands.go kubectl("auth", "reconcile"`:                               "the chart's own rights",
	`commands.go helm("upgrade"`:                                            "the wrapper setValue",
	`components.go kubectlIn(e.cluster.Namespace, "set", "env"`:             "the chart's own value",
	`components.go kubectl("apply"`:                                         "the chart's own objects",
	`functions.go kubectlIn(e.name, "create"`:                               "the tenant's own data",
	`isolation.go helm("upgrade"`:                                           "takes functions away from the master key",
	`isolation.go kubectl("label"`:                                          "raises the Pod Security level",
	`isolation.go setValue(podSecurityValue)`:                               "raises the floor",
	`label.go kubectl("create", "namespace"`:                                "an empty namespace",
	`label.go kubectl("label", "--overwrite", "namespace", namespace,`:      "onboards, which brings the guardrails",
	`label.go kubectl("label", "--overwrite", "namespace", e.name, change)`: "names a profile, and never removes one",
	`label.go kubectl(words)`:                                               "onboards with the old guardrails",
	`label.go kubectl("label", "namespace", e.name, names.ProfileLabel`:     "ends a pause, after which the watcher puts the former profile back",
	`leaks.go kubectlIn(found.home, words)`:                                 "deletes the engine's leftovers",
	`offenders.go kubectlIn(slice.Namespace, "delete", "endpoints"`:         "removes what a policy refuses",
	`offenders.go kubectlIn(object.GetNamespace(), append(`:                 "removes what a policy refuses",
	`pools.go kubectlIn(e.name, "replace"`:                                  "the tenant's own Environment, which is saved first",
	`quota.go kubectlIn(e.name, "create"`:                                   "adds default limits",
	`quota.go setValue(`:                                                    "a bounded raise, for an administrator, with no leak and no ban",
	`quota.go kubectlIn(e.name, "annotate"`:                                 "the same",
	`quota.go kubectlIn(e.name, "patch", "resourcequota"`:                   "the same",
	`tenant.go kubectlIn(e.name, "delete"`:                                  "a squatter that is no guardrail",
	`tenant.go kubectl("delete", "fissiontenant"`:                           "a squatter, whose namespace loses rights",
	`tenant.go kubectlIn(namespace, "create", "se`:                          "the chart's own account or key",
}

func TestAllAdviceIsHarmlessOrReviewed(t *testing.T) {
	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	used := map[string]bool{}
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			call, _ := node.(*ast.CallExpr)
			if call == nil {
				continue
			}
			method, _ := call.Fun.(*ast.SelectorExpr)
			if method == nil || !slices.Contains([]string{"kubectl", "kubectlIn", "helm", "nswatcher", "fission", "setValue"}, method.Sel.Name) {
				continue
			}
			var arguments []string
			for _, argument := range call.Args {
				arguments = append(arguments, types.ExprString(argument))
			}
			command := method.Sel.Name + "(" + strings.Join(arguments, ", ") + ")"
			known := harmless.MatchString(command)
			for start := range reviewed {
				if strings.HasPrefix(name+" "+command, start) {
					known, used[start] = true, true
				}
			}
			assert.True(t, known, "%s %s is new advice; see that it weakens no guardrail, and list it", name, command)
		}
	}
	for start := range reviewed {
		assert.True(t, used[start], "%s is no longer printed", start)
	}
}

func TestAdviceKeepsTheGuardrails(t *testing.T) {
	s := newScene(t)
	e := s.exam(t)
	e.namespace.Labels = map[string]string{nswatcher.ProfileLabel: "huge", membership.PodSecurityLabel: "restricted"}
	assert.Equal(t, "kubectl label --overwrite namespace shop fission.io/profile=PROFILE", e.unknownProfile()[0].Fix)

	e.namespace.DeletionTimestamp = new(metav1.Now())
	assert.Contains(t, printed(t, e.checkLabel), "fission.io/managed=true fission.io/profile=huge "+membership.PodSecurityLabel+"=restricted\n")

	for _, kind := range []string{"ResourceQuota", "LimitRange", "NetworkPolicy"} {
		assert.NotContains(t, e.squatter(kind, &corev1.Pod{ObjectMeta: old("theirs")})[0].Fix, "delete")
	}

	quota := fullQuota("0")
	s.add(quota)
	assert.Regexp(t, `is a ban.*\n.* describe resourcequota`, printed(t, e.checkQuota))
	*quota, e.developer = *fullQuota("2"), true
	assert.Regexp(t, `ask an administrator.*\n.* describe resourcequota`, printed(t, e.checkQuota))
}
