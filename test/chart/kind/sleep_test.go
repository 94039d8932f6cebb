//go:build e2e

package kind

import (
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// sleeper makes a tenant that sleeps after ten seconds, with a function that is built from source and soon idle.
func sleeper(t *testing.T) *live.Function {
	function := fromSource(t, tenantOf(t, "sleepy"), "built")
	// The executor lets an idle pod drain for the function's timeout, and at least half a minute.
	function.Function.Spec.IdleTimeout, function.Function.Spec.FunctionTimeout = new(2), 30
	cluster.Create(t, function.Objects()...)
	awaitBuild(t, function)
	return function
}

// awaitSleep waits until no pod is left, not even one that is being deleted, but those of functions with their own Deployment.
func awaitSleep(t testing.TB, namespace string) {
	t.Helper()
	kindcluster.Eventually(t, namespace+" sleeps", func() error {
		pods, err := cluster.Kube.CoreV1().Pods(namespace).List(t.Context(), metav1.ListOptions{LabelSelector: "executorType!=newdeploy"})
		if err != nil {
			return err
		}
		return unless(len(pods.Items) == 0, "%d pods are left", len(pods.Items))
	})
}

func requireFirstCall(t *testing.T, function *live.Function) {
	t.Helper()
	_, err := cluster.Expect(t.Context(), function.Path(), "built")
	require.NoError(t, err)
}

func sleepAndWake(t *testing.T) {
	t.Parallel()
	function := sleeper(t)
	namespace := function.Function.Namespace
	kept := cluster.Deploy(t, namespace, "kept", kindcluster.Newdeploy, "echo kept")
	pod := cluster.WaitForAnswer(t, kept.Path(), "kept").Pod
	requireUntouched := noteVersions(t, function.Environment, function.Package)

	awaitSleep(t, namespace)
	assert.NoError(t, nswatcherSays(t, `ok +pools .* 2 Deployments asleep`, "doctor", namespace))
	assert.NoError(t, nswatcherSays(t, namespace+` +sleepy +2(/1000)? +1(/1000)? .* yes`, "usage", namespace, "--kubeconfig", hire(t, namespace, "view").kubeconfig))
	requireFirstCall(t, function)
	assert.Empty(t, cluster.Pods(t, namespace, "owner=buildermgr"), "a call needs no builder")
	awaitSleep(t, namespace)

	second := fromSource(t, namespace, "second")
	second.Package.Spec.Environment.Name = function.Environment.Name
	cluster.Create(t, second.Package, &fissionv1.TimeTrigger{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "tick"}, Spec: fissionv1.TimeTriggerSpec{
		Cron: "@every 2s", FunctionReference: function.Trigger.Spec.FunctionReference,
	}})
	awaitBuild(t, second)
	runningPod(t, namespace, "executorType=poolmgr,functionName=built", "")

	assert.Equal(t, pod, cluster.WaitForAnswer(t, kept.Path(), "kept").Pod, "a minimum scale keeps its pod")
	requireUntouched(t)
}

func sleepHolds(t *testing.T) {
	function := sleeper(t)
	namespace := function.Function.Namespace
	awaitSleep(t, namespace)
	cluster.Unlabel(t, namespace)
	kindcluster.Eventually(t, "the tenant is offboarded", func() error { return absent(keySecret(namespace)) })
	cluster.Label(t, namespace)
	cluster.WaitReady(t, namespace)

	cluster.Kubectl(t, kindcluster.ReleaseNamespace, "rollout", "restart", "deployment/executor")
	cluster.WaitForRelease(t, kindcluster.ReleaseNamespace)
	awaitSleep(t, namespace)
	requireFirstCall(t, function)
}
