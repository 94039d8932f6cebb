package lifecycle

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/proxy"
	"example.com/fission-multitenant/test/harness/tenants"
)

func TestAPreviousExecutorsPoolsAndPodsAreRemoved(t *testing.T) {
	namespace := newTenant(t, startWatcher(t))
	oldPool, otherPool := claimedBy("old", deployment(namespace, "pool-1", idle, 1)), claimedBy("old", deployment(namespace, "other", with(idle, "environmentUid", "python"), 1))
	perImage := claimedBy("old", deployment(namespace, "per-image", with(idle, "ociImageHash", "abc"), 1))
	oldPod := claimedBy("old", pod(namespace, "old", specialized))
	rig.Create(t, oldPool, otherPool, perImage, oldPod)
	nextSecond()
	requireAlive(t, oldPool, perImage, oldPod)

	newPool, newPod := claimedBy("new", deployment(namespace, "pool-2", idle, 1)), claimedBy("new", pod(namespace, "new", specialized))
	rig.Create(t, newPool, newPod)
	awaitGone(t, oldPool, perImage)
	awaitRetired(t, longGrace, oldPod)
	requireAlive(t, newPool, newPod, otherPool)

	// An executor that finds its pool's name taken claims that pool.
	rig.Patch(t, newPool, `{"metadata":{"annotations":{"executorInstanceId":"newest"}}}`)
	awaitRetired(t, longGrace, newPod)
	requireAlive(t, newPool, otherPool)
}

func TestSpecializedPodsGoWhenTheirPoolHasRolledOver(t *testing.T) {
	namespace := newTenant(t, startWatcher(t))
	const hash = "pod-template-hash"
	oldSet := replicaSet(namespace, "old", with(idle, hash, "1"), 1)
	oldPod, newPod := pod(namespace, "old", with(specialized, hash, "1")), pod(namespace, "new", with(specialized, hash, "2"))
	rig.Create(t, oldSet, replicaSet(namespace, "new", with(idle, hash, "2"), 1), oldPod, newPod)
	nextSecond()
	requireAlive(t, oldPod)

	rig.Patch(t, oldSet, `{"spec":{"replicas":0}}`)
	awaitRetired(t, longGrace, oldPod)
	requireAlive(t, newPod)
}

func TestARotationReplacesIdlePodsAndBuildersOnce(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	require.NoError(t, client.IgnoreAlreadyExists(rig.Client.Create(t.Context(), &corev1.ServiceAccount{ObjectMeta: tenants.Named("default", "default")})))
	waiting, building, static := pod(namespace, "idle", idle), pod(namespace, "builder", builder), pod("default", "idle", idle)
	serving := []client.Object{pod(namespace, "busy", specialized), pod(namespace, "newdeploy", newdeploy), pod(namespace, "shop", unrelated)}
	rig.Create(t, append(serving, waiting, building, static)...)
	nextSecond()

	rig.Delete(t, keys(namespace))
	eventually(t, func(c *await.Attempt) { read(c, keys(namespace)) })
	nextSecond()
	requireAlive(t, waiting, building)

	rig.Patch(t, &corev1.Secret{ObjectMeta: tenants.Named(rig.Release.Namespace, controlplane.MasterSecret)}, `{"stringData":{"secret":"a new master key of ample length for `+namespace+`"}}`)
	awaitRetired(t, idleGrace, waiting, building, static)
	replacement := pod(namespace, "replacement", idle)
	rig.Create(t, replacement)

	watcher.Kill()
	tenants.AwaitRecord(t, startWatcher(t), namespace, nswatcher.PhaseActive, "")
	requireAlive(t, append(serving, replacement)...)
}

func TestAHealedAccountReplacesThePodsThatHoldItsDeadToken(t *testing.T) {
	namespace := newTenant(t, startWatcher(t))
	waiting, busy := pod(namespace, "idle", idle), pod(namespace, "busy", specialized)
	rig.Create(t, waiting, busy)
	nextSecond()
	rig.Delete(t, &corev1.ServiceAccount{ObjectMeta: tenants.Named(namespace, "fission-fetcher")})
	awaitRetired(t, idleGrace, waiting)
	requireAlive(t, busy)
}

func TestJanitorsMakeNoRequestForAHealthyTenant(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	rig.Create(t, append(function(namespace), watchTrigger(namespace), replicaSet(namespace, "pool", idle, 1), pod(namespace, "idle", idle),
		claimedBy("only", deployment(namespace, "pool", idle, 1)), claimedBy("only", pod(namespace, "busy", specialized)))...)
	watcher.Kill()

	var mutex sync.Mutex
	var requests []string
	between := proxy.Start(t, rig.ControlPlane)
	between.SetFault(func(writer http.ResponseWriter, request *http.Request, forward http.Handler) {
		mutex.Lock()
		requests = append(requests, request.Method+" "+request.URL.Path)
		mutex.Unlock()
		forward.ServeHTTP(writer, request)
	})
	watcher = rig.Watch(t, controlplane.WatcherOptions{Server: between.URL})
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "")
	mutex.Lock()
	defer mutex.Unlock()
	require.Contains(t, requests, "GET /api/v1/pods")
	for _, request := range requests {
		require.NotContains(t, request, namespace)
	}
}

func TestARefusedListingFailsTheJanitorsButNotOnboarding(t *testing.T) {
	between := proxy.Start(t, rig.ControlPlane)
	between.SetFault(func(writer http.ResponseWriter, request *http.Request, forward http.Handler) {
		if strings.HasSuffix(request.URL.Path, "/replicasets") {
			http.Error(writer, "no ReplicaSets today", http.StatusForbidden)
			return
		}
		forward.ServeHTTP(writer, request)
	})
	watcher := rig.Watch(t, controlplane.WatcherOptions{Server: between.URL})
	namespace := rig.Namespace(t, tenants.Managed)
	require.True(t, tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseFailed, "no ReplicaSets today").Served)

	between.SetFault(nil)
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "")
}
