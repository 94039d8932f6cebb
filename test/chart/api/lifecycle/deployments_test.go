package lifecycle

import (
	"fmt"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

// startPod plays the controllers and the kubelet for a Deployment's present template.
func startPod(t *testing.T, of *appsv1.Deployment, name string) *corev1.Pod {
	started := &corev1.Pod{ObjectMeta: of.Spec.Template.ObjectMeta, Spec: of.Spec.Template.Spec}
	started = started.DeepCopy()
	started.Namespace, started.Name, started.Spec.NodeName = of.Namespace, name, "node"
	rig.Create(t, started)
	started.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	require.NoError(t, rig.Client.Status().Update(t.Context(), started))
	return started
}

func TestADeploymentOfAReleasedVersionServesUntilItsSuccessorIsReady(t *testing.T) {
	namespace := newTenant(t, startWatcher(t))
	f := live.NewFunction(namespace, "hello", fissionv1.ExecutorTypeNewdeploy, "echo hello")
	f.Function.Labels, f.Function.Annotations = labels{"chart": "1"}, labels{"owner": "cart", "fission.io/unproven": "true"}
	f.Environment.Spec.Runtime.Container = &corev1.Container{Env: []corev1.EnvVar{{Name: "SHARED", Value: "environment"}, {Name: "OWN", Value: "environment"}}}
	f.Function.Spec.PodSpec = &corev1.PodSpec{
		AutomountServiceAccountToken: new(true), Containers: []corev1.Container{{Name: "hello", Env: []corev1.EnvVar{{Name: "OWN", Value: "function"}}}},
	}
	rig.Create(t, f.Environment, f.Package, f.Function)
	uid := string(f.Function.UID)
	selector := labels{"executorType": "newdeploy", "functionUid": uid, "functionName": "hello", "functionNamespace": namespace, "chart": "1"}
	own := deployment(namespace, fmt.Sprintf("newdeploy-hello-%s-%s", namespace, uid[len(uid)-17:]), selector, 1)
	service := &corev1.Service{ObjectMeta: labelled(namespace, own.Name, selector), Spec: corev1.ServiceSpec{Selector: selector, Ports: []corev1.ServicePort{{Port: 80}}}}
	pool := deployment(namespace, "pool", with(idle, "environmentUid", string(f.Environment.UID)), 1)
	pool.Annotations, pool.Spec.Template.Spec.Containers[0].Name = labels{"fission.io/next-fetcher": "new"}, "fetcher"
	rig.Create(t, own, service, pool)
	own.Status = appsv1.DeploymentStatus{Replicas: 1, ReadyReplicas: 1}
	require.NoError(t, rig.Client.Status().Update(t.Context(), own))
	old, first := startPod(t, own, "old"), own.UID

	startEnginePod(t, "executor", nil).leads.Store(true)
	trial := &appsv1.Deployment{ObjectMeta: tenants.Named(namespace, own.Name+"-trial")}
	eventually(t, func(c *await.Attempt) { read(c, trial) })
	assert.Equal(t, "main", read(t, own).Spec.Template.Spec.Containers[0].Name, "nothing has changed before the trial's verdict")
	assert.NotContains(t, trial.Spec.Template.Labels, "functionUid", "no Service leads to a trial")
	history, err := versions.Read(t.Context(), rig.Client, namespace, f.Function.UID)
	require.NoError(t, err)
	assert.Equal(t, versions.Good, history[0].Outcome, "the running pod has judged it")

	startPod(t, trial, "trial")
	awaitGone(t, trial)
	eventually(t, func(c *await.Attempt) { require.Len(c, read(c, own).Spec.Template.Spec.Containers, 2) })
	spec := own.Spec.Template.Spec
	assert.Equal(t, first, own.UID)
	assert.Equal(t, "cart", own.Annotations["owner"])
	assert.NotContains(t, own.Annotations, "fission.io/unproven")
	assert.Equal(t, "0", own.Spec.Strategy.RollingUpdate.MaxUnavailable.String())
	assert.Equal(t, []corev1.EnvVar{{Name: "SHARED", Value: "environment"}, {Name: "OWN", Value: "function"}}, spec.Containers[0].Env)
	assert.False(t, *spec.AutomountServiceAccountToken, "the code gets no token, whatever its podspec says")
	assert.Contains(t, strings.Join(spec.Containers[1].Command, " "), `"name":"`+history[0].Package+`"`)
	assert.Equal(t, labels{"executorType": "newdeploy", "functionUid": uid}, read(t, service).Spec.Selector)

	require.NoError(t, rig.Client.Delete(t.Context(), old))
	eventually(t, func(c *await.Attempt) {
		ending := read(c, &corev1.Pod{ObjectMeta: tenants.Named(namespace, "old")})
		assert.NotContains(c, ending.Labels, "functionUid", "an ending pod with old code has left the Service")
	})

	// The old selector cannot do without the label, so the Deployment is replaced, and leaves its pods to its successor.
	startPod(t, own, "new")
	rig.Patch(t, f.Function, `{"metadata":{"labels":{"chart":"2"}}}`)
	eventually(t, func(c *await.Attempt) {
		assert.Equal(c, []string{metav1.FinalizerOrphanDependents}, read(c, own).Finalizers)
	})
	rig.Patch(t, own, `{"metadata":{"finalizers":null}}`)
	own = &appsv1.Deployment{ObjectMeta: tenants.Named(namespace, own.Name)}
	eventually(t, func(c *await.Attempt) { require.NotEqual(c, first, read(c, own).UID) })
	assert.Equal(t, "2", own.Spec.Template.Labels["chart"])
	assert.NotContains(t, own.Spec.Selector.MatchLabels, "chart")
	assert.Equal(t, "0", own.Spec.Strategy.RollingUpdate.MaxUnavailable.String())

	eventually(t, func(c *await.Attempt) { assert.Equal(c, "new", read(c, pool).Spec.Template.Spec.Containers[0].Image) })
	require.NoError(t, rig.Client.Delete(t.Context(), f.Function, client.PropagationPolicy(metav1.DeletePropagationBackground)))
	awaitGone(t, own, service)
}
