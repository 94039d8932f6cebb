//go:build e2e

package kind

import (
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/live"
)

const untrustedValues = "../../../examples/untrusted-tenants.yaml"

func tenantOf(t testing.TB, profile string) string {
	t.Helper()
	namespace := cluster.Namespace(t, profile)
	require.NoError(t, label.Set(t.Context(), cluster.Client, namespace, "fission.io/profile="+profile, label.Managed))
	cluster.WaitReady(t, namespace)
	return namespace
}

// untrustedProfile runs ordinary Environments, with no security settings of their own, under the example's profile.
func untrustedProfile(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"sandbox", "plain"} {
		cluster.CreateForTest(t, &nodev1.RuntimeClass{ObjectMeta: metav1.ObjectMeta{Name: name}, Handler: "runc"})
	}
	tenant := tenantOf(t, "untrusted")
	built := fromSource(t, tenant, "built")
	built.Environment.Spec.Runtime.PodSpec = &corev1.PodSpec{RuntimeClassName: new("plain"), Containers: []corev1.Container{{Name: "built"}}}
	// Real builders keep their caches in these two.
	built.Package.Spec.BuildCommand = "sh make.sh"
	built.Package.Spec.Source.Literal = zipped(t, map[string][]byte{
		"make.sh": []byte(`set -e; touch "$HOME/.cache" "$GOPATH/src/function"; build`),
		"main.sh": []byte(`touch "$HOME/.cache" && echo @BUILT@ as $(id -u)`),
	})
	cluster.Create(t, built.Objects()...)
	var others []*live.Function
	for _, executor := range []fissionv1.ExecutorType{kindcluster.Newdeploy, kindcluster.Container} {
		others = append(others, cluster.Deploy(t, tenant, string(executor), executor, "echo runs as $(id -u)"))
	}

	awaitBuild(t, built)
	pool := runningPod(t, tenant, "", cluster.WaitForAnswer(t, built.Path(), "built as 10001").Pod)
	for _, function := range others {
		cluster.WaitForAnswer(t, function.Path(), "runs as 10001")
	}
	pods := cluster.Pods(t, tenant, "")
	assert.GreaterOrEqual(t, len(pods), 4)
	for _, pod := range pods {
		assert.Equal(t, new("sandbox"), pod.Spec.RuntimeClassName, pod.Name)
	}

	assert.NoError(t, nswatcherSays(t, `ok +pools`, "doctor", tenant))

	// The build and the calls have shown that DNS, the API server and storage are open.
	builder, outsider := runningPod(t, tenant, "owner=buildermgr", ""), startServer(t, cluster.Namespace(t, "outside"), nil)
	router := runningPod(t, kindcluster.ReleaseNamespace, "svc=router", "")
	awaitConnection(t, "anyone to the public router", outsider, router, 8888, true)
	awaitConnection(t, "a function to router-private", pool, router, 8887, true)
	awaitConnection(t, "a function to the public router", pool, router, 8888, false)
	awaitConnection(t, "a builder to another namespace", builder, outsider, 8888, false)
}
