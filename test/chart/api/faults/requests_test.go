package faults

import (
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/proxy"
	"example.com/fission-multitenant/test/harness/tenants"
)

func TestAShareOfRequestsFails(t *testing.T) {
	w := newWorld(t, 12)
	var (
		mutex   sync.Mutex
		dice    = rand.New(rand.NewPCG(w.random.Uint64(), 0))
		spoiled [4]atomic.Int32
	)
	through := proxy.Start(t, rig.ControlPlane)
	through.SetFault(func(writer http.ResponseWriter, request *http.Request, forward http.Handler) {
		mutex.Lock()
		roll := dice.IntN(20)
		mutex.Unlock()
		switch roll {
		case 0:
			writer.Header().Set("Retry-After", "1")
			http.Error(writer, "too many requests", http.StatusTooManyRequests)
		case 1:
			http.Error(writer, "internal error", http.StatusInternalServerError)
		case 2:
			// After a time-out the client cannot know that its write was done.
			if proxy.IsWrite(request) {
				forward.ServeHTTP(httptest.NewRecorder(), request)
			}
			http.Error(writer, "timed out", http.StatusGatewayTimeout)
		case 3:
			panic(http.ErrAbortHandler)
		default:
			forward.ServeHTTP(writer, request)
			return
		}
		spoiled[roll].Add(1)
	})
	watcher := rig.Watch(t, controlplane.WatcherOptions{Server: through.URL})
	for range 2 {
		w.flip(8)
		w.verify(watcher)
	}
	for kind := range 3 {
		assert.Positive(t, spoiled[kind].Load(), "fault %d never struck", kind)
	}
}

func TestRequestThatHangsHoldsUpNoOtherTenant(t *testing.T) {
	w := newWorld(t, 4)
	stuck := w.names[0]
	var hung atomic.Bool
	through := proxy.Start(t, rig.ControlPlane)
	through.SetFault(func(writer http.ResponseWriter, request *http.Request, forward http.Handler) {
		if request.URL.Path == "/api/v1/namespaces/"+stuck+"/serviceaccounts/fission-fetcher" && !hung.Swap(true) {
			<-request.Context().Done()
			return
		}
		forward.ServeHTTP(writer, request)
	})
	watcher := rig.Watch(t, controlplane.WatcherOptions{Server: through.URL})
	w.flip(4)
	w.verify(watcher)
	rig.AwaitEvent(t, stuck, nswatcher.ReasonFailed, "deadline exceeded")
}

// TestExpiredWatch changes the cluster while the watcher is cut off, and then refuses to
// replay those changes. The watcher learns of the deletions only by their absence from a new listing.
func TestExpiredWatch(t *testing.T) {
	w := newWorld(t, 8)
	through := proxy.Start(t, rig.ControlPlane)
	watcher := rig.Watch(t, controlplane.WatcherOptions{Server: through.URL})
	w.flip(8)
	w.verify(watcher)

	changed := make(chan struct{})
	var expired sync.Map
	through.SetFault(func(writer http.ResponseWriter, request *http.Request, forward http.Handler) {
		select {
		case <-changed:
		case <-request.Context().Done():
			return
		}
		query := request.URL.Query()
		if query.Get("watch") == "true" && query.Get("sendInitialEvents") == "" {
			if _, again := expired.LoadOrStore(request.URL.Path+query.Get("fieldSelector"), true); !again {
				writer.Header().Set("Content-Type", "application/json")
				writer.WriteHeader(http.StatusGone)
				_, _ = io.WriteString(writer, `{"apiVersion":"v1","kind":"Status","status":"Failure","reason":"Expired","code":410}`)
				return
			}
		}
		forward.ServeHTTP(writer, request)
	})
	through.Disconnect()

	rig.Delete(t, &corev1.ServiceAccount{ObjectMeta: tenants.Named(w.names[0], "fission-builder")})
	rig.Delete(t, &networkingv1.NetworkPolicy{ObjectMeta: tenants.Named(w.names[1], "fission-functions")})
	rig.Delete(t, tenants.Registration(w.names[2]))
	w.want(w.names[3], false)
	w.destroy(w.names[4])
	close(changed)

	w.verify(watcher)
	_, namespaces := expired.Load("/api/v1/namespaces")
	assert.True(t, namespaces, "the watch of namespaces never expired")
}

func TestTenantThatIsAlwaysRefusedHoldsUpNoOther(t *testing.T) {
	w := newWorld(t, 10)
	full, denied := rig.Namespace(t), rig.Namespace(t, "frozen=true")

	quota := &corev1.ResourceQuota{ObjectMeta: tenants.Named(full, "full")}
	quota.Spec.Hard = corev1.ResourceList{corev1.ResourceSecrets: resource.MustParse("0")}
	rig.Create(t, quota)
	quota.Status = corev1.ResourceQuotaStatus{Hard: quota.Spec.Hard, Used: quota.Spec.Hard}
	require.NoError(t, rig.Client.Status().Update(t.Context(), quota))
	freeze := denyWritesIn(t, &metav1.LabelSelector{MatchLabels: map[string]string{"frozen": "true"}})

	// With one worker, a tenant that kept its turn would stop all others.
	watcher := rig.Watch(t, controlplane.WatcherOptions{Flags: []string{"--workers=1"}})
	rig.Label(t, full, tenants.Managed)
	rig.Label(t, denied, tenants.Managed)
	tenants.AwaitRecord(t, watcher, full, nswatcher.PhaseFailed, "exceeded quota: full")
	tenants.AwaitRecord(t, watcher, denied, nswatcher.PhaseFailed, "this namespace is frozen")
	rig.AwaitEvent(t, full, nswatcher.ReasonFailed, "exceeded quota: full")
	rig.AwaitEvent(t, denied, nswatcher.ReasonFailed, "this namespace is frozen")
	w.flip(10)
	w.flip(4)
	w.verify(watcher)

	rig.Delete(t, quota, freeze)
	rig.AwaitComplete(t, full)
	rig.AwaitComplete(t, denied)
}

// denyWritesIn refuses every new object in the selected namespaces, until the binding that it returns is deleted.
func denyWritesIn(t *testing.T, namespaces *metav1.LabelSelector) *admissionv1.ValidatingAdmissionPolicyBinding {
	t.Helper()
	everything := []string{"*"}
	policy := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: tenants.Named("", "frozen"), Spec: admissionv1.ValidatingAdmissionPolicySpec{
		MatchConstraints: &admissionv1.MatchResources{
			NamespaceSelector: namespaces,
			ResourceRules: []admissionv1.NamedRuleWithOperations{{RuleWithOperations: admissionv1.RuleWithOperations{
				Operations: []admissionv1.OperationType{admissionv1.Create},
				Rule:       admissionv1.Rule{APIGroups: everything, APIVersions: everything, Resources: everything, Scope: new(admissionv1.NamespacedScope)},
			}}},
		},
		Validations: []admissionv1.Validation{{Expression: "false", Message: "this namespace is frozen"}},
	}}
	binding := &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: tenants.Named("", "frozen"), Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
		PolicyName: policy.Name, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
	}}
	rig.Create(t, policy, binding)
	require.NoError(t, rig.AwaitPolicies(t.Context()))
	return binding
}
