package gateway

import (
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"time"

	"example.com/fission-multitenant/internal/engine/digest"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/gateway/counts"
	"example.com/fission-multitenant/internal/gateway/limiter"
)

// flushInterval is how long a piece of an answer of known length may wait for more. All others are sent at once.
const flushInterval = 50 * time.Millisecond

// unlogged takes the proxy's line for each answer that breaks off, with which any tenant could fill the log.
var unlogged = log.New(io.Discard, "", 0)

// exchange is one try of an admitted call.
type exchange struct {
	gateway  *Gateway
	call     call.Call
	ticket   *limiter.Ticket
	upstream *upstream
	target   *url.URL
	// key signs the call, if it has a sum and internal authentication is on.
	key []byte
	// stopWaiting is set for a call that counts as waiting for a pod until its answer begins.
	stopWaiting func()

	in      *http.Request
	body    io.ReadCloser
	header  http.Header
	began   time.Time
	refused *refusal.Refusal
	// answered is true once the answer has begun.
	answered bool
}

func (e *exchange) run(answer http.ResponseWriter, request *http.Request) *refusal.Refusal {
	e.in, e.header, e.began = request, answer.Header(), time.Now()
	if e.upstream == e.gateway.router && len(e.key) > 0 && request.ContentLength > limiter.SmallRequest && e.ticket.Held > ownBodies {
		size := min(request.ContentLength, routerBodies)
		if err := e.gateway.bodies.Acquire(request.Context(), size); err != nil {
			return refusal.New(http.StatusServiceUnavailable, refusal.Unavailable, "the call ended while it waited behind other large bodies")
		}
		defer e.gateway.bodies.Release(size)
		e.began = time.Now()
	}
	if request.GetBody != nil && request.ContentLength != 0 {
		var err error
		if e.body, err = request.GetBody(); err != nil {
			return refusal.New(http.StatusInternalServerError, refusal.Invalid, "the call's body is gone: %v", err)
		}
	}
	proxy := httputil.ReverseProxy{
		Rewrite: e.rewrite, ModifyResponse: e.inspect, ErrorHandler: e.fail,
		Transport: e.upstream.transport, BufferPool: buffers, FlushInterval: flushInterval, ErrorLog: unlogged,
	}
	proxy.ServeHTTP(answer, request)
	return e.refused
}

// rewrite keeps the Host and the query as they came, because routes match the one and signatures cover the other.
func (e *exchange) rewrite(proxied *httputil.ProxyRequest) {
	in, out := proxied.In, proxied.Out
	out.URL.Scheme, out.URL.Host, out.URL.RawQuery = e.target.Scheme, e.target.Host, in.URL.RawQuery
	// With a GetBody the transport would send a call again by itself, if that had an Idempotency-Key.
	if out.GetBody = nil; e.body != nil {
		out.Body = e.body
	} else if out.Body != nil && out.ContentLength <= limiter.SmallRequest && len(in.Trailer) == 0 {
		if out.Body, out.ContentLength = gather(out.Body, out.ContentLength); out.ContentLength >= 0 {
			out.TransferEncoding = nil
		}
	}
	if out.ContentLength == 0 {
		out.Body = nil
	} else if out.ContentLength < 0 {
		out.Body = &growingBody{ReadCloser: out.Body, ticket: e.ticket}
	}
	// The call has been admitted, so this server says "100 Continue" itself.
	delete(out.Header, "Expect")
	if e.upstream != e.gateway.router {
		// A mesh routes by the Host.
		out.Host = ""
	}
	var earlier []string
	if e.call.Way == call.Public {
		earlier = in.Header["X-Forwarded-For"]
		for _, name := range [...]string{"Forwarded", "X-Forwarded-Host", "X-Forwarded-Proto"} {
			if values, found := in.Header[name]; found {
				out.Header[name] = values
			}
		}
	}
	if peer, _, err := net.SplitHostPort(in.RemoteAddr); err == nil {
		if len(earlier) > 0 {
			peer = strings.Join(earlier, ", ") + ", " + peer
		}
		out.Header["X-Forwarded-For"] = []string{peer}
	}
	if e.call.Sum != "" {
		digest.Sign(out, e.key, e.call.Sum)
	}
}

// fail takes a call that has no answer. It is a refusal only if no connection could be made.
func (e *exchange) fail(answer http.ResponseWriter, request *http.Request, err error) {
	switch {
	case e.refused != nil:
	case e.answered:
		http.Error(answer, "the connection could not be upgraded", http.StatusBadGateway)
	case errors.Is(err, errAway):
		e.refused = refusal.New(http.StatusServiceUnavailable, refusal.Unavailable, "Fission's %s is away; try again", e.upstream.name)
	case request.Context().Err() != nil:
		e.gateway.Counts.Answered(e.call, counts.Timeout, time.Since(e.began))
		answer.WriteHeader(http.StatusGatewayTimeout)
	default:
		e.gateway.Counts.Answered(e.call, counts.Error, time.Since(e.began))
		http.Error(answer, "the call broke off before Fission's "+e.upstream.name+" had answered", http.StatusBadGateway)
	}
}
