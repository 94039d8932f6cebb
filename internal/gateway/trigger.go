package gateway

import (
	"net/http"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/engine/digest"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
)

var unsigned = refusal.New(http.StatusUnauthorized, refusal.Denied, "this port takes only calls that Fission's own triggers have signed")

// triggerPort takes the place of the router's internal port, on which any function can be called. It checks the
// signature itself, because a call that has waited must be signed again.
func (g *Gateway) triggerPort(next call.Handler) port {
	return func(answer http.ResponseWriter, request *http.Request) *refusal.Refusal {
		signed := len(g.routerKey) > 0
		seconds, recent := digest.SignedAt(request)
		if signed && !recent {
			return unsigned
		}
		if !strings.HasPrefix(request.URL.Path, call.FunctionPrefix) {
			return refusal.New(http.StatusNotFound, refusal.NotFound, "a function's path starts with %s", call.FunctionPrefix)
		}
		verify := call.HandlerFunc(func(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
			if signed && !digest.Verify(request, g.routerKey, c.Sum, seconds) && !digest.Verify(request, g.oldRouterKey, c.Sum, seconds) {
				return unsigned
			}
			return next.ServeCall(answer, request, c)
		})
		c := call.Call{Way: call.Trigger}
		c.Namespace, c.Function = firstSegments(request.URL.Path)
		if functions := g.options.Functions; c.Function == "" || !functions.HasFunction(c.Namespace, c.Function) && functions.HasFunction(metav1.NamespaceDefault, c.Namespace) {
			c.Namespace, c.Function = metav1.NamespaceDefault, c.Namespace
		}
		return g.spool.whole(routerBodies, verify).ServeCall(answer, request, c)
	}
}
