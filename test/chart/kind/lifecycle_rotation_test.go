//go:build e2e

package kind

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tool"
)

// rotationFailsNoCall runs the documented procedure under steady callers, cold starts from storage and a timer.
func (r *resident) rotationFailsNoCall(t *testing.T) {
	pool, cold, deployed := r.posted("posted", kindcluster.Poolmgr), r.posted("cold", kindcluster.Poolmgr), r.posted("rolled", kindcluster.Newdeploy)
	pool.Function.Spec.Package, cold.Function.Spec.Package = r.pooled.Function.Spec.Package, r.pooled.Function.Spec.Package
	cold.Function.Spec.OnceOnly = true
	cluster.CreateForTest(t, deployed.Package)
	timer := &fissionv1.TimeTrigger{ObjectMeta: metav1.ObjectMeta{Namespace: r.namespace, Name: "rolled"}, Spec: fissionv1.TimeTriggerSpec{
		Cron: "@every 1s", FunctionReference: deployed.Trigger.Spec.FunctionReference,
	}}
	for _, function := range []*live.Function{pool, cold, deployed} {
		cluster.CreateForTest(t, function.Function, function.Trigger)
		cluster.WaitForAnswer(t, function.Path(), "here")
	}
	cluster.CreateForTest(t, timer)
	master := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: kindcluster.ReleaseNamespace, Name: masterSecret}}
	before, after := master.DeepCopy(), master.DeepCopy()
	require.NoError(t, refresh(before))

	start := time.Now().Truncate(time.Second)
	ctx, stop := context.WithCancel(t.Context())
	var callers sync.WaitGroup
	var pooled, started, rolled, ticked tally
	callers.Go(func() { pooled.post(ctx, pool.Path(), 200*time.Millisecond, func(string) {}) })
	callers.Go(func() { rolled.post(ctx, deployed.Path(), 200*time.Millisecond, func(string) {}) })
	callers.Go(func() {
		started.post(ctx, cold.Path(), 3*time.Second, func(pod string) {
			// A pod that has had its one call would otherwise stay until it is reaped as idle.
			_ = cluster.Client.Delete(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: r.namespace, Name: pod}}, client.GracePeriodSeconds(1))
		})
	})
	callers.Go(func() { ticked.followTimer(ctx, "/fission-function/"+r.namespace+"/rolled", start) })
	finish := func() { stop(); callers.Wait() }
	defer finish()

	runRotationOfTheDocs(t)
	kindcluster.Eventually(t, "no pod from before the rotation holds a key", func() error {
		for _, pod := range slices.Concat(cluster.Pods(t, kindcluster.ReleaseNamespace, ""), cluster.Pods(t, r.namespace, "")) {
			if pod.DeletionTimestamp == nil && pod.CreationTimestamp.Time.Before(start) && readsAKey(pod) {
				return fmt.Errorf("%s does", pod.Name)
			}
		}
		return nil
	})
	finish()

	for name, calls := range map[string]*tally{"the pool function": &pooled, "the newdeploy function": &rolled, "cold starts": &started, "the timer": &ticked} {
		t.Logf("%s: %d of %d calls failed, and the slowest took %s", name, len(calls.failures), calls.count, calls.slowest.Round(time.Millisecond))
		assert.NotZero(t, calls.count, name)
		assert.Empty(t, calls.failures, name)
	}
	assert.Empty(t, cluster.Kubectl(t, r.namespace, "get", "events", "-o", "name", "--field-selector=reason=TriggerFailed,involvedObject.name=rolled"), "a tick has failed")
	require.NoError(t, refresh(after))
	assert.NotEqual(t, before.Data["secret"], after.Data["secret"])
	assert.NotContains(t, after.Data, "oldSecret")
}

// posted describes a function that takes POST too, in the Environment whose pods have time to finish their calls.
func (r *resident) posted(name string, executor fissionv1.ExecutorType) *live.Function {
	function := live.NewFunction(r.namespace, name, executor, "echo here")
	function.Function.Spec.Environment, function.Package.Spec.Environment = r.pooled.Function.Spec.Environment, r.pooled.Function.Spec.Environment
	function.Trigger.Spec.Methods = []string{http.MethodGet, http.MethodPost}
	return function
}

