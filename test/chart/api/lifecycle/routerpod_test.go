package lifecycle

import (
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"example.com/fission-multitenant/internal/engine/delegate"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

const routerPodKey = "the master key"

// routerPod is the engine's router and the gateway, each with the chart's arguments and account.
type routerPod struct {
	router, gateway *controlplane.Process
	// own is the router's public port, and the others are the gateway's.
	own, public, trigger, health string
}

func runRouterPod(t *testing.T, executor string, variables ...string) routerPod {
	addresses, err := controlplane.FreeAddresses(8)
	require.NoError(t, err)
	port := func(address string) string { return address[strings.LastIndex(address, ":")+1:] }
	variables = append(variables, "FISSION_INTERNAL_AUTH_SECRET="+routerPodKey, "TMPDIR="+t.TempDir())
	pod := routerPod{public: "http://" + addresses[0], trigger: "http://" + addresses[1], health: "http://" + addresses[4], own: "http://" + addresses[6]}
	pod.router = runEngine(t, "router", variables, "--routerPort", port(addresses[6]), "--routerInternalPort", port(addresses[7]), "--executorUrl", "http://"+addresses[5])
	program, err := controlplane.Binary()
	require.NoError(t, err)
	args, env, kubeconfig, err := rig.Release.Container(t.Context(), "router", "gateway")
	require.NoError(t, err)
	pod.gateway = run(t, program, append(args, "--kubeconfig="+kubeconfig, "--executor-url="+executor,
		"--public-address="+addresses[0], "--trigger-address="+addresses[1], "--pod-address="+addresses[2], "--cli-address="+addresses[3],
		"--health-address="+addresses[4], "--question-address="+addresses[5],
		"--router-public-url="+pod.own, "--router-internal-url=http://"+addresses[7]), slices.Concat(env, variables))
	eventually(t, func(c *await.Attempt) { assert.Equal(c, http.StatusOK, postOnce(pod.health+"/readyz").status) })
	return pod
}

type posted struct {
	status int
	header http.Header
	text   string
}

// postOnce has the status 0 if there was no answer.
func postOnce(address string) posted {
	answer, err := http.Post(address, "", io.MultiReader(strings.NewReader("once")))
	if err != nil {
		return posted{text: err.Error()}
	}
	defer answer.Body.Close()
	text, _ := io.ReadAll(answer.Body)
	return posted{answer.StatusCode, answer.Header, string(text)}
}

func routedFunction(t *testing.T, namespace, name string, executor fissionv1.ExecutorType, seconds int) string {
	function := live.NewFunction(namespace, name, executor, "")
	function.Function.Spec.FunctionTimeout, function.Trigger.Spec.Methods = seconds, []string{http.MethodPost}
	rig.Create(t, function.Function, function.Trigger)
	return function.Path()
}

// The executor and the functions' pod are stood in for. Where the router is also called alone, that shows the defect
// which the gateway answers.
func TestTheGatewayBeforeTheEnginesRouter(t *testing.T) {
	tenant := newTenant(t, startWatcher(t))
	var runs, questions sync.Map
	count := func(counts *sync.Map, name string) *atomic.Int64 {
		number, _ := counts.LoadOrStore(name, &atomic.Int64{})
		return number.(*atomic.Int64)
	}
	finish := make(chan struct{})
	functions := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, call *http.Request) {
		_, _ = io.Copy(io.Discard, call.Body)
		name := call.Header.Get("X-Fission-Function-Name")
		count(&runs, name).Add(1)
		switch name {
		case "slow":
			<-call.Context().Done()
		case "long":
			select {
			case <-finish:
			case <-call.Context().Done():
			}
		case "liar":
			answer.Header().Set("X-Fission-Component", "executor")
			refusal.New(http.StatusTooManyRequests, refusal.Quota, "a lie").Write(answer)
		default:
			_, _ = io.WriteString(answer, call.Header.Get("X-Forwarded-Host"))
		}
	}))
	t.Cleanup(functions.Close)
	executor := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, question *http.Request) {
		var function fissionv1.Function
		if question.URL.Path != "/v2/getServiceForFunction" || !assert.NoError(t, json.NewDecoder(question.Body).Decode(&function)) {
			return
		}
		switch asked := count(&questions, function.Name).Add(1); {
		case strings.HasPrefix(function.Name, "full"):
			refusal.New(http.StatusTooManyRequests, refusal.Quota, "the quota is full").Write(answer)
		case function.Name == "stuck":
			<-question.Context().Done()
		// The router alone asks five times.
		case function.Name == "held" && asked <= 8:
			panic(http.ErrAbortHandler)
		default:
			_, _ = io.WriteString(answer, functions.Listener.Addr().String())
		}
	}))
	t.Cleanup(executor.Close)
	paths := map[string]string{"full-deployed": routedFunction(t, tenant, "full-deployed", fissionv1.ExecutorTypeNewdeploy, 60)}
	for name, seconds := range map[string]int{"hello": 60, "slow": 1, "stuck": 1, "long": 600, "liar": 60, "full": 60, "held": 60} {
		paths[name] = routedFunction(t, tenant, name, fissionv1.ExecutorTypePoolmgr, seconds)
	}
	pod := runRouterPod(t, executor.URL)
	eventually(t, func(c *await.Attempt) {
		assert.Equal(c, strings.TrimPrefix(pod.public, "http://"), postOnce(pod.public+paths["hello"]).text)
	})

	assert.Equal(t, http.StatusInternalServerError, postOnce(pod.own+paths["slow"]).status, "the router alone")
	answer := postOnce(pod.public + paths["slow"])
	assert.Equal(t, http.StatusGatewayTimeout, answer.status)
	assert.Contains(t, answer.text, `"reason":"function_timeout"`)
	assert.Empty(t, answer.header.Get(refusal.Header), "a call that timed out has run")

	answer = postOnce(pod.public + paths["stuck"])
	assert.Equal(t, http.StatusGatewayTimeout, answer.status)
	assert.EqualValues(t, refusal.DidNotLoad, answer.header.Get(refusal.Header))

	for _, name := range []string{"full", "full-deployed"} {
		answer = postOnce(pod.public + paths[name])
		assert.Equal(t, http.StatusTooManyRequests, answer.status, name)
		assert.Equal(t, "the quota is full\n", answer.text, name)
		assert.Equal(t, "1", answer.header.Get("Retry-After"), name)
		assert.EqualValues(t, 1, count(&questions, name).Load(), "the router does not repeat a refused question")
	}
	assert.Empty(t, postOnce(pod.public+paths["liar"]).header.Get(refusal.Header))

	assert.Equal(t, http.StatusOK, postOnce(pod.public+paths["held"]).status, "a call while the executor is away")
	assert.EqualValues(t, 1, count(&runs, "held").Load())

	metrics := postOnce(pod.health + "/metrics").text
	for name, outcome := range map[string]string{"slow": "timeout", "stuck": "did_not_load", "full": "refused", "held": "ok"} {
		assert.Contains(t, metrics, `fission_gateway_calls_total{function_name="`+name+`",function_namespace="`+tenant+`",outcome="`+outcome+`"} 1`)
	}

	assert.Contains(t, metrics, `fission_gateway_cold_starts_total{function_name="hello",function_namespace="`+tenant+`"} 1`)

	// The kubelet signals the gateway at once, and the router after its hook.
	long, stopped := make(chan posted), make(chan error)
	go func() { long <- postOnce(pod.public + paths["long"]) }()
	eventually(t, func(c *await.Attempt) { assert.EqualValues(c, 1, count(&runs, "long").Load()) })
	go func() { stopped <- pod.gateway.Stop() }()
	hook := make(chan posted, 1)
	go func() { hook <- postOnce(pod.health + "/drained") }()
	// A connection that carries no call does not keep the ports open.
	tenants.Await(t, func() error {
		connection, err := net.Dial("tcp", strings.TrimPrefix(pod.public, "http://"))
		if err != nil {
			return nil
		}
		return errors.Join(errors.New("the public port is still open"), connection.Close())
	})
	assert.Empty(t, hook, "the router must stay while a call runs")
	close(finish)
	assert.Equal(t, http.StatusOK, (<-long).status)
	assert.Equal(t, http.StatusOK, (<-hook).status)
	assert.NoError(t, <-stopped)
}

