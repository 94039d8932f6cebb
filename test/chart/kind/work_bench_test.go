//go:build e2e

package kind

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/upstream"
)

// BenchmarkWork measures tenants that have functions. Run it with `make bench-work`; docs/explanation/performance.md gives the method.
func BenchmarkWork(b *testing.B) {
	b.Cleanup(func() { require.NoError(b, cluster.EnsureShared(b)) })
	cluster.Install(b, kindcluster.Shared(map[string]string{"multitenant.profiles.sleepy.sleepAfter": "8s", "multitenant.profiles.crowded.resourceQuota.hard.pods": "3"}))
	b.Run("sleep", benchmarkSleep)
	b.Run("quota", benchmarkQuota)
	b.Run("neighbour", benchmarkNeighbour)
	b.Run("calls", benchmarkCalls)
}

// awaitQuiet waits until no namespace is being deleted, and for a second no pod has been starting.
func awaitQuiet(b *testing.B) {
	busy := time.Now()
	require.NoError(b, await.Every(b.Context(), 300*time.Millisecond, func() error {
		leaving, err := cluster.Kube.CoreV1().Namespaces().List(b.Context(), metav1.ListOptions{FieldSelector: "status.phase=Terminating"})
		require.NoError(b, err)
		starting, err := cluster.Kube.CoreV1().Pods("").List(b.Context(), metav1.ListOptions{FieldSelector: "status.phase=Pending"})
		require.NoError(b, err)
		if len(leaving.Items)+len(starting.Items) > 0 {
			busy = time.Now()
		}
		return unless(time.Since(busy) > time.Second, "%d namespaces are leaving and %d pods starting", len(leaving.Items), len(starting.Items))
	}))
}

func percentile(times []time.Duration, share int) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)*share/100]
}

func compare(what string, share int, ours, other []time.Duration) {
	have, against := percentile(ours, share), percentile(other, share)
	fmt.Printf("work: %s, percentile %d of %d and %d samples: %s against %s, %.2fx\n", what, share, len(ours), len(other),
		have.Round(10*time.Microsecond), against.Round(10*time.Microsecond), have.Seconds()/against.Seconds())
}

func timeCall(b *testing.B, function *live.Function) time.Duration {
	start := time.Now()
	_, err := cluster.Expect(b.Context(), function.Path(), "hello")
	require.NoError(b, err)
	return time.Since(start)
}

func benchmarkSleep(b *testing.B) {
	var functions []*live.Function
	for range 20 {
		function := live.NewFunction(tenantOf(b, "sleepy"), "hello", kindcluster.Poolmgr, "echo hello")
		function.Environment.Spec.Poolsize, function.Environment.Spec.Builder = 3, fissionv1.Builder{Image: live.BuilderImage, Command: "build"}
		cluster.Create(b, function.Objects()...)
		functions = append(functions, function)
		// A small node cannot hold all their pods at once.
		time.Sleep(4 * time.Second)
	}
	awake, left, templates := 0, 0, map[string]corev1.PodSpec{}
	for _, function := range functions {
		namespace := function.Function.Namespace
		awaitSleep(b, namespace)
		var deployments appsv1.DeploymentList
		require.NoError(b, cluster.Client.List(b.Context(), &deployments, client.InNamespace(namespace)))
		for _, deployment := range deployments.Items {
			replicas, _ := strconv.Atoi(deployment.Annotations["fission.io/asleep"])
			if awake += replicas; deployment.Labels[fissionv1.EXECUTOR_TYPE] != "" {
				templates[namespace] = deployment.Spec.Template.Spec
			}
		}
	}
	time.Sleep(10 * time.Second)
	for _, function := range functions {
		left += len(cluster.Pods(b, function.Function.Namespace, ""))
	}
	fmt.Printf("work: pods of %d idle tenants: %d, against %d awake\n", len(functions), left, awake)
	assert.Zero(b, left)

	var calls, bare []time.Duration
	for _, function := range functions[:11] {
		namespace := function.Function.Namespace
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "bare"}, Spec: templates[namespace]}
		awaitQuiet(b)
		start := time.Now()
		cluster.Create(b, pod)
		require.NoError(b, await.Every(b.Context(), 25*time.Millisecond, func() error {
			if err := refresh(pod); err != nil {
				return err
			}
			return unless(slices.ContainsFunc(pod.Status.Conditions, func(condition corev1.PodCondition) bool {
				return condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue
			}), "the bare pod is not ready")
		}))
		bare = append(bare, time.Since(start))
		awaitQuiet(b)
		calls = append(calls, timeCall(b, function))
	}
	compare("first call to a sleeping tenant, against a bare pod becoming Ready", 50, calls, bare)
}

