package lifecycle

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
	"example.com/fission-multitenant/test/harness/tool"
)

// Each test here runs one of the engine's programs with and without its proxy. Once the half without it fails, the
// engine has been mended and that job of the proxy can go.

func run(t *testing.T, program string, args, env []string) *controlplane.Process {
	process, err := rig.StartProcess(program, args, env)
	require.NoError(t, err)
	t.Cleanup(func() {
		process.Kill()
		if logs := process.Logs(); t.Failed() {
			t.Logf("%v:\n%s", args, logs[max(0, len(logs)-4000):])
		}
	})
	return process
}

func freeAddress(t *testing.T) string {
	addresses, err := controlplane.FreeAddresses(1)
	require.NoError(t, err)
	return addresses[0]
}

func awaitListening(t *testing.T, address string) {
	tenants.Await(t, func() error {
		connection, err := net.Dial("tcp", address)
		if err == nil {
			err = connection.Close()
		}
		return err
	})
}

// runEngine runs a component as its Deployment would, with more variables. Arguments, if given, replace its own.
func runEngine(t *testing.T, name string, variables []string, arguments ...string) *controlplane.Process {
	program, err := tool.Path("fission-bundle")
	require.NoError(t, err)
	args, env, kubeconfig, err := rig.Release.Component(t.Context(), name)
	require.NoError(t, err)
	if len(arguments) > 0 {
		args = arguments
	}
	return run(t, program, args, slices.Concat(env, []string{"KUBECONFIG=" + kubeconfig, "METRICS_ADDR=" + freeAddress(t)}, variables))
}

// runProxy runs a proxy with the account of the component that it stands beside, and returns its URL.
func runProxy(t *testing.T, component string, args ...string) string {
	program, err := controlplane.Binary()
	require.NoError(t, err)
	_, _, kubeconfig, err := rig.Release.Component(t.Context(), component)
	require.NoError(t, err)
	address := freeAddress(t)
	run(t, program, append(args, "--address="+address, "--kubeconfig="+kubeconfig), nil)
	awaitListening(t, address)
	return "http://" + address
}

// router stands in for the router's internal port, and notes each call's path and body.
type router struct {
	*httptest.Server
	mutex sync.Mutex
	calls []string
}

func startRouter(t *testing.T, function http.HandlerFunc) *router {
	r := &router{}
	r.Server = httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, call *http.Request) {
		body, _ := io.ReadAll(call.Body)
		r.mutex.Lock()
		r.calls = append(r.calls, call.URL.Path+" "+string(body))
		r.mutex.Unlock()
		function(answer, call)
	}))
	t.Cleanup(r.Close)
	return r
}

// bodies returns what was sent to a path.
func (r *router) bodies(path string) (bodies []string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, call := range r.calls {
		if body, found := strings.CutPrefix(call, path+" "); found {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

func TestTheExecutorFailsAFunctionThatIsNotServedUnlessItHasItsProxy(t *testing.T) {
	function := live.NewFunction(rig.Namespace(t), "hello", fissionv1.ExecutorTypeNewdeploy, "echo hello")
	rig.Create(t, function.Objects()...)
	address := freeAddress(t)
	_, port, _ := strings.Cut(address, ":")
	runEngine(t, "executor", nil, "--executorPort", port)
	guarded := runProxy(t, "executor", "pools", "--forward-address="+freeAddress(t), "--executor-url=http://"+address)
	question, err := json.Marshal(function.Function)
	require.NoError(t, err)
	post := func(c *await.Attempt, url string) (int, string) {
		answer, err := http.Post(url, "application/json", bytes.NewReader(question))
		require.NoError(c, err)
		defer answer.Body.Close()
		text, err := io.ReadAll(answer.Body)
		require.NoError(c, err)
		return answer.StatusCode, string(text)
	}

	eventually(t, func(c *await.Attempt) {
		status, text := post(c, "http://"+address+"/v2/getServiceForFunction")
		assert.Equal(c, http.StatusInternalServerError, status)
		assert.Contains(c, text, "forbidden")
		status, text = post(c, guarded+"/v2/getServiceForFunction")
		assert.Equal(c, http.StatusNotFound, status)
		assert.Contains(c, text, "does not serve")
	})
}
