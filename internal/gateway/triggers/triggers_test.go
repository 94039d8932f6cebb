// These tests run the step on the clock of testing/synctest, before a router that is a function.
package triggers_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	apiwatch "k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/gateway/triggers"
	"example.com/fission-multitenant/internal/kube/watch"
)

var errQuota = refusal.New(http.StatusTooManyRequests, refusal.Quota, "the quota is full")

// world plays the API server, the tenants and the router. The namespaces "a" and "b" are tenants.
type world struct {
	t *testing.T
	// answer, if set, is the function. refuse has the refusal that every call in "a" gets.
	answer atomic.Pointer[http.HandlerFunc]
	refuse atomic.Pointer[refusal.Refusal]
	// current is the gateway to which the Service leads.
	current atomic.Pointer[gateway]

	mutex      sync.Mutex
	version    int
	states     map[string]served.State
	inDefault  []string
	streams    map[string][]chan apiwatch.Event
	runs       []string
	conditions []metav1.Condition
	events     []string
}

type gateway struct {
	handler call.Handler
	stop    func()
}

func inWorld(t *testing.T, test func(*testing.T, *world)) {
	synctest.Test(t, func(t *testing.T) {
		tenant := served.State{Known: true, Served: true}
		w := &world{t: t, states: map[string]served.State{"a": tenant, "b": tenant, "default": tenant}, streams: map[string][]chan apiwatch.Event{}}
		w.current.Store(w.start())
		test(t, w)
	})
}

func (w *world) start() *gateway {
	ctx, drain := context.WithCancel(w.t.Context())
	caches := &watch.Group{API: api{world: w}}
	step := triggers.New(ctx, triggers.Options{
		Caches: caches, API: api{world: w}, Namespaces: w, Functions: w, Successor: &url.URL{Scheme: "http", Host: "router-internal"}, Transport: w, Log: logr.Discard(),
	})
	go func() { _ = caches.Run(w.t.Context()) }()
	go step.Run(ctx)
	g := &gateway{step.Step(w), func() { drain(); step.Wait() }}
	w.t.Cleanup(g.stop)
	pass(time.Second)
	return g
}

func pass(duration time.Duration) {
	time.Sleep(duration)
	synctest.Wait()
}

func (w *world) locked(do func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	do()
}

func (w *world) Lookup(namespace string) (state served.State, _ <-chan struct{}) {
	w.locked(func() { state = w.states[namespace] })
	state.Known = true
	return state, nil
}

func (w *world) HasFunction(namespace, name string) (found bool) {
	w.locked(func() {
		found = namespace != "default" && name == "hello" || namespace == "default" && slices.Contains(w.inDefault, name)
	})
	return found
}

func (w *world) ServeCall(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
	if refused := w.refuse.Load(); refused != nil && c.Namespace == "a" {
		return refused
	}
	reader, _ := request.GetBody()
	body, _ := io.ReadAll(io.LimitReader(reader, 10))
	w.locked(func() { w.runs = append(w.runs, strings.TrimSpace(c.Namespace+"/"+c.Function+" "+string(body))) })
	if function := w.answer.Load(); function != nil && c.Namespace == "a" {
		(*function)(answer, request)
	}
	return nil
}

func (w *world) ran() (runs []string) {
	w.locked(func() { runs = slices.Clone(w.runs) })
	return runs
}

func (w *world) answerWith(function http.HandlerFunc) { w.answer.Store(&function) }

// RoundTrip is the Service router-internal.
func (w *world) RoundTrip(request *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(request.Body)
	return w.current.Load().serve(call.Trigger, request.URL.Path, string(body), request.Header).Result(), err
}

func (g *gateway) serve(way call.Way, path, body string, header http.Header) *httptest.ResponseRecorder {
	request, _ := http.NewRequest(http.MethodPost, path, strings.NewReader(body))
	request.Header = header
	segments := strings.Split(strings.TrimPrefix(path, call.FunctionPrefix), "/")
	if len(segments) == 1 {
		segments = []string{"default", segments[0]}
	}
	answer := httptest.NewRecorder()
	if refused := g.handler.ServeCall(answer, request, call.Call{Way: way, Namespace: segments[0], Function: segments[1]}); refused != nil {
		refused.Write(answer)
	}
	return answer
}

func (w *world) send(way call.Way, path, body, header, value string) *httptest.ResponseRecorder {
	return w.current.Load().serve(way, call.FunctionPrefix+path, body, http.Header{http.CanonicalHeaderKey(header): {value}})
}

func (w *world) tick(path string) int {
	return w.send(call.Trigger, path, "", "X-Fission-Timer-Name", "trigger").Code
}

