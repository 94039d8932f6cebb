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

func TestAPreviousExecutorsPoolsAreRemoved(t *testing.T) {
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
	requireAlive(t, newPool, oldPod, newPod, otherPool)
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
	rig.Create(t, append(function(namespace), watchTrigger(namespace), pod(namespace, "idle", idle),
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
		if strings.HasSuffix(request.URL.Path, "/deployments") {
			http.Error(writer, "no Deployments today", http.StatusForbidden)
			return
		}
		forward.ServeHTTP(writer, request)
	})
	watcher := rig.Watch(t, controlplane.WatcherOptions{Server: between.URL})
	namespace := rig.Namespace(t, tenants.Managed)
	require.True(t, tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseFailed, "no Deployments today").Served)

	between.SetFault(nil)
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "")
}
