//go:build e2e

package kind

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/gruntwork-io/terratest/modules/k8s"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// recordingScript notes each call that a trigger makes, and answers with the notes so far.
const recordingScript = `
if [ "$REQUEST_METHOD" = POST ]; then echo "fired $HTTP_X_KUBERNETES_EVENT_TYPE $(tr -d ' \n')" >>/tmp/notes; fi
echo notes:
cat /tmp/notes 2>/dev/null || true`

func functionAnswers(executor fissionv1.ExecutorType) func(*testing.T, string, string) {
	return func(t *testing.T, namespace, name string) {
		function := live.NewFunction(namespace, name, executor, "echo I am "+name)
		cluster.CreateForTest(t, function.Objects()...)
		answer := cluster.WaitForAnswer(t, function.Path(), "I am "+name)

		pod, err := k8s.GetPodE(t, cluster.Options(namespace), answer.Pod)
		require.NoError(t, err, "the function must run in its own namespace")
		assert.Equal(t, string(executor), pod.Labels["executorType"])
	}
}

func zipped(t testing.TB, files map[string][]byte) []byte {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for name, content := range files {
		file, err := archive.Create(name)
		require.NoError(t, err)
		_, err = file.Write(content)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return buffer.Bytes()
}

func sourceIsBuilt(t *testing.T, namespace, name string) {
	function := fromSource(t, namespace, name)
	cluster.CreateForTest(t, function.Objects()...)
	awaitBuild(t, function)
	cluster.WaitForAnswer(t, function.Path(), "built as")
}

func largeArchiveIsFetched(t *testing.T, namespace, name string) {
	noise := make([]byte, 512<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	path := filepath.Join(t.TempDir(), "large.zip")
	content := zipped(t, map[string][]byte{"noise": noise, "main.sh": []byte(`sha256sum "$(dirname "$0")/noise"`)})
	require.NoError(t, os.WriteFile(path, content, 0o600))

	function := live.NewFunction(namespace, name, kindcluster.Poolmgr, "")
	cluster.CreateForTest(t, function.Environment)
	cluster.CLI(t, "package", "create", "--namespace", namespace, "--name", name, "--env", name, "--deployarchive", path)
	cluster.DeleteAfter(t, function.Package)
	var stored fissionv1.Package
	require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(function.Package), &stored))
	require.Equal(t, fissionv1.ArchiveTypeUrl, stored.Spec.Deployment.Type, "the archive must be in the storage service")

	cluster.CreateForTest(t, function.Function, function.Trigger)
	cluster.WaitForAnswer(t, function.Path(), fmt.Sprintf("%x", sha256.Sum256(noise)))
}

// deployConfigReader makes a function that prints a Secret's value and a ConfigMap's, and waits for it.
func deployConfigReader(t *testing.T, namespace, name string, executor fissionv1.ExecutorType) *live.Function {
	meta := metav1.ObjectMeta{Namespace: namespace, Name: name}
	script := fmt.Sprintf(`echo "secret=$(cat /secrets/%[1]s/%[2]s/key) config=$(cat /configs/%[1]s/%[2]s/key)"`, namespace, name)
	function := live.NewFunction(namespace, name, executor, script)
	function.Function.Spec.Secrets = []fissionv1.SecretReference{{Namespace: namespace, Name: name}}
	function.Function.Spec.ConfigMaps = []fissionv1.ConfigMapReference{{Namespace: namespace, Name: name}}
	cluster.CreateForTest(t,
		&corev1.Secret{ObjectMeta: meta, StringData: map[string]string{"key": "one"}},
		&corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{"key": "two"}})
	cluster.CreateForTest(t, function.Objects()...)
	cluster.WaitForAnswer(t, function.Path(), "secret=one config=two")
	return function
}

func secretAndConfigMapAreRead(t *testing.T, namespace, name string) {
	deployConfigReader(t, namespace, name, kindcluster.Poolmgr)
}

func configUpdatesReach(executor fissionv1.ExecutorType) func(*testing.T, string, string) {
	return func(t *testing.T, namespace, name string) {
		function := deployConfigReader(t, namespace, name, executor)
		cluster.Kubectl(t, namespace, "patch", "secret", name, "--patch", `{"stringData": {"key": "three"}}`)
		cluster.WaitForAnswer(t, function.Path(), "secret=three config=two")
		cluster.Kubectl(t, namespace, "patch", "configmap", name, "--patch", `{"data": {"key": "four"}}`)
		cluster.WaitForAnswer(t, function.Path(), "secret=three config=four")
	}
}

// deployRecorder uses newdeploy with one replica, so that triggers and the test's calls reach the same pod.
func deployRecorder(t *testing.T, namespace, name string) *live.Function {
	function := live.NewFunction(namespace, name, kindcluster.Newdeploy, recordingScript)
	cluster.CreateForTest(t, function.Objects()...)
	require.Equal(t, "notes:", cluster.WaitForAnswer(t, function.Path(), "notes:").Body)
	return function
}

