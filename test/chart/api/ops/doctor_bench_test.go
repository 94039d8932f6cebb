package ops

import (
	"bytes"
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/live"
)

var benchTenants = flag.Int("doctor.tenants", 1000, "tenants in BenchmarkDoctor, which first takes a tenth of them")

// awaitPeak returns the most memory that a process has had, once it has ended. Its rusage would count that of its parent too.
func awaitPeak(pid int) (peak uint64) {
	for process, err := procfs.NewProc(pid); err == nil; time.Sleep(5 * time.Millisecond) {
		status, err := process.NewStatus()
		if stat, statErr := process.Stat(); err != nil || statErr != nil || stat.State == "Z" {
			break
		}
		peak = max(peak, status.VmHWM)
	}
	return peak
}

// BenchmarkDoctor gives the time and memory of the commands that read every tenant, or all of a large one. Run it with
// `make bench-doctor`.
func BenchmarkDoctor(b *testing.B) {
	watcher, err := rig.Release.StartWatcher(b.Context(), controlplane.WatcherOptions{Flags: []string{"--leader-elect=false", withoutJanitors}})
	require.NoError(b, err)
	b.Cleanup(watcher.Kill)
	sideBySide := func(from, to int, do func(int) error) {
		var group errgroup.Group
		group.SetLimit(8)
		for i := from; i < to; i++ {
			group.Go(func() error { return do(i) })
		}
		require.NoError(b, group.Wait())
	}
	measure := func(name, line string, lines int) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var output bytes.Buffer
				run := command(b.Context(), "exec nswatcher "+line)
				run.Stdout = &output
				require.NoError(b, run.Start())
				peak := awaitPeak(run.Process.Pid)
				// It may exit with 1, because no pod runs here.
				_ = run.Wait()
				require.GreaterOrEqual(b, strings.Count(output.String(), "\n"), lines)
				require.NotContains(b, output.String(), "cannot check")
				b.ReportMetric((run.ProcessState.UserTime() + run.ProcessState.SystemTime()).Seconds(), "cpu-s")
				b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
			}
		})
	}

	have := 0
	for _, count := range []int{*benchTenants / 10, *benchTenants} {
		sideBySide(have, count, func(i int) error {
			name := fmt.Sprint("bench-", i)
			err := rig.Client.Create(b.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{nswatcher.ManagedLabel: "true"}}})
			for _, object := range live.NewFunction(name, "hello", fv1.ExecutorTypePoolmgr, "echo").Objects() {
				if err == nil {
					err = rig.Client.Create(b.Context(), object)
				}
			}
			return err
		})
		have = count
		require.NoError(b, await.Until(b.Context(), func() error {
			var registered fv1.FissionTenantList
			if err := rig.Client.List(b.Context(), &registered); err != nil || len(registered.Items) >= count {
				return err
			}
			return fmt.Errorf("%d tenants are registered", len(registered.Items))
		}))
		measure(fmt.Sprint("all/", count), "doctor --all", count)
	}

	measure("small/doctor", "doctor bench-0", 10)
	code := strings.Repeat("a", 250<<10)
	sideBySide(0, 750, func(i int) error {
		return rig.Client.Create(b.Context(), live.NewFunction("bench-0", fmt.Sprint("large-", i), fv1.ExecutorTypePoolmgr, code).Package)
	})
	measure("large/doctor", "doctor bench-0", 10)
	measure("large/usage", "usage bench-0", 2)
}
