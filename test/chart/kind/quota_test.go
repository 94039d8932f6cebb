//go:build e2e

package kind

import (
	"maps"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// crowd starts more callers than a quota can serve. Each call must get 200 or 429: one that hung would be an error.
// It returns a function that waits for them, and gives the times of the 429s.
func crowd(t testing.TB, path string, callers, calls int) (wait func() []time.Duration) {
	var (
		running sync.WaitGroup
		mutex   sync.Mutex
		times   = map[int][]time.Duration{}
	)
	for range callers {
		running.Go(func() {
			for range calls {
				start := time.Now()
				answer, err := cluster.Call(t.Context(), path)
				assert.NoError(t, err)
				mutex.Lock()
				times[answer.Status] = append(times[answer.Status], time.Since(start))
				mutex.Unlock()
			}
		})
	}
	return func() []time.Duration {
		running.Wait()
		require.ElementsMatch(t, []int{http.StatusOK, http.StatusTooManyRequests}, slices.Collect(maps.Keys(times)))
		t.Logf("%d calls got 200, and %d got 429", len(times[http.StatusOK]), len(times[http.StatusTooManyRequests]))
		return times[http.StatusTooManyRequests]
	}
}

func fullQuota(t *testing.T) {
	t.Parallel()
	tenant, neighbour := tenantOf(t, "crowded"), cluster.Tenant(t, "roomy")
	busy := live.NewFunction(tenant, "busy", kindcluster.Poolmgr, "sleep 1; echo busy")
	cluster.Create(t, busy.Objects()...)
	quiet := cluster.Deploy(t, neighbour, "quiet", kindcluster.Poolmgr, "echo quiet")
	cluster.WaitForAnswer(t, busy.Path(), "busy")

	wait := crowd(t, busy.Path(), 16, 3)
	cluster.WaitForAnswer(t, quiet.Path(), "quiet")
	wait()
	_, err := cluster.Expect(t.Context(), busy.Path(), "busy")
	require.NoError(t, err, "a call that fits")

	deployed := live.NewFunction(tenant, "deployed", kindcluster.Newdeploy, "echo deployed")
	deployed.Function.Spec.InvokeStrategy.ExecutionStrategy.MinScale = 0
	cluster.Create(t, deployed.Objects()...)
	kindcluster.Eventually(t, "a function with its own Deployment gets 429", func() error {
		answer, err := cluster.Call(t.Context(), deployed.Path())
		require.NoError(t, err)
		return unless(answer.Status == http.StatusTooManyRequests, "it got %+v", answer)
	})
	require.NoError(t, cluster.Client.Delete(t.Context(), busy.Environment))
	cluster.WaitForAnswer(t, deployed.Path(), "deployed")
}