func (w *world) event(path, body string) int {
	return w.send(call.Trigger, path, body, "X-Kubernetes-Event-Type", "ADDED").Code
}

func (w *world) message(path string) *httptest.ResponseRecorder {
	return w.send(call.Trigger, path, "message", "X-Fission-MQTrigger-Topic", "orders")
}

// connector sends a message in the background.
func (w *world) connector(header string) <-chan *httptest.ResponseRecorder {
	answered := make(chan *httptest.ResponseRecorder, 1)
	go func() { answered <- w.send(call.Pod, "a/hello", "message", header, "trigger") }()
	return answered
}

var hello = fissionv1.FunctionReference{Name: "hello"}

func timer(function, subpath string) client.Object {
	return &fissionv1.TimeTrigger{Spec: fissionv1.TimeTriggerSpec{FunctionReference: fissionv1.FunctionReference{Name: function}, Subpath: subpath}}
}

func watchTrigger() client.Object {
	return &fissionv1.KubernetesWatchTrigger{Spec: fissionv1.KubernetesWatchTriggerSpec{FunctionReference: hello}}
}

func queueTrigger() client.Object {
	return &fissionv1.MessageQueueTrigger{Spec: fissionv1.MessageQueueTriggerSpec{FunctionReference: hello, Topic: "orders"}}
}

// tell has the gateways hear of the object "trigger" of a namespace.
func (w *world) tell(change apiwatch.EventType, namespace string, object client.Object) {
	w.locked(func() {
		w.version++
		object.SetNamespace(namespace)
		object.SetName("trigger")
		object.SetResourceVersion(fmt.Sprint(w.version))
		object.SetUID(types.UID(fmt.Sprint("uid-", w.version)))
		for _, stream := range w.streams[reflect.TypeOf(object).Elem().Name()+"List"] {
			stream <- apiwatch.Event{Type: change, Object: object}
		}
	})
	synctest.Wait()
}

// api is empty when the caches list it, and tells them all through watches.
type api struct {
	client.WithWatch
	world *world
}

func (api) List(context.Context, client.ObjectList, ...client.ListOption) error { return nil }

func (a api) Watch(_ context.Context, list client.ObjectList, options ...client.ListOption) (apiwatch.Interface, error) {
	if options[0].(*client.ListOptions).Raw.SendInitialEvents != nil {
		return nil, apierrors.NewBadRequest("this server streams no listing")
	}
	stream, kind := make(chan apiwatch.Event, 10), reflect.TypeOf(list).Elem().Name()
	a.world.locked(func() { a.world.streams[kind] = append(a.world.streams[kind], stream) })
	return apiwatch.NewProxyWatcher(stream), nil
}

func (a api) Create(_ context.Context, object client.Object, _ ...client.CreateOption) error {
	event := object.(*corev1.Event)
	a.world.locked(func() {
		a.world.events = append(a.world.events, event.Type+" "+event.InvolvedObject.Kind+": "+event.Message)
	})
	return nil
}

func (a api) Status() client.SubResourceWriter { return statuses{world: a.world} }

type statuses struct {
	client.SubResourceWriter
	world *world
}

func (s statuses) Patch(_ context.Context, _ client.Object, patch client.Patch, _ ...client.SubResourcePatchOption) error {
	var trigger fissionv1.TimeTrigger
	data, _ := patch.Data(nil)
	err := json.Unmarshal(data, &trigger)
	s.world.locked(func() { s.world.conditions = append(s.world.conditions, trigger.Status.Conditions...) })
	return err
}

func (w *world) reported() (last string, writes int, events []string) {
	w.locked(func() {
		if writes, events = len(w.conditions), slices.Clone(w.events); writes > 0 {
			last = w.conditions[writes-1].Reason + ": " + w.conditions[writes-1].Message
		}
	})
	return last, writes, events
}

func TestARefusedTickWaitsAndOneThatMayHaveRunIsNotRepeated(t *testing.T) {
	for name, function := range map[string]http.HandlerFunc{
		"404":       http.NotFound,
		"429":       func(answer http.ResponseWriter, _ *http.Request) { errQuota.Write(answer) },
		"broke off": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				w.tell(apiwatch.Added, "a", timer("hello", ""))
				w.answerWith(function)
				w.refuse.Store(errQuota)
				for range 3 {
					require.Equal(t, http.StatusAccepted, w.tick("a/hello"))
				}
				pass(time.Hour)
				last, _, events := w.reported()
				assert.Equal(t, "Waiting: a call waits: the quota is full", last)
				assert.Empty(t, events)

				w.refuse.Store(nil)
				pass(time.Hour)
				assert.Len(t, w.ran(), 3)
				last, _, _ = w.reported()
				assert.Regexp(t, "^Failed: .*"+name+"; 3 runs in a row have failed$", last)
			})
		})
	}
}

