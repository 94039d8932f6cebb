package ops

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/live"
)

// BenchmarkDoctor gives the time and memory of the commands that read every tenant, or all of a large one. Run it alone,
// with -run '^$' -bench Doctor -benchtime 3x.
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
			var run *exec.Cmd
			for b.Loop() {
				// It exits with 1, because no pod runs here.
				run = command(b.Context(), "exec nswatcher "+line)
				output, _ := run.Output()
				require.GreaterOrEqual(b, bytes.Count(output, []byte("\n")), lines)
				require.NotContains(b, string(output), "cannot check")
			}
			b.ReportMetric((run.ProcessState.UserTime() + run.ProcessState.SystemTime()).Seconds(), "cpu-s")
			// Linux counts this in KiB.
			b.ReportMetric(float64(run.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB")
		})
	}

	have := 0
	for _, count := range []int{100, 1000} {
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
