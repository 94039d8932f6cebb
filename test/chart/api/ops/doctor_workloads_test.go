package ops

import (
	"testing"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/cli/doctor"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

// newEnvironment also returns the pool that the executor would make, which does not run here.
func newEnvironment(t *testing.T, namespace string) *appsv1.Deployment {
	t.Helper()
	environment := live.NewFunction(namespace, "shell", fv1.ExecutorTypePoolmgr, "").Environment
	rig.Create(t, environment)
	labels := map[string]string{fv1.EXECUTOR_TYPE: "poolmgr", fv1.ENVIRONMENT_NAME: "shell", fv1.ENVIRONMENT_UID: string(environment.UID)}
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "pool", Labels: labels},
		Spec: appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: labels}, Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels},
			Spec:       corev1.PodSpec{ServiceAccountName: "fission-fetcher", Containers: []corev1.Container{{Name: "shell", Image: "shell"}}},
		}},
	}
}

func podOf(pool *appsv1.Deployment) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pool.Namespace, Name: "pod", Labels: pool.Labels}, Spec: *pool.Spec.Template.Spec.DeepCopy()}
}

func setStatus(t *testing.T, object client.Object) {
	t.Helper()
	require.NoError(t, rig.Client.Status().Update(t.Context(), object))
}

// countQuota does the work of the quota controller.
func countQuota(t *testing.T, namespace, name string, used corev1.ResourceList) {
	t.Helper()
	quota := &corev1.ResourceQuota{}
	require.NoError(t, rig.Client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, quota))
	quota.Status = corev1.ResourceQuotaStatus{Hard: quota.Spec.Hard, Used: used}
	setStatus(t, quota)
}

// recordRefusal does the work of the ReplicaSet controller: it copies the API server's refusal of a pod.
func recordRefusal(t *testing.T, pool *appsv1.Deployment) {
	t.Helper()
	eventually(t, func(c *await.Attempt) {
		err := rig.Client.Create(t.Context(), podOf(pool), client.DryRunAll)
		require.Error(c, err)
		require.NotContains(c, err.Error(), "status unknown")
		pool.Status.Conditions = []appsv1.DeploymentCondition{{Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: err.Error()}}
	})
	setStatus(t, pool)
}

func requireAdmitted(t *testing.T, pool *appsv1.Deployment) {
	t.Helper()
	eventually(t, func(c *await.Attempt) {
		assert.NoError(c, rig.Client.Create(t.Context(), podOf(pool), client.DryRunAll))
	})
}

func TestDoctorMendsTheQuota(t *testing.T) {
	leader := startLeader(t)
	memory := func(amount string) corev1.ResourceList {
		return corev1.ResourceList{"limits.memory": resource.MustParse(amount)}
	}
	limited := func(t *testing.T, used string) *appsv1.Deployment {
		tenant := leader.tenant(t)
		rig.Create(t, &corev1.ResourceQuota{ObjectMeta: tenants.Named(tenant, "own"), Spec: corev1.ResourceQuotaSpec{Hard: memory("1Gi")}})
		countQuota(t, tenant, "own", memory(used))
		return newEnvironment(t, tenant)
	}
	t.Run("too little room for a pod", func(t *testing.T) {
		t.Parallel()
		pool := limited(t, "512Mi")
		pool.Spec.Template.Spec.Containers[0].Resources.Limits = corev1.ResourceList{"memory": resource.MustParse("3Gi")}
		rig.Create(t, pool)
		recordRefusal(t, pool)
		mend(t, pool.Namespace, "quota", "exceeded quota: own")
		countQuota(t, pool.Namespace, "own", memory("512Mi"))
		requireAdmitted(t, pool)
	})
	t.Run("a pod without the limits that the quota counts", func(t *testing.T) {
		t.Parallel()
		pool := limited(t, "0")
		rig.Create(t, pool)
		recordRefusal(t, pool)
		mend(t, pool.Namespace, "quota", "must specify limits.memory")
		requireAdmitted(t, pool)
	})
}

