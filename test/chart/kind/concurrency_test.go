//go:build e2e

package kind

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

func TestACallPastTheConcurrencyTakesTheNextFreePod(parent *testing.T) {
	parent.Parallel()
	namespace := cluster.Tenant(parent, "concurrency")
	for name, onceOnly := range map[string]bool{"pooled": false, "once": true} {
		parent.Run(name, func(t *testing.T) {
			t.Parallel()
			// A run says when it began and ended, by the clock of the cluster's one machine.
			function := live.NewFunction(namespace, name, kindcluster.Poolmgr, `read began _ </proc/uptime; sleep 1; read ended _ </proc/uptime; echo "ran $began $ended"`)
			function.Environment.Spec.Poolsize, function.Function.Spec.Concurrency, function.Function.Spec.OnceOnly = 3, 2, onceOnly
			cluster.Create(t, function.Objects()...)
			cluster.WaitForAnswer(t, function.Path(), "ran")

			// The second round finds the pods warm.
			for range 2 {
				var (
					callers sync.WaitGroup
					answers [3]live.Answer
				)
				for i := range answers {
					callers.Go(func() {
						var err error
						answers[i], err = cluster.Call(t.Context(), function.Path())
						assert.NoError(t, err)
					})
				}
				callers.Wait()
				began, ended := make([]float64, len(answers)), make([]float64, len(answers))
				for i, answer := range answers {
					require.Equal(t, http.StatusOK, answer.Status, answer.Body)
					_, err := fmt.Sscanf(answer.Body, "ran %f %f", &began[i], &ended[i])
					require.NoError(t, err, answer.Body)
				}
				assert.GreaterOrEqual(t, slices.Max(began), slices.Min(ended), "three ran at once")
			}
		})
	}
}
