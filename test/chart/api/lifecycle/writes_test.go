package lifecycle

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/proxy"
	"example.com/fission-multitenant/test/harness/tenants"
)

// write is a request of an offboarding, with the tenant's name taken out, and which repetition of it.
type write struct {
	request string
	nth     int
}

// tripwire records each tenant's writes. From the write that is set for a tenant on, it lets none of that tenant's
// through. So one kill of the watcher is, for each tenant, a crash before another write.
type tripwire struct {
	mutex   sync.Mutex
	at      map[string]write
	seen    map[string][]write
	tripped map[string]bool
}

var tenantName = regexp.MustCompile(`team-[a-z0-9]{5}`)

func (w *tripwire) fault(writer http.ResponseWriter, request *http.Request, forward http.Handler) {
	body, _ := io.ReadAll(request.Body)
	request.Body = io.NopCloser(bytes.NewReader(body))
	if name := tenantName.FindString(request.URL.Path + string(body)); proxy.IsWrite(request) && w.trips(name, request) {
		<-request.Context().Done()
		return
	}
	forward.ServeHTTP(writer, request)
}

func (w *tripwire) trips(name string, request *http.Request) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	next := write{request: request.Method + " " + strings.ReplaceAll(request.URL.Path, name, "TENANT")}
	for slices.Contains(w.seen[name], next) {
		next.nth++
	}
	w.seen[name] = append(w.seen[name], next)
	w.tripped[name] = w.tripped[name] || w.at[name] == next
	return w.tripped[name]
}

func (w *tripwire) hasTripped(name string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.tripped[name]
}

// newBusyTenant makes a tenant with every kind of trigger and running Deployments. Its FissionTenant has another
// name than its namespace, as one that the watcher adopts may have.
func newBusyTenant(t *testing.T) string {
	namespace := rig.Namespace(t)
	registration := tenants.Registration(namespace)
	registration.Name += "-adopted"
	rig.Create(t, append(function(namespace), registration, &corev1.ServiceAccount{ObjectMeta: tenants.Named(namespace, "default")},
		watchTrigger(namespace), queueTrigger(namespace, "kafka", "fission"), pod(namespace, "busy", specialized),
		deployment(namespace, "pool", idle, 3), deployment(namespace, "deployed", newdeploy, 2), deployment(namespace, "builder", builder, 1))...)
	newScaler(t, namespace, "keda", true, nil)
	rig.Label(t, namespace, tenants.Managed)
	return namespace
}

// endState is all that an offboarding may change.
type endState struct {
	Replicas                []int32
	Ledger, Pause           string
	Timer, Watch            string
	Marks                   labels
	Owned                   []string
	Pods, FissionTenants    int
	Marked, NamespaceLedger bool
}

func endStateOf(t *testing.T, name string, survey *tenants.Survey, registrations fissionv1.FissionTenantList) endState {
	var pods corev1.PodList
	require.NoError(t, rig.Client.List(t.Context(), &pods, client.InNamespace(name)))
	namespace, timer, watch := read(t, namespaceNamed(name)), read(t, timeTrigger(name, "tick", "")), read(t, watchTrigger(name))
	state := endState{
		Replicas: busyReplicas(t, name),
		Ledger:   read(t, ledger(name)).Data["suspended.json"], Pause: read(t, scaler(name, "keda")).GetAnnotations()[pausedKey],
		Timer: timer.Spec.Cron, Watch: watch.Spec.FunctionReference.Name, Marks: labels{},
		Owned: slices.Sorted(maps.Keys(survey.Owned[name])), Pods: len(pods.Items),
		Marked: namespace.Labels[nswatcher.ServedLabel] != "", NamespaceLedger: namespace.Annotations[suspendedKey] != "",
	}
	for _, marks := range []labels{timer.Labels, timer.Annotations, watch.Labels, watch.Annotations} {
		maps.Copy(state.Marks, marks)
	}
	for _, registration := range registrations.Items {
		if registration.Spec.Namespace == name {
			state.FissionTenants++
		}
	}
	return state
}

