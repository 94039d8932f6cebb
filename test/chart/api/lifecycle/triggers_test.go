package lifecycle

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
	"example.com/fission-multitenant/test/harness/tool"
)

func helloFunction(namespace string) *fissionv1.Function {
	return live.NewFunction(namespace, hello.Name, fissionv1.ExecutorTypePoolmgr, "").Function
}

// gateway runs with the router's account. Its url is that of the triggers' port.
type gateway struct {
	*controlplane.Process
	url string
}

func runGateway(t *testing.T, router *router, flags ...string) gateway {
	return runGatewayAt(t, freeAddress(t), router, flags...)
}

func runGatewayAt(t *testing.T, address string, router *router, flags ...string) gateway {
	program, err := controlplane.Binary()
	require.NoError(t, err)
	_, _, kubeconfig, err := rig.Release.Component(t.Context(), "router")
	require.NoError(t, err)
	args := []string{"gateway", "--kubeconfig=" + kubeconfig, "--static-namespaces=default", "--trigger-address=" + address}
	for _, port := range []string{"public", "pod", "cli", "question", "health"} {
		args = append(args, "--"+port+"-address=127.0.0.1:0")
	}
	for _, peer := range []string{"router-public", "router-internal", "executor", "storage"} {
		args = append(args, "--"+peer+"-url="+router.URL)
	}
	// A gateway that is given no other hands its calls to itself, and so to nobody.
	process := run(t, program, slices.Concat(args, []string{"--successor-url=http://" + address}, flags), nil)
	awaitListening(t, address)
	return gateway{process, "http://" + address}
}

// runRedeliver returns the URLs at which the Kafka consumer calls its sidecar, and the kubelet does.
func runRedeliver(t *testing.T, gateway, metricsAddress string) (calls, health string) {
	program, err := controlplane.Binary()
	require.NoError(t, err)
	calls, health = freeAddress(t), freeAddress(t)
	run(t, program, []string{"redeliver", "--address=" + calls, "--health-address=" + health, "--router-url=" + gateway, "--consumer-url=http://" + metricsAddress}, nil)
	awaitListening(t, calls)
	awaitListening(t, health)
	return "http://" + calls, "http://" + health
}

func TestTheTimerFollowsARedirectIntoAnotherTenantUnlessTheGatewayAnswers(t *testing.T) {
	namespace := newTenant(t, startWatcher(t))
	own, private := "/fission-function/"+namespace+"/hello/", "/fission-function/b/private"
	rig.Create(t, helloFunction(namespace), timeTrigger(namespace, "tick", "@every 1s"))
	redirect := func(answer http.ResponseWriter, call *http.Request) {
		if call.URL.Path == own {
			http.Redirect(answer, call, private, http.StatusFound)
		}
	}
	bare, guarded := startRouter(t, redirect), startRouter(t, redirect)
	runEngine(t, "timer", []string{"ROUTER_INTERNAL_URL=" + bare.URL})
	runEngine(t, "timer", []string{"ROUTER_INTERNAL_URL=" + runGateway(t, guarded).url})

	eventually(t, func(c *await.Attempt) {
		assert.NotEmpty(c, bare.bodies(private))
		assert.Greater(c, len(guarded.bodies(own)), 1)
	})
	assert.Empty(t, guarded.bodies(private))
}

