package lifecycle

import (
	"maps"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

const (
	// longGrace is the grace period that the Fission CLI gives an Environment.
	longGrace = 360
	// idleGrace is what the watcher gives a pod that serves nothing.
	idleGrace = 10
)

type labels = map[string]string

// The labels of the engine's workloads, and of one that is not the engine's.
var (
	idle        = labels{"executorType": "poolmgr", "environmentUid": "node", "managed": "true"}
	specialized = with(idle, "managed", "false")
	newdeploy   = labels{"executorType": "newdeploy"}
	builder     = labels{"owner": "buildermgr"}
	unrelated   = labels{"app": "shop"}
)

func with(base labels, key, value string) labels {
	extended := maps.Clone(base)
	extended[key] = value
	return extended
}

func claimedBy[T client.Object](executor string, object T) T {
	object.SetAnnotations(map[string]string{fissionv1.EXECUTOR_INSTANCEID_LABEL: executor})
	return object
}

func template(set labels) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: maps.Clone(set)}, Spec: corev1.PodSpec{
		// A pod that has no node is deleted at once, whatever its grace period.
		NodeName:                      "node",
		TerminationGracePeriodSeconds: new(int64(longGrace)),
		Containers:                    []corev1.Container{{Name: "main", Image: live.RuntimeImage}},
	}}
}

func labelled(namespace, name string, set labels) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: maps.Clone(set)}
}

func pod(namespace, name string, set labels) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: labelled(namespace, name, set), Spec: template(set).Spec}
}

func deployment(namespace, name string, set labels, replicas int32) *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: labelled(namespace, name, set), Spec: appsv1.DeploymentSpec{
		Replicas: &replicas, Selector: metav1.SetAsLabelSelector(set), Template: template(set),
	}}
}

func binding(namespace, name string) client.Object {
	return &rbacv1.RoleBinding{ObjectMeta: tenants.Named(namespace, name)}
}

func keys(namespace string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: tenants.Named(namespace, fissionv1.TenantAuthKeysSecret)}
}

var hello = fissionv1.FunctionReference{Type: fissionv1.FunctionReferenceTypeFunctionName, Name: "hello"}

// function returns an Environment, a Package, a Function, an HTTPTrigger and a TimeTrigger.
func function(namespace string) []client.Object {
	return append(live.NewFunction(namespace, "hello", fissionv1.ExecutorTypePoolmgr, "echo hello").Objects(), timeTrigger(namespace, "tick", "@every 1m"))
}

func timeTrigger(namespace, name, cron string) *fissionv1.TimeTrigger {
	return &fissionv1.TimeTrigger{ObjectMeta: tenants.Named(namespace, name), Spec: fissionv1.TimeTriggerSpec{Cron: cron, FunctionReference: hello}}
}

func watchTrigger(namespace string) *fissionv1.KubernetesWatchTrigger {
	return &fissionv1.KubernetesWatchTrigger{
		ObjectMeta: tenants.Named(namespace, "pods"),
		Spec:       fissionv1.KubernetesWatchTriggerSpec{Namespace: namespace, Type: "pod", FunctionReference: hello},
	}
}
