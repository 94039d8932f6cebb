//go:build e2e

package kind

import (
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// awaitLastRun waits until a trigger, given as KIND/NAME, shows an outcome.
func awaitLastRun(t *testing.T, namespace, trigger, outcome string) {
	t.Helper()
	const condition = `.status.conditions[?(@.type=="LastRun")]`
	kindcluster.Eventually(t, trigger+" shows "+outcome, func() error {
		return holdsText(cluster.Kubectl(t, namespace, "get", trigger, "-o", "jsonpath={"+condition+".reason}: {"+condition+".message}"), outcome)
	})
}

func timerFor(function *live.Function, cron string) *fissionv1.TimeTrigger {
	return &fissionv1.TimeTrigger{ObjectMeta: metav1.ObjectMeta{Namespace: function.Function.Namespace, Name: function.Function.Name}, Spec: fissionv1.TimeTriggerSpec{
		Cron: cron, FunctionReference: function.Trigger.Spec.FunctionReference,
	}}
}

func TestATimersTicksWaitForAFullQuotaAndEndWithTheTimer(t *testing.T) {
	t.Parallel()
	namespace := cluster.Tenant(t, "ticks")
	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "none"}, Spec: corev1.ResourceQuotaSpec{
		Hard: corev1.ResourceList{corev1.ResourcePods: resource.MustParse("0")},
	}}
	cluster.Create(t, quota)
	function := live.NewFunction(namespace, "job", kindcluster.Poolmgr, "echo a run has begun >&2; sleep 2; exit 1")
	cluster.Create(t, function.Environment, function.Package, function.Function)
	runs := func() int { return strings.Count(tenantLog(t, namespace), "a run has begun") }

	timer := timerFor(function, "@every 1s")
	cluster.Create(t, timer)
	awaitLastRun(t, namespace, "timetrigger/job", "Waiting: a call waits: the namespace's quota has no room")
	cluster.Kubectl(t, namespace, "patch", "timetrigger/job", "--type=merge", "-p", `{"spec":{"cron":"@yearly"}}`)
	require.NoError(t, cluster.Client.Delete(t.Context(), quota))
	awaitLastRun(t, namespace, "timetrigger/job", "Failed: the function job answered 500")
	kindcluster.Eventually(t, "the ticks that waited have run, and an Event tells of their failure", func() error {
		if count := runs(); count < 2 {
			return unless(false, "%d have", count)
		}
		return holdsText(cluster.Kubectl(t, namespace, "get", "events", "--field-selector=type=Warning,reason=TriggerFailed"), "the function job answered 500")
	})

	before := runs()
	cluster.Kubectl(t, namespace, "patch", "timetrigger/job", "--type=merge", "-p", `{"spec":{"cron":"@every 1s"}}`)
	kindcluster.Eventually(t, "a backlog has grown", func() error { return unless(runs() >= before+5, "too few runs") })
	require.NoError(t, cluster.Client.Delete(t.Context(), timer))
	time.Sleep(2 * time.Second)
	before = runs()
	time.Sleep(6 * time.Second)
	assert.LessOrEqual(t, runs(), before+1, "at most the run that was on its way begins after the deletion")
}
