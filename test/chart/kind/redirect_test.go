//go:build e2e

package kind

import (
	"net/http"
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// newPrivateFunction deploys, in a tenant of its own, a function that has no route and logs each call. It returns the
// function's internal path. The test fails if it is ever called.
func newPrivateFunction(t *testing.T) (path string) {
	namespace := cluster.Tenant(t, "private")
	private := live.NewFunction(namespace, "private", kindcluster.Container, "echo 'the private function ran' >&2")
	cluster.Create(t, private.Function)
	runningPod(t, namespace, "functionName=private", "")
	t.Cleanup(func() { assert.NotContains(t, tenantLog(t, namespace), "the private function ran") })
	return "/fission-function/" + namespace + "/private"
}

// tenantLog returns all that a namespace's running pods have logged.
func tenantLog(t *testing.T, namespace string) (text string) {
	for _, log := range cluster.Logs(t, namespace, time.Unix(1, 0)) {
		text += log
	}
	return text
}

func TestATriggerDoesNotFollowARedirectIntoAnotherTenant(t *testing.T) {
	t.Parallel()
	namespace, private := cluster.Tenant(t, "redirect"), newPrivateFunction(t)
	function := cluster.Deploy(t, namespace, "forward", kindcluster.Container, "echo Location: "+private)

	kindcluster.Eventually(t, "a public caller gets the redirect", func() error {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, cluster.RouterURL+function.Path(), nil)
		require.NoError(t, err)
		answer, err := http.DefaultTransport.RoundTrip(request)
		if err != nil {
			return err
		}
		defer answer.Body.Close()
		return unless(answer.StatusCode == http.StatusFound && answer.Header.Get("Location") == private, "it gets %s", answer.Status)
	})

	start := time.Now()
	cluster.Create(t, watchTriggerFor(function, "service"), &fissionv1.TimeTrigger{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "timer"},
		Spec:       fissionv1.TimeTriggerSpec{Cron: "@every 2s", FunctionReference: function.Trigger.Spec.FunctionReference},
	})
	for _, component := range []string{"timer", "kubewatcher"} {
		kindcluster.Eventually(t, "the "+component+"'s call ends at the redirect", func() error {
			for line := range strings.Lines(componentLog(t, component, start)) {
				if strings.Contains(line, "/fission-function/"+namespace+"/") && strings.Contains(line, `"status_code":302`) {
					return nil
				}
			}
			return unless(false, "it has logged no such call")
		})
	}
}