func TestASlowFunctionDelaysNobodyElseAndItsBacklogIsBounded(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.answerWith(func(http.ResponseWriter, *http.Request) { time.Sleep(time.Minute) })
		for _, namespace := range []string{"a", "b"} {
			w.tell(apiwatch.Added, namespace, timer("hello", ""))
			w.tell(apiwatch.Added, namespace, watchTrigger())
		}
		began, answers := time.Now(), map[int]int{}
		for range 100 {
			answers[w.tick("a/hello")]++
			synctest.Wait()
		}
		assert.Equal(t, map[int]int{http.StatusAccepted: 61, http.StatusTooManyRequests: 39}, answers, "one runs and 60 wait")
		clear(answers)
		for range 20 {
			answers[w.event("a/hello", strings.Repeat("x", 1<<20))]++
		}
		assert.Equal(t, map[int]int{http.StatusAccepted: 15, http.StatusTooManyRequests: 5}, answers)
		synctest.Wait()

		w.event("b/hello", "first")
		w.event("b/hello", "second")
		synctest.Wait()
		w.tick("b/hello")
		synctest.Wait()
		require.Equal(t, []string{"a/hello", "a/hello xxxxxxxxxx", "b/hello first", "b/hello second", "b/hello"}, w.ran())
		assert.Zero(t, time.Since(began))

		pass(10 * time.Second)
		_, _, events := w.reported()
		assert.Len(t, events, 2, "each trigger that lost a call says so")

		w.tell(apiwatch.Deleted, "a", timer("hello", ""))
		w.tell(apiwatch.Deleted, "a", watchTrigger())
		pass(time.Hour)
		assert.Len(t, w.ran(), 5, "a deleted trigger starts no more runs")
		w.tell(apiwatch.Added, "a", watchTrigger())
		assert.Equal(t, http.StatusAccepted, w.event("a/hello", strings.Repeat("x", 15<<20)), "the room is free again")
		pass(time.Hour)
	})
}

func TestATimerThatIsMadeAgainRunsNoneOfTheOldOnesTicks(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.tell(apiwatch.Added, "a", timer("hello", ""))
		w.refuse.Store(errQuota)
		w.tick("a/hello")
		w.tick("a/hello")
		w.tell(apiwatch.Deleted, "a", timer("hello", ""))
		w.tell(apiwatch.Added, "a", timer("hello", ""))
		w.refuse.Store(nil)
		pass(time.Minute)
		assert.Empty(t, w.ran())
	})
}

func TestInAPausedOrOffboardedTenantMessagesWaitAndTimersAreSilent(t *testing.T) {
	for name, state := range map[string]served.State{"paused": {Served: true, Paused: true}, "offboarded": {}} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				w.tell(apiwatch.Added, "a", timer("hello", ""))
				w.tell(apiwatch.Added, "a", queueTrigger())
				w.locked(func() { w.states["a"] = state })
				assert.Equal(t, http.StatusNoContent, w.tick("a/hello"))
				assert.True(t, refusal.Read(w.message("a/hello").Result()).Cause.Passes(), "the consumer's sidecar sends it again")
				kafka, nats := w.connector("KEDA-Source-Name"), w.connector("Source-Name")
				pass(time.Hour)
				require.Empty(t, w.ran())
				require.Zero(t, len(kafka)+len(nats))

				w.locked(func() { w.states["a"] = served.State{Served: true, Since: time.Now()} })
				assert.Equal(t, http.StatusOK, (<-kafka).Code)
				assert.Equal(t, http.StatusOK, (<-nats).Code)
				pass(time.Minute)
				assert.Equal(t, []string{"a/hello message", "a/hello message"}, w.ran())
			})
		})
	}
}

func TestTheGatewayKeepsAMessageThatWouldEndWithItsConnector(t *testing.T) {
	for queue, want := range map[fissionv1.MessageQueueType][]string{"redis": {"a/hello message"}, "kafka": nil} {
		inWorld(t, func(t *testing.T, w *world) {
			old, successor, trigger := w.current.Load(), w.start(), queueTrigger()
			trigger.(*fissionv1.MessageQueueTrigger).Spec.MessageQueueType = queue
			w.tell(apiwatch.Added, "a", trigger)
			w.locked(func() { w.states["a"] = served.State{Served: true, Paused: true} })
			connector, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			request, _ := http.NewRequestWithContext(connector, http.MethodPost, call.FunctionPrefix+"a/hello", strings.NewReader("message"))
			request.Header.Set("KEDA-Source-Name", "trigger")
			_ = old.handler.ServeCall(httptest.NewRecorder(), request, call.Call{Way: call.Pod, Namespace: "a", Function: "hello"})
			w.current.Store(successor)
			old.stop()

			pass(time.Hour)
			w.locked(func() { w.states["a"] = served.State{Served: true} })
			pass(time.Minute)
			assert.Equal(t, want, w.ran(), queue)
		})
	}
}

