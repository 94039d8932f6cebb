package gateway

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/fission/fission/pkg/auth/hmac"

	"example.com/fission-multitenant/internal/engine/delegate"
	"example.com/fission-multitenant/internal/engine/envelope"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
)

// UsualLoginPath is where the CLI logs in unless it is told otherwise.
const UsualLoginPath = "/auth/login"

// developerPort answers `nswatcher fission`, which may call its namespace's functions and use its part of storage.
// Anyone can reach this port, so it reads no body before it has seen the proof.
func (g *Gateway) developerPort(next call.Handler) port {
	functions, archives := g.aim(g.spool.whole(routerBodies, next)), g.spool.whole(storageBodies, call.HandlerFunc(g.store))
	return func(answer http.ResponseWriter, request *http.Request) *refusal.Refusal {
		namespace, err := g.options.Reviewer.Namespace(request.Context(), request.Header.Get(delegate.ProofHeader))
		if err != nil {
			g.options.Log.Error(err, "a developer's token cannot be reviewed")
			return refusal.New(http.StatusServiceUnavailable, refusal.Unavailable, "the API server cannot say whose the token is; try again")
		} else if namespace == "" {
			return refusal.New(http.StatusUnauthorized, refusal.Denied, "the request has no valid token of a tenant; use the nswatcher command of the release's own version")
		} else if !g.serves(namespace) {
			return refusal.New(http.StatusForbidden, refusal.NotServed, "namespace %s is not served; run `nswatcher doctor %[1]s`", namespace)
		}
		sealed, found := envelope.Open(request.Header)
		target, err := url.ParseRequestURI(sealed.URI)
		if !found || err != nil {
			return refusal.New(http.StatusBadRequest, refusal.Invalid, "the call has no valid path or no headers")
		}
		// The server frames its answer by the method of its own request, and would leave that of a HEAD without an end.
		request = request.WithContext(request.Context())
		request.Method, request.URL, request.Header = sealed.Method, target, sealed.Header
		answer = envelope.Wrap(answer)
		var refused *refusal.Refusal
		switch c := (call.Call{Way: call.Developer, Namespace: namespace}); target.Path {
		case "/v1/archive":
			refused = archives.ServeCall(answer, request, c)
		case UsualLoginPath, g.options.LoginPath:
			request.URL = &url.URL{Path: cmp.Or(g.options.LoginPath, UsualLoginPath)}
			fallthrough
		case "/_version":
			refused = g.admit(answer, request, call.Call{Way: call.Public})
		default:
			refused = functions.ServeCall(answer, request, c)
		}
		if refused != nil {
			refused.Write(answer)
		}
		return nil
	}
}

// store passes a request to storage as the tenant's own. A paused tenant may still upload a mended version.
func (g *Gateway) store(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
	state, _ := g.options.Namespaces.Lookup(c.Namespace)
	state.Limits.CallsPerSecond = 0
	ticket, refused := g.uploads.Admit(c, state.Limits, sizeOf(request))
	if refused != nil {
		return refused
	}
	defer ticket.End()
	request.Header.Set(hmac.HeaderNamespace, c.Namespace)
	key := hmac.DeriveServiceKeyNS(g.options.Master, hmac.ServiceStoragesvc, c.Namespace)
	return (&exchange{gateway: g, call: c, ticket: ticket, upstream: g.storage, target: g.options.Storage, key: key}).run(answer, request)
}
