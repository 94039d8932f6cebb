// Package triggers keeps the calls of timers, watches and queues until they can run, and reports how each trigger fares.
//
// The engine's timer and kubewatcher send one call at a time, keep a backlog without bound, and repeat a call that broke
// off or answered 404 although it has run. So their calls are answered at once and queued here. The consumers of queues
// commit a message whatever the answer, so theirs get no answer but the function's.
package triggers

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/kube/watch"
)

// settleTime lets the engine replace a returning tenant's pods, and learn of a new trigger's function, before a call runs.
const settleTime = 3 * time.Second

// Options says what the triggers' calls depend on.
type Options struct {
	// Caches gets the caches of the triggers. It must not run yet, and no call may come before it and Namespaces are filled.
	Caches     *watch.Group
	API        client.Client
	Namespaces served.Lookuper
	Functions  interface {
		HasFunction(namespace, name string) bool
	}
	// Successor is the Service of the internal port, and Transport signs for it. A gateway that stops sends its backlog there.
	Successor *url.URL
	Transport http.RoundTripper
	Log       logr.Logger
}

// Triggers is the gateway's step for the calls of triggers.
type Triggers struct {
	options Options
	catalog catalog
	backlog backlog
	reports reports
	// draining is closed once the gateway begins to stop.
	draining <-chan struct{}
	// workers counts the goroutines that serve the backlog.
	workers sync.WaitGroup
}

// New returns the step of a gateway that begins to stop when the context ends.
func New(ctx context.Context, options Options) *Triggers {
	t := &Triggers{options: options, catalog: follow(options.Caches), draining: ctx.Done()}
	t.backlog = backlog{lanes: map[laneKey]*lane{}, bytes: map[string]int64{}}
	t.reports = reports{api: options.API, catalog: t.catalog, log: options.Log, byTrigger: map[reference]*report{}}
	return t
}

// Run writes the triggers' reports until the gateway begins to stop, and then starts to hand the backlog over.
func (t *Triggers) Run(ctx context.Context) {
	for t.sleep(reportInterval) {
		t.reports.write(ctx, false)
	}
	t.handOverAll()
}

// Wait is for when no more calls come. It returns once the backlog has run or been handed over, and is reported.
func (t *Triggers) Wait() {
	t.handOverAll()
	t.workers.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), reportInterval)
	defer cancel()
	t.reports.write(ctx, true)
}

// Step is a [call.Step] for the calls of the internal and the private port.
func (t *Triggers) Step(next call.Handler) call.Handler {
	return call.HandlerFunc(func(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
		if c.Way != call.Trigger && (c.Way != call.Pod || connectorName(request) == "") {
			return next.ServeCall(answer, request, c)
		}
		from, clash := t.identify(request, c)
		c.Namespace, c.Function = from.namespace, from.function
		d := &delivery{next: next, request: request, call: c, from: from}
		switch {
		case clash != nil:
			return t.refuseClash(from, clash)
		case from.sender == timer, from.sender == kubewatcher, from.sender == connector && request.Header.Get(handedOverHeader) != "":
			return t.accept(answer, d)
		case from.sender == consumer:
			return t.tryMessage(answer, d)
		case from.sender == connector:
			return t.holdMessage(answer, d)
		}
		return next.ServeCall(answer, request, c)
	})
}

// refuseClash has the Kafka consumer's message wait until somebody renames the function in "default".
func (t *Triggers) refuseClash(from source, clash *refusal.Refusal) *refusal.Refusal {
	if from.sender != consumer {
		t.reports.note(from, dropped, clash.Message)
		return clash
	}
	return t.noteWaiting(from, &refusal.Refusal{Status: clash.Status, Cause: refusal.NotServed, Message: clash.Message})
}

// delivery is one call of a trigger.
type delivery struct {
	next    call.Handler
	request *http.Request
	call    call.Call
	from    source
}

var (
	errStarting = refusal.New(http.StatusServiceUnavailable, refusal.Unavailable, "the namespace is starting")
	errStopping = refusal.New(http.StatusServiceUnavailable, refusal.Unavailable, "this gateway is stopping")
	errUnserved = refusal.New(http.StatusServiceUnavailable, refusal.NotServed, "Fission does not serve this namespace")
	errPaused   = refusal.New(http.StatusForbidden, refusal.Paused, "the namespace is paused")
	// The engine's timer and kubewatcher would repeat a call that got 404.
	errDeleted = refusal.New(http.StatusGone, refusal.NotFound, "the trigger of this call has been deleted")
)

// obstacle says why no call of a namespace can run now.
func (t *Triggers) obstacle(namespace string) *refusal.Refusal {
	switch state, _ := t.options.Namespaces.Lookup(namespace); {
	case state.Served && time.Since(state.Since) < settleTime:
		return errStarting
	case !state.Served:
		return errUnserved
	case state.Paused:
		return errPaused
	}
	return nil
}

// try makes a call once, and notes the outcome.
func (t *Triggers) try(answer http.ResponseWriter, d *delivery) *refusal.Refusal {
	refused := t.obstacle(d.from.namespace)
	if refused == nil {
		refused = t.send(answer, d)
	}
	if refused != nil && refused.Cause.Passes() {
		return t.noteWaiting(d.from, refused)
	} else if refused != nil {
		t.reports.note(d.from, failed, refused.Message)
	}
	return refused
}

func (t *Triggers) send(answer http.ResponseWriter, d *delivery) (refused *refusal.Refusal) {
	// This outcome stands if the handler panics.
	outcome, text := failed, fmt.Sprintf("the answer of the function %s broke off", d.from.function)
	defer func() {
		if refused == nil {
			t.reports.note(d.from, outcome, text)
		}
	}()
	observed := &statusWriter{ResponseWriter: answer}
	refused = d.next.ServeCall(observed, d.request, d.call)
	if text = fmt.Sprintf("the function %s answered %d", d.from.function, observed.final()); d.from.sender.accepts(observed.final()) {
		outcome = succeeded
	}
	return refused
}

// noteWaiting reports the waits about which the trigger's owner or an operator can do something.
func (t *Triggers) noteWaiting(from source, refused *refusal.Refusal) *refusal.Refusal {
	if state, _ := t.options.Namespaces.Lookup(from.namespace); state.Served && refused.Cause != refusal.Unavailable {
		t.reports.note(from, waiting, refused.Message)
	}
	return refused
}

// sleep returns false as soon as the gateway begins to stop.
func (t *Triggers) sleep(duration time.Duration) bool {
	select {
	case <-time.After(duration):
	case <-t.draining:
	}
	return !t.isDraining()
}

func (t *Triggers) isDraining() bool {
	select {
	case <-t.draining:
		return true
	default:
		return false
	}
}

// statusWriter remembers an answer's status.
type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap lets [http.ResponseController] flush a stream.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *statusWriter) final() int { return max(w.status, http.StatusOK) }
