package routes

import (
	"net/http"
	"slices"
	"strings"
	"unicode"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
)

var (
	// These two have the router's own words.
	noRoute     = refusal.New(http.StatusNotFound, refusal.NotFound, "404 page not found")
	wrongMethod = refusal.New(http.StatusMethodNotAllowed, refusal.NotFound, "405 method not allowed")

	badHost     = refusal.New(http.StatusBadRequest, refusal.Invalid, "the host must be plain ASCII, with no zone")
	loginHidden = refusal.New(http.StatusServiceUnavailable, refusal.Unavailable,
		"a tenant's route matches the login's path and would be sent the password; an administrator must delete it")
)

// probePaths are the router's own paths that say only whether it is up.
var probePaths = []string{"/", "/router-healthz", "/readyz"}

// Step finds the route of each public call, and hands on those that may pass.
func (t *Table) Step(next call.Handler) call.Handler {
	return call.HandlerFunc(func(answer http.ResponseWriter, original *http.Request, c call.Call) *refusal.Refusal {
		request, hits, refused := t.read(original)
		if refused != nil {
			return refused
		}
		winner, found := t.winner(hits, request.Method)
		if isLogin := request.URL.Path == t.LoginPath; !found || isLogin && !t.Ownership.IsStatic(winner.namespace) {
			return t.serveUnrouted(answer, request, hits, next)
		}
		if winner.cors != nil && isPreflight(request) {
			t.answerPreflight(answer, request, winner, hits)
			return nil
		}
		if c.Namespace, c.Route = winner.namespace, winner.name; winner.weights == nil {
			c.Function = winner.functions[0]
		} else {
			c.Weighted = winner.functions
		}
		shown := credentialsOf(request)
		if refused = winner.refuses(request, shown); refused == nil {
			contested := slices.ContainsFunc(hits, func(other hit) bool { return t.contests(other, winner, request, shown) })
			if request = shown.hide(request, winner.route); contested {
				request, refused = t.direct(answer, request, winner, &c)
			}
		}
		if refused == nil {
			refused = next.ServeCall(answer, request, c)
		} else if t.Refused != nil {
			t.Refused(c, refused)
		}
		if refused != nil {
			// Without these a page's script could not read why it was refused.
			winner.setCORSHeaders(answer, original)
		}
		if refused == noKey {
			answer.Header().Set("WWW-Authenticate", "Bearer")
		}
		return refused
	})
}

// read returns the request as the router is to get it, and the routes that match that.
func (t *Table) read(request *http.Request) (*http.Request, []hit, *refusal.Refusal) {
	// Go's client would send each of these as another host, under which the router could find another route.
	if strings.ContainsFunc(request.Host, func(r rune) bool { return r == '%' || r > unicode.MaxASCII }) {
		return nil, nil, badHost
	}
	if request.Host == "" {
		request = request.Clone(request.Context())
		request.Host = "localhost"
	}
	if !strings.HasPrefix(request.URL.Path, "/") {
		return nil, nil, noRoute
	}
	if t.EncodedPath {
		return request, t.matches(request.Host, request.URL.EscapedPath()), nil
	}
	hits := t.matches(request.Host, request.URL.Path)
	if kept, differs := keepSlashes(request.URL); differs {
		keptHits := t.matches(request.Host, kept)
		// A route that matches either way goes on getting the decoded path.
		winner, found := t.winner(keptHits, wantedMethod(request))
		if found && winner.template != nil && !slices.ContainsFunc(hits, func(h hit) bool { return h.route == winner.route }) {
			request, hits = request.Clone(request.Context()), keptHits
			request.URL.Path, request.URL.RawPath = kept, ""
		}
	}
	return request, hits, nil
}

func (t *Table) isOwned(r *route) bool {
	return t.Ownership.Owns(r.namespace, t.grants(r.namespace), r.claim)
}

// serves says whether a route takes calls. The router drops one while any of its functions is missing.
func (t *Table) serves(r *route) bool {
	return !r.gone && t.isOwned(r) && !slices.ContainsFunc(r.functions, func(name string) bool { return !t.Functions.HasFunction(r.namespace, name) })
}

// winner returns the route that should have a call.
func (t *Table) winner(hits []hit, method string) (hit, bool) {
	for _, candidate := range hits {
		if candidate.allows(method) && t.serves(candidate.route) {
			return candidate, true
		}
	}
	return hit{}, false
}

// refuses checks what a route itself asks of a call.
func (r *route) refuses(request *http.Request, shown credentials) *refusal.Refusal {
	if r.wantsKey && !shown.open(r) {
		return noKey
	}
	if r.reachesLoader(request.URL.Path) {
		return loaderRefusal
	}
	return nil
}

// contests says whether the router could give a call to another route than the winner, which must not have it.
func (t *Table) contests(other, winner hit, request *http.Request, shown credentials) bool {
	switch {
	case other.route == winner.route || !other.allows(request.Method):
		return false
	case other.uid == winner.uid:
		// The route's last shape has its present keys.
		return other.reachesLoader(request.URL.Path)
	}
	// The keys of a route that is gone may have been revoked since.
	return other.gone && other.wantsKey || !t.isOwned(other.route) || other.refuses(request, shown) != nil
}

// serveUnrouted has the calls that no route should get.
func (t *Table) serveUnrouted(answer http.ResponseWriter, request *http.Request, hits []hit, next call.Handler) *refusal.Refusal {
	path := request.URL.Path
	isProbe, isLogin := slices.Contains(probePaths, path), path == t.LoginPath
	// The router tries every trigger before its own paths.
	hidden := slices.ContainsFunc(hits, func(h hit) bool { return h.allows(request.Method) })
	switch {
	case !hidden && (isProbe || isLogin || path == "/_version"):
		return next.ServeCall(answer, request, call.Call{Way: call.Public})
	case isProbe && request.Method == http.MethodGet:
		answer.WriteHeader(http.StatusOK)
		return nil
	case isLogin:
		return loginHidden
	}
	// Like the router, tell nobody who has not logged in which paths exist.
	if refused := t.checkLogin(request); refused != nil {
		return refused
	}
	if slices.ContainsFunc(hits, func(h hit) bool { return t.serves(h.route) }) {
		return wrongMethod
	}
	return noRoute
}
