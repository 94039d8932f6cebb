package pools_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/functions/pools/capacity"
	"example.com/fission-multitenant/internal/functions/pools/remedy"
	"example.com/fission-multitenant/internal/kube/kinds"
)

func TestConcurrentColdStartsClaimEachPodOnce(t *testing.T) {
	withSidecar(t, remedy.Options{}, func(t *testing.T, c *cluster, random *rand.Rand) {
		const calls = 20
		function, pods := c.tenant("a", ""), 1+random.IntN(calls-1)
		pass(time.Second)
		var admitted, refused atomic.Int32
		for range calls {
			go func() {
				if _, err := c.gate.Admit(t.Context(), function, false); err == nil {
					admitted.Add(1)
				} else if errors.Is(err, capacity.ErrFull) {
					refused.Add(1)
				}
			}()
		}
		for made := range pods {
			c.readyPod("a", fmt.Sprint("spare-", made), spare, 0)
			synctest.Wait()
			require.EqualValues(t, made+1, admitted.Load())
		}
		pass(time.Minute)
		require.Zero(t, refused.Load(), "a call waits while the quota refuses nothing")

		c.pool("a", starved)
		pass(time.Minute)
		assert.EqualValues(t, calls-pods, refused.Load())
		assert.Equal(t, []string{"patch Deployment a/pool", "patch Deployment a/pool"}, c.written(), "all calls together ask for a pod once a second")
	})
}

func TestConcurrentCallsTakeTurnsAtAFunctionsPods(t *testing.T) {
	withSidecar(t, remedy.Options{}, func(t *testing.T, c *cluster, random *rand.Rand) {
		function, pods := c.tenant("a", ""), 1+random.Int32N(3)
		for i := range pods {
			c.readyPod("a", fmt.Sprint("pod-", i), specialized, 0)
		}
		pass(time.Second)
		var (
			busy    atomic.Int32
			callers sync.WaitGroup
		)
		for range 30 {
			length := time.Duration(1+random.IntN(5)) * time.Millisecond
			callers.Go(func() {
				ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
				defer cancel()
				grant, err := c.gate.Admit(ctx, function, false)
				if !assert.NoError(t, err) {
					return
				}
				assert.LessOrEqual(t, busy.Add(1), pods)
				grant.Done(true)
				time.Sleep(length)
				busy.Add(-1)
				c.gate.Release("a", function.UID)
			})
		}
		callers.Wait()
	})
}

func TestWaitingColdStartsAreBoundedForEachTenant(t *testing.T) {
	withSidecar(t, remedy.Options{}, func(t *testing.T, c *cluster, random *rand.Rand) {
		flooded, neighbour := c.tenant("a", ""), c.tenant("b", "")
		stuck, deployed := flooded.DeepCopy(), flooded.DeepCopy()
		stuck.UID, deployed.UID = "stuck", "deployed"
		c.readyPod("a", "warm", specialized, 0)
		c.readyPod("b", "spare", spare, 0)
		c.put(kinds.Deployment, "a", "own", `{metadata: {labels: {executorType: newdeploy, functionUid: deployed}}, spec: {replicas: 1}, status: {readyReplicas: 1}}`)
		pass(time.Second)

		flood, end := context.WithCancel(t.Context())
		surplus := 1 + random.IntN(100)
		var crowded atomic.Int32
		for range waitingCalls + surplus {
			go func() {
				if _, err := c.gate.Admit(flood, stuck, false); errors.Is(err, capacity.ErrCrowded) {
					crowded.Add(1)
				}
			}()
		}
		synctest.Wait()
		require.EqualValues(t, surplus, crowded.Load(), "the calls past the bound are refused before any time passes")

		began := time.Now()
		for _, function := range []*fissionv1.Function{neighbour, flooded} {
			grant, err := c.gate.Admit(t.Context(), function, false)
			require.NoError(t, err, "a neighbour's cold start passes, and so does a call that waits for no pod")
			grant.Done(false)
		}
		for function, want := range map[*fissionv1.Function]error{deployed: nil, stuck: capacity.ErrCrowded} {
			ctx, done := c.gate.Watch(t.Context(), function)
			assert.Equal(t, want, context.Cause(ctx), function.UID)
			done()
		}
		assert.Zero(t, time.Since(began))

		end()
		c.readyPod("a", "spare", spare, 0)
		synctest.Wait()
		_, err := c.gate.Admit(t.Context(), stuck, false)
		assert.NoError(t, err, "the callers that have left take no room")
	})
}

