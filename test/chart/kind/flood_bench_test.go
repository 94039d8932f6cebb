//go:build e2e

package kind

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tool"
)

var floodTime = flag.Duration("flood.time", 12*time.Second, "how long each flood lasts")

const (
	// quietRate is the quiet tenant's calls a second.
	quietRate = 20
	mebibyte  = 1 << 20
)

// quietCalls calls a function at a steady rate for a time. Every call must succeed.
func quietCalls(b *testing.B, path string, length time.Duration) (times []time.Duration) {
	var (
		mutex    sync.Mutex
		outcomes floodOutcomes
	)
	ctx, cancel := context.WithTimeout(b.Context(), length)
	defer cancel()
	post := posting(path, 0, 0)
	atRate(quietRate, func(context.Context) string {
		start := time.Now()
		outcome := post(b.Context())
		mutex.Lock()
		defer mutex.Unlock()
		times = append(times, time.Since(start))
		return outcome
	})(ctx, &outcomes)
	assert.Equal(b, map[string]int{"200": len(times)}, outcomes.counts, "the quiet tenant's calls")
	return times
}

// peakMemory samples the resident memory of each pod's processes until the returned function is called, which gives the
// highest that any of the pods had, in MiB. The node's processes must be this machine's, as kind's are on Linux.
func peakMemory(b *testing.B, pods []corev1.Pod) (stop func() int) {
	all, err := procfs.AllProcs()
	require.NoError(b, err)
	byPod := map[string][]procfs.Proc{}
	for _, one := range all {
		// A process may have ended meanwhile.
		groups, _ := one.Cgroups()
		for _, pod := range pods {
			if slices.ContainsFunc(groups, func(group procfs.Cgroup) bool {
				return strings.Contains(strings.ReplaceAll(group.Path, "_", "-"), string(pod.UID))
			}) {
				byPod[pod.Name] = append(byPod[pod.Name], one)
			}
		}
	}
	require.NotEmpty(b, pods)
	require.Len(b, byPod, len(pods), "the processes of each pod are among this machine's")
	done, peak := make(chan struct{}), make(chan int, 1)
	go func() {
		for highest := 0; ; {
			for processes := range maps.Values(byPod) {
				resident := 0
				for _, one := range processes {
					// A container that has restarted fails the benchmark anyway.
					stat, _ := one.Stat()
					resident += stat.ResidentMemory()
				}
				highest = max(highest, resident/mebibyte)
			}
			select {
			case <-done:
				peak <- highest
				return
			case <-time.After(50 * time.Millisecond):
			}
		}
	}()
	return func() int {
		close(done)
		return <-peak
	}
}

// BenchmarkFloods floods one tenant in each way, with default values and nothing before the gateway, and calls another
// meanwhile. Run it with `make bench-gateway`.
func BenchmarkFloods(b *testing.B) {
	// Docker's proxy for the published port does not survive a flood.
	published := cluster.RouterURL
	cluster.RouterURL = fmt.Sprint("http://", runningPod(b, kindcluster.ReleaseNamespace, "svc=router", "").Status.HostIP, ":", live.RouterNodePort)
	defer func() { cluster.RouterURL = published }()
	busy, quiet := cluster.Tenant(b, "flooded"), cluster.Tenant(b, "quiet")
	deploy := func(namespace, name, script string, change func(*live.Function)) string {
		function := live.NewFunction(namespace, name, kindcluster.Newdeploy, script)
		function.Trigger.Spec.Methods = []string{http.MethodGet, http.MethodPost}
		change(function)
		cluster.Create(b, function.Objects()...)
		return function.Path()
	}
	unchanged := func(*live.Function) {}
	calm, warm := deploy(quiet, "hello", "echo hello", unchanged), deploy(busy, "hello", "cat >/dev/null; echo hello", unchanged)
	never := deploy(busy, "never", "", func(function *live.Function) {
		*function = *live.NewFunction(busy, "never", kindcluster.Poolmgr, "echo never")
		function.Trigger.Spec.Methods = []string{http.MethodPost}
		function.Environment.Spec.Runtime.Image = "localhost/no-such-image:1"
	})
	cluster.WaitForAnswer(b, calm, "hello")
	cluster.WaitForAnswer(b, warm, "hello")

	sender := startPod(b, serverPod(busy, "sender", nil))
	cluster.Kubectl(b, busy, "exec", sender.Name, "--", "sh", "-c", fmt.Sprintf("yes | head -c %d >/dev/shm/large", largeBody))
	folder := b.TempDir()
	noise := make([]byte, largeBody)
	// Reading from this generator cannot fail.
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	require.NoError(b, os.WriteFile(filepath.Join(folder, "large.zip"), noise, 0o600))
	kubectl, err := tool.Path("kubectl")
	require.NoError(b, err)
	fission, err := tool.Path("fission")
	require.NoError(b, err)
	target := floodTarget{
		Router: cluster.RouterURL, Namespace: busy, Warm: warm, Never: never, Sender: sender.Name, Archive: filepath.Join(folder, "large.zip"), Share: *floodShare,
		Kubectl: kubectl, Environment: []string{"KUBECONFIG=" + cluster.Kubeconfig, "PATH=" + filepath.Dir(fission), "HOME=" + folder},
	}

	restarts := cluster.CountRestarts(b, kindcluster.ReleaseNamespace)
	var allAlone, allBeside []time.Duration
	routerPeak, storagePeak := 0, 0
	for index, one := range target.floods() {
		var alone, beside []time.Duration
		atRest, flooded := processorTimes{}, processorTimes{}
		atRest.during(b, func() { alone = quietCalls(b, calm, *floodTime) })
		router := peakMemory(b, cluster.Pods(b, kindcluster.ReleaseNamespace, "svc=router"))
		storage := peakMemory(b, cluster.Pods(b, kindcluster.ReleaseNamespace, "svc=storagesvc"))
		end := target.start(b, index)
		flooded.during(b, func() { beside = quietCalls(b, calm, *floodTime) })
		outcomes := end()
		// What the flood has begun must not fall on the next calls alone.
		time.Sleep(*floodTime / 4)
		routerHad, storageHad := router(), storage()
		fmt.Printf("work: a flood of %s ended as %v; a router's pod had at most %d MiB, and storage's %d MiB\n", one.name, outcomes, routerHad, storageHad)
		compare("a quiet tenant beside "+one.name+", against alone", 50, beside, alone)
		compare("a quiet tenant beside "+one.name+", against alone", 99, beside, alone)
		compareProfiles("in a second of "+one.name+", against alone", flooded, atRest, int(floodTime.Seconds()))
		for outcome := range outcomes {
			assert.NotContains(b, outcome, "failed", "%s: an attempt failed for another cause than a limit", one.name)
		}
		allAlone, allBeside = append(allAlone, alone...), append(allBeside, beside...)
		routerPeak, storagePeak = max(routerPeak, routerHad), max(storagePeak, storageHad)
	}
	compare("a quiet tenant beside all floods, against alone (target 2x)", 99, allBeside, allAlone)
	fmt.Printf("work: peak memory under the floods: a router's pod %d MiB (target 512), storage's %d MiB (target 1024)\n", routerPeak, storagePeak)
	assert.Zero(b, restarts(), "restarts of shared containers")
}
