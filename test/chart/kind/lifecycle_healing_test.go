//go:build e2e

package kind

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

func TestLifecycleHealing(t *testing.T) {
	t.Parallel()
	namespace := cluster.Tenant(t, "healing")
	function := live.NewFunction(namespace, "warm", kindcluster.Poolmgr, "echo warm")
	// One pod must take all calls, because a cold start fails if the fetcher's account is deleted under it.
	function.Function.Spec.RequestsPerPod = 100
	cluster.Create(t, function.Objects()...)
	cluster.WaitForAnswer(t, function.Path(), "warm")
	awaitIdlePod(t, namespace, time.Time{})
	warm := cluster.WaitForAnswer(t, function.Path(), "warm").Pod
	stop := cluster.Traffic(t, function.Path(), "warm")
	before, after := fissionTenant(namespace), fissionTenant(namespace)
	require.NoError(t, refresh(before))

	named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: namespace, Name: name} }
	account := &corev1.ServiceAccount{ObjectMeta: named("fission-fetcher")}
	for _, object := range []client.Object{
		&rbacv1.RoleBinding{ObjectMeta: named("fission-fetcher")}, &networkingv1.NetworkPolicy{ObjectMeta: named("fission-functions")}, keySecret(namespace), account,
	} {
		require.NoError(t, cluster.Client.Delete(t.Context(), object))
		kindcluster.Eventually(t, fmt.Sprintf("%T is back", object), func() error { return refresh(object) })
	}
	kindcluster.Eventually(t, "an Event tells of it", func() error {
		events, err := cluster.Kube.CoreV1().Events(namespace).List(t.Context(), metav1.ListOptions{FieldSelector: "reason=" + nswatcher.ReasonHealed})
		return errors.Join(err, unless(len(events.Items) > 0, "there is none"))
	})

	// A pod from before holds a token of the deleted account, with which it could fetch no code.
	awaitIdlePod(t, namespace, account.CreationTimestamp.Time)
	cold := live.NewFunction(namespace, "cold", kindcluster.Poolmgr, "echo cold")
	cold.Environment, cold.Function.Spec.Environment, cold.Package.Spec.Environment = nil, function.Function.Spec.Environment, function.Function.Spec.Environment
	cluster.Create(t, cold.Objects()...)
	cluster.WaitForAnswer(t, cold.Path(), "cold")

	assert.Empty(t, stop().Failures)
	assert.True(t, slices.ContainsFunc(cluster.Pods(t, namespace, "functionName=warm"), func(pod corev1.Pod) bool { return pod.Name == warm }), "the warm pod was replaced")
	require.NoError(t, refresh(after))
	assert.Equal(t, before.ResourceVersion, after.ResourceVersion, "a write of the FissionTenant cold-starts the tenant")
}

// awaitIdlePod waits until a namespace's pools have one waiting pod between them, which runs and is no older than since.
func awaitIdlePod(t *testing.T, namespace string, since time.Time) {
	t.Helper()
	kindcluster.Eventually(t, "one fresh pod waits in the pool", func() error {
		pods := cluster.Pods(t, namespace, "executorType=poolmgr,managed=true")
		if len(pods) != 1 {
			return fmt.Errorf("there are %d", len(pods))
		}
		// Creation times are in whole seconds, and what follows must come after this one.
		age := time.Since(pods[0].CreationTimestamp.Time)
		return unless(pods[0].Status.Phase == corev1.PodRunning && age > time.Second && !pods[0].CreationTimestamp.Time.Before(since),
			"%s is %s and %s old", pods[0].Name, pods[0].Status.Phase, age)
	})
}

func TestLifecycleRestarts(t *testing.T) {
	tenant := newResident(t, cluster.Tenant(t, "restarts"))
	t.Run("the executor", tenant.executorRestartLeaksNothing)
	t.Run("a new master key", tenant.rotationFailsNoCall)
	t.Run("a new master key in one step", tenant.suddenKeyEndsInAnswers)
	t.Run("uninstall", tenant.uninstallKeepsEverything)
}

