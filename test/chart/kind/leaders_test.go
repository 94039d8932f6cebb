//go:build e2e

package kind

import (
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// eachTickFiresOnce counts runs against the seconds that have passed, which a slow machine can only lower.
func eachTickFiresOnce(t *testing.T, namespace string) {
	kindcluster.Eventually(t, "only the two new timers run", func() error {
		pods := cluster.Pods(t, kindcluster.ReleaseNamespace, "svc=timer")
		return unless(len(pods) == 2, "there are %d", len(pods))
	})
	function := live.NewFunction(namespace, "ticking", kindcluster.Container, "echo a tick has come >&2")
	cluster.Create(t, function.Function)
	runningPod(t, namespace, "functionName=ticking", "")

	start := time.Now()
	cluster.CreateForTest(t, &fissionv1.TimeTrigger{ObjectMeta: function.Trigger.ObjectMeta, Spec: fissionv1.TimeTriggerSpec{
		Cron: "* * * * * *", FunctionReference: function.Trigger.Spec.FunctionReference,
	}})
	var runs int
	kindcluster.Eventually(t, "the function has run ten times", func() error {
		runs = strings.Count(tenantLog(t, namespace), "a tick has come")
		return unless(runs >= 10, "it has run %d times", runs)
	})
	require.LessOrEqual(t, runs, int(time.Since(start).Seconds())+1)
}
