package lifecycle

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
)

func TestAPreviousExecutorsPoolsAndPodsAreRemoved(t *testing.T) {
	namespace := newTenant(t, startWatcher(t))
	oldPool, otherPool := claimedBy("old", deployment(namespace, "pool-1", idle, 1)), claimedBy("old", deployment(namespace, "other", with(idle, "environmentUid", "python"), 1))
	perImage := claimedBy("old", deployment(namespace, "per-image", with(idle, "ociImageHash", "abc"), 1))
	oldPod := claimedBy("old", pod(namespace, "old", specialized))
	create(t, oldPool, otherPool, perImage, oldPod)
	nextSecond()
	requireAlive(t, oldPool, perImage, oldPod)

	newPool, newPod := claimedBy("new", deployment(namespace, "pool-2", idle, 1)), claimedBy("new", pod(namespace, "new", specialized))
	create(t, newPool, newPod)
	awaitGone(t, oldPool, perImage)
	awaitRetired(t, longGrace, oldPod)
	requireAlive(t, newPool, newPod, otherPool)

	// An executor that finds its pool's name taken claims that pool.
	patch(t, newPool, `{"metadata":{"annotations":{"executorInstanceId":"newest"}}}`)
	awaitRetired(t, longGrace, newPod)
	requireAlive(t, newPool, otherPool)
}

func TestSpecializedPodsGoWhenTheirPoolHasRolledOver(t *testing.T) {
	namespace := newTenant(t, startWatcher(t))
	const hash = "pod-template-hash"
	oldSet := replicaSet(namespace, "old", with(idle, hash, "1"), 1)
	oldPod, newPod := pod(namespace, "old", with(specialized, hash, "1")), pod(namespace, "new", with(specialized, hash, "2"))
	create(t, oldSet, replicaSet(namespace, "new", with(idle, hash, "2"), 1), oldPod, newPod)
	nextSecond()
	requireAlive(t, oldPod)

	patch(t, oldSet, `{"spec":{"replicas":0}}`)
	awaitRetired(t, longGrace, oldPod)
	requireAlive(t, newPod)
}

func TestARotationReplacesIdlePodsAndBuildersOnce(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	require.NoError(t, client.IgnoreAlreadyExists(plane.Client.Create(t.Context(), &corev1.ServiceAccount{ObjectMeta: named("default", "default")})))
	waiting, building, static := pod(namespace, "idle", idle), pod(namespace, "builder", builder), pod("default", "idle", idle)
	serving := []client.Object{pod(namespace, "busy", specialized), pod(namespace, "newdeploy", newdeploy), pod(namespace, "shop", unrelated)}
	create(t, append(serving, waiting, building, static)...)
	nextSecond()

	remove(t, keys(namespace))
	eventually(t, func(c *assert.CollectT) { read(c, keys(namespace)) })
	nextSecond()
	requireAlive(t, waiting, building)

	patch(t, &corev1.Secret{ObjectMeta: named(release.Namespace, controlplane.MasterSecret)}, `{"stringData":{"secret":%q}}`, "a new master key for "+namespace)
	awaitRetired(t, idleGrace, waiting, building, static)
	replacement := pod(namespace, "replacement", idle)
	create(t, replacement)

	watcher.Kill()
	awaitRecord(t, startWatcher(t), namespace, nswatcher.PhaseActive, "")
	requireAlive(t, append(serving, replacement)...)
}

func TestAHealedAccountReplacesThePodsThatHoldItsDeadToken(t *testing.T) {
	namespace := newTenant(t, startWatcher(t))
	waiting, busy := pod(namespace, "idle", idle), pod(namespace, "busy", specialized)
	create(t, waiting, busy)
	nextSecond()
	remove(t, &corev1.ServiceAccount{ObjectMeta: named(namespace, "fission-fetcher")})
	awaitRetired(t, idleGrace, waiting)
	requireAlive(t, busy)
}

// proxy stands between the watcher and the API server. It answers a request itself if intercept returns true.
func proxy(t *testing.T, intercept func(http.ResponseWriter, *http.Request) bool) string {
	target, err := url.Parse(plane.Config.Host)
	require.NoError(t, err)
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ErrorHandler = func(writer http.ResponseWriter, _ *http.Request, _ error) { writer.WriteHeader(http.StatusBadGateway) }
	forward.Transport, err = plane.AnonymousTransport()
	require.NoError(t, err)
	server := httptest.NewTLSServer(http.HandlerFunc(func(writer http.ResponseWriter, request *http.Request) {
		if !intercept(writer, request) {
			forward.ServeHTTP(writer, request)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestJanitorsMakeNoRequestForAHealthyTenant(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	create(t, append(function(namespace), watchTrigger(namespace), replicaSet(namespace, "pool", idle, 1), pod(namespace, "idle", idle),
		claimedBy("only", deployment(namespace, "pool", idle, 1)), claimedBy("only", pod(namespace, "busy", specialized)))...)
	watcher.Kill()

	var mutex sync.Mutex
	var requests []string
	watcher = startWatcherWith(t, controlplane.WatcherOptions{Flags: []string{"--purge=true"}, Server: proxy(t, func(_ http.ResponseWriter, request *http.Request) bool {
		mutex.Lock()
		defer mutex.Unlock()
		requests = append(requests, request.Method+" "+request.URL.Path)
		return false
	})})
	awaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "")
	mutex.Lock()
	defer mutex.Unlock()
	require.Contains(t, requests, "GET /api/v1/pods")
	for _, request := range requests {
		require.NotContains(t, request, namespace)
	}
}

func TestARefusedListingFailsTheJanitorsButNotOnboarding(t *testing.T) {
	var allowed atomic.Bool
	watcher := startWatcherWith(t, controlplane.WatcherOptions{Server: proxy(t, func(writer http.ResponseWriter, request *http.Request) bool {
		refuse := strings.HasSuffix(request.URL.Path, "/replicasets") && !allowed.Load()
		if refuse {
			http.Error(writer, "no ReplicaSets today", http.StatusForbidden)
		}
		return refuse
	})})
	namespace := &corev1.Namespace{ObjectMeta: labelled("", "refused-listing", labels{nswatcher.ManagedLabel: "true"})}
	create(t, namespace)
	require.True(t, awaitRecord(t, watcher, namespace.Name, nswatcher.PhaseFailed, "no ReplicaSets today").Served)

	allowed.Store(true)
	awaitRecord(t, watcher, namespace.Name, nswatcher.PhaseActive, "")
}
