// Package call is what the parts of the gateway agree on: whose a call is, and how it is handed on.
//
// Each way in finds out whose a request is, and hands it to the same [Handler], which applies the tenant's limits,
// counts the call and passes it to the router.
package call

import (
	"net/http"

	"example.com/fission-multitenant/internal/engine/refusal"
)

// FunctionPrefix starts every path on the router's internal port. The namespace and the function follow it, except
// that the engine leaves out the namespace "default".
const FunctionPrefix = "/fission-function/"

// Way is the port by which a call came in.
type Way uint8

const (
	// Public is the Service router. Anyone may call, and a route says whose the call is.
	Public Way = iota
	// Trigger is the Service router-internal, which the timer, the kubewatcher, the Kafka consumer and the MCP server
	// call with the engine's signature.
	Trigger
	// Pod is the Service router-private, which a tenant's pods call, KEDA's connectors among them.
	Pod
	// Developer is the port of `nswatcher fission`, behind the API server's proxy.
	Developer
)

// Call says whose a request is.
//
// A request that is not [Public] has the engine's path for its function, under [FunctionPrefix]. It has been read
// whole: it has a ContentLength, and a GetBody that works until the way's handler returns.
type Call struct {
	Way Way
	// Namespace is empty only for the router's own paths on the public port, such as its login.
	Namespace string
	// Function is empty if the router chooses among several by weight.
	Function string
	// Weighted has the functions among which the router chooses. Nobody changes it.
	Weighted []string
	// Route is the HTTPTrigger of a public call.
	Route string
	// Direct is set on a public call that has been given the engine's path for its function, so that no other route can
	// take it in the router.
	Direct bool
	// Sum is the body's SHA-256 in hexadecimal. A call that has one is signed, and goes to the router's internal port.
	Sum string
}

// Handler serves a call, or refuses it.
//
// After a refusal the function has not run and no status has been written. The caller then writes the refusal, or, if
// the request has a GetBody, may hand on the same request again. A handler leaves the request that it is given as it is.
// Like any proxy, it panics with [http.ErrAbortHandler] when an answer breaks off.
type Handler interface {
	ServeCall(http.ResponseWriter, *http.Request, Call) *refusal.Refusal
}

// HandlerFunc is a function that is a [Handler].
type HandlerFunc func(http.ResponseWriter, *http.Request, Call) *refusal.Refusal

// ServeCall calls the function.
func (f HandlerFunc) ServeCall(answer http.ResponseWriter, request *http.Request, call Call) *refusal.Refusal {
	return f(answer, request, call)
}

// Step puts a check or a wait before a handler.
type Step func(next Handler) Handler