func busyReplicas(t require.TestingT, name string) []int32 {
	return replicas(t, deployment(name, "pool", idle, 0), deployment(name, "deployed", newdeploy, 0), deployment(name, "builder", builder, 0))
}

func requireOffboarded(t *testing.T, names map[string]write) {
	survey, err := tenants.Take(t.Context(), rig.Client, rig.Release.Namespace, "")
	require.NoError(t, err)
	var registrations fissionv1.FissionTenantList
	require.NoError(t, rig.Client.List(t.Context(), &registrations))
	for name, crash := range names {
		assert.Equal(t, endState{
			Replicas: []int32{0, 0, 0}, Ledger: `{"deployments":{"builder":1,"deployed":2,"pool":3},"scaledObjects":["keda"]}`, Pause: "0",
			Timer: "@every 1m", Watch: "hello", Marks: labels{}, Owned: []string{"RoleBinding fission-kubewatcher"}, Marked: true,
		}, endStateOf(t, name, survey, registrations), "after a crash before %v", crash)
	}
}

func TestACrashBeforeAnyWriteOfAnOffboardingChangesNothing(t *testing.T) {
	for _, strategy := range []string{"dispatch-remove", "track-only"} {
		t.Run(strategy, func(t *testing.T) {
			flags := []string{"--purge=false", "--workers=64", "--removal-strategy=" + strategy}
			through := proxy.Start(t, rig.ControlPlane)
			watcher := rig.Watch(t, controlplane.WatcherOptions{Server: through.URL, Flags: flags})
			offboard := func(names map[string]write) *tripwire {
				for name := range names {
					tenants.AwaitRecord(t, watcher, name, nswatcher.PhaseActive, "")
					rig.AwaitEvent(t, name, nswatcher.ReasonOnboarded, "")
					if strategy == "track-only" {
						rig.Label(t, name, tenants.Unmanaged)
						rig.AwaitEvent(t, name, nswatcher.ReasonRemoved, "still served")
					}
				}
				wire := &tripwire{at: names, seen: map[string][]write{}, tripped: map[string]bool{}}
				through.SetFault(wire.fault)
				for name := range names {
					if strategy == "track-only" {
						rig.Delete(t, &fissionv1.FissionTenant{ObjectMeta: tenants.Named("", name+"-adopted")})
					} else {
						rig.Label(t, name, tenants.Unmanaged)
					}
				}
				return wire
			}

			undisturbed := newBusyTenant(t)
			wire := offboard(map[string]write{undisturbed: {}})
			rig.AwaitEvent(t, undisturbed, nswatcher.ReasonRemoved, "watch triggers remain")
			requireOffboarded(t, map[string]write{undisturbed: {}})
			through.SetFault(nil)
			crashes := map[string]write{}
			for _, crash := range wire.seen[undisturbed] {
				crashes[newBusyTenant(t)] = crash
			}
			t.Logf("%d writes: %v", len(crashes), wire.seen[undisturbed])
			require.Greater(t, len(crashes), 20)

			wire = offboard(crashes)
			for name, crash := range crashes {
				tenants.Await(t, func() error {
					// A write that was repeated only because a cache lagged need not be repeated again.
					record, err := tenants.Record(t.Context(), watcher, name)
					if wire.hasTripped(name) || crash.nth > 0 && strings.Contains(record.Message, "watch triggers remain") {
						return nil
					}
					return fmt.Errorf("%s has not come to %v: %+v, %w", name, crash, record, err)
				})
			}
			watcher.Kill()

			watcher = rig.Watch(t, controlplane.WatcherOptions{Flags: flags})
			for name := range crashes {
				tenants.AwaitRecord(t, watcher, name, nswatcher.PhaseRemoved, "watch triggers remain")
			}
			requireOffboarded(t, crashes)
		})
	}
}
