package gateway

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"sync/atomic"

	"example.com/fission-multitenant/internal/engine/limits"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/relay"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/gateway/limiter"
)

// ownLimits hold for the router's own paths, such as its login, which belong to no tenant.
var ownLimits = limits.Limits{CallsInFlight: 250, BytesInFlight: 8 << 20}

var (
	notServed = refusal.New(http.StatusNotFound, refusal.NotServed, "Fission does not serve this function's namespace")
	paused    = refusal.New(http.StatusForbidden, refusal.Paused, "this function's namespace is paused; an administrator can resume it")
	// The router takes a step upwards literally, but a service mesh resolves it.
	stepsUp = refusal.New(http.StatusBadRequest, refusal.Invalid, `a function's path may not have the segment ".."`)
)

// admit passes a call to the router if its tenant is served and has room for it.
func (g *Gateway) admit(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
	allowed := ownLimits
	if c.Namespace != "" || c.Way != call.Public {
		state, _ := g.options.Namespaces.Lookup(c.Namespace)
		if !state.Served {
			return notServed
		} else if state.Paused {
			return paused
		}
		allowed = state.Limits
	}
	if c.Sum != "" && slices.Contains(relay.Segments(request.URL.Path), "..") {
		return stepsUp
	}
	ticket, refused := g.limiter.Admit(c, allowed, sizeOf(request))
	if refused != nil {
		return refused
	}
	defer ticket.End()

	e := &exchange{gateway: g, call: c, ticket: ticket, upstream: g.router, target: g.options.Public}
	if c.Sum != "" {
		e.target, e.key = g.options.Internal, g.routerKey
	}
	// The router asks once for all calls of such a function, so its questions do not show how many wait.
	if function, _ := g.options.Functions.Function(c.Namespace, c.Function); function.Deployed && !g.options.Pods.IsWarm(c.Namespace, c.Function) {
		if e.stopWaiting, refused = g.limiter.Wait(c.Namespace, allowed); refused != nil {
			return refused
		}
		defer e.stopWaiting()
	}
	return e.run(answer, request)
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