func timeTriggerFires(t *testing.T, namespace, name string) {
	function := deployRecorder(t, namespace, name)
	cluster.CreateForTest(t, &fissionv1.TimeTrigger{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec: fissionv1.TimeTriggerSpec{
			Cron:              "@every 1s",
			Method:            http.MethodPost,
			FunctionReference: function.Trigger.Spec.FunctionReference,
		},
	})
	cluster.WaitForAnswer(t, function.Path(), "fired")
}

func watchTriggerFires(t *testing.T, namespace, name string) {
	function := deployRecorder(t, namespace, name)
	cluster.CreateForTest(t,
		&fissionv1.KubernetesWatchTrigger{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
			Spec: fissionv1.KubernetesWatchTriggerSpec{
				Namespace:         namespace,
				Type:              "service",
				FunctionReference: function.Trigger.Spec.FunctionReference,
			},
		},
		&corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "watched-" + name},
			Spec:       corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone},
		})
	cluster.WaitForAnswer(t, function.Path(), `"name":"watched-`+name+`"`)
}

func environmentUpdateReachesWarmPods(t *testing.T, namespace, name string) {
	function := live.NewFunction(namespace, name, kindcluster.Poolmgr, `echo "edition $EDITION"`)
	function.Environment.Spec.Runtime.Container = &corev1.Container{Name: name, Env: []corev1.EnvVar{{Name: "EDITION", Value: "one"}}}
	cluster.CreateForTest(t, function.Objects()...)
	warm := cluster.WaitForAnswer(t, function.Path(), "edition one").Pod

	// The calls keep the old pod from going idle, so the reaper cannot be what replaces it.
	cluster.Kubectl(t, namespace, "patch", "environment", name, "--type", "json", "--patch",
		`[{"op": "replace", "path": "/spec/runtime/container/env/0/value", "value": "two"}]`)
	kindcluster.Eventually(t, "the warm pod is replaced", func() error {
		if _, err := cluster.Expect(t.Context(), function.Path(), "edition two"); err != nil {
			return err
		}
		return podIsGone(t, namespace, warm)
	})
}

func podIsGone(t *testing.T, namespace, name string) error {
	pod, err := cluster.Kube.CoreV1().Pods(namespace).Get(t.Context(), name, metav1.GetOptions{})
	if err == nil && pod.DeletionTimestamp == nil {
		return fmt.Errorf("pod %s still runs", name)
	}
	return client.IgnoreNotFound(err)
}

func requireReapedAndRevived(t *testing.T, function *live.Function) {
	function.Function.Spec.IdleTimeout = new(5)
	cluster.CreateForTest(t, function.Objects()...)
	pod := cluster.WaitForAnswer(t, function.Path(), "awake").Pod
	require.NotEmpty(t, pod)
	kindcluster.Eventually(t, "the idle pod goes", func() error { return podIsGone(t, function.Function.Namespace, pod) })
	kindcluster.Eventually(t, "another pod answers", func() error {
		answer, err := cluster.Expect(t.Context(), function.Path(), "awake")
		if err == nil && answer.Pod == pod {
			return fmt.Errorf("pod %s still answers", pod)
		}
		return err
	})
}

func idlePoolPodsAreReaped(t *testing.T, namespace, name string) {
	requireReapedAndRevived(t, live.NewFunction(namespace, name, kindcluster.Poolmgr, "echo awake"))
}

func idleDeploymentScalesToZero(t *testing.T, namespace, name string) {
	function := live.NewFunction(namespace, name, kindcluster.Newdeploy, "echo awake")
	function.Function.Spec.InvokeStrategy.ExecutionStrategy.MinScale = 0
	requireReapedAndRevived(t, function)
}

func cliManagesAFunction(t *testing.T, namespace, name string) {
	fission := func(arguments ...string) string {
		t.Helper()
		return cluster.CLI(t, append(arguments, "--namespace", namespace)...)
	}
	code := filepath.Join(t.TempDir(), "code.sh")
	path := "/" + namespace + "/" + name
	for _, object := range live.NewFunction(namespace, name, kindcluster.Poolmgr, "").Objects() {
		cluster.DeleteAfter(t, object)
	}

	require.NoError(t, os.WriteFile(code, []byte("echo first"), 0o600))
	fission("environment", "create", "--name", name, "--image", live.RuntimeImage, "--version", "3", "--poolsize", "1", "--graceperiod", "1")
	fission("package", "create", "--name", name, "--env", name, "--code", code)
	fission("function", "create", "--name", name, "--env", name, "--pkgname", name)
	fission("httptrigger", "create", "--name", name, "--function", name, "--url", path)
	cluster.WaitForAnswer(t, path, "first")
	assert.Contains(t, fission("function", "list"), name)

	require.NoError(t, os.WriteFile(code, []byte("echo second"), 0o600))
	fission("function", "update", "--name", name, "--code", code)
	cluster.WaitForAnswer(t, path, "second")

	fission("function", "delete", "--name", name)
	assert.NotContains(t, fission("function", "list"), name)
	kindcluster.Eventually(t, "the route goes", func() error {
		answer, err := cluster.Call(t.Context(), path)
		if err == nil && answer.Status != http.StatusNotFound {
			return fmt.Errorf("%s answers %d", path, answer.Status)
		}
		return err
	})
}
