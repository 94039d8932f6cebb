//go:build e2e && resilience

package kind

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/released"
	"example.com/fission-multitenant/test/harness/tool"
)

// promise is what holds for the calls that are under way during an event. None ever runs twice.
type promise int

const (
	// recovers asks only that every caller is answered again afterwards.
	recovers promise = iota
	// warmAnswer adds that no call to a warm function fails.
	warmAnswer
	// allAnswer adds that no call fails.
	allAnswer
	// warmStay adds that warm functions keep their pods.
	warmStay
)

type event struct {
	name     string
	promise  promise
	from, to time.Time
}

// trial runs events one after another under a steady load, and judges them once every call has ended.
type trial struct {
	*steadyLoad
	events []event
}

// TestResilience needs three nodes. Run it with `make resilience`.
func TestResilience(t *testing.T) {
	nodes := strings.Fields(cluster.Kubectl(t, "", "get", "nodes", "--output=jsonpath={.items[*].metadata.name}"))
	require.Len(t, nodes, 3)
	trial := &trial{steadyLoad: startFixtures(t)}
	values := trial.values()
	cluster.Upgrade(t, values)
	trial.deploy(t)
	stop := trial.start(t)

	trial.run(t, "upgrade", warmStay, func(t *testing.T) {
		changed := maps.Clone(values)
		changed["extraCoreComponentPodConfig.dnsConfig.searches"] = "{upgraded.example.com}"
		restartsEverything(t, func() { cluster.Install(t, kindcluster.Shared(changed)) })
	})
	trial.run(t, "upgrade rolled back", warmStay, func(t *testing.T) { restartsEverything(t, func() { rollBack(t) }) })
	for deployment := range strings.FieldsSeq(cluster.Kubectl(t, kindcluster.ReleaseNamespace, "get", "deployments", "--selector=svc", "--output=name")) {
		trial.run(t, "restart "+strings.TrimPrefix(deployment, "deployment.apps/"), warmStay, func(t *testing.T) { restart(t, deployment) })
	}
	for number, node := range nodes {
		trial.run(t, fmt.Sprint("drain node ", number+1), allAnswer, func(t *testing.T) { drain(t, node) })
	}
	trial.run(t, "delete the functions' pods", allAnswer, func(t *testing.T) {
		cluster.Kubectl(t, trial.namespace, "delete", "pods", "--selector=functionName")
	})
	for _, component := range []string{"executor", "storagesvc", "webhook-service"} {
		trial.run(t, "kill "+component, warmAnswer, func(t *testing.T) { kill(t, component) })
	}
	trial.run(t, "kill router", recovers, func(t *testing.T) { kill(t, "router") })
	trial.run(t, "stop the API server", warmAnswer, func(t *testing.T) { stopAPIServer(t, nodes[0]) })
	trial.run(t, "lose a node", recovers, func(t *testing.T) { trial.loseNode(t, nodes[1]) })
	stop()
	trial.judge(t)
}

// TestResilienceOfTheFirstUpgrade counts the calls that fail when the released commit, which does not drain, is upgraded.
func TestResilienceOfTheFirstUpgrade(t *testing.T) {
	cluster.WithoutShared(t)
	trial := &trial{steadyLoad: startFixtures(t)}
	trial.inlineCode = true
	commit := released.Format2
	runIn(t, tool.Root(), "kind", "load", "image-archive", commit.Image(t))
	old := kindcluster.Shared(trial.values())
	old.Chart, old.Values["multitenant.watcher.repository"] = commit.Chart(t), commit.Repository()
	cluster.Install(t, old)
	trial.deploy(t)
	stop := trial.start(t)
	trial.run(t, "upgrade from "+string(commit), recovers, func(t *testing.T) {
		restartsEverything(t, func() { cluster.Install(t, kindcluster.Shared(trial.values())) })
	})
	stop()
	trial.report(trial.runs(t))
}

// values are the defaults, and the broker's address.
func (r *trial) values() map[string]string {
	return map[string]string{"kafka.enabled": "true", "kafka.brokers": r.broker.address(), "kafka.version": "2.8.0"}
}

func (r *trial) run(t *testing.T, name string, promise promise, happen func(*testing.T)) {
	t.Run(name, func(t *testing.T) {
		from := time.Now()
		defer func() { r.events = append(r.events, event{name, promise, from, time.Now()}) }()
		happen(t)
		since := time.Now()
		kindcluster.Eventually(t, "every caller is answered", func() error {
			waiting := sets.New(r.callers...)
			for _, call := range r.callsBetween(since, time.Now()) {
				if call.err == nil && (promise >= allAnswer || call.start.After(since)) {
					waiting.Delete(call.caller)
				}
			}
			for caller := range waiting {
				// Long calls are otherwise judged with a later event, which spares a wait.
				if caller.length == 0 || promise == recovers {
					return fmt.Errorf("%s has no answer", caller.name)
				}
			}
			return nil
		})
	})
}

// endpointsTime is how long the Services may take to drop the pods of a node that is known to be lost.
const endpointsTime = 10 * time.Second