func (r *resident) executorRestartLeaksNothing(t *testing.T) {
	// A pool's name holds the Environment's resource version, so the next executor makes a second one.
	cluster.Kubectl(t, r.namespace, "annotate", "environment", "pooled", "example.com/edited=true")
	warm := cluster.WaitForAnswer(t, r.pooled.Path(), "here").Pod
	steady := cluster.Steady(r.pooled.Path(), http.MethodGet)
	defer steady.Stop()
	restartAndWait(t, "deployment/executor")

	kindcluster.Eventually(t, "the old executor's pool is gone", func() error {
		pools, err := cluster.Kube.AppsV1().Deployments(r.namespace).List(t.Context(), metav1.ListOptions{LabelSelector: "executorType=poolmgr,environmentName=pooled"})
		return errors.Join(err, unless(len(pools.Items) == 1 && pools.Items[0].Annotations["example.com/edited"] == "true", "there are %d pools", len(pools.Items)))
	})
	awaitIdlePod(t, r.namespace, time.Time{})
	assert.Empty(t, steady.Stop().Failures())
	assert.True(t, slices.ContainsFunc(cluster.Pods(t, r.namespace, "fission.io/served=true"), func(pod corev1.Pod) bool {
		return pod.Name == warm && pod.DeletionTimestamp == nil
	}), "the warm pod was replaced")
	r.awaitAnswers(t)
}

// suddenKeyEndsInAnswers leaves no old key in force, so nothing can answer on the strength of one.
func (r *resident) suddenKeyEndsInAnswers(t *testing.T) {
	before, after := keySecret(r.namespace), keySecret(r.namespace)
	require.NoError(t, refresh(before))
	start := time.Now().Truncate(time.Second)
	cluster.Kubectl(t, kindcluster.ReleaseNamespace, "patch", "secret", "fission-internal-auth", "--patch", fmt.Sprintf(`{"stringData":{"secret":%q}}`, rand.Text()+rand.Text()))
	kindcluster.Eventually(t, "the keys follow", func() error {
		return errors.Join(refresh(after), unless(!assert.ObjectsAreEqual(before.Data, after.Data), "they are the same"))
	})
	awaitIdlePod(t, r.namespace, start)
	restartAndWait(t, "deployment", "--selector=svc")
	restarted := time.Now()

	// Both functions start cold: the executor signs for the fetcher, and the fetcher for the storage service.
	r.awaitOtherPods(t, r.chill(t))
	r.awaitTriggers(t, restarted)
}

// chill ends the pods of the tenant's functions, and returns their names. It does not wait, because a pod that has just
// begun to end keeps its six minutes of grace.
func (r *resident) chill(t *testing.T) (ended string) {
	t.Helper()
	return cluster.Kubectl(t, r.namespace, "delete", "pods", "--selector=functionName", "--grace-period=1", "--wait=false", "--output=name")
}

func (r *resident) awaitOtherPods(t *testing.T, ended string) {
	t.Helper()
	for _, function := range []*live.Function{r.pooled, r.deployed} {
		kindcluster.Eventually(t, function.Path()+" answers from a new pod", func() error {
			answer, err := cluster.Expect(t.Context(), function.Path(), "here")
			return errors.Join(err, unless(!strings.Contains(ended, answer.Pod), "%q answers", answer.Pod))
		})
	}
}

func restartAndWait(t *testing.T, what ...string) {
	t.Helper()
	cluster.Kubectl(t, kindcluster.ReleaseNamespace, append([]string{"rollout", "restart"}, what...)...)
	cluster.WaitForRelease(t, kindcluster.ReleaseNamespace)
}

func (r *resident) uninstallKeepsEverything(t *testing.T) {
	cluster.WithoutShared(t)
	kept := append(r.objects(), fissionTenant(r.namespace), keySecret(r.namespace),
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: r.namespace}}, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: kindcluster.StaticNamespace}})
	for _, object := range kept {
		require.NoError(t, refresh(object))
		assert.Nil(t, object.GetDeletionTimestamp(), "%T %s", object, object.GetName())
		assert.Empty(t, object.GetFinalizers(), "%T %s", object, object.GetName())
	}

	// A cold start shows that the archive was kept too.
	ended := r.chill(t)
	require.NoError(t, cluster.EnsureShared(t))
	r.awaitOtherPods(t, ended)
}
