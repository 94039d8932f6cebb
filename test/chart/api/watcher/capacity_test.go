package watcher

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/functions/pools/capacity"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/test/harness/access"
)

var starved = client.RawPatch(types.MergePatchType, []byte(`{"status":{"conditions":[{"type":"ReplicaFailure","status":"True","message":"forbidden: exceeded quota: fission-profile"}]}}`))

func TestTheGateAdmitsAsManyCallsAsThereArePods(t *testing.T) {
	made, pool := pooled(t)
	function := made.Function
	require.NoError(t, rig.Client.Status().Patch(t.Context(), pool, starved))
	spare := func(name string) client.Object {
		pod := access.Object(t, `{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: %s, labels: {executorType: poolmgr, environmentName: node, managed: "true"}},
			spec: {serviceAccountName: fission-fetcher, containers: [{name: a, image: a}]}}`, pool.Namespace, name)
		rig.Create(t, pod)
		return pod
	}
	makeReady := func(pod client.Object) {
		require.NoError(t, rig.Client.Status().Patch(t.Context(), pod, client.RawPatch(types.MergePatchType, []byte(`{"status":{"conditions":[{"type":"Ready","status":"True"}]}}`))))
	}
	first := spare("first")
	var (
		gate   *capacity.Gate
		caches *view.View
	)
	runSidecar(t, "fission-executor", pool.Namespace, func(context.Context) bool { return true }, func(base *sidecar.Sidecar) {
		caches = view.New(base)
		gate = capacity.New(caches)
	})
	admit := func(newPod bool, want error, why string) func(bool) {
		t.Helper()
		grant, err := gate.Admit(t.Context(), function, newPod)
		require.Equal(t, want, err, why)
		return grant.Done
	}

	patient, cancel := context.WithTimeout(t.Context(), 4*time.Second)
	defer cancel()
	_, err := gate.Admit(patient, function, false)
	require.ErrorIs(t, err, context.DeadlineExceeded, "a call whose pod is starting is neither let through nor refused")

	makeReady(first)
	done := admit(false, nil, "the pool has a pod")
	admit(false, capacity.ErrFull, "that pod is claimed")
	require.NoError(t, hasReplicas(t, pool, 3)())
	assert.Contains(t, pool.Annotations, "fission.io/quota-retried-at")

	rig.Patch(t, first, `{"metadata":{"labels":{"managed":"false","functionUid":"`+string(function.UID)+`","fission.io/function-generation":"1"}}}`)
	second := spare("second")
	makeReady(second)
	admit(true, nil, "the first call's pod has left the pool, and counts once")(false)
	done(true)

	rig.Delete(t, second)
	caches.Until(t.Context(), pool.Namespace, func() bool { return len(caches.Pods.In(pool.Namespace)) == 1 })
	gate.Release(function.Namespace, function.UID)
	admit(false, nil, "the function's pod is free")(true)
	admit(false, capacity.ErrFull, "the function's pod is busy")

	gate.Release(function.Namespace, function.UID)
	rig.Patch(t, first, `{"metadata":{"annotations":{"svcHost":"192.0.2.1:8888"}}}`)
	require.True(t, caches.Until(t.Context(), pool.Namespace, func() bool {
		pod, _ := caches.Pods.Get(pool.Namespace, "first")
		return pod.Value.Draining
	}))
	admit(false, capacity.ErrFull, "the executor has given the function's pod up")
}
