package executorproxy

import (
	"errors"
	"net/http"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/served"
)

// routerMemory outlasts the minute for which the router caches the address of a newdeploy or container function.
const routerMemory = 2 * time.Minute

// The router sets these headers on every call, whatever the caller sent.
const (
	namespaceHeader = "X-Fission-Function-Namespace"
	uidHeader       = "X-Fission-Function-Uid"
)

// turnedAway is why the router was given the stand-in's address.
type turnedAway struct {
	function *fissionv1.Function
	// cause is the gate's refusal, or nil if the namespace was not served.
	cause *refusal.Refusal
}

// StandIn answers in the place of a function: 404 if it is not served, and 429 if its quota is full. Once that is over, it
// passes on the calls that still come because the router has cached this address.
//
// The router turns most errors of the executor into a 500, and repeats the others for 15 seconds. So the proxy gives it
// this address instead.
func (p *Proxy) StandIn() http.Handler {
	return http.HandlerFunc(func(answer http.ResponseWriter, call *http.Request) {
		remembered, _ := p.refused.Get(call.Header.Get(uidHeader))
		last, _ := remembered.(turnedAway)
		if last.function == nil || p.isRefused(call.Header.Get(namespaceHeader)) || (isPooled(last.function) && last.cause == nil) {
			answer.Header().Set(served.RefusalHeader, "true")
			http.Error(answer, "Fission does not serve this function's namespace", http.StatusNotFound)
			return
		}
		// The router keeps no address of a pool function, so this is the very call that was refused.
		address, err := "", error(last.cause)
		if !isPooled(last.function) {
			address, err = p.find(call.Context(), http.Header{}, last.function, nil)
		}
		switch cause, _ := errors.AsType[*refusal.Refusal](err); {
		case cause != nil:
			cause.Write(answer)
		case err != nil:
			p.options.Log.Info("cannot find a function that was refused before", "namespace", last.function.Namespace, "answer", err.Error())
			answer.WriteHeader(http.StatusBadGateway)
		default:
			p.forwardTo(address).ServeHTTP(answer, call)
		}
	})
}
