//go:build e2e

package kind

import (
	"errors"
	"net/http"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// longGrace outlasts every wait, so a test fails if anything waits for a pod's grace period.
var longGrace = int64(2 * await.Patience / time.Second)

func TestDailyAFunctionAnswersAgainAfterACrash(parent *testing.T) {
	t := newTeam(parent, "crashed")
	// The runtime holds a script's whole output in memory.
	const script = `case $HTTP_X_FISSION_FULL_URL in *exit) echo last words >&2; kill $PPID;; *hog) head -c 200000000 /dev/zero;; esac; echo alive`
	limits := corev1.ResourceRequirements{Limits: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("48Mi")}}
	var functions []*live.Function
	for name, executor := range map[string]fissionv1.ExecutorType{
		"pooled": kindcluster.Poolmgr, "deployed": kindcluster.Newdeploy, "boxed": kindcluster.Container,
	} {
		function := live.NewFunction(t.namespace, name, executor, script)
		if functions = append(functions, function); function.Environment != nil {
			function.Environment.Spec.Resources, function.Environment.Spec.TerminationGracePeriod = limits, longGrace
		} else {
			function.Function.Spec.Resources, function.Function.Spec.PodSpec.TerminationGracePeriodSeconds = limits, &longGrace
		}
		function.Trigger.Spec.Methods = []string{http.MethodGet, http.MethodPost}
		t.create(function.Objects()...)
	}
	for _, crash := range []struct{ query, cause string }{{"?exit", "exited with status 0"}, {"?hog", "ran out of memory (OOMKilled) at its limit of 48Mi"}} {
		for _, function := range functions {
			name, about := function.Function.Name, function.Function.UID
			before := cluster.WaitForAnswer(t, function.Path(), "alive")
			start := time.Now()
			// The call that ends the runtime may get any answer. The router would send a GET again, to another pod.
			if answer, err := http.Post(cluster.RouterURL+function.Path()+crash.query, "text/plain", nil); err == nil {
				_ = answer.Body.Close()
			}
			kindcluster.Eventually(t, "an Event on "+name+" names the cause", func() error {
				var events corev1.EventList
				err := t.client.List(t.Context(), &events, client.InNamespace(t.namespace), client.MatchingFields{"involvedObject.uid": string(about)})
				var text string
				for _, event := range events.Items {
					text += event.Message + "\n"
				}
				return errors.Join(err, holdsText(text, crash.cause), holdsText(text, "last words"))
			})
			after := cluster.WaitForAnswer(t, function.Path(), "alive")
			t.Logf("%s answers %s after %s", name, time.Since(start).Round(100*time.Millisecond), crash.query)
			assert.Equal(t, name == "boxed" && crash.query == "?exit", before.Pod == after.Pod, "only a container function keeps its pod, and only once")
			for range 10 {
				_, err := cluster.Expect(t.Context(), function.Path(), "alive")
				assert.NoError(t, err, "no call goes to the dead pod")
			}
		}
	}
	developer := hire(t.T, t.namespace, "edit")
	for _, function := range functions {
		_ = nswatcherSays(t.T, `WARNING .*Function `+function.Function.Name+` has crashed 2 times .*ran out of memory`, "doctor", t.namespace, "--kubeconfig="+developer.kubeconfig)
	}
}
