package lifecycle

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

// tenantAfter onboards a namespace once "default" has the objects that are made for its name. This API server calls
// no webhook, so it stands for a cluster that had both before any rule.
func tenantAfter(t *testing.T, inDefault func(name string) []client.Object) string {
	watcher, namespace := startWatcher(t), rig.Namespace(t)
	for _, object := range inDefault(namespace) {
		rig.Create(t, object)
		t.Cleanup(func() { _ = rig.Client.Delete(context.WithoutCancel(t.Context()), object) })
	}
	rig.Label(t, namespace, tenants.Managed)
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "")
	return namespace
}

func functionInDefault(name string) *fissionv1.Function {
	return live.NewFunction("default", name, fissionv1.ExecutorTypePoolmgr, "").Function
}

func TestATimerInDefaultCallsATenantUnlessTheGatewayStopsIt(t *testing.T) {
	timer := func(name, function, subpath string) client.Object {
		trigger := timeTrigger("default", name, "@every 1s")
		trigger.Spec.Name, trigger.Spec.Subpath = function, subpath
		return trigger
	}
	namespace := tenantAfter(t, func(name string) []client.Object {
		return []client.Object{
			timer("plain", name, "/pay"), timer("encoded", name, "/%72efund?all"),
			functionInDefault("report"), timer("ordinary", "report", "/daily"),
		}
	})
	// A tenant's timer of the same name is not taken for the one in default.
	rig.Create(t, helloFunction(namespace), timeTrigger(namespace, "plain", "@every 1s"))
	bare, guarded := startRouter(t, func(http.ResponseWriter, *http.Request) {}), startRouter(t, func(http.ResponseWriter, *http.Request) {})
	runEngine(t, "timer", []string{"ROUTER_INTERNAL_URL=" + bare.URL})
	runEngine(t, "timer", []string{"ROUTER_INTERNAL_URL=" + runGateway(t, guarded).url})

	prefix := "/fission-function/" + namespace
	eventually(t, func(c *await.Attempt) {
		assert.NotEmpty(c, bare.bodies(prefix+"/pay"))
		assert.NotEmpty(c, bare.bodies(prefix+"/refund"))
		assert.Greater(c, len(guarded.bodies(prefix+"/hello/")), 1)
		assert.Greater(c, len(guarded.bodies("/fission-function/report/daily")), 1)
	})
	assert.Empty(t, guarded.bodies(prefix+"/pay"))
	assert.Empty(t, guarded.bodies(prefix+"/refund"))
}

func TestAFunctionInDefaultGetsNoCallOfTheTenantOfItsName(t *testing.T) {
	namespace := tenantAfter(t, func(name string) []client.Object { return []client.Object{functionInDefault(name)} })
	own, theirs := "/fission-function/"+namespace, "/fission-function/"+namespace+"/hello"
	router := startRouter(t, func(http.ResponseWriter, *http.Request) {})
	post := func(url, body string, header http.Header) (int, string) {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
		request.Header = header
		answer, err := http.DefaultClient.Do(request)
		if err != nil {
			return 0, err.Error()
		}
		defer answer.Body.Close()
		text, _ := io.ReadAll(answer.Body)
		return answer.StatusCode, string(text)
	}

	rig.Create(t, helloFunction(namespace), watchTrigger(namespace), queueTrigger(namespace, "orders", "fission"))
	gateway := runGateway(t, router).url
	kafka, _ := runRedeliver(t, gateway, freeAddress(t))
	delivered := make(chan int, 1)
	go func() {
		status, _ := post(kafka+theirs, "message", http.Header{"X-Fission-Mqtrigger-Topic": {"orders"}})
		delivered <- status
	}()
	// These are the kubewatcher and the MCP server.
	senders := []http.Header{{"X-Kubernetes-Event-Type": {"ADDED"}}, {}}
	for _, sender := range senders {
		status, text := post(gateway+theirs, "refused", sender)
		assert.Equal(t, http.StatusForbidden, status)
		assert.Contains(t, text, "the Function "+namespace+" in default could take this call")
		status, _ = post(gateway+own, "", sender)
		assert.Contains(t, []int{http.StatusOK, http.StatusAccepted}, status, "the function's own triggers")
	}
	assert.Empty(t, router.bodies(theirs))

	rig.Delete(t, functionInDefault(namespace))
	for _, sender := range senders {
		eventually(t, func(c *await.Attempt) {
			status, _ := post(gateway+theirs, "later", sender)
			assert.Contains(c, []int{http.StatusOK, http.StatusAccepted}, status)
		})
	}
	require.Equal(t, http.StatusOK, <-delivered, "the message has waited")
	eventually(t, func(c *await.Attempt) {
		assert.ElementsMatch(c, []string{"message", "later", "later"}, router.bodies(theirs))
	})
}