func benchmarkQuota(b *testing.B) {
	awaitQuiet(b)
	busy := cluster.Deploy(b, tenantOf(b, "crowded"), "busy", kindcluster.Poolmgr, "sleep 1; echo busy")
	cluster.WaitForAnswer(b, busy.Path(), "busy")
	filling := crowd(b, busy.Path(), 64, 1)()
	full := crowd(b, busy.Path(), 64, 5)()
	fmt.Printf("work: the slowest 429 to 64 callers: %s of %d with the quota full, %s of %d while it fills\n",
		slices.Max(full).Round(10*time.Millisecond), len(full), slices.Max(filling).Round(10*time.Millisecond), len(filling))
}

func benchmarkNeighbour(b *testing.B) {
	g := startGateway(b)
	awaitQuiet(b)
	var alone, beside []time.Duration
	for range 8 {
		_, times := g.load(b.Context(), g.quiet, gatewayLimit/2, 10*time.Second)
		flooded := g.besideAFlood(b, 10*time.Second)
		b.Logf("the slowest call alone took %s, and beside the flood %s", slices.Max(times), slices.Max(flooded))
		alone, beside = append(alone, times...), append(beside, flooded...)
	}
	compare("behind Traefik, a quiet tenant beside a flood, against alone", 50, beside, alone)
	compare("behind Traefik, a quiet tenant beside a flood, against alone", 99, beside, alone)
}

// benchmarkCalls gives ours a turn on each side of the official chart's, so that a drift in the machine's speed meets both.
func benchmarkCalls(b *testing.B) {
	ours, theirs := callTimes{profile: processorTimes{}}, callTimes{profile: processorTimes{}}
	ours.take(b, label.Managed, 1)

	installDynamicMode(b)
	theirs.take(b, "fission.io/enabled=true", 2)

	require.NoError(b, cluster.EnsureShared(b))
	ours.take(b, label.Managed, 1)
	compare("warm call through the gateway, against Fission's dynamic mode (target 0.8x)", 50, ours.warm, theirs.warm)
	compare("cold start, against Fission's dynamic mode (target 1.0x)", 50, ours.cold, theirs.cold)
	compareProfiles("during a cold start", ours.profile, theirs.profile, len(ours.cold))
}

// installDynamicMode puts the official chart, with Fission's own tenancy, in the place of the shared release.
func installDynamicMode(b *testing.B) {
	official := kindcluster.Shared(map[string]string{"tenancy.mode": "dynamic", "analytics": "false"})
	official.Chart = upstream.Find(b, "v1.27.0").Chart
	delete(official.Values, "multitenant.enabled")
	cluster.Uninstall(b, kindcluster.Shared(nil))
	cluster.Kubectl(b, official.Namespace, "delete", "secrets", masterSecret, certificateSecret)
	cluster.Install(b, official)
}

type callTimes struct {
	warm, cold []time.Duration
	profile    processorTimes
}

// take measures cold starts from a full pool, and calls to a function with a pod of its own. Fission's dynamic mode
// starts a new pod for each call to a pool function, so there it has no warm call to compare.
func (c *callTimes) take(b *testing.B, mark string, turns int) {
	namespace := cluster.Namespace(b, "calls")
	require.NoError(b, label.Set(b.Context(), cluster.Client, namespace, mark))
	cluster.WaitReady(b, namespace)
	warm, first := cluster.Deploy(b, namespace, "warm", kindcluster.Newdeploy, "echo hello"), cluster.Deploy(b, namespace, "first", kindcluster.Poolmgr, "echo hello")
	var cold []*live.Function
	for i := range 12 * turns {
		function := live.NewFunction(namespace, fmt.Sprint("cold-", i), kindcluster.Poolmgr, "")
		function.Function.Spec.Environment, function.Function.Spec.Package = first.Function.Spec.Environment, first.Function.Spec.Package
		cluster.Create(b, function.Function, function.Trigger)
		cold = append(cold, function)
	}
	for _, function := range []*live.Function{warm, first} {
		cluster.WaitForAnswer(b, function.Path(), "hello")
	}
	awaitQuiet(b)
	for _, function := range cold {
		cluster.Kubectl(b, namespace, "wait", "--for=condition=Ready", "pod/"+runningPod(b, namespace, "executorType=poolmgr,managed=true", "").Name)
		time.Sleep(time.Second)
		for range 50 {
			c.warm = append(c.warm, timeCall(b, warm))
		}
		c.profile.during(b, func() { c.cold = append(c.cold, timeCall(b, function)) })
	}
	// The official chart's finalizers would hold the namespace up for good.
	cluster.Kubectl(b, namespace, "delete", "functions", "--all")
	cluster.Kubectl(b, "", "delete", "namespace", namespace, "--wait=false")
	cluster.Kubectl(b, namespace, "delete", "pods", "--all", "--force")
}