func TestATimerShowsItsLastRunAndItsBacklogOutlivesTheGateway(t *testing.T) {
	namespace := newTenant(t, startWatcher(t))
	path, trigger := "/fission-function/"+namespace+"/hello/", timeTrigger(namespace, "tick", "@every 1s")
	rig.Create(t, helloFunction(namespace), trigger)
	var failures atomic.Int32
	slow := make(chan struct{})
	first := startRouter(t, func(answer http.ResponseWriter, call *http.Request) {
		if call.URL.Path != path {
			return
		}
		if failures.Add(1) > 2 {
			<-slow
		}
		answer.WriteHeader(http.StatusInternalServerError)
	})
	defer close(slow)
	second := startRouter(t, func(http.ResponseWriter, *http.Request) {})
	leaving := runGateway(t, first, "--successor-url="+runGateway(t, second).url)
	timer := runEngine(t, "timer", []string{"ROUTER_INTERNAL_URL=" + leaving.url})
	ticks := func() (count int) {
		for line := range strings.Lines(timer.Logs()) {
			if strings.Contains(line, path) && strings.Contains(line, `"status_code":202`) {
				count++
			}
		}
		return count
	}

	eventually(t, func(c *await.Attempt) {
		conditions := read(c, trigger).Status.Conditions
		require.True(c, meta.IsStatusConditionFalse(conditions, names.LastRunCondition))
		assert.Contains(c, meta.FindStatusCondition(conditions, names.LastRunCondition).Message, "the function hello answered 500")
		assert.True(c, meta.IsStatusConditionTrue(conditions, fissionv1.TimeTriggerConditionScheduled), "the engine's own condition stays")
		var events corev1.EventList
		require.NoError(c, rig.Client.List(t.Context(), &events, client.InNamespace(namespace), client.MatchingFields{"reason": "TriggerFailed", "type": "Warning"}))
		assert.Len(c, events.Items, 1)
		assert.Greater(c, ticks(), 6)
	})
	scheduled := 0
	for line := range strings.Lines(timer.Logs()) {
		if strings.Contains(line, "started cron") && strings.Contains(line, namespace) {
			scheduled++
		}
	}
	assert.Equal(t, 1, scheduled, "a report does not make the timer schedule the trigger again")

	require.NoError(t, timer.Stop())
	require.Len(t, first.bodies(path), 3)
	go func() { _ = leaving.Stop() }()
	eventually(t, func(c *await.Attempt) {
		// The timer may have stopped between a tick and its line in the log.
		assert.Contains(c, []int{ticks(), ticks() + 1}, 3+len(second.bodies(path)))
		assert.True(c, meta.IsStatusConditionTrue(read(c, trigger).Status.Conditions, names.LastRunCondition))
	})
	assert.Len(t, first.bodies(path), 3)
}

// kafka is a broker, the engine's consumer, a gateway and a router.
type kafka struct {
	broker, metrics, health string
	router                  *router
	gateway                 gateway
	consumer                *controlplane.Process
	variables               []string
}

