//go:build e2e

package kind

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/live"
)

const (
	deployRounds = 5
	// deployAftermath is how long calls still count for a deploy after its first answer, while the old pods go.
	deployAftermath = 3 * time.Second
)

// deployCases are a pool function whose source is built, and a function with its own pod and ready code.
var deployCases = []fissionv1.ExecutorType{kindcluster.Poolmgr, kindcluster.Newdeploy}

// deployTimes has a sample for each deploy of one function.
type deployTimes struct {
	slowest, firstAnswer, rollback []time.Duration
	calls, failed                  int
}

// BenchmarkWorkOfShipping compares deploys with those of Fission's dynamic mode. Run it with `make bench-work RUN=deploys`.
func BenchmarkWorkOfShipping(b *testing.B) {
	b.Run("deploys", func(b *testing.B) {
		require.NoError(b, cluster.EnsureShared(b))
		ours := timeDeploys(b, label.Managed)

		b.Cleanup(func() { require.NoError(b, cluster.EnsureShared(b)) })
		installDynamicMode(b)
		theirs := timeDeploys(b, "fission.io/enabled=true")

		for _, executor := range deployCases {
			our, their, against := ours[executor], theirs[executor], fmt.Sprintf(" of a %s function, against Fission's dynamic mode", executor)
			compare("slowest call during a deploy"+against+" (target 0.5x)", 50, our.slowest, their.slowest)
			compare("update to the first new answer"+against+" (target 1.25x)", 50, our.firstAnswer, their.firstAnswer)
			compare("rollback"+against+", where it is another deploy", 50, our.rollback, their.firstAnswer)
			fmt.Printf("work: failed calls during the deploys%s: %d of %d against %d of %d\n", against, our.failed, our.calls, their.failed, their.calls)
			assert.Zero(b, our.failed)
		}
	})
}

// timeDeploys ships with the official CLI alone, so that both sides get the same writes.
func timeDeploys(b *testing.B, mark string) map[fissionv1.ExecutorType]*deployTimes {
	namespace, all := cluster.Namespace(b, "deploys"), map[fissionv1.ExecutorType]*deployTimes{}
	require.NoError(b, label.Set(b.Context(), cluster.Client, namespace, mark))
	cluster.WaitReady(b, namespace)
	for _, executor := range deployCases {
		function, codeFlag := live.NewFunction(namespace, string(executor), executor, "echo v0."), "--deployarchive"
		function.Trigger.Spec.Methods, function.Environment.Spec.TerminationGracePeriod = []string{http.MethodPost, http.MethodGet}, 2
		if executor == kindcluster.Poolmgr {
			// Fission's dynamic mode takes a new pod for each call to a pool function, and the node cannot hold them for long.
			function.Function.Spec.IdleTimeout, function.Environment.Spec.Poolsize = new(5), 3
			function.Environment.Spec.Builder, codeFlag = fissionv1.Builder{Image: live.BuilderImage, Command: "build"}, "--sourcearchive"
		}
		cluster.Create(b, function.Objects()...)
		cluster.WaitForAnswer(b, function.Path(), "v0.")
		awaitQuiet(b)
		// The builder must be up too, or the first deploy would time its start.
		cluster.Kubectl(b, namespace, "wait", "--for=condition=Available", "deployments", "--all", "--timeout=2m")

		times, callers := &deployTimes{}, cluster.Steady(function.Path(), http.MethodPost)
		b.Cleanup(func() { callers.Stop() })
		for round := 1; round <= deployRounds; round++ {
			archive := filepath.Join(b.TempDir(), "code.zip")
			require.NoError(b, os.WriteFile(archive, zipped(b, map[string][]byte{"main.sh": fmt.Appendf(nil, "echo v%d.", round)}), 0o600))
			began := time.Now()
			cluster.CLI(b, "function", "update", "--namespace", namespace, "--name", function.Function.Name, codeFlag, archive)
			times.firstAnswer = append(times.firstAnswer, timeToAnswer(b, callers, began, round))
			time.Sleep(deployAftermath)
			times.slowest = append(times.slowest, endingAfter(callers.Calls(), began).Slowest())
		}
		for round := deployRounds - 1; round >= 0 && mark == label.Managed; round-- {
			began := time.Now()
			require.NoError(b, versions.Ask(b.Context(), cluster.Client, client.ObjectKeyFromObject(function.Function), versions.Previous))
			times.rollback = append(times.rollback, timeToAnswer(b, callers, began, round))
			time.Sleep(deployAftermath)
		}
		calls := callers.Stop()
		times.calls, times.failed, all[executor] = len(calls), len(calls.Failures()), times
		// The official chart's finalizers would hold the namespace up for good.
		cluster.Kubectl(b, namespace, "delete", "functions", "--all")
	}
	cluster.Kubectl(b, "", "delete", "namespace", namespace, "--wait=false")
	cluster.Kubectl(b, namespace, "delete", "pods", "--all", "--force")
	return all
}

// endingAfter keeps a call that began just before a change too, since that may be the one which it holds up.
func endingAfter(calls live.SteadyCalls, change time.Time) (after live.SteadyCalls) {
	for _, call := range calls {
		if call.Began.Add(call.Took).After(change) {
			after = append(after, call)
		}
	}
	return after
}

// timeToAnswer returns how long after a change the first answer of a version came.
func timeToAnswer(b *testing.B, callers *live.Steady, change time.Time, version int) time.Duration {
	var answered live.SteadyCalls
	require.NoError(b, await.Every(b.Context(), 100*time.Millisecond, func() error {
		answered = endingAfter(callers.Calls(), change).Answering(fmt.Sprintf("v%d.", version))
		return unless(len(answered) > 0, "version %d has not answered", version)
	}))
	return answered[0].Began.Add(answered[0].Took).Sub(change)
}