func TestDoctorExplainsPools(t *testing.T) {
	leader := startLeader(t, withoutJanitors)
	t.Run("from missing to available", func(t *testing.T) {
		t.Parallel()
		tenant := leader.tenant(t)
		pool := newEnvironment(t, tenant)
		// The executor would make a pool for the Environment's new UID.
		mustRun(t, "cd %s && %s", t.TempDir(), diagnose(t, tenant, "pools", doctor.Broken, "Environment shell has no pool").Fix)
		uid := mustRun(t, "kubectl -n %s get environment shell -o jsonpath={.metadata.uid}", tenant)
		require.NotEqual(t, pool.Labels[fv1.ENVIRONMENT_UID], uid)
		// The pool's selector and template share this map.
		pool.Labels[fv1.ENVIRONMENT_UID] = uid

		pool.Spec.Replicas = new(int32(0))
		rig.Create(t, pool)
		mend(t, tenant, "pools", "is scaled to 0")
		diagnose(t, tenant, "pools", doctor.Warning, "is starting")

		pod := podOf(pool)
		rig.Create(t, pod)
		waiting := &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff", Message: "no such\x1b[2J image"}
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "shell", State: corev1.ContainerState{Waiting: waiting}}}
		setStatus(t, pod)
		result := run(t, "nswatcher doctor %s", tenant)
		assert.Regexp(t, `BROKEN +pools .* ImagePullBackOff: no such \[2J image\n +fix: +kubectl -n `+tenant+` edit environment shell\n`, result.stdout)

		require.NoError(t, rig.Client.Get(t.Context(), client.ObjectKeyFromObject(pool), pool))
		pool.Status = appsv1.DeploymentStatus{Replicas: 1, ReadyReplicas: 1, AvailableReplicas: 1}
		setStatus(t, pool)
		assert.Regexp(t, `ok +pools +1 Environment, 1 pod available`, mustRun(t, "nswatcher doctor %s", tenant))
	})
	t.Run("refused by Pod Security", func(t *testing.T) {
		t.Parallel()
		pool := newEnvironment(t, leader.tenant(t, "pod-security.kubernetes.io/enforce=restricted"))
		rig.Create(t, pool)
		recordRefusal(t, pool)
		diagnose(t, pool.Namespace, "pools", doctor.Broken, "violates PodSecurity")
	})
}

func TestDoctorFindsRouteConflicts(t *testing.T) {
	leader := startLeader(t)
	// Of two triggers made in one second, the router prefers the one whose namespace sorts first.
	rival, tenant := "default", leader.tenant(t)
	trigger := func(namespace, name, path string) *fv1.HTTPTrigger {
		function := live.NewFunction(namespace, name, fv1.ExecutorTypeContainer, "")
		rig.Create(t, function.Function)
		trigger := function.Trigger
		trigger.Spec.RelativeURL = path
		return trigger
	}
	rig.Create(t, trigger(rival, "first", "/shop/{item}"), trigger(tenant, "second", "/shop/cart"))
	finding := diagnose(t, tenant, "routes", doctor.Broken, "HTTPTrigger default/first (/shop/{item}) takes the calls of second (/shop/cart)")
	mustRun(t, "KUBE_EDITOR='sed -i.old s,/shop/cart,/cart,' %s", finding.Fix)
	assert.Regexp(t, `ok +routes +1 HTTPTrigger, no conflict`, mustRun(t, "nswatcher doctor %s", tenant))

	broad := trigger(tenant, "broad", "")
	broad.Spec.Prefix = new("/shop/")
	rig.Create(t, broad)
	diagnose(t, tenant, "routes", doctor.Warning, "takes some calls of broad")

	broad.Status.Conditions = []metav1.Condition{{
		Type: fv1.HTTPTriggerConditionRouteAdmitted, Status: metav1.ConditionFalse, Reason: fv1.HTTPTriggerReasonFunctionNotFound, LastTransitionTime: metav1.Now(),
	}}
	setStatus(t, broad)
	diagnose(t, tenant, "routes", doctor.Broken, "does not serve HTTPTrigger broad (FunctionNotFound)")
}