func TestKafkaLosesTheMessagesThatCannotRunUnlessItHasItsSidecar(t *testing.T) {
	program, err := tool.Path("broker")
	require.NoError(t, err)
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	path, trigger := "/fission-function/"+namespace+"/hello", queueTrigger(namespace, "orders", "fission")
	trigger.Spec.Topic = "held"
	// One of the consumer's workers waits for this topic for ever.
	stray := queueTrigger(namespace, "stray", "fission")
	stray.Spec.Topic = "absent"
	rig.Create(t, helloFunction(namespace), trigger, stray)

	bare, guarded := &kafka{}, &kafka{}
	both := []*kafka{bare, guarded}
	for _, k := range both {
		k.broker, k.metrics, k.router = freeAddress(t), freeAddress(t), startRouter(t, func(http.ResponseWriter, *http.Request) {})
		run(t, program, []string{"--address", k.broker, "--topics", "held,orders"}, nil)
		awaitListening(t, k.broker)
		k.gateway = runGateway(t, k.router)
		url := k.gateway.url
		if k == guarded {
			url, k.health = runRedeliver(t, url, k.metrics)
		}
		k.variables = []string{"ROUTER_INTERNAL_URL=" + url, "MESSAGE_QUEUE_URL=" + k.broker, "MESSAGE_QUEUE_KAFKA_VERSION=2.8.0", "METRICS_ADDR=" + k.metrics}
		k.consumer = runEngine(t, "mqtrigger-kafka", k.variables)
	}
	send := func(messages ...string) {
		for _, k := range both {
			output, err := exec.CommandContext(t.Context(), program, append([]string{"--address", k.broker, "held"}, messages...)...).CombinedOutput()
			require.NoError(t, err, string(output))
		}
	}
	// since waits for a message to arrive, and returns those that came after another.
	since := func(k *kafka, after, last string) []string {
		eventually(t, func(c *await.Attempt) { assert.Contains(c, k.router.bodies(path), last) })
		got := k.router.bodies(path)
		return got[slices.Index(got, after)+1:]
	}
	ask := func(t require.TestingT, path string) int {
		answer, err := http.Get(guarded.health + path)
		require.NoError(t, err)
		require.NoError(t, answer.Body.Close())
		return answer.StatusCode
	}
	// A new consumer starts at the end of the topic, so it misses what was sent before it joined.
	require.NoError(t, await.Every(t.Context(), 500*time.Millisecond, func() error {
		if send("early"); len(bare.router.bodies(path)) == 0 || len(guarded.router.bodies(path)) == 0 {
			return errors.New("a consumer has not joined")
		}
		return nil
	}))
	send("start")
	for _, k := range both {
		since(k, "", "start")
		require.NoError(t, k.gateway.Stop())
	}

	require.Equal(t, http.StatusOK, ask(t, "/healthz"))
	send("away")
	eventually(t, func(c *await.Attempt) { assert.Contains(c, bare.consumer.Logs(), "connection refused") })
	assert.Equal(t, http.StatusOK, ask(t, "/healthz"), "a held message alone is no fault")
	bare.gateway = runGatewayAt(t, strings.TrimPrefix(bare.gateway.url, "http://"), bare.router)
	require.NoError(t, await.Every(t.Context(), 500*time.Millisecond, func() error {
		output, err := exec.CommandContext(t.Context(), program, "--address", bare.broker, "held", "back").CombinedOutput()
		if require.NoError(t, err, string(output)); !slices.Contains(bare.router.bodies(path), "back") {
			return errors.New("the consumer has not reached the new gateway")
		}
		return nil
	}))
	assert.NotContains(t, bare.router.bodies(path), "away", "no gateway can keep a message that never reached it")
	bare.consumer.Kill()

	// The engine now waits for the held call, and the test plays the kubelet.
	require.NoError(t, rig.Client.Patch(t.Context(), trigger, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"contentType":"text/plain"}}`))))
	eventually(t, func(c *await.Attempt) { assert.Equal(c, http.StatusServiceUnavailable, ask(c, "/healthz")) })
	assert.Equal(t, http.StatusOK, ask(t, "/drain"))
	guarded.consumer.Kill()
	runEngine(t, "mqtrigger-kafka", guarded.variables)
	runGatewayAt(t, strings.TrimPrefix(guarded.gateway.url, "http://"), guarded.router)
	send("last")
	require.Equal(t, []string{"away", "last"}, since(guarded, "start", "last"))

	rig.Label(t, namespace, tenants.Unmanaged)
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "")
	send("one", "two", "three")
	time.Sleep(time.Second)
	assert.Empty(t, since(guarded, "last", "last"))
	rig.Label(t, namespace, tenants.Managed)
	assert.Equal(t, []string{"one", "two", "three"}, since(guarded, "last", "three"))
	assert.EqualValues(t, 2, read(t, trigger).Generation)
}

func TestAConnectorsMessageOutlivesTheGatewayThatHoldsIt(t *testing.T) {
	watcher, namespace := startWatcher(t), rig.Namespace(t)
	path, router := "/fission-function/"+namespace+"/hello", startRouter(t, func(http.ResponseWriter, *http.Request) {})
	rig.Create(t, helloFunction(namespace), queueTrigger(namespace, "orders", "keda"))
	leaving, staying := runGateway(t, router), runGateway(t, router)

	// The connectors use Go's default client. This one's first connection leads to one gateway, and the others to another.
	var dials atomic.Int32
	connector := &http.Client{Transport: &http.Transport{DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
		url := staying.url
		if dials.Add(1) == 1 {
			url = leaving.url
		}
		return new(net.Dialer).DialContext(ctx, network, strings.TrimPrefix(url, "http://"))
	}}}
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, leaving.url+path, strings.NewReader("message"))
	require.NoError(t, err)
	request.Header.Set("KEDA-Source-Name", "orders")
	outcome := make(chan error, 1)
	go func() {
		answer, err := connector.Do(request)
		if err == nil && answer.Body.Close() == nil && answer.StatusCode != http.StatusOK {
			err = errors.New(answer.Status)
		}
		outcome <- err
	}()
	eventually(t, func(c *await.Attempt) { assert.EqualValues(c, 1, dials.Load()) })
	require.NoError(t, leaving.Stop())
	require.Empty(t, router.bodies(path), "the namespace is not served")

	rig.Label(t, namespace, tenants.Managed)
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "")
	require.NoError(t, <-outcome)
	assert.Equal(t, []string{"message"}, router.bodies(path))
}

func TestKEDAsConnectorsEndBeforeTheirFunctionsStopAnswering(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	scaled := newScaler(t, namespace, "orders", true, nil)
	connector := &corev1.Pod{ObjectMeta: tenants.Named(namespace, "connector"), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "orders", Image: "none"}}}}
	connector.Labels = labels{"app": "orders"}
	rig.Create(t, connector)
	pods, registration := follow(t, &corev1.PodList{}, client.InNamespace(namespace)), followRegistration(t, namespace)

	rig.Label(t, namespace, tenants.Unmanaged)
	eventually(t, func(c *await.Attempt) { assert.Equal(c, "0", read(c, scaled).GetAnnotations()[pausedKey]) })
	rig.Delete(t, connector)
	requireInOrder(t, pods(watch.Deleted, 1), registration(watch.Deleted, 1))
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "")
}
