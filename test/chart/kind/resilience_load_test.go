//go:build e2e && resilience

package kind

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

const (
	// fixtureLabel marks the broker and the counter of runs. They stand for systems outside the cluster, so no drain takes them.
	fixtureLabel = "example.com/fixture"
	tickPeriod   = 5 * time.Second
	longCall     = 40 * time.Second
	// callersPatience outlasts a function's default time-out. Nothing else ends a call on a connection to a lost node.
	callersPatience = 70 * time.Second
)

// countedScript reads a call's name and length, and tells the counter at %s of this run. A call with no body is a tick.
const countedScript = `read -r name seconds
report="${name:-tick} $(date +%%s) $HOSTNAME-$$"
until wget -q -O /dev/null --post-data "$report" http://%s:8888/; do sleep 1; done
sleep "${seconds:-0}"; echo done`

// sentCall is one call, which is never sent again.
type sentCall struct {
	caller     *steadyCaller
	name, pod  string
	start, end time.Time
	err        error
}

type steadyCaller struct {
	name, path    string
	length, pause time.Duration
	// warm says that the function always has a pod for this caller.
	warm bool
}

// steadyLoad is a tenant whose functions are called in every way, and count their runs.
type steadyLoad struct {
	namespace string
	broker    broker
	counter   corev1.Pod
	callers   []*steadyCaller
	// inlineCode keeps newdeploy functions off stored archives, from which the released commit cannot start them here.
	inlineCode bool

	mutex    sync.Mutex
	calls    []sentCall
	messages []string
}

func startFixtures(t *testing.T) *steadyLoad {
	const workers = "--selector=!node-role.kubernetes.io/control-plane"
	cluster.Kubectl(t, "", "cordon", workers)
	defer cluster.Kubectl(t, "", "uncordon", workers)

	load := &steadyLoad{broker: startBroker(t)}
	counter := serverPod(load.broker.Namespace, "counter", nil)
	counter.Spec.Volumes = []corev1.Volume{{Name: "runs"}}
	counter.Spec.Containers[0].Args = []string{"--script", `echo "$(cat)" >>/runs/all`}
	counter.Spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "runs", MountPath: "/runs"}}
	load.counter = startPod(t, counter)
	cluster.Kubectl(t, counter.Namespace, "label", "pods", "--all", fixtureLabel+"=true")
	return load
}

// deploy makes the functions with the defaults that users get, and waits until each way of calling them works.
func (l *steadyLoad) deploy(t *testing.T) {
	l.namespace = cluster.Tenant(t, "resilience")
	script := fmt.Sprintf(countedScript, l.counter.Status.PodIP)
	built := fromSource(t, l.namespace, "built")
	built.Package.Spec.Source.Literal = zipped(t, map[string][]byte{"main.sh": []byte(script)})
	built.Environment.Spec.Poolsize, built.Environment.Spec.TerminationGracePeriod = 3, 0
	cluster.Create(t, built.Environment, built.Package)
	awaitBuild(t, built)

	add := func(name string, executor fissionv1.ExecutorType, edit func(*fissionv1.FunctionSpec)) string {
		function := live.NewFunction(l.namespace, name, executor, script)
		spec := &function.Function.Spec
		if executor == kindcluster.Container {
			spec.PodSpec.TerminationGracePeriodSeconds = new(int64(70))
		} else if spec.Environment = built.Function.Spec.Environment; executor == kindcluster.Newdeploy && l.inlineCode {
			function.Package.Spec.Environment = spec.Environment
			cluster.Create(t, function.Package)
		} else {
			spec.Package = built.Function.Spec.Package
		}
		edit(spec)
		function.Trigger.Spec.Methods = []string{http.MethodPost}
		cluster.Create(t, function.Function, function.Trigger)
		return function.Path()
	}
	asItIs := func(*fissionv1.FunctionSpec) {}
	for _, executor := range []fissionv1.ExecutorType{kindcluster.Poolmgr, kindcluster.Newdeploy, kindcluster.Container} {
		name := string(executor)
		l.callers = append(l.callers,
			&steadyCaller{name: name, path: add(name, executor, asItIs), pause: 250 * time.Millisecond, warm: true},
			// These calls outlast their function's idle time.
			&steadyCaller{name: name + "-long", length: longCall, path: add(name+"-long", executor, func(spec *fissionv1.FunctionSpec) {
				spec.IdleTimeout, spec.FunctionTimeout, spec.InvokeStrategy.ExecutionStrategy.MinScale = new(10), 120, 0
			})})
	}
	l.callers = append(l.callers, &steadyCaller{name: "cold", pause: 15 * time.Second, path: add("cold", kindcluster.Poolmgr, func(spec *fissionv1.FunctionSpec) {
		spec.OnceOnly = true
	})})
	for _, caller := range l.callers {
		kindcluster.Eventually(t, caller.name+" answers", func() error {
			_, err := post(http.DefaultClient, caller.path, "early 0")
			return err
		})
	}

	add("ticked", kindcluster.Poolmgr, asItIs)
	add("consumer", kindcluster.Poolmgr, asItIs)
	named := func(name string) fissionv1.FunctionReference {
		return fissionv1.FunctionReference{Type: fissionv1.FunctionReferenceTypeFunctionName, Name: name}
	}
	meta := metav1.ObjectMeta{Namespace: l.namespace, Name: "steady"}
	cluster.Create(t,
		&fissionv1.TimeTrigger{ObjectMeta: meta, Spec: fissionv1.TimeTriggerSpec{
			Cron: fmt.Sprintf("*/%.0f * * * * *", tickPeriod.Seconds()), FunctionReference: named("ticked"),
		}},
		&fissionv1.MessageQueueTrigger{ObjectMeta: meta, Spec: fissionv1.MessageQueueTriggerSpec{
			FunctionReference: named("consumer"), MessageQueueType: "kafka", MqtKind: "fission", Topic: "staying",
		}})
	// A new consumer starts at the end of the topic, so it misses what was sent before it joined.
	kindcluster.Eventually(t, "the triggers work", func() error {
		l.broker.send(t, "staying", "first")
		runs := l.runs(t)
		return unless(len(runs["first"]) > 0 && len(runs["tick"]) > 0, "%d messages and %d ticks have arrived", len(runs["first"]), len(runs["tick"]))
	})
}