func TestOnlyTheMessageOfATriggerThatExistsWaits(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.refuse.Store(errQuota)
		assert.Equal(t, http.StatusTooManyRequests, (<-w.connector("Source-Name")).Code, "this is a pod's own header")
		w.tell(apiwatch.Added, "a", queueTrigger())
		assert.Equal(t, http.StatusTooManyRequests, w.message("a/hello").Code)
		assert.Equal(t, http.StatusTooManyRequests, w.message("a/earlier").Code, "the trigger has been given another function")
		held := w.connector("Source-Name")
		synctest.Wait()
		w.tell(apiwatch.Deleted, "a", queueTrigger())
		assert.Equal(t, http.StatusGone, w.message("a/hello").Code)
		assert.Equal(t, http.StatusGone, (<-held).Code)
	})
}

func TestAGatewayThatStopsPassesOnWhatWaits(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		old, successor := w.current.Load(), w.start()
		w.tell(apiwatch.Added, "a", watchTrigger())
		w.tell(apiwatch.Added, "a", queueTrigger())
		w.answerWith(func(http.ResponseWriter, *http.Request) { time.Sleep(40 * time.Second) })
		for _, body := range []string{"1", "2", "3"} {
			w.event("a/hello", body)
			synctest.Wait()
		}
		w.refuse.Store(errQuota)
		held := w.connector("KEDA-Source-Name")
		pass(time.Second)

		go old.stop()
		pass(time.Second)
		require.Equal(t, http.StatusAccepted, w.event("a/hello", "4"), "the Service still leads to the one that stops")
		pass(time.Second)
		w.current.Store(successor)
		redirect := <-held
		assert.Equal(t, http.StatusTemporaryRedirect, redirect.Code)
		assert.Equal(t, call.FunctionPrefix+"a/hello", redirect.Header().Get("Location"))

		w.refuse.Store(nil)
		pass(time.Hour)
		assert.Equal(t, []string{"a/hello 1", "a/hello 2", "a/hello 3", "a/hello 4"}, w.ran())
	})
}

func TestNoCallPassesBetweenDefaultAndATenant(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.locked(func() { w.inDefault = []string{"a", "report"} })
		w.tell(apiwatch.Added, "a", watchTrigger())
		w.tell(apiwatch.Added, "a", queueTrigger())
		assert.Equal(t, http.StatusForbidden, w.event("a/hello", ""))
		assert.Equal(t, http.StatusForbidden, w.send(call.Trigger, "a/hello", "", "Accept", "*/*").Code)
		held := refusal.Read(w.message("a/hello").Result())
		assert.True(t, held.Cause.Passes())
		assert.Contains(t, held.Message, "the Function a in default could take this call")

		w.tell(apiwatch.Added, "default", timer("b", "/%68ello?all"))
		assert.Equal(t, http.StatusForbidden, w.tick("b/hello"))
		pass(time.Minute)
		require.Empty(t, w.ran())

		w.tell(apiwatch.Modified, "default", timer("report", "/daily"))
		w.tick("report/daily")
		synctest.Wait()
		w.send(call.Trigger, "report/weekly", "", "Accept", "*/*")
		assert.Equal(t, []string{"default/report", "default/report"}, w.ran())
	})
}

func TestReportsAreWrittenAtABoundedRate(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.tell(apiwatch.Added, "a", queueTrigger())
		var calls int
		w.answerWith(func(answer http.ResponseWriter, _ *http.Request) {
			if calls++; calls%7 < 3 {
				answer.WriteHeader(http.StatusInternalServerError)
			}
		})
		for range 2400 {
			w.message("a/hello")
			time.Sleep(time.Second / 10)
		}
		w.answer.Store(nil)
		w.message("a/hello")
		pass(time.Minute / 2)
		last, writes, events := w.reported()
		assert.Equal(t, "Succeeded: the function hello answered 200", last)
		assert.LessOrEqual(t, writes, 27)
		require.Len(t, events, 1)
		assert.Contains(t, events[0], "Warning MessageQueueTrigger: the function hello answered 500")
	})
}
