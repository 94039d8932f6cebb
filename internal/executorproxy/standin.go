package executorproxy

import (
	"net/http"
	"time"

	"example.com/fission-multitenant/internal/served"
)

// routerMemory outlasts the minute for which the router caches the address of a newdeploy or container function.
const routerMemory = 2 * time.Minute

// The router sets these headers on every call, whatever the caller sent.
const (
	namespaceHeader = "X-Fission-Function-Namespace"
	uidHeader       = "X-Fission-Function-Uid"
)

// StandIn answers 404 in the place of a function that is not served. Once its tenant is back, it passes on the calls
// that still come because the router has cached this address.
//
// The router keeps the routes of a namespace that is not served, and the executor then waits for a pod that cannot
// come. The router turns an error of the executor into a 500, so the proxy gives it this address instead.
func (p *Proxy) StandIn() http.Handler {
	return http.HandlerFunc(func(answer http.ResponseWriter, call *http.Request) {
		function, remembered := p.refused.Get(call.Header.Get(uidHeader))
		if !remembered || p.isRefused(call.Header.Get(namespaceHeader)) {
			answer.Header().Set(served.RefusalHeader, "true")
			http.Error(answer, "Fission does not serve this function's namespace", http.StatusNotFound)
			return
		}
		found := p.ask(call.Context(), http.Header{}, lookupPath, function)
		if found.status != http.StatusOK {
			p.options.Log.Info("cannot find a function whose tenant has returned", "namespace", call.Header.Get(namespaceHeader), "answer", found.text)
			answer.WriteHeader(http.StatusBadGateway)
			return
		}
		p.forwardTo(found.text).ServeHTTP(answer, call)
	})
}
