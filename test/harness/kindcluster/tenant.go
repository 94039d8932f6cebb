package kindcluster

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/live"
)

// The ways to run a function.
const (
	Poolmgr   = fissionv1.ExecutorTypePoolmgr
	Newdeploy = fissionv1.ExecutorTypeNewdeploy
	Container = fissionv1.ExecutorTypeContainer
)

// Namespace makes an unlabelled namespace whose name starts with prefix. Its deletion starts when the test ends, and
// if the test failed its pods and events are logged first.
func (c *Cluster) Namespace(t testing.TB, prefix string) string {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: prefix + "-"}}
	c.Create(t, namespace)
	t.Cleanup(func() {
		assert.NoError(t, client.IgnoreNotFound(c.Client.Delete(context.Background(), namespace)))
	})
	t.Cleanup(func() {
		if !t.Failed() {
			return
		}
		if state := c.Kubectl(t, namespace.Name, "get", "pods,events", "--ignore-not-found"); state != "" {
			t.Log("\n" + state)
		}
	})
	return namespace.Name
}

// Label asks for a namespace to be onboarded, and does not wait.
func (c *Cluster) Label(t testing.TB, namespace string) {
	t.Helper()
	require.NoError(t, label.Set(context.Background(), c.Client, namespace, label.Managed))
}

// Unlabel takes the label off a namespace, and does not wait.
func (c *Cluster) Unlabel(t testing.TB, namespace string) {
	t.Helper()
	require.NoError(t, label.Set(context.Background(), c.Client, namespace, label.Unmanaged))
}

// WaitReady waits until a namespace's FissionTenant is Ready.
func (c *Cluster) WaitReady(t testing.TB, namespace string) {
	t.Helper()
	Eventually(t, "tenant "+namespace+" is Ready", func() error { return c.TenantReady(context.Background(), namespace) })
}

// Tenant makes a namespace as Namespace does, labels it, and waits until it is Ready.
func (c *Cluster) Tenant(t testing.TB, prefix string) string {
	t.Helper()
	namespace := c.Namespace(t, prefix)
	c.Label(t, namespace)
	c.WaitReady(t, namespace)
	return namespace
}

// Deploy creates a function that runs a shell script, with its Environment, Package and HTTPTrigger, and does not
// wait. To edit the objects first, use live.NewFunction and Create.
func (c *Cluster) Deploy(t testing.TB, namespace, name string, executor fissionv1.ExecutorType, script string) *live.Function {
	t.Helper()
	function := live.NewFunction(namespace, name, executor, script)
	c.Create(t, function.Objects()...)
	return function
}

// WaitForAnswer calls a path through the router until it answers 200 with a body that holds the text.
func (c *Cluster) WaitForAnswer(t testing.TB, path, text string) (answer live.Answer) {
	t.Helper()
	Eventually(t, path+" answers "+text, func() (err error) {
		answer, err = c.Expect(context.Background(), path, text)
		return err
	})
	return answer
}

// Calls is the outcome of steady traffic.
type Calls struct {
	Count    int
	Failures []error
	// Pods names the function pods that answered.
	Pods []string
}

// Traffic calls a path five times a second, one call at a time, until the returned function is called or the test
// ends. A call fails unless it answers 200 with the text.
func (c *Cluster) Traffic(t testing.TB, path, text string) (stop func() Calls) {
	var calls Calls
	var running sync.WaitGroup
	done := make(chan struct{})
	running.Go(func() {
		for {
			answer, err := c.Expect(context.Background(), path, text)
			calls.Count++
			if err != nil {
				calls.Failures = append(calls.Failures, err)
			} else if !slices.Contains(calls.Pods, answer.Pod) {
				calls.Pods = append(calls.Pods, answer.Pod)
			}
			select {
			case <-done:
				return
			case <-time.After(200 * time.Millisecond):
			}
		}
	})
	stop = sync.OnceValue(func() Calls {
		close(done)
		running.Wait()
		return calls
	})
	t.Cleanup(func() { stop() })
	return stop
}
