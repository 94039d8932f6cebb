package lifecycle

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

// enginePod is the sidecar of the executor or the builder manager, with the chart's arguments and account, beside a
// stand-in for the engine's process. Only the ports differ, and the test finds them in the engine's own container.
type enginePod struct {
	*controlplane.Process
	// api is the executor's port, and forward the engine's HTTP_PROXY.
	api, forward string
	// leads is what the stand-in says of itself, and asked counts how often it has.
	leads atomic.Bool
	asked atomic.Int32
}

func startEnginePod(t *testing.T, name string, variables []string, flags ...string) *enginePod {
	free, err := controlplane.FreeAddresses(2)
	require.NoError(t, err)
	p := &enginePod{api: free[0], forward: free[1]}
	engine := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, call *http.Request) {
		if call.URL.Path != "/readyz" {
			answer.WriteHeader(http.StatusTeapot)
		} else if p.asked.Add(1); !p.leads.Load() {
			answer.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	t.Cleanup(engine.Close)

	container := read(t, &appsv1.Deployment{ObjectMeta: tenants.Named(rig.Release.Namespace, name)}).Spec.Template.Spec.Containers[0]
	ports := []string{
		"=:8888", "=" + p.api,
		"http://127.0.0.1:" + container.LivenessProbe.HTTPGet.Port.String(), engine.URL,
	}
	for _, variable := range container.Env {
		if variable.Name == "HTTP_PROXY" {
			ports = append(ports, strings.TrimPrefix(variable.Value, "http://"), p.forward)
		}
	}
	args, env, kubeconfig, err := rig.Release.Sidecar(t.Context(), name)
	require.NoError(t, err)
	for i, arg := range args {
		args[i] = strings.NewReplacer(ports...).Replace(arg)
	}
	require.Contains(t, args, "--forward-address="+p.forward)
	require.Contains(t, strings.Join(args, " "), "-url="+engine.URL)
	program, err := controlplane.Binary()
	require.NoError(t, err)
	p.Process = run(t, program, slices.Concat(args, []string{"--kubeconfig=" + kubeconfig}, flags), append(env, variables...))
	return p
}

// awaitRounds waits until the sidecar has asked its engine some more times, as it does every second.
func (p *enginePod) awaitRounds(t *testing.T, count int32) {
	target := p.asked.Load() + count
	eventually(t, func(c *await.Attempt) { assert.GreaterOrEqual(c, p.asked.Load(), target) })
}

func TestTheSidecarsRunWithTheChartsArgumentsAndAccounts(t *testing.T) {
	watcher := startWatcher(t)
	for name, c := range map[string]struct{ remedy, labels string }{
		"executor":   {"leftovers", "{executorType: newdeploy, functionUid: gone-%[1]s}"},
		"buildermgr": {"builders", "{owner: buildermgr, envName: node, envResourceVersion: %[2]q}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			namespace := newTenant(t, watcher)
			function := live.NewFunction(namespace, "node", fissionv1.ExecutorTypeNewdeploy, "true")
			rig.Create(t, function.Environment, function.Function)
			labels := fmt.Sprintf(c.labels, function.Function.UID, function.Environment.ResourceVersion)
			rig.Create(t, access.Object(t, `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: %[1]s, name: node, labels: %[2]s},
				spec: {selector: {matchLabels: %[2]s}, template: {metadata: {labels: %[2]s}, spec: {containers: [{name: builder, image: a}]}}}}`, namespace, labels))
			// One remedy deletes the Deployment, and the other leaves a note on it.
			remedied := func(c require.TestingT) bool {
				var deployment appsv1.Deployment
				err := rig.Client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: "node"}, &deployment)
				require.NoError(c, client.IgnoreNotFound(err))
				return err != nil || deployment.Annotations["fission.io/made-from"] != ""
			}

			without, pod := startEnginePod(t, name, []string{"NSWATCHER_WITHOUT=" + c.remedy}), startEnginePod(t, name, nil)
			without.leads.Store(true)
			without.awaitRounds(t, 6)
			pod.awaitRounds(t, 1)
			require.False(t, remedied(t), "one sidecar lacks the remedy, and the other stands by")
			pod.leads.Store(true)
			eventually(t, func(c *await.Attempt) { assert.True(c, remedied(c)) })
			assert.NotContains(t, pod.Logs(), "cannot list")
		})
	}
}

func TestTheSidecarsListenBeforeTheAPIServerAnswers(t *testing.T) {
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, call *http.Request) { <-call.Context().Done() }))
	t.Cleanup(silent.Close)
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, os.WriteFile(kubeconfig, fmt.Appendf(nil,
		`{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: %q}}]}`, silent.URL), 0o600))
	fetcher := httptest.NewServer(http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect))
	t.Cleanup(fetcher.Close)
	status := func(transport *http.Transport, address string) int {
		answer, err := (&http.Client{Transport: transport}).Get(address)
		require.NoError(t, err)
		require.NoError(t, answer.Body.Close())
		return answer.StatusCode
	}

	for _, name := range []string{"executor", "buildermgr"} {
		pod := startEnginePod(t, name, nil, "--kubeconfig="+kubeconfig)
		awaitListening(t, pod.forward)
		assert.Equal(t, http.StatusTemporaryRedirect, status(&http.Transport{Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: pod.forward})}, fetcher.URL), name)
		if name == "executor" {
			awaitListening(t, pod.api)
			assert.Equal(t, http.StatusTeapot, status(&http.Transport{}, "http://"+pod.api+"/healthz"))
		}
	}
}

func TestASidecarRefusesAnUnknownRemedy(t *testing.T) {
	for name, known := range map[string]string{"executor": "leftovers, reapablePods", "buildermgr": "builders"} {
		pod := startEnginePod(t, name, []string{"NSWATCHER_WITHOUT=reapable"})
		eventually(t, func(c *await.Attempt) {
			assert.Regexp(c, `no remedy named "reapable" here; choose from .*`+known, pod.Logs())
		})
		assert.Error(t, pod.Wait())
	}
}
