package gateway

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
)

var ambiguous = refusal.New(http.StatusForbidden, refusal.Denied,
	"the engine could take this path for another namespace's function; no function in default may be named like a namespace")

// podPort lets a namespace's pods, and nobody else, call its functions without a route. A pod shows its namespace by its
// address, which no header can change.
func (g *Gateway) podPort(next call.Handler) port {
	next = g.aim(g.spool.whole(routerBodies, next))
	return func(answer http.ResponseWriter, request *http.Request) *refusal.Refusal {
		// The server has set this from the connection. What does not parse is no pod's address.
		peer, _ := netip.ParseAddrPort(request.RemoteAddr)
		namespace, err := g.options.Pods.NamespaceAt(request.Context(), peer.Addr().Unmap())
		if err != nil {
			g.options.Log.Error(err, "the caller's pod cannot be confirmed", "address", request.RemoteAddr)
			return refusal.New(http.StatusServiceUnavailable, refusal.Unavailable, "the API server cannot say which pod is calling; try again")
		}
		// A namespace that is not served is refused later, once the calls of its connectors can be held.
		if namespace == "" {
			return refusal.New(http.StatusForbidden, refusal.Denied, "only a pod of a tenant, with an address of its own, may call here")
		}
		return next.ServeCall(answer, request, call.Call{Way: call.Pod, Namespace: namespace})
	}
}

// aim gives a call the engine's path for a function of its own namespace, or refuses it.
func (g *Gateway) aim(next call.Handler) call.Handler {
	return call.HandlerFunc(func(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
		path, found := strings.CutPrefix(request.URL.EscapedPath(), call.FunctionPrefix)
		if c.Namespace == metav1.NamespaceDefault && !strings.Contains(path, "/") {
			// KEDA's connectors in "default" are given this short form.
			path = c.Namespace + "/" + path
		}
		path, own := strings.CutPrefix(path, c.Namespace+"/")
		if !found || !own {
			return refusal.New(http.StatusForbidden, refusal.Denied, "this caller may call only %s%s/FUNCTION", call.FunctionPrefix, c.Namespace)
		}
		c.Function, _, _ = strings.Cut(path, "/")
		if !g.options.Functions.HasFunction(c.Namespace, c.Function) {
			return refusal.New(http.StatusNotFound, refusal.NotFound, "namespace %s has no function %q", c.Namespace, c.Function)
		}
		escaped := strings.TrimPrefix(path, c.Function)
		// EscapedPath returns only what can be unescaped.
		rest, _ := url.PathUnescape(escaped)
		function := call.FunctionPrefix + c.Namespace + "/" + c.Function
		if c.Namespace == metav1.NamespaceDefault {
			function = call.FunctionPrefix + c.Function
		}
		request = request.WithContext(request.Context())
		request.URL = &url.URL{Path: function + rest, RawPath: function + escaped, RawQuery: request.URL.RawQuery}
		if g.isAmbiguous(request.URL.Path, c.Namespace) {
			return ambiguous
		}
		return next.ServeCall(answer, request, c)
	})
}

// direct prepares a public call that goes to its function by the engine's path.
func (g *Gateway) direct(next call.Handler) call.Handler {
	signed := g.spool.whole(routerBodies, next)
	return call.HandlerFunc(func(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
		if !c.Direct {
			return next.ServeCall(answer, request, c)
		} else if g.isAmbiguous(request.URL.Path, c.Namespace) {
			return ambiguous
		}
		return signed.ServeCall(answer, request, c)
	})
}

// isAmbiguous says whether the engine's path for a function of the namespace also leads to another's.
//
// The engine leaves "default" out of its paths, so /fission-function/a/b is both the function b of the namespace a,
// and the path /b of the function a in "default".
func (g *Gateway) isAmbiguous(path, namespace string) bool {
	first, second := firstSegments(path)
	if namespace == metav1.NamespaceDefault {
		return g.options.Functions.HasFunction(first, second)
	}
	return g.options.Functions.HasFunction(metav1.NamespaceDefault, first)
}

func firstSegments(path string) (first, second string) {
	first, rest, _ := strings.Cut(strings.TrimPrefix(path, call.FunctionPrefix), "/")
	second, _, _ = strings.Cut(strings.TrimLeft(rest, "/"), "/")
	return first, second
}