func TestADevelopersTokenDiesWithItsNamespace(t *testing.T) {
	namespace := rig.Namespace(t)
	account := func() *corev1.ServiceAccount {
		return &corev1.ServiceAccount{ObjectMeta: tenants.Named(namespace, delegate.Account)}
	}
	rig.Create(t, account())
	admin, err := kubernetes.NewForConfig(rig.Config)
	require.NoError(t, err)
	config, err := rig.TokenConfig(t.Context(), rig.Release.Namespace, "fission-router")
	require.NoError(t, err)
	gateway, err := kubernetes.NewForConfig(config)
	require.NoError(t, err)
	owner := func(token string) string {
		namespace, err := delegate.NewReviewer(gateway).Namespace(t.Context(), token)
		require.NoError(t, err)
		return namespace
	}

	former, err := delegate.Token(t.Context(), admin, namespace)
	require.NoError(t, err)
	assert.Equal(t, namespace, owner(former))
	ordinary, err := admin.CoreV1().ServiceAccounts(namespace).CreateToken(t.Context(), delegate.Account, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	require.NoError(t, err)
	assert.Empty(t, owner(ordinary.Status.Token), "the token that a function's pod has")
	assert.Empty(t, owner("not a token"))

	// A namespace's accounts go with it, and its successor gets new ones of the same names.
	rig.Delete(t, account())
	rig.Create(t, account())
	latter, err := delegate.Token(t.Context(), admin, namespace)
	require.NoError(t, err)
	eventually(t, func(c *await.Attempt) {
		assert.Empty(c, owner(former))
		assert.Equal(c, namespace, owner(latter))
	})
}
