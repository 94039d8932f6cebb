package lifecycle

import (
	"io"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/gateway/directory"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/tenants"
)

// laggingWatches holds back what watches hear while it is locked, and fails every new request while it is away.
type laggingWatches struct {
	sync.RWMutex
	next http.RoundTripper
	away atomic.Bool
}

func (l *laggingWatches) RoundTrip(request *http.Request) (*http.Response, error) {
	if l.away.Load() {
		return nil, io.ErrUnexpectedEOF
	}
	answer, err := l.next.RoundTrip(request)
	if err == nil && request.URL.Query().Has("watch") {
		answer.Body = laggingBody{answer.Body, l}
	}
	return answer, err
}

type laggingBody struct {
	io.ReadCloser
	lag *laggingWatches
}

func (b laggingBody) Read(data []byte) (int, error) {
	count, err := b.ReadCloser.Read(data)
	b.lag.RLock()
	defer b.lag.RUnlock()
	return count, err
}

func TestTheGatewayKnowsWhoseAnAddressIs(t *testing.T) {
	config, err := rig.TokenConfig(t.Context(), rig.Release.Namespace, "fission-router")
	require.NoError(t, err)
	lag := &laggingWatches{}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { lag.next = next; return lag })
	kube, err := kubernetes.NewForConfig(config)
	require.NoError(t, err)
	pods, err := directory.FollowPods(t.Context(), kube, "")
	require.NoError(t, err)
	pods.Patience = 0

	first, second := rig.Namespace(t), rig.Namespace(t)
	rig.Create(t, &corev1.ServiceAccount{ObjectMeta: tenants.Named(first, "default")}, &corev1.ServiceAccount{ObjectMeta: tenants.Named(second, "default")})
	start := func(namespace, name, address string, hostNetwork bool) *corev1.Pod {
		pod := &corev1.Pod{ObjectMeta: tenants.Named(namespace, name), Spec: corev1.PodSpec{
			NodeName: "node", HostNetwork: hostNetwork, Containers: []corev1.Container{{Name: "main", Image: "none"}},
		}}
		rig.Create(t, pod)
		pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, PodIP: address, PodIPs: []corev1.PodIP{{IP: address}}}
		require.NoError(t, rig.Client.Status().Update(t.Context(), pod))
		return pod
	}
	owner := func(address string) string {
		namespace, err := pods.NamespaceAt(t.Context(), netip.MustParseAddr(address))
		assert.NoError(t, err)
		return namespace
	}
	await := func(address, namespace string) {
		t.Helper()
		eventually(t, func(c *await.Attempt) { assert.Equal(c, namespace, owner(address)) })
	}

	start(first, "on-host", "192.0.2.1", true)
	old := start(first, "old", "192.0.2.2", false)
	await("192.0.2.2", first)
	assert.Empty(t, owner("192.0.2.1"), "a node's address")

	// While two namespaces claim an address it is neither's. A pod that has ended keeps it in its status only.
	heir := start(second, "heir", "192.0.2.2", false)
	await("192.0.2.2", "")
	old.Status.Phase = corev1.PodSucceeded
	require.NoError(t, rig.Client.Status().Update(t.Context(), old))
	await("192.0.2.2", second)

	lag.away.Store(true)
	time.Sleep(1100 * time.Millisecond)
	assert.Equal(t, second, owner("192.0.2.2"), "a running pod while the API server is away")
	lag.away.Store(false)

	rig.Delete(t, heir)
	time.Sleep(1100 * time.Millisecond)
	assert.Equal(t, second, owner("192.0.2.2"), "a pod in its grace period")

	lag.Lock()
	resume := sync.OnceFunc(lag.Unlock)
	defer resume()
	require.NoError(t, rig.Client.Delete(t.Context(), heir, client.GracePeriodSeconds(0)))
	start(first, "newest", "192.0.2.2", false)
	await("192.0.2.2", "")

	pods.Patience = time.Minute
	time.AfterFunc(300*time.Millisecond, resume)
	assert.Equal(t, first, owner("192.0.2.2"), "a pod that calls before it has been heard of")
}
