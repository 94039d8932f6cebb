package watcher

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/go-logr/logr/testr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/functions/pools/sleep"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

type servedOnly string

func (s servedOnly) Lookup(namespace string) (served.State, <-chan struct{}) {
	return served.State{Known: true, Served: namespace == string(s)}, nil
}

// runSidecar runs what add puts into a sidecar, with an engine component's account, until stop is called or the test ends.
func runSidecar(t *testing.T, account, namespace string, leads func(context.Context) bool, add func(*sidecar.Sidecar)) (stop func()) {
	api, err := kinds.NewClient(rig.ConfigAs(controlplane.ServiceAccount(rig.Release.Namespace, account)))
	require.NoError(t, err)
	base := sidecar.New(api, servedOnly(namespace), leads, testr.New(t))
	add(base)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { assert.NoError(t, base.Run(ctx)) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	require.NoError(t, base.Caches.Await(ctx))
	return stop
}

// pooled makes a function in a tenant of the profile "large", with a pool of three that no controller gives pods.
func pooled(t *testing.T) (*live.Function, *appsv1.Deployment) {
	watch(t)
	function := live.NewFunction(newTenant(t, profile+"large"), "node", fissionv1.ExecutorTypePoolmgr, "")
	namespace := function.Function.Namespace
	rig.Create(t, function.Environment, function.Function, access.Object(t, `{apiVersion: apps/v1, kind: Deployment,
		metadata: {namespace: %s, name: pool, labels: {executorType: poolmgr, environmentName: node}},
		spec: {replicas: 3, selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}`, namespace))
	return function, &appsv1.Deployment{ObjectMeta: tenants.Named(namespace, "pool")}
}

func hasReplicas(t *testing.T, pool *appsv1.Deployment, want int32) func() error {
	return func() error {
		pool.Annotations = nil
		if err := rig.Client.Get(t.Context(), client.ObjectKeyFromObject(pool), pool); err != nil || *pool.Spec.Replicas == want {
			return err
		}
		return fmt.Errorf("the pool has %d replicas, not %d", *pool.Spec.Replicas, want)
	}
}

func TestACallThatMeetsAPoolFallingAsleepFindsItAwake(t *testing.T) {
	function, pool := pooled(t)
	const after = 20 * time.Millisecond
	var (
		keeper *sleep.Keeper
		leads  atomic.Bool
		asked  atomic.Int32
	)
	start := func(profiles map[string]time.Duration) (stop func()) {
		ask := func(context.Context) bool {
			asked.Add(1)
			return leads.Load()
		}
		return runSidecar(t, "fission-executor", pool.Namespace, ask, func(base *sidecar.Sidecar) {
			keeper = sleep.New(view.New(base), sleep.Options{After: profiles})
		})
	}
	stop := start(map[string]time.Duration{"large": after})
	require.Eventually(t, func() bool { return asked.Load() > 1 }, time.Minute, after)
	require.NoError(t, hasReplicas(t, pool, 3)(), "a standby puts nothing to sleep")
	leads.Store(true)
	tenants.Await(t, hasReplicas(t, pool, 0))

	for round := range 40 {
		done := keeper.Use(t.Context(), function.Function)
		require.NoError(t, rig.Client.Get(t.Context(), client.ObjectKeyFromObject(pool), pool))
		woken := *pool.Spec.Replicas
		require.Contains(t, []int32{1, 3}, woken, "round %d", round)
		time.Sleep(2 * after)
		require.NoError(t, hasReplicas(t, pool, woken)(), "during the call of round %d", round)
		done()
		time.Sleep(after + time.Duration(round-10)*time.Millisecond)
	}
	tenants.Await(t, hasReplicas(t, pool, 0))

	// Each call that waits gets a pod first, and then the pool is filled.
	stop()
	stop = start(map[string]time.Duration{"large": time.Hour})
	first := keeper.Use(t.Context(), function.Function)
	require.NoError(t, hasReplicas(t, pool, 1)())
	second := keeper.Use(t.Context(), function.Function)
	require.NoError(t, hasReplicas(t, pool, 2)())
	first()
	second()
	tenants.Await(t, hasReplicas(t, pool, 3))

	stop()
	stop = start(map[string]time.Duration{"large": after})
	tenants.Await(t, hasReplicas(t, pool, 0))
	stop()
	leads.Store(false)
	asked.Store(0)
	start(nil)
	require.Eventually(t, func() bool { return asked.Load() > 2 }, time.Minute, after)
	keeper.Use(t.Context(), function.Function)()
	require.NoError(t, hasReplicas(t, pool, 0)(), "a standby wakes nothing")
	leads.Store(true)
	tenants.Await(t, hasReplicas(t, pool, 3))
	assert.NotContains(t, pool.Annotations, "fission.io/asleep", "no profile sleeps any more")
}
