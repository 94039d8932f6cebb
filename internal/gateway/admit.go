package gateway

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"example.com/fission-multitenant/internal/engine/limits"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/relay"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/gateway/limiter"
)

const (
	refusalPause = 250 * time.Millisecond
	// loginTime is how long a login's body may take. The router would wait for ever.
	loginTime = 10 * time.Second
)

// loginLimits hold for requests with a body to the router's own paths, which belong to no tenant. Those without one are
// answered at once, and a load balancer's probe must not fail because someone floods the login.
var loginLimits = limits.Limits{CallsInFlight: 250, BytesInFlight: 8 << 20}

var (
	notServed = refusal.New(http.StatusNotFound, refusal.NotServed, "Fission does not serve this function's namespace")
	paused    = refusal.New(http.StatusForbidden, refusal.Paused, "this function's namespace is paused; an administrator can resume it")
	// The router takes a step upwards literally, but a service mesh resolves it.
	stepsUp = refusal.New(http.StatusBadRequest, refusal.Invalid, `a function's path may not have the segment ".."`)
)

// admit passes a call to the router if its tenant is served and has room for it.
func (g *Gateway) admit(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
	var allowed limits.Limits
	if c.Namespace != "" || c.Way != call.Public {
		state, _ := g.options.Namespaces.Lookup(c.Namespace)
		if !state.Served {
			return notServed
		} else if state.Paused {
			return paused
		}
		allowed = state.Limits
	} else if request.ContentLength != 0 {
		allowed = loginLimits
		// The server lifts the deadline at the body's end. A developer's writer has none to set.
		_ = http.NewResponseController(answer).SetReadDeadline(time.Now().Add(loginTime))
	}
	if c.Sum != "" && slices.Contains(relay.Segments(request.URL.Path), "..") {
		return stepsUp
	}
	e := &exchange{gateway: g, call: c, upstream: g.router, target: g.options.Public}
	if c.Sum != "" {
		e.target, e.key = g.options.Internal, g.routerKey
	}
	var refused *refusal.Refusal
	// A call of a cold function is counted here, since the router asks once for all calls of a Deployment. One that
	// waits although its function is warm is counted by its question.
	if g.isCold(c) {
		if refused = g.questions.Crowded(c.Namespace, c.Function); refused != nil {
			return g.dampen(request, refused)
		}
		if e.stopWaiting, refused = g.limiter.Wait(c.Namespace, allowed); refused != nil {
			return g.dampen(request, refused)
		}
		defer e.stopWaiting()
	}
	if e.ticket, refused = g.limiter.Admit(c, allowed, sizeOf(request)); refused != nil {
		if e.stopWaiting != nil {
			e.stopWaiting()
		}
		return g.dampen(request, refused)
	}
	defer e.ticket.End()
	// The probes of load balancers are nobody's neighbour.
	if c.Namespace != "" {
		sleep(request, g.pacer.Turn(c.Namespace, e.ticket.Calls, time.Now()))
	}
	return e.run(answer, request)
}

func (g *Gateway) isCold(c call.Call) bool {
	isWarm := func(function string) bool { return g.questions.IsWarm(c.Namespace, function) }
	return c.Namespace != "" && !isWarm(c.Function) && !slices.ContainsFunc(c.Weighted, isWarm)
}

// dampen keeps callers who ignore Retry-After from spinning on refusals while others are short of time.
func (g *Gateway) dampen(request *http.Request, refused *refusal.Refusal) *refusal.Refusal {
	if g.pacer.IsPacing() {
		sleep(request, refusalPause)
	}
	return refused
}

func sleep(request *http.Request, pause time.Duration) {
	if pause > 0 {
		select {
		case <-time.After(pause):
		case <-request.Context().Done():
		}
	}
}

// sizeOf counts the headers too, of which a request may have a megabyte.
func sizeOf(request *http.Request) int64 {
	size := len(request.RequestURI)
	for name, values := range request.Header {
		for _, value := range values {
			size += len(name) + len(value)
		}
	}
	const exabyte = 1 << 60
	return int64(size) + min(max(request.ContentLength, 0), exabyte)
}

// watchedBody notes that a body has been read to its end.
type watchedBody struct {
	io.ReadCloser
	ended atomic.Bool
}

func (b *watchedBody) Read(buffer []byte) (int, error) {
	size, err := b.ReadCloser.Read(buffer)
	if errors.Is(err, io.EOF) {
		b.ended.Store(true)
	}
	return size, err
}

// growingBody counts a body of unknown length as it passes.
type growingBody struct {
	io.ReadCloser
	ticket    *limiter.Ticket
	uncounted int64
}

func (b *growingBody) Read(buffer []byte) (int, error) {
	size, err := b.ReadCloser.Read(buffer)
	if b.uncounted += int64(size); b.uncounted > limiter.SmallRequest {
		b.ticket.Grow(b.uncounted)
		b.uncounted = 0
	}
	return size, err
}
