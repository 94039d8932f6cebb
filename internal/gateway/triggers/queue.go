package triggers

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/resend"
)

const (
	// hearingTime is how much later than its sender the gateway may hear of a new trigger.
	hearingTime = 5 * time.Second
	// functionPatience is how long a call waits for a function that does not exist, as when a folder is being applied.
	functionPatience = time.Minute
	// longestRun is the engine's own bound on a timer's or a watch's call.
	longestRun = time.Hour
	// handOverPatience is how long a stopping gateway looks for another that takes a lane's calls.
	handOverPatience = 45 * time.Second
	// handedOverHeader marks such a call, so that a gateway which is stopping too does not take it.
	handedOverHeader = "X-Fission-Handed-Over"
)

// queued is a call whose sender has had its answer.
type queued struct {
	delivery
	body    []byte
	arrived time.Time
}

// accept puts a call into its lane, and answers at once.
func (t *Triggers) accept(answer http.ResponseWriter, d *delivery) *refusal.Refusal {
	if t.isDraining() && d.request.Header.Get(handedOverHeader) != "" {
		return errStopping
	}
	if t.isSilenced(d.from) {
		answer.WriteHeader(http.StatusNoContent)
		return nil
	}
	if !t.backlog.reserve(d) {
		t.reports.note(d.from, dropped, errBacklogFull.Message)
		return errBacklogFull
	}
	if known := t.catalog.matching(d.from); d.from.sender == timer && len(known) > 0 {
		d.from.uid = known[0].UID
	}
	q, err := detach(d)
	if err != nil {
		t.backlog.free(d)
		return refusal.New(http.StatusBadRequest, refusal.Invalid, "cannot read the call: %v", err)
	}
	l := t.backlog.push(q)
	if l == nil {
		t.backlog.free(d)
		t.reports.note(d.from, dropped, errBacklogFull.Message)
		return errBacklogFull
	}
	t.serve(l)
	answer.WriteHeader(http.StatusAccepted)
	return nil
}

// isSilenced is true of a call that is dropped rather than kept for later.
func (t *Triggers) isSilenced(from source) bool {
	state, _ := t.options.Namespaces.Lookup(from.namespace)
	return !state.Served && from.sender != connector || state.Paused && from.sender == timer
}

// detach copies a call, so that it outlives its handler.
func detach(d *delivery) (*queued, error) {
	q := &queued{delivery: *d, body: make([]byte, d.request.ContentLength), arrived: time.Now()}
	if len(q.body) > 0 {
		body, err := d.request.GetBody()
		if err != nil {
			return nil, err
		}
		defer body.Close()
		if _, err := io.ReadFull(body, q.body); err != nil {
			return nil, err
		}
	}
	q.request = d.request.Clone(context.WithoutCancel(d.request.Context()))
	q.request.Header.Del(handedOverHeader)
	q.request.Body, q.request.GetBody = http.NoBody, func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(q.body)), nil }
	return q, nil
}

// serve sees to it that a lane has its worker.
func (t *Triggers) serve(l *lane) {
	if t.isDraining() {
		if t.backlog.engage(l, courier) {
			t.workers.Go(func() { t.handOver(l) })
		}
	} else if t.backlog.engage(l, runner) {
		t.workers.Go(func() { t.runAll(l) })
	}
}

// runAll runs a lane's calls until none is left or the gateway begins to stop.
func (t *Triggers) runAll(l *lane) {
	defer t.serve(l)
	for refusals := 0; ; {
		q := t.backlog.take(l, runner, t.isDraining())
		if q == nil {
			return
		}
		if over := t.run(q); over {
			t.backlog.free(&q.delivery)
			refusals = 0
			continue
		}
		t.backlog.putBack(l, q)
		t.sleep(resend.Pause(refusals))
		refusals++
	}
}

// run makes one try, and returns false if the call is to wait on.
func (t *Triggers) run(q *queued) (over bool) {
	triggers, waited := t.catalog.matching(q.from), time.Since(q.arrived)
	switch {
	case t.isSilenced(q.from):
		return true
	case len(triggers) == 0:
		return q.from.uid != "" || waited > hearingTime
	case !t.options.Functions.HasFunction(q.from.namespace, q.from.function):
		if over = waited > functionPatience; over {
			t.reports.note(q.from, failed, fmt.Sprintf("the function %s does not exist", q.from.function))
		}
		return over
	// The router answers 404 until it has heard of a function, and a function may answer the same.
	case time.Since(triggers[0].Value.created) < settleTime && waited < settleTime:
		return false
	}

	defer func() {
		if fault := recover(); fault != nil {
			if over = true; fault != any(http.ErrAbortHandler) {
				t.options.Log.Error(nil, "a trigger's call has panicked", "namespace", q.from.namespace, "panic", fault)
			}
		}
	}()
	ctx, cancel := context.WithTimeout(q.request.Context(), longestRun)
	defer cancel()
	d := q.delivery
	d.request = d.request.WithContext(ctx)
	refused := t.try(discard{}, &d)
	return refused == nil || !refused.Cause.Passes()
}

func (t *Triggers) handOverAll() {
	for _, l := range t.backlog.all() {
		t.serve(l)
	}
}

// handOver sends a lane's calls to another gateway, as their sender would have.
func (t *Triggers) handOver(l *lane) {
	ctx, cancel := context.WithTimeout(context.Background(), handOverPatience)
	defer cancel()
	for q := t.backlog.take(l, courier, false); q != nil; q = t.backlog.take(l, courier, false) {
		request := q.request.Clone(ctx)
		request.RequestURI, request.Host, request.URL.Scheme, request.URL.Host = "", "", t.options.Successor.Scheme, t.options.Successor.Host
		request.Header.Set(handedOverHeader, "true")
		answer, err := resend.Send(t.options.Transport, request, q.body, func(error) {})
		if err == nil {
			if err = answer.Body.Close(); answer.StatusCode >= http.StatusBadRequest {
				err = errors.New(answer.Status)
			}
		}
		if t.backlog.free(&q.delivery); err != nil {
			t.reports.note(q.from, dropped, "a waiting call was lost in a restart of the router: "+err.Error())
		}
	}
}

// discard takes the answer that nobody waits for.
type discard http.Header

func (d discard) Header() http.Header          { return http.Header(d) }
func (discard) WriteHeader(int)                {}
func (discard) Write(data []byte) (int, error) { return len(data), nil }