// start sends calls and messages until the returned function is called, which waits for the calls that have begun.
func (l *steadyLoad) start(t *testing.T) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	repeat := func(pause time.Duration, send func(number int)) {
		running.Go(func() {
			for number := 0; ctx.Err() == nil; number++ {
				send(number)
				select {
				case <-time.After(pause):
				case <-ctx.Done():
				}
			}
		})
	}
	for _, caller := range l.callers {
		connection := &http.Client{Timeout: caller.length + callersPatience, Transport: &http.Transport{}}
		repeat(max(caller.pause, 250*time.Millisecond), func(number int) {
			call := sentCall{caller: caller, name: fmt.Sprint(caller.name, "/", number), start: time.Now()}
			call.pod, call.err = post(connection, caller.path, fmt.Sprint(call.name, " ", caller.length.Seconds()))
			call.end = time.Now()
			l.mutex.Lock()
			defer l.mutex.Unlock()
			l.calls = append(l.calls, call)
		})
	}
	repeat(3*time.Second, func(number int) {
		message := fmt.Sprint("message/", number)
		// The producer is reached through the API server. While that is away, nothing is sent and nothing is expected.
		if exec.CommandContext(ctx, "kubectl", "exec", "--namespace", l.broker.Namespace, l.broker.Name, "--",
			"/broker", "--address="+l.broker.address(), "staying", message).Run() == nil {
			l.mutex.Lock()
			defer l.mutex.Unlock()
			l.messages = append(l.messages, message)
		}
	})
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

func post(connection *http.Client, path, body string) (pod string, _ error) {
	// Go sends a request again only if it can read the body again, which this wrapper prevents.
	response, err := connection.Post(cluster.RouterURL+path, "text/plain", io.NopCloser(strings.NewReader(body+"\n")))
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && (response.StatusCode != http.StatusOK || string(answer) != "done\n") {
		err = fmt.Errorf("%d %.200q", response.StatusCode, answer)
	}
	return response.Header.Get("X-Pod"), err
}

// callsBetween returns the calls that have ended, and were under way at some time between from and to.
func (l *steadyLoad) callsBetween(from, to time.Time) (calls []sentCall) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, call := range l.calls {
		if call.end.After(from) && call.start.Before(to) {
			calls = append(calls, call)
		}
	}
	return calls
}

// runs returns when the functions ran, by the name of the call.
func (l *steadyLoad) runs(t *testing.T) map[string][]time.Time {
	runs := map[string][]time.Time{}
	// A function repeats its report if the answer is lost, so equal lines are one run.
	for line := range sets.New(strings.Split(cluster.Kubectl(t, l.counter.Namespace, "exec", l.counter.Name, "--", "cat", "/runs/all"), "\n")...) {
		var name string
		var seconds int64
		_, err := fmt.Sscan(line, &name, &seconds)
		require.NoError(t, err, line)
		runs[name] = append(runs[name], time.Unix(seconds, 0))
	}
	return runs
}