func TestACallAtTheConcurrencyTakesTheNextFreePod(t *testing.T) {
	for name, kind := range map[string]struct{ onceOnly, newPod bool }{"cold": {}, "the router asks for one more pod": {newPod: true}, "once only": {onceOnly: true}} {
		t.Run(name, func(t *testing.T) {
			withSidecar(t, remedy.Options{}, func(t *testing.T, c *cluster, random *rand.Rand) {
				function := c.tenant("a", "")
				function.Spec.Concurrency, function.Spec.OnceOnly = 1+random.IntN(3), kind.onceOnly
				calls := 2*function.Spec.Concurrency + 1
				for i := range calls {
					c.readyPod("a", fmt.Sprint("pod-", i), spare, 0)
				}
				pass(time.Second)
				var (
					taken, busy atomic.Int32
					callers     sync.WaitGroup
				)
				began := time.Now()
				for range calls {
					callers.Go(func() {
						grant, err := c.gate.Admit(t.Context(), function, kind.newPod)
						if !assert.NoError(t, err) {
							return
						}
						assert.LessOrEqual(t, int(busy.Add(1)), function.Spec.Concurrency)
						if !grant.Shared {
							c.readyPod("a", fmt.Sprint("pod-", taken.Add(1)-1), specialized, 0)
						}
						time.Sleep(time.Second / 10)
						grant.Done(true)
						time.Sleep(time.Second * 9 / 10)
						busy.Add(-1)
						c.gate.Release("a", function.UID)
					})
				}
				callers.Wait()
				assert.Equal(t, 3*time.Second, time.Since(began), "no pod stands free while a call waits")
				assert.EqualValues(t, map[bool]int{false: function.Spec.Concurrency, true: calls}[kind.onceOnly], taken.Load())
			})
		})
	}
}

func TestACallAtTheConcurrencyIsRefusedBeforeTheRouterGivesUp(t *testing.T) {
	withSidecar(t, remedy.Options{}, func(t *testing.T, c *cluster, _ *rand.Rand) {
		function := c.tenant("a", "")
		function.Spec.Concurrency, function.Spec.FunctionTimeout = 1, 20
		c.pool("a", starved)
		c.readyPod("a", "only", specialized, 0)
		pass(time.Second)
		grant, err := c.gate.Admit(t.Context(), function, false)
		require.NoError(t, err)
		grant.Done(true)

		router, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		defer cancel()
		_, err = c.gate.Admit(router, function, false)
		assert.ErrorIs(t, err, capacity.ErrBusy, "the call needs no new pod, so the quota is not the cause")
	})
}

func TestEachVersionHasItsOwnConcurrency(t *testing.T) {
	withSidecar(t, remedy.Options{}, func(t *testing.T, c *cluster, _ *rand.Rand) {
		serving := c.tenant("a", "")
		serving.Spec.Concurrency = 1
		c.readyPod("a", "only", specialized, 0)
		c.readyPod("a", "spare", spare, 0)
		pass(time.Second)
		grant, err := c.gate.Admit(t.Context(), serving, false)
		require.NoError(t, err)
		grant.Done(true)

		candidate := serving.DeepCopy()
		candidate.Generation, candidate.Spec.OnceOnly = 2, true
		grant, err = c.gate.Admit(t.Context(), candidate, true)
		require.NoError(t, err)
		grant.Done(false)

		_, err = c.gate.Admit(t.Context(), serving, false)
		assert.ErrorIs(t, err, capacity.ErrBusy, "the first call still holds the serving version's pod")
	})
}
