package pools_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/functions/pools/capacity"
	"example.com/fission-multitenant/internal/functions/pools/remedy"
)

func TestEachCrashIsRemediedOnceInServedAndStaticNamespaces(t *testing.T) {
	withSidecar(t, remedy.Options{}, func(t *testing.T, c *cluster, random *rand.Rand) {
		var want []string
		c.readyPod("outsider", "dead", specialized, 1)
		for _, number := range random.Perm(20) {
			namespace := fmt.Sprint("tenant-", number)
			c.readyPod(namespace, "sound", specialized, 0)
			c.readyPod(namespace, "dead", specialized, 1)
			want = append(want, "create Event "+namespace+"/dead.crash", "delete Pod "+namespace+"/dead")
		}
		pass(time.Minute)
		assert.ElementsMatch(t, want, c.written())
	})
	withSidecar(t, remedy.Options{Static: []string{"outsider"}}, func(t *testing.T, c *cluster, _ *rand.Rand) {
		c.readyPod("outsider", "dead", specialized, 1)
		pass(time.Minute)
		assert.Contains(t, c.written(), "delete Pod outsider/dead")
	})
}

func TestARemedyCanBeLeftOut(t *testing.T) {
	withSidecar(t, remedy.Options{Without: []string{"crashes"}}, func(t *testing.T, c *cluster, _ *rand.Rand) {
		c.readyPod("a", "dead", specialized, 1)
		pass(time.Minute)
		assert.Empty(t, c.written())
	})
}

func TestARemedyThatHangsOrPanicsHoldsUpNoColdStart(t *testing.T) {
	for name, fault := range map[string]func(context.Context){
		"hangs":  func(ctx context.Context) { <-ctx.Done() },
		"panics": func(context.Context) { panic("a remedy's bug") },
	} {
		t.Run(name, func(t *testing.T) {
			withSidecar(t, remedy.Options{}, func(t *testing.T, c *cluster, _ *rand.Rand) {
				var faults atomic.Int32
				c.beforeCreate = func(ctx context.Context) {
					faults.Add(1)
					fault(ctx)
				}
				function := c.tenant("a", "sleepy")
				pass(2 * idleTime)
				require.Zero(t, c.replicas("a", "pool"))
				// These are more namespaces than the remedies have workers.
				for _, namespace := range strings.Fields("a b c d e f g h i j") {
					c.readyPod(namespace, "dead", "executorType: newdeploy", 1)
				}
				pass(time.Second)
				require.GreaterOrEqual(t, faults.Load(), int32(4))

				began, used := time.Now(), c.keeper.Use(t.Context(), function)
				c.readyPod("a", "spare", spare, 0)
				grant, err := c.gate.Admit(t.Context(), function, false)
				require.NoError(t, err)
				grant.Done(true)
				used()
				synctest.Wait()
				assert.EqualValues(t, 3, c.replicas("a", "pool"))
				assert.Zero(t, time.Since(began))
			})
		})
	}
}

func TestAStandbyWritesNothing(t *testing.T) {
	withSidecar(t, remedy.Options{}, func(t *testing.T, c *cluster, _ *rand.Rand) {
		sleeper := c.tenant("asleep", "sleepy")
		pass(2 * idleTime)
		c.standby.Store(true)
		pass(2 * time.Second)
		before := c.written()

		c.keeper.Use(t.Context(), sleeper)()
		function := c.tenant("a", "sleepy")
		c.pool("a", starved)
		c.readyPod("a", "dead", "executorType: newdeploy", 1)
		pass(2 * idleTime)
		_, err := c.gate.Admit(t.Context(), function, false)
		require.ErrorIs(t, err, capacity.ErrFull)
		require.Equal(t, before, c.written())

		c.standby.Store(false)
		pass(2 * time.Second)
		assert.Subset(t, c.written(), []string{"patch Deployment a/pool", "delete Pod a/dead"})
	})
}
