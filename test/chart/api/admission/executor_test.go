package admission_test

import (
	"fmt"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/tenants"
)

// executorsPod returns the clients of the executor and of its sidecar, which share an account, for a new tenant.
func (s *site) executorsPod(namespace string) (executor, sidecar client.Client) {
	account := rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: s.rig.Release.Namespace, Name: "fission-executor"}
	s.has(s.tenant(namespace), &rbacv1.RoleBinding{
		ObjectMeta: tenants.Named(namespace, "executor"), RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"}, Subjects: []rbacv1.Subject{account},
	})
	config := rest.CopyConfig(s.rig.Config)
	config.Impersonate.UserName = "system:serviceaccount:" + account.Namespace + ":" + account.Name
	ours, err := kinds.NewClient(config)
	require.NoError(s, err)
	tenants.Await(s.T, func() error { return ours.List(s.Context(), &corev1.SecretList{}, client.InNamespace(namespace)) })
	return ours.Watcher, ours
}

func labelledDeployment(namespace, name string, labels map[string]string, containers ...corev1.Container) *appsv1.Deployment {
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: labels}}
	deployment.Spec.Selector, deployment.Spec.Template.Labels, deployment.Spec.Template.Spec.Containers = &metav1.LabelSelector{MatchLabels: labels}, labels, containers
	return deployment
}

func theExecutorLeavesAFunctionsDeployment(s *site) {
	executor, sidecar := s.executorsPod("curbed")
	labels := map[string]string{"executorType": "container", "functionUid": "a", "functionNamespace": "curbed", "release": "1"}
	good := labelledDeployment("curbed", "hello", labels, corev1.Container{Name: "hello", Image: "good"})
	assert.True(s, apierrors.IsConflict(executor.Create(s.Context(), good.DeepCopy())), "after any other error the executor deletes what is there")
	good.Annotations = map[string]string{"fission.io/unproven": "true"}
	require.NoError(s, sidecar.Create(s.Context(), good))

	broken := labelledDeployment("curbed", "hello", map[string]string{"executorType": "container", "functionNamespace": "curbed"}, corev1.Container{Name: "hello", Image: "broken"})
	broken.Annotations = map[string]string{"executorInstanceId": "second"}
	assert.True(s, apierrors.IsConflict(executor.Update(s.Context(), broken.DeepCopy())), "it has had no pod yet")
	good.Annotations = nil
	require.NoError(s, sidecar.Update(s.Context(), good))
	require.NoError(s, executor.Update(s.Context(), broken))
	assert.Equal(s, good.Spec, broken.Spec)
	assert.Equal(s, labels, broken.Labels)
	assert.Equal(s, "second", broken.Annotations["executorInstanceId"])

	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "curbed", Name: "hello", Labels: labels}}
	written := corev1.ServiceSpec{Selector: labels, Ports: []corev1.ServicePort{{Port: 80, TargetPort: intstr.FromInt32(8080)}}}
	service.Spec = *written.DeepCopy()
	require.NoError(s, executor.Create(s.Context(), service))
	service.Spec.Selector, service.Spec.Ports = written.Selector, written.Ports
	require.NoError(s, executor.Update(s.Context(), service))
	assert.Equal(s, map[string]string{"executorType": "container", "functionUid": "a"}, service.Spec.Selector)
	assert.Equal(s, "http-env", service.Spec.Ports[0].TargetPort.StrVal)

	autoscaler := access.Object(s.T, `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {namespace: curbed, name: hello},
		spec: {minReplicas: 2, maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: hello}}}`)
	autoscaler.SetLabels(labels)
	require.NoError(s, executor.Create(s.Context(), autoscaler))
	assert.NoError(s, patch(s.T, executor, autoscaler, `{"spec":{"minReplicas":0}}`))

	for _, object := range []client.Object{good, service, autoscaler} {
		access.Verdict(s.T, executor.Delete(s.Context(), object), "only when they are no longer wanted")
		assert.NoError(s, sidecar.Delete(s.Context(), object, client.Preconditions{UID: new(object.GetUID())}))
	}
}

func aNewExecutorLeavesThePools(s *site) {
	executor, _ := s.executorsPod("pooled")
	environment := manifest(s.T, "Environment", "pooled", leastEnvironment+`poolsize: 1`)
	s.has(environment)
	labels := map[string]string{"executorType": "poolmgr", "environmentNamespace": "pooled", "environmentName": "hello", "environmentUid": string(environment.GetUID())}
	runtime := corev1.Container{Name: "hello", Image: "a"}
	pool := labelledDeployment("pooled", "poolmgr-hello-pooled-"+environment.GetResourceVersion(), labels, runtime, corev1.Container{Name: "fetcher", Image: "old", Env: []corev1.EnvVar{{Name: "A"}, {Name: "B"}}})
	outdated := labelledDeployment("pooled", "poolmgr-hello-pooled-1", labels, runtime)
	require.NoError(s, executor.Create(s.Context(), pool))
	require.NoError(s, executor.Create(s.Context(), outdated))

	adopted := labelledDeployment("pooled", pool.Name, labels, corev1.Container{Name: "fetcher", Image: "new", Env: []corev1.EnvVar{{Name: "B"}, {Name: "A"}}}, runtime)
	require.NoError(s, executor.Update(s.Context(), adopted))
	assert.Equal(s, pool.Spec.Template, adopted.Spec.Template)
	assert.Equal(s, "new", adopted.Annotations["fission.io/next-fetcher"])

	assert.NoError(s, executor.Delete(s.Context(), outdated))
	assert.ErrorContains(s, executor.Delete(s.Context(), pool), "the one that its Environment needs")
	s.rig.Delete(s.T, environment)
	assert.NoError(s, executor.Delete(s.Context(), pool))
}

func aPoolFunctionsResources(s *site) {
	s.has(s.tenant("sized"))
	environment := manifest(s.T, "Environment", "sized", `version: 3, runtime: {image: a}, resources: {limits: {memory: 1Gi}}`)
	s.has(environment)
	const spec = `environment: {namespace: NS, name: hello}, package: {packageref: {namespace: NS, name: a}}, resources: {limits: {memory: %s, cpu: "0"}}`
	s.refuses(manifest(s.T, "Function", "sized", fmt.Sprintf(spec, "2Gi")), "spec.resources.limits.memory would have no effect")
	s.admits(manifest(s.T, "Function", "sized", fmt.Sprintf(spec, "2Gi")+`, InvokeStrategy: {ExecutionStrategy: {ExecutorType: newdeploy}}`))
	copied := manifest(s.T, "Function", "sized", fmt.Sprintf(spec, "1024Mi"))
	s.has(copied)
	require.NoError(s, s.patch(environment, `{"spec":{"resources":{"limits":{"memory":"3Gi"}}}}`))
	assert.NoError(s, s.patch(copied, `{"spec":{"functionTimeout":5,"resources":{"limits":{"memory":"1Gi"}}}}`), "a stored amount may stay, however it is spelt")
	assert.ErrorContains(s, s.patch(copied, `{"spec":{"resources":{"limits":{"memory":"2Gi"}}}}`), "spec.resources of the Environment hello")
}
