//go:build e2e

package kind

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tool"
)

func TestSecuritySelfService(t *testing.T) {
	t.Parallel()
	tenant, folder := cluster.Tenant(t, "self"), t.TempDir()
	fission := developersCLI(t, tenant, folder)
	succeed := func(arguments ...string) {
		t.Helper()
		output, err := fission(arguments...)
		require.NoError(t, err, output)
	}
	refused := func(reason string, arguments ...string) {
		t.Helper()
		output, err := fission(arguments...)
		assert.Error(t, err, output)
		assert.Contains(t, output, reason)
	}

	require.NoError(t, os.WriteFile(filepath.Join(folder, "hello.sh"), []byte("echo hello from a developer"), 0o600))
	succeed("environment", "create", "--name=shell", "--image="+live.RuntimeImage, "--poolsize=1", "--graceperiod=1")
	succeed("function", "create", "--name=hello", "--env=shell", "--code=hello.sh", "--url=/"+tenant+"/hello")
	refused("write /"+tenant+"/greedy", "function", "create", "--name=greedy", "--env=shell", "--code=hello.sh", "--url=/greedy")
	cluster.WaitForAnswer(t, "/"+tenant+"/hello", "hello from a developer")

	noise := make([]byte, 512<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	archive := zipped(t, map[string][]byte{"noise": noise, "main.sh": []byte(`sha256sum "$(dirname "$0")/noise"`)})
	require.NoError(t, os.WriteFile(filepath.Join(folder, "large.zip"), archive, 0o600))
	refused("forbidden", "package", "create", "--name=uploaded", "--env=shell", "--deployarchive=large.zip")

	succeed("package", "create", "--name=large", "--env=shell", "--deployarchive="+publish(t, tenant, archive),
		fmt.Sprintf("--deploychecksum=%x", sha256.Sum256(archive)))
	succeed("function", "create", "--name=large", "--pkg=large", "--entrypoint=main.sh", "--url=/"+tenant+"/large")
	cluster.WaitForAnswer(t, "/"+tenant+"/large", fmt.Sprintf("%x", sha256.Sum256(noise)))

	// These commands list in the whole cluster, as docs/guides/developers/install-clis.md warns.
	refused("at the cluster scope", "route", "create", "--name=again", "--function=hello", "--url=/"+tenant+"/again")
	refused("at the cluster scope", "function", "pods", "--name=hello")
	refused("at the cluster scope", "environment", "delete", "--name=shell")
	succeed("environment", "delete", "--name=shell", "--force")
}

// developersCLI returns a function that runs the fission CLI in the folder, as a user whose only right is one
// RoleBinding to Kubernetes' edit role.
func developersCLI(t *testing.T, namespace, folder string) func(arguments ...string) (string, error) {
	t.Helper()
	const user = "developer"
	cluster.Create(t, &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: user},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "edit"},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}},
	})
	config, err := clientcmd.LoadFromFile(cluster.Kubeconfig)
	require.NoError(t, err)
	config.AuthInfos[config.Contexts[config.CurrentContext].AuthInfo].Impersonate = user
	kubeconfig := filepath.Join(folder, "kubeconfig")
	require.NoError(t, clientcmd.WriteToFile(*config, kubeconfig))
	program, err := tool.Path("fission")
	require.NoError(t, err)

	run := func(arguments ...string) (string, error) {
		// Without the flag, `environment create` lists in the whole cluster, whatever the context's namespace.
		command := exec.CommandContext(t.Context(), program, append(arguments, "--namespace="+namespace)...)
		command.Dir = folder
		command.Env = append(os.Environ(), "KUBECONFIG="+kubeconfig, "FISSION_NAMESPACE="+kindcluster.ReleaseNamespace)
		output, err := command.CombinedOutput()
		return string(output), err
	}
	kindcluster.Eventually(t, "the binding is in force", func() error {
		_, err := run("function", "list")
		return err
	})
	return run
}

// publish serves the content from a pod in the namespace, as an artifact store would, and returns its URL.
func publish(t *testing.T, namespace string, content []byte) string {
	t.Helper()
	cluster.Create(t, &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "artifacts"},
		BinaryData: map[string][]byte{"archive": content},
	})
	pod := serverPod(namespace, "artifacts", nil)
	pod.Spec.Volumes = []corev1.Volume{{Name: "artifacts", VolumeSource: corev1.VolumeSource{
		ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "artifacts"}},
	}}}
	pod.Spec.Containers[0].Args = []string{"--script", "cat /artifacts/archive"}
	pod.Spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "artifacts", MountPath: "/artifacts"}}
	return "http://" + startPod(t, pod).Status.PodIP + ":8888/large.zip"
}
