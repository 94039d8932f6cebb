package archives

import (
	"context"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"github.com/fission/fission/pkg/auth/hmac"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/digest"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/kube/watch"
)

// addressPatience is how long a call from an unknown address waits, because a pod runs before its kubelet reports that.
const addressPatience = 10 * time.Second

// pod is all that is kept of a Pod.
type pod struct {
	addresses [2]netip.Addr
	isRouter  bool
}

func describePod(object client.Object) (string, pod) {
	whole := object.(*corev1.Pod)
	described := pod{isRouter: whole.Labels["application"] == "fission-router"}
	// A pod that has ended still shows the addresses that it has given back.
	if whole.Status.Phase != corev1.PodSucceeded && whole.Status.Phase != corev1.PodFailed {
		for i, ip := range whole.Status.PodIPs[:min(len(whole.Status.PodIPs), len(described.addresses))] {
			described.addresses[i], _ = netip.ParseAddr(ip.IP)
		}
	}
	return whole.Namespace, described
}

// checkPeer lets only a namespace's own pods use its key, because whoever had the name before has the same one. The
// gateway has made sure of its caller, and loopback is an administrator's port-forward or a mesh's proxy.
func (s *Sidecar) checkPeer(ctx context.Context, peer netip.Addr, namespace string) *refusal.Refusal {
	isPeer := func(p *watch.Entry[pod]) bool { return slices.Contains(p.Value.addresses[:], peer) }
	belongs := func(context.Context) (bool, error) {
		return slices.ContainsFunc(s.pods.In(namespace), isPeer) ||
			slices.ContainsFunc(s.pods.In(s.Release), func(p *watch.Entry[pod]) bool { return p.Value.isRouter && isPeer(p) }), nil
	}
	if known, _ := belongs(ctx); known || peer.IsLoopback() {
		return nil
	}
	// These wait at their own cost, and not at that of the namespace which they name.
	waiting, end := s.flight.begin("at "+peer.String(), 0, 0)
	if waiting == nil {
		return busy("%s has too many requests in flight", peer)
	}
	defer end()
	if wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, addressPatience, false, belongs) == nil {
		return nil
	}
	for _, other := range s.pods.Namespaces() {
		if slices.ContainsFunc(s.pods.In(other), isPeer) {
			return refusal.New(http.StatusForbidden, refusal.Denied, "the key of namespace %s is taken only from its own pods", namespace)
		}
	}
	return unavailable("no pod of namespace %s is known to have the address %s", namespace, peer)
}

// signer returns the namespace whose key has signed a request, which is empty for the master key. The engine takes the same keys.
func (s *Sidecar) signer(request *http.Request, claimed, sum string, signedAt int64) (namespace string, valid bool) {
	for _, namespace := range []string{claimed, ""} {
		for _, master := range [][]byte{s.Master, s.OldMaster} {
			if digest.Verify(request, storageKey(master, namespace), sum, signedAt) {
				return namespace, true
			}
		}
	}
	return "", len(s.Master) == 0
}

func storageKey(master []byte, namespace string) []byte {
	if namespace == "" {
		return hmac.DeriveServiceKey(master, hmac.ServiceStoragesvc)
	}
	return hmac.DeriveServiceKeyNS(master, hmac.ServiceStoragesvc, namespace)
}