func readsAKey(pod corev1.Pod) bool {
	return slices.ContainsFunc(slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers), func(container corev1.Container) bool {
		return slices.ContainsFunc(container.Env, func(variable corev1.EnvVar) bool {
			return variable.Name == "FISSION_INTERNAL_AUTH_SECRET" || variable.Name == "FISSION_FETCHER_KEY"
		})
	})
}

func runRotationOfTheDocs(t *testing.T) {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(tool.Root(), "docs", "guides", "administrators", "rotate-keys.md"))
	require.NoError(t, err)
	block := regexp.MustCompile("(?s)# Rotate the master key\n.*?```sh\n(.*?)```").FindSubmatch(page)
	require.NotNil(t, block, "the page has no commands for a rotation")
	command := exec.CommandContext(t.Context(), "bash", "-euc", string(block[1]))
	command.Env = append(os.Environ(), "PATH="+filepath.Join(tool.Root(), "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	output, err := command.StdoutPipe()
	require.NoError(t, err)
	command.Stderr = command.Stdout
	require.NoError(t, command.Start())
	for lines := bufio.NewScanner(output); lines.Scan(); {
		t.Log(time.Now().Format(time.TimeOnly), lines.Text())
	}
	require.NoError(t, command.Wait())
}

// tally counts the calls of one caller.
type tally struct {
	mutex    sync.Mutex
	count    int
	slowest  time.Duration
	failures []string
}

func (c *tally) add(took time.Duration, problem error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.count, c.slowest = c.count+1, max(c.slowest, took)
	if problem != nil {
		c.failures = append(c.failures, fmt.Sprintf("%s after %s: %v", time.Now().Format(time.TimeOnly), took.Round(time.Millisecond), problem))
	}
}

// post calls over one connection that it keeps alive. Go repeats no POST that it has sent, so no failure is hidden.
func (c *tally) post(ctx context.Context, path string, pause time.Duration, answeredBy func(pod string)) {
	caller := &http.Client{Timeout: 90 * time.Second, Transport: &http.Transport{}}
	defer caller.CloseIdleConnections()
	call := func() error {
		answer, err := caller.Post(cluster.RouterURL+path, "text/plain", strings.NewReader("hello"))
		if err != nil {
			return err
		}
		defer answer.Body.Close()
		body, err := io.ReadAll(answer.Body)
		if err != nil {
			return err
		}
		answeredBy(answer.Header.Get("X-Pod"))
		return unless(answer.StatusCode == http.StatusOK && strings.Contains(string(body), "here"), "%d %s", answer.StatusCode, body)
	}
	for ctx.Err() == nil {
		start := time.Now()
		err := call()
		c.add(time.Since(start), err)
		time.Sleep(pause)
	}
}

// followTimer counts the outcomes that the timer's pods log for a path, as they come and go.
func (c *tally) followTimer(ctx context.Context, path string, since time.Time) {
	pods := cluster.Kube.CoreV1().Pods(kindcluster.ReleaseNamespace)
	var readers sync.WaitGroup
	defer readers.Wait()
	for followed := map[string]bool{}; ctx.Err() == nil; time.Sleep(time.Second) {
		list, err := pods.List(ctx, metav1.ListOptions{LabelSelector: "svc=timer"})
		if err != nil {
			continue
		}
		for _, pod := range list.Items {
			if followed[pod.Name] {
				continue
			}
			// A pod that has not started has no log yet, and is tried again.
			log, err := pods.GetLogs(pod.Name, &corev1.PodLogOptions{Container: "timer", Follow: true, SinceTime: &metav1.Time{Time: since}}).Stream(ctx)
			if followed[pod.Name] = err == nil; err != nil {
				continue
			}
			readers.Go(func() {
				defer log.Close()
				for lines := bufio.NewScanner(log); lines.Scan(); {
					line := lines.Text()
					if strings.Contains(line, path) && (strings.Contains(line, `"status_code"`) || strings.Contains(line, "giving up")) {
						c.add(0, unless(strings.Contains(line, `"status_code":202`), "%s", line))
					}
				}
			})
		}
	}
}