// loseNode requires that the warm functions on other nodes answer once Kubernetes has noticed.
func (r *trial) loseNode(t *testing.T, node string) {
	elsewhere := sets.New[string]()
	for _, pod := range cluster.Pods(t, r.namespace, "functionName") {
		if pod.Spec.NodeName != node {
			elsewhere.Insert(pod.Labels["functionName"])
		}
	}
	start := time.Now()
	loseNode(t, node, func() {
		fmt.Printf("resilience: the loss was noticed after %s, of a node with %s\n", time.Since(start).Round(time.Second),
			cluster.Kubectl(t, kindcluster.ReleaseNamespace, "get", "pods", "--field-selector=spec.nodeName="+node, "--output=jsonpath={.items[*].metadata.labels.svc}"))
		// A steady caller may still wait on a connection to that node, so these calls have their own.
		fresh := &http.Client{Timeout: callersPatience, Transport: &http.Transport{DisableKeepAlives: true}}
		time.Sleep(endpointsTime)
		for end := time.Now().Add(30 * time.Second); time.Now().Before(end); time.Sleep(time.Second) {
			for _, caller := range r.callers {
				if caller.warm && elsewhere.Has(caller.name) {
					_, err := post(fresh, caller.path, "fresh 0")
					assert.NoError(t, err, "the pod of %s was on another node", caller.name)
				}
			}
		}
	})
	cluster.WaitForRelease(t, kindcluster.ReleaseNamespace)
}

func (r *trial) judge(t *testing.T) {
	require.NotEmpty(t, r.messages)
	var runs map[string][]time.Time
	defer func() { r.report(runs) }()
	runs = r.runs(t)

	for _, event := range r.events {
		pods := map[*steadyCaller]sets.Set[string]{}
		ticks := 0
		for _, call := range r.callsBetween(event.from, event.to) {
			assert.LessOrEqual(t, len(runs[call.name]), 1, "%s: the runs of %s", event.name, call.name)
			if call.err == nil {
				assert.NotEmpty(t, runs[call.name], "%s: the runs of %s", event.name, call.name)
			} else if call.end.Before(event.to) && (event.promise >= allAnswer || event.promise == warmAnswer && call.caller.warm) {
				t.Errorf("%s: %s, sent at %s, failed after %s: %v", event.name, call.name, call.start.Format(time.TimeOnly), call.end.Sub(call.start), call.err)
			}
			if call.caller.warm && call.err == nil {
				pods[call.caller] = pods[call.caller].Union(sets.New(call.pod))
			}
		}
		for caller, answered := range pods {
			if event.promise == warmStay {
				assert.Len(t, answered, 1, "%s: the pods of %s", event.name, caller.name)
			}
		}
		// A tick that waited may run late, so ticks are counted from the first event on.
		for _, run := range runs["tick"] {
			if run.After(r.events[0].from) && run.Before(event.to) {
				ticks++
			}
		}
		assert.LessOrEqual(t, ticks, int(event.to.Sub(r.events[0].from)/tickPeriod)+1, "%s: the timer's runs", event.name)
	}
	kindcluster.Eventually(t, "every message has arrived", func() error {
		runs = r.runs(t)
		lost := slices.DeleteFunc(slices.Clone(r.messages), func(message string) bool { return len(runs[message]) > 0 })
		return unless(len(lost) == 0, "%v are missing", lost)
	})
}

// slowCall is the wait from which a call that succeeded is named too.
const slowCall = 20 * time.Second

func (r *trial) report(runs map[string][]time.Time) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "EVENT\tLENGTH\tCALLS\tFAILED\tRAN TWICE\tSLOWEST WARM CALL\tLAST FAILURE AFTER")
	for _, event := range r.events {
		var ended, failed, twice int
		var slowest, lastFailure time.Duration
		for _, call := range r.callsBetween(event.from, event.to) {
			if call.end.After(event.to) {
				continue
			}
			ended++
			if call.err != nil {
				failed, lastFailure = failed+1, max(lastFailure, call.end.Sub(event.from))
				fmt.Printf("resilience: %s: %s, sent after %s, failed after %s: %v\n", event.name, call.name,
					call.start.Sub(event.from).Round(time.Second), call.end.Sub(event.from).Round(time.Second), call.err)
			}
			if len(runs[call.name]) > 1 {
				twice++
			}
			took := call.end.Sub(call.start)
			if call.caller.warm {
				slowest = max(slowest, took)
			}
			if call.err == nil && took > call.caller.length+slowCall {
				fmt.Printf("resilience: %s: %s, sent at %s, took %s\n", event.name, call.name, call.start.Format(time.TimeOnly), took.Round(time.Second))
			}
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%s\t%s\n", event.name, event.to.Sub(event.from).Round(time.Second), ended, failed, twice,
			slowest.Round(10*time.Millisecond), lastFailure.Round(time.Second))
	}
	arrived, again := 0, 0
	for _, message := range r.messages {
		arrived, again = arrived+min(len(runs[message]), 1), again+max(len(runs[message])-1, 0)
	}
	fmt.Fprintf(table, "%d of %d messages arrived, and %d came again. The timer ran %d times.\n", arrived, len(r.messages), again, len(runs["tick"]))
}
