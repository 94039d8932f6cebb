//go:build e2e

package kind

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

const largePackages, largePackageSize = 750, 250 << 10

// BenchmarkLargePackages has one tenant make and then delete many large Packages, while a neighbour ships new code over
// and over. Run it with `make bench-gateway`.
func BenchmarkLargePackages(b *testing.B) {
	busy := cluster.Tenant(b, "packages")
	function := live.NewFunction(cluster.Tenant(b, "neighbour"), "hello", kindcluster.Poolmgr, "echo v0.")
	function.Trigger.Spec.Methods, function.Environment.Spec.Poolsize = []string{http.MethodGet, http.MethodPost}, 3
	cluster.Create(b, function.Objects()...)
	cluster.WaitForAnswer(b, function.Path(), "v0.")
	callers := cluster.Steady(function.Path(), http.MethodPost)
	b.Cleanup(func() { callers.Stop() })
	restarts, version := cluster.CountRestarts(b, kindcluster.ReleaseNamespace), 0

	ship := func() time.Duration {
		version++
		changed, began := function.Package.DeepCopy(), time.Now()
		changed.Spec.Deployment.Literal = fmt.Appendf(nil, "echo v%d.", version)
		require.NoError(b, cluster.Client.Patch(b.Context(), changed, client.MergeFrom(function.Package)))
		return timeToAnswer(b, callers, began, version)
	}
	during := func(what string, work func() error) {
		peaks := map[string]func() int{}
		for _, component := range []string{"executor", "buildermgr", "storagesvc", "router", "nswatcher"} {
			peaks[component] = peakMemory(b, cluster.Pods(b, kindcluster.ReleaseNamespace, "svc="+component))
		}
		began, done := time.Now(), make(chan error, 1)
		go func() { done <- work() }()
		times := []time.Duration{ship()}
		for len(done) == 0 {
			time.Sleep(deployAftermath)
			times = append(times, ship())
		}
		require.NoError(b, <-done)
		memory := map[string]int{}
		for component, peak := range peaks {
			memory[component] = peak()
		}
		fmt.Printf("work: %s, for %s: a neighbour's slowest of %d deploys took %s; the pods' peak MiB: %v\n", what,
			time.Since(began).Round(time.Second), len(times), slices.Max(times).Round(10*time.Millisecond), memory)
	}

	during("with no large Package", func() error { time.Sleep(10 * time.Second); return nil })
	during(fmt.Sprintf("while %d Packages of %d KiB are made", largePackages, largePackageSize>>10), func() error {
		var makers errgroup.Group
		makers.SetLimit(4)
		for i := range largePackages {
			makers.Go(func() error {
				return cluster.Client.Create(b.Context(), live.NewFunction(busy, fmt.Sprint("large-", i), kindcluster.Poolmgr, strings.Repeat("a", largePackageSize)).Package)
			})
		}
		return makers.Wait()
	})
	during("while they are deleted", func() error {
		return cluster.Client.DeleteAllOf(b.Context(), &fissionv1.Package{}, client.InNamespace(busy))
	})
	assert.Empty(b, callers.Stop().Failures())
	assert.Zero(b, restarts(), "restarts of shared containers")
}
