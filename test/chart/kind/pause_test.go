//go:build e2e

package kind

import (
	"net/http"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/live"
)

func TestAPauseStopsATenantAndItsEndBringsAllBack(parent *testing.T) {
	t := newTeam(parent, "paused")
	pooled := live.NewFunction(t.namespace, "pooled", kindcluster.Poolmgr, "echo first")
	pooled.Environment.Spec.Builder = fissionv1.Builder{Image: live.BuilderImage, Command: "build"}
	functions := []*live.Function{pooled, live.NewFunction(t.namespace, "deployed", kindcluster.Newdeploy, "echo first"), live.NewFunction(t.namespace, "boxed", kindcluster.Container, "echo first")}
	for _, function := range functions {
		t.create(function.Objects()...)
	}
	for _, function := range functions {
		cluster.WaitForAnswer(t, function.Path(), "first")
	}
	assert.NoError(t, nswatcherSays(t.T, t.namespace+` +- +3/1000 +\d+/1000 `, "usage", t.namespace), "the default quota is in force")

	failedVersions := func() string {
		return cluster.Kubectl(t, t.namespace, "get", "events", "--field-selector=reason=VersionFailed", "--output=name")
	}
	failedBefore := failedVersions()
	require.NoError(t, label.Set(t.Context(), cluster.Client, t.namespace, names.ProfileLabel+"="+names.PausedProfile))
	for _, function := range functions {
		kindcluster.Eventually(t, function.Path()+" is refused", func() error {
			answer, err := cluster.Call(t.Context(), function.Path())
			return unless(err == nil && answer.Status == http.StatusForbidden, "it gives %+v, %v", answer, err)
		})
	}
	noPodIsLeft := func() error {
		pods, err := cluster.Kube.CoreV1().Pods(t.namespace).List(t.Context(), metav1.ListOptions{})
		return unless(err == nil && len(pods.Items) == 0, "pods are left, or: %v", err)
	}
	kindcluster.Eventually(t, "no pod is left", noPodIsLeft)
	own := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: t.namespace, Name: "own"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "a", Image: live.RuntimeImage}}}}
	assert.ErrorContains(t, t.client.Create(t.Context(), own, client.DryRunAll), "because it is paused")
	// Its exit status depends on the other tests' tenants.
	_ = nswatcherSays(t.T, `(?m)^`+t.namespace+` +paused `, "doctor", "--all")

	// A team goes on deploying, and nothing that it ships may count as broken.
	built := fromSource(t.T, t.namespace, "built")
	t.patch(pooled.Package, `{"spec":{"deployment":{"literal":"ZWNobyBzZWNvbmQ="}}}`)
	t.create(built.Objects()...)
	kindcluster.Eventually(t, "the new Environment's Deployments are stopped too", func() error {
		counts := cluster.Kubectl(t, t.namespace, "get", "deployments", "--selector=environmentName=built", "--output=jsonpath={.items[*].spec.replicas}")
		return unless(counts == "0", "its pool has the replicas %q", counts)
	})
	require.NoError(t, noPodIsLeft())

	require.NoError(t, label.Set(t.Context(), cluster.Client, t.namespace, names.ProfileLabel+"="))
	cluster.WaitForAnswer(t, pooled.Path(), "second")
	for _, function := range functions[1:] {
		cluster.WaitForAnswer(t, function.Path(), "first")
	}
	cluster.WaitForAnswer(t, built.Path(), "built")
	assert.Equal(t, failedBefore, failedVersions(), "the pause has been taken for a fault")
}
