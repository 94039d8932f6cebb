package faults

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/tenants"
)

var waves = flag.Int("leak.waves", 4, "waves of 100 tenants that come and go; `make bench` takes 20")

func TestPassingTenantsLeaveNothingBehind(t *testing.T) {
	const size = 100
	addresses, err := controlplane.FreeAddresses(1)
	require.NoError(t, err)
	profiler := "http://" + addresses[0] + "/debug/pprof/"
	watcher := rig.Watch(t, controlplane.WatcherOptions{Flags: []string{"--removed-retention=100ms", "--pprof-address=" + addresses[0]}})
	awaitCounts := func(total, active int) {
		tenants.Await(t, func() error {
			summary, err := tenants.Settled(t.Context(), watcher)
			if err == nil && (summary.Total != total || summary.Phases[nswatcher.PhaseActive] != active) {
				err = fmt.Errorf("want %d records, %d of them active; have %+v", total, active, summary)
			}
			return err
		})
	}
	var start int
	tenants.Await(t, func() error {
		summary, err := tenants.Settled(t.Context(), watcher)
		if start = summary.Total; err == nil && summary.Phases[nswatcher.PhaseActive] != start {
			err = fmt.Errorf("tenants of other tests are still going: %+v", summary)
		}
		return err
	})

	var names []string
	var goroutines, heap int
	for wave := range *waves {
		each := func(change func(namespace *corev1.Namespace) error) {
			var group errgroup.Group
			group.SetLimit(8)
			for _, name := range names[wave*size:] {
				group.Go(func() error { return change(&corev1.Namespace{ObjectMeta: tenants.Named("", name)}) })
			}
			require.NoError(t, group.Wait())
		}
		for i := range size {
			names = append(names, fmt.Sprint("passing-", wave, "-", i))
		}
		each(func(namespace *corev1.Namespace) error {
			namespace.Labels = map[string]string{nswatcher.ManagedLabel: "true"}
			return rig.Client.Create(t.Context(), namespace)
		})
		awaitCounts(start+size, start+size)
		each(func(namespace *corev1.Namespace) error {
			return label.Set(t.Context(), rig.Client, namespace.Name, tenants.Unmanaged)
		})
		awaitCounts(start, start)
		each(func(namespace *corev1.Namespace) error {
			return errors.Join(rig.Client.Delete(t.Context(), namespace), finalize(t.Context(), namespace))
		})
		// The first wave brings caches, pools and connections to their working size.
		if wave == 0 {
			goroutines, heap = usage(t, profiler)
		}
	}

	rig.AwaitSurvey(t, "", func(survey *tenants.Survey) error {
		for _, name := range names {
			if err := survey.Absent(name); err != nil {
				return err
			}
		}
		return nil
	})
	awaitCounts(start, start)
	tenants.Await(t, func() error {
		// The heap wavers by tens of kilobytes. A cache entry takes about 400 bytes, and a tenant has fifteen.
		slack := 100_000 + 150*len(names)
		if goroutinesNow, heapNow := usage(t, profiler); goroutinesNow > goroutines+5 || heapNow > heap+slack {
			return fmt.Errorf("goroutines went from %d to %d, and the live heap from %d to %d bytes", goroutines, goroutinesNow, heap, heapNow)
		}
		return nil
	})
}

// usage returns the watcher's goroutines, and the bytes of its heap that outlive a collection.
func usage(t *testing.T, profiler string) (goroutines, heap int) {
	t.Helper()
	number := func(path, pattern string) int {
		response, err := http.Get(profiler + path)
		require.NoError(t, err)
		defer func() { _ = response.Body.Close() }()
		text, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		match := regexp.MustCompile(pattern).FindSubmatch(text)
		require.NotNil(t, match, "%s lacks %s", path, pattern)
		value, err := strconv.Atoi(string(match[1]))
		require.NoError(t, err)
		return value
	}
	// It takes two collections to empty a sync.Pool.
	for range 2 {
		heap = number("heap?gc=1&debug=1", `# HeapAlloc = (\d+)`)
	}
	return number("goroutine?debug=1", `goroutine profile: total (\d+)`), heap
}
