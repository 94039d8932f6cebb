// Package kindcluster is the tests' handle on the kind cluster and on the release that they share.
// A method that takes a test fails that test on an error.
package kindcluster

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/gruntwork-io/terratest/modules/k8s"
	"github.com/gruntwork-io/terratest/modules/logger"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tool"
)

// Pause is the time between two checks of a wait.
const Pause = 250 * time.Millisecond

// Cluster adds test helpers to the clients of live.Cluster.
type Cluster struct {
	*live.Cluster
}

// Connect opens the cluster that `ci/cluster exec` names in the environment.
func Connect() (*Cluster, error) {
	cluster, err := live.Connect()
	return &Cluster{cluster}, err
}

// Eventually waits until check returns nil, and logs and returns how long that took.
func Eventually(t testing.TB, what string, check func() error) time.Duration {
	t.Helper()
	start := time.Now()
	require.NoError(t, await.Every(context.Background(), Pause, check), what)
	took := time.Since(start)
	t.Logf("%s: %s", what, took.Round(10*time.Millisecond))
	return took
}

// Options returns terratest's options for a namespace of this cluster.
func (c *Cluster) Options(namespace string) *k8s.KubectlOptions {
	options := k8s.NewKubectlOptions(live.Context, c.Kubeconfig, namespace)
	options.Logger = logger.Discard
	return options
}

// Kubectl runs kubectl in a namespace and returns all that it prints.
func (c *Cluster) Kubectl(t testing.TB, namespace string, arguments ...string) string {
	t.Helper()
	output, err := k8s.RunKubectlAndGetOutputE(t, c.Options(namespace), arguments...)
	require.NoError(t, err, output)
	return output
}

// CLI runs the real fission CLI against the shared release and returns its standard output. That CLI gives up at a conflict
// with a quota's count, or with a status that the engine has just written, so it is then run again, as a user would.
func (c *Cluster) CLI(t testing.TB, arguments ...string) string {
	t.Helper()
	path, err := tool.Path("fission")
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(context.Background(), await.Patience)
	defer cancel()
	for tries := 1; ; tries++ {
		var messages bytes.Buffer
		command := exec.CommandContext(ctx, path, arguments...)
		command.Env = append(os.Environ(), "FISSION_NAMESPACE="+ReleaseNamespace)
		command.Stderr = &messages
		output, err := command.Output()
		if err == nil || tries == 3 || !strings.Contains(messages.String(), "the object has been modified") {
			require.NoError(t, err, "fission %v\n%s%s", arguments, output, &messages)
			return string(output)
		}
	}
}

// Create creates objects. It does not delete them: they go with their namespace.
func (c *Cluster) Create(t testing.TB, objects ...client.Object) {
	t.Helper()
	for _, object := range objects {
		require.NoError(t, await.Create(context.Background(), c.Client, object), "creating %T %s", object, object.GetName())
	}
}

// CreateForTest creates objects in a namespace that outlives the test, and deletes them when the test ends.
func (c *Cluster) CreateForTest(t testing.TB, objects ...client.Object) {
	t.Helper()
	for _, object := range objects {
		c.Create(t, object)
		c.DeleteAfter(t, object)
	}
}

// DeleteAfter deletes an object when the test ends, and waits until it is gone.
func (c *Cluster) DeleteAfter(t testing.TB, object client.Object) {
	t.Cleanup(func() {
		ctx := context.Background()
		require.NoError(t, await.Every(ctx, Pause, func() error {
			if err := c.Client.Delete(ctx, object); err != nil {
				return client.IgnoreNotFound(err)
			}
			return fmt.Errorf("%T %s still exists", object, object.GetName())
		}))
	})
}

// Pods lists the pods in a namespace that match a label selector, which may be empty, and are not being deleted.
func (c *Cluster) Pods(t testing.TB, namespace, selector string) []corev1.Pod {
	t.Helper()
	list, err := c.Kube.CoreV1().Pods(namespace).List(context.Background(), metav1.ListOptions{LabelSelector: selector})
	require.NoError(t, err)
	var pods []corev1.Pod
	for _, pod := range list.Items {
		if pod.DeletionTimestamp == nil {
			pods = append(pods, pod)
		}
	}
	return pods
}

// CountRestarts returns a function that counts the control-plane restarts in a release's namespace since this call.
// A pod that was replaced counts as one.
func (c *Cluster) CountRestarts(t testing.TB, namespace string) func() int {
	t.Helper()
	before, err := c.ControlPlane(context.Background(), namespace)
	require.NoError(t, err)
	return func() int {
		t.Helper()
		after, err := c.ControlPlane(context.Background(), namespace)
		require.NoError(t, err)
		return before.Restarts(after)
	}
}
