//go:build e2e

package kind

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/kindcluster"
)

// runFiveSteps runs the demo in a namespace that is deleted when the test ends, and returns what it printed.
func runFiveSteps(ctx context.Context, t *testing.T, releaseNamespace, tenant string) (string, error) {
	t.Cleanup(func() {
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant}}
		assert.NoError(t, client.IgnoreNotFound(cluster.Client.Delete(context.Background(), namespace)))
	})
	var report strings.Builder
	err := cluster.Demo(ctx, &report, releaseNamespace, tenant)
	t.Log("\n" + report.String())
	return report.String(), err
}

func requireFiveSteps(t *testing.T, releaseNamespace, tenant string) {
	report, err := runFiveSteps(t.Context(), t, releaseNamespace, tenant)
	require.NoError(t, err)
	assert.Contains(t, report, "Answer: 200 Hello from "+tenant)
	assert.Contains(t, report, "Control-plane restarts: 0")
	assert.True(t, strings.HasSuffix(report, "\nPASS=5 FAIL=0\n"))
}

// This one runs alone, so that the time which it prints is worth reading.
func TestFiveStepsPassAndPassAgain(t *testing.T) {
	requireFiveSteps(t, kindcluster.ReleaseNamespace, "five-steps")
	requireFiveSteps(t, kindcluster.ReleaseNamespace, "five-steps")
}

func TestFiveStepsFailWhereNoTenantMayBe(t *testing.T) {
	t.Parallel()
	const namespace = "kube-five-steps"
	require.NoError(t, await.Every(t.Context(), kindcluster.Pause, func() error { return cluster.TenantGone(t.Context(), namespace) }))

	// The demo would wait for minutes, so it is stopped once the watcher has refused the namespace.
	ctx, cancel := context.WithCancel(t.Context())
	refused := make(chan error, 1)
	go func() {
		defer cancel()
		refused <- await.Every(ctx, time.Second, func() error { return warned(ctx, namespace) })
	}()
	report, err := runFiveSteps(ctx, t, kindcluster.ReleaseNamespace, namespace)
	cancel()
	require.NoError(t, <-refused)
	require.Error(t, err)
	assert.NotContains(t, report, "Step 4")
	assert.Regexp(t, `\nPASS=[12] FAIL=[34]\n$`, report)
}

// warned returns an error unless there is a warning about the namespace that now has this name.
func warned(ctx context.Context, name string) error {
	namespace, err := cluster.Kube.CoreV1().Namespaces().Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	selector := "type=Warning,involvedObject.uid=" + string(namespace.UID)
	events, err := cluster.Kube.CoreV1().Events("").List(ctx, metav1.ListOptions{FieldSelector: selector})
	if err == nil && len(events.Items) == 0 {
		return errors.New("no warning about " + name)
	}
	return err
}

// callTwentyTimes waits for a first answer, makes 20 more calls in a row, and names the pods that answered.
func callTwentyTimes(t *testing.T, path, text string) []string {
	pods := sets.New(cluster.WaitForAnswer(t, path, text).Pod)
	for range 20 {
		answer, err := cluster.Expect(t.Context(), path, text)
		require.NoError(t, err)
		require.NotEmpty(t, answer.Pod)
		pods.Insert(answer.Pod)
	}
	t.Logf("pods that answered: %v", sets.List(pods))
	return sets.List(pods)
}

// specializedPods names the pool pods that have been given a function.
func specializedPods(t *testing.T, namespace string) (names []string) {
	for _, pod := range cluster.Pods(t, namespace, "managed in (false, kept)") {
		names = append(names, pod.Name)
	}
	return names
}

func TestTwentyCallsUseAtMostTwoPods(t *testing.T) {
	tenant := cluster.Tenant(t, "warm")
	function := cluster.Deploy(t, tenant, "hello", kindcluster.Poolmgr, "echo warm")
	answered := callTwentyTimes(t, function.Path(), "warm")
	specialized := specializedPods(t, tenant)
	assert.Subset(t, specialized, answered)
	assert.LessOrEqual(t, len(specialized), 2)
}

// requireNothingIn fails if Fission has made anything in a namespace, or serves a function at the path.
func requireNothingIn(t *testing.T, namespace, path string) {
	t.Helper()
	for _, list := range []client.ObjectList{
		&corev1.ServiceAccountList{}, &corev1.SecretList{}, &corev1.PodList{}, &corev1.ServiceList{},
		&appsv1.DeploymentList{}, &rbacv1.RoleList{}, &rbacv1.RoleBindingList{}, &networkingv1.NetworkPolicyList{},
	} {
		require.NoError(t, cluster.Client.List(t.Context(), list, client.InNamespace(namespace)))
		items, err := meta.ExtractList(list)
		require.NoError(t, err)
		for _, item := range items {
			// Kubernetes itself makes the account named default.
			assert.Equal(t, "default", item.(client.Object).GetName(), "%T in %s", item, namespace)
		}
	}
	assert.NoError(t, cluster.Absent(t.Context(), &fissionv1.FissionTenant{ObjectMeta: metav1.ObjectMeta{Name: namespace}}))

	// The router's periodic resync may pick up any namespace's route, and a call then hangs for want of a pod.
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
	defer cancel()
	answer, _ := cluster.Call(ctx, path)
	assert.NotEqual(t, http.StatusOK, answer.Status)
}

func TestNamespaceGetsNothingUntilItIsLabelled(t *testing.T) {
	t.Parallel()
	restarts := cluster.CountRestarts(t, kindcluster.ReleaseNamespace)
	early := cluster.Namespace(t, "early")
	pooled := cluster.Deploy(t, early, "pooled", kindcluster.Poolmgr, "echo pooled")
	deployed := cluster.Deploy(t, early, "deployed", kindcluster.Newdeploy, "echo deployed")

	// Once a later tenant answers, every component has seen the objects above and passed them over.
	later := cluster.Deploy(t, cluster.Tenant(t, "later"), "hello", kindcluster.Poolmgr, "echo later")
	cluster.WaitForAnswer(t, later.Path(), "later")
	requireNothingIn(t, early, deployed.Path())

	cluster.Label(t, early)
	cluster.WaitForAnswer(t, pooled.Path(), "pooled")
	cluster.WaitForAnswer(t, deployed.Path(), "deployed")
	assert.Zero(t, restarts())
}
