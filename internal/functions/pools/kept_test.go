package pools_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/busy"
	"example.com/fission-multitenant/internal/functions/pools/kept"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// warmed is the function shop/hello, whose first version runs in the pod "old".
type warmed struct {
	*cluster
	pods *kept.Keeper
}

const warmedUID = "shop.hello"

func withKeptPod(t *testing.T, spec string, test func(*testing.T, warmed)) {
	synctest.Test(t, func(t *testing.T) {
		c := &cluster{t: t, objects: map[string]client.Object{}}
		caches := view.New(sidecar.New(kinds.Client{Client: c, Watcher: c}, c, func(context.Context) bool { return !c.standby.Load() }, logr.Discard()))
		w := warmed{c, kept.New(caches, true)}
		go func() { assert.NoError(t, caches.Run(t.Context())) }()
		pass(time.Second)
		c.put(kinds.ClusterRole, "", "fission-kept-pods", "{}")
		c.put(kinds.Function, "shop", "hello", `{metadata: {labels: {team: a, owner: buildermgr, fission.io/served: "no"}}, spec: {%s}}`, spec)
		c.put(kinds.Service, "shop", "fn-hello", `{metadata: {labels: {executorType: poolmgr, functionNamespace: shop, functionUid: %s}, annotations: {executorInstanceId: a}},
			spec: {selector: {fission.io/function-generation: "1"}}}`, warmedUID)
		c.put(kinds.Environment, "shop", "node", "{}")
		w.version("1", "good")
		w.loaded("old", "1")
		w.pods.Taken(w.function(), "old:8888", false)
		pass(time.Second)
		test(t, w)
	})
}

func (w warmed) function() *fissionv1.Function {
	return &fissionv1.Function{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "hello", UID: warmedUID, Generation: 1}}
}

func (w warmed) version(number, outcome string) {
	w.put(kinds.Revision, "shop", "v"+number, `metadata: {labels: {fission.io/version-of: %s}, annotations: {fission.io/version:
		'{"number": %[2]s, "generation": %[2]s, "outcome": %[3]q, "content": {"executor": "poolmgr"}}'}}`, warmedUID, number, outcome)
}

func (w warmed) loaded(name, generation string) {
	w.put(kinds.Pod, "shop", name, `{metadata: {annotations: {svcHost: "%s:8888", executorInstanceId: a}, labels: {executorType: poolmgr, managed: "false", environmentUid: shop.node,
		functionNamespace: shop, functionUid: %s, fission.io/function-generation: %q, fission.io/served: "true"}},
		status: {conditions: [{type: Ready, status: "True"}]}}`, name, warmedUID, generation)
}

func (w warmed) state(name string) string {
	if pod := w.find("Pod shop/" + name); pod == nil {
		return "gone"
	} else if pod.GetLabels()[fissionv1.SERVED_LABEL] == "" {
		return "draining"
	}
	return "serving"
}

func TestAPodIsHiddenFromTheExecutorAndGetsItsFunctionsLabels(t *testing.T) {
	withKeptPod(t, "", func(t *testing.T, w warmed) {
		pod := w.find("Pod shop/old")
		assert.Subset(t, pod.GetLabels(), map[string]string{"managed": "kept", "team": "a", "fission.io/served": "true"})
		assert.NotContains(t, pod.GetLabels(), "owner", "the builder manager would take it for a builder")
		assert.NotContains(t, pod.GetAnnotations(), fissionv1.EXECUTOR_INSTANCEID_LABEL)
		assert.NotContains(t, w.find("Service shop/fn-hello").GetAnnotations(), fissionv1.EXECUTOR_INSTANCEID_LABEL)
		assert.Equal(t, w.find("ClusterRole /fission-kept-pods").GetUID(), metav1.GetControllerOf(pod).UID)

		w.put(kinds.Function, "shop", "hello", `metadata: {labels: {tier: gold}}`)
		pass(time.Second)
		assert.NotContains(t, w.find("Pod shop/old").GetLabels(), "team")
		writes := w.written()
		pass(time.Minute)
		assert.Equal(t, writes, w.written())
	})
}

func TestAnOutdatedPodGoesOnlyAfterItsLastCall(t *testing.T) {
	withKeptPod(t, "", func(t *testing.T, w warmed) {
		w.version("2", "trying")
		w.loaded("new", "2")
		pass(time.Minute)
		require.Equal(t, []string{"serving", "serving"}, []string{w.state("old"), w.state("new")})

		w.version("2", "good")
		for seconds := 5; seconds < 600; seconds += 2 {
			w.pods.Running(busy.Function{Namespace: "shop", Name: "hello", Seconds: seconds})
			pass(busy.Interval)
			require.Equal(t, "draining", w.state("old"))
		}
		assert.Equal(t, "2", w.find("Service shop/fn-hello").(*corev1.Service).Spec.Selector[fissionv1.FUNCTION_GENERATION])
		// Calls that began later run on the new pod.
		for range 5 {
			w.pods.Running(busy.Function{Namespace: "shop", Name: "hello", Seconds: 30})
			pass(busy.Interval)
		}
		assert.Equal(t, []string{"gone", "serving"}, []string{w.state("old"), w.state("new")})
	})
}

func TestAPodOutlastsItsExecutorUntilItIsIdle(t *testing.T) {
	for spec, end := range map[string]string{"idletimeout: 60": "gone", "idletimeout: 60, retainPods: 1": "serving"} {
		withKeptPod(t, spec, func(t *testing.T, w warmed) {
			_, lent := w.pods.Lend(w.function())
			assert.False(t, lent, "the executor hands out the pods that it knows")
			w.standby.Store(true)
			pass(5 * time.Second)
			w.standby.Store(false)
			pass(2 * time.Second)

			address, _ := w.pods.Lend(w.function())
			assert.Equal(t, "old:8888", address)
			_, lent = w.pods.Lend(w.function())
			assert.False(t, lent, "it takes one call at a time")
			assert.True(t, w.pods.Released("shop", warmedUID, address))
			for range 10 {
				pass(50 * time.Second)
				w.pods.Used("shop", warmedUID, address)
			}
			assert.Equal(t, "serving", w.state("old"))
			pass(2 * time.Minute)
			assert.Equal(t, end, w.state("old"), spec)
		})
	}
}

func TestAPodGoesWithItsEnvironmentOrItsFunction(t *testing.T) {
	for _, deleted := range []client.Object{kinds.Environment.Named("shop", "node"), kinds.Function.Named("shop", "hello")} {
		withKeptPod(t, "", func(t *testing.T, w warmed) {
			require.NoError(t, w.Delete(t.Context(), deleted))
			pass(14 * time.Second)
			assert.Equal(t, "gone", w.state("old"), kindOf(deleted))
		})
	}
}

func TestAPodCountsOnceAsInUseAndNotAfterItHasGone(t *testing.T) {
	withKeptPod(t, "", func(t *testing.T, w warmed) {
		w.pods.Taken(w.function(), "gone:8888", false)
		w.put(kinds.Pod, "shop", "new", `{metadata: {labels: {executorType: poolmgr, managed: "false", environmentUid: shop.node,
			functionNamespace: shop, functionUid: %s, fission.io/function-generation: "1"}}}`, warmedUID)
		pass(time.Second)
		w.loaded("new", "1")
		w.pods.Taken(w.function(), "new:8888", false)
		pass(time.Second)
		assert.Equal(t, 2, w.pods.InUse("shop", warmedUID))
	})
}
