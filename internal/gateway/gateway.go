// Package gateway stands before the engine's router, in its pod. Every call passes it: it finds out whose the call is,
// whether it may pass and whether the tenant has room for it, and counts what became of it.
package gateway

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/go-logr/logr"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/semaphore"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/gateway/counts"
	"example.com/fission-multitenant/internal/gateway/directory"
	"example.com/fission-multitenant/internal/gateway/limiter"
	"example.com/fission-multitenant/internal/gateway/pace"
	"example.com/fission-multitenant/internal/gateway/questions"
)

const (
	// sweepInterval is how often what has left the cluster is forgotten.
	sweepInterval = 5 * time.Second
	// discardTime is how long a refused caller gets to finish its body, and so keep its connection.
	discardTime = 500 * time.Millisecond
)

// Functions is what the gateway needs of [directory.Functions].
type Functions interface {
	Function(namespace, name string) (directory.Function, bool)
	HasFunction(namespace, name string) bool
}

// Pods is what it needs of [directory.Pods].
type Pods interface {
	questions.Pods
	NamespaceAt(context.Context, netip.Addr) (string, error)
	IsEngines(namespace string, address netip.Addr) bool
	RanOutOfMemory(namespace, function string, since time.Time) bool
}

// Reviewer says which namespace a developer's token proves.
type Reviewer interface {
	Namespace(ctx context.Context, token string) (string, error)
}

// Options are what a [Gateway] needs.
type Options struct {
	// Public and Internal are the two ports of the router in this pod.
	Public, Internal, Executor, Storage *url.URL
	// LoginPath is the path of the login on the public port, or is empty.
	LoginPath string
	// Crowd is the number of calls in flight from which on the busiest namespaces get no more.
	Crowd int
	// DialsPods is the router's endpointLB.
	DialsPods  bool
	Namespaces served.Lookuper
	Functions  Functions
	Pods       Pods
	Reviewer   Reviewer
	// Master and OldMaster are empty when internal authentication is off.
	Master, OldMaster []byte
	Log               logr.Logger
}

// Steps are the parts that other packages add.
type Steps struct {
	// Routes says whose a public call is, and whether it may pass.
	Routes call.Step
	// Triggers gets the calls of triggers and of pods, and holds those that must not be lost.
	Triggers call.Step
	// Guard gets every call that names its function in the engine's path.
	Guard call.Step
}

// Gateway has what the ports share.
type Gateway struct {
	Counts *counts.Table

	options                 Options
	routerKey, oldRouterKey []byte
	// Requests to storage are counted apart, so that a flood at a tenant's routes does not keep it from deploying.
	limiter, uploads *limiter.Limiter
	pacer            *pace.Pacer
	questions        *questions.Relay
	router, storage  *upstream
	spool            spool
	// bodies is the room for signed bodies in the router.
	bodies *semaphore.Weighted
}

// Ports has the handler of each port.
type Ports struct {
	Public, Trigger, Pod, Developer http.Handler
	// Questions is for the router alone.
	Questions http.Handler
}

// New returns a gateway.
func New(options Options) *Gateway {
	g := &Gateway{
		options:      options,
		routerKey:    hmac.DeriveServiceKey(options.Master, hmac.ServiceRouterInternal),
		oldRouterKey: hmac.DeriveServiceKey(options.OldMaster, hmac.ServiceRouterInternal),
		limiter:      limiter.New(options.Crowd),
		pacer:        pace.New(),
		uploads:      limiter.New(options.Crowd),
		router:       &upstream{"router", newTransport(awaiting(options.Public.JoinPath("readyz")))},
		storage:      &upstream{"storage", newTransport(awaiting(options.Storage.JoinPath("healthz")))},
		bodies:       semaphore.NewWeighted(routerBodies),
		spool:        spool{byTenant: map[string]usage{}},
	}
	g.Counts = counts.New(counts.Cluster{Serves: g.serves, HasFunction: options.Functions.HasFunction, RanOutOfMemory: options.Pods.RanOutOfMemory})
	g.questions = questions.New(questions.Options{
		Executor: options.Executor, Namespaces: options.Namespaces, Limiter: g.limiter, Pods: options.Pods, DialsPods: options.DialsPods,
		ColdStart: g.Counts.ColdStart, Master: options.Master, OldMaster: options.OldMaster, Log: options.Log,
	})
	return g
}

// Ports puts the steps in their order. A refusal is counted before the triggers' step, which may try many times.
func (g *Gateway) Ports(steps Steps) Ports {
	admit := call.HandlerFunc(g.admit)
	guarded := steps.Guard(admit)
	held := g.countRefusals(steps.Triggers(guarded))
	public := steps.Routes(g.countRefusals(g.direct(admit)))
	return Ports{
		Public: port(func(answer http.ResponseWriter, request *http.Request) *refusal.Refusal {
			return public.ServeCall(answer, request, call.Call{Way: call.Public})
		}),
		Trigger:   g.triggerPort(held),
		Pod:       g.podPort(held),
		Developer: g.developerPort(g.countRefusals(guarded)),
		Questions: g.questions.Handler(),
	}
}

// Metrics returns the counts and the calls in flight.
func (g *Gateway) Metrics() prometheus.Collector { return g.Counts.Collector(g.limiter.InFlight) }

// Run does the gateway's periodic work until the context ends, which must be after the last call.
func (g *Gateway) Run(ctx context.Context) {
	go g.questions.Run(ctx)
	go g.pacer.Run(ctx, stopwatch(g.options.Public.JoinPath("router-healthz")))
	ticks := time.NewTicker(sweepInterval)
	defer ticks.Stop()
	for {
		select {
		case <-ticks.C:
			g.limiter.Sweep()
			g.uploads.Sweep()
			g.Counts.Sweep()
		case <-ctx.Done():
			return
		}
	}
}

func (g *Gateway) serves(namespace string) bool {
	state, _ := g.options.Namespaces.Lookup(namespace)
	return namespace != "" && state.Served
}

func (g *Gateway) countRefusals(next call.Handler) call.Handler {
	return call.HandlerFunc(func(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
		refused := next.ServeCall(answer, request, c)
		if refused != nil {
			g.Counts.Refused(c, refused.Cause)
		}
		return refused
	})
}

// port is a handler that may refuse.
type port func(http.ResponseWriter, *http.Request) *refusal.Refusal

func (p port) ServeHTTP(answer http.ResponseWriter, request *http.Request) {
	if request.ContentLength == 0 {
		if refused := p(answer, request); refused != nil {
			refused.Write(answer)
		}
		return
	}
	body := &watchedBody{ReadCloser: request.Body}
	// The server tells by the type of its own request's body what it owes a caller that expects "100 Continue".
	request = request.WithContext(request.Context())
	request.Body = body
	if refused := p(answer, request); refused != nil {
		// The server reads what is left of a body before it sends the answer, however slowly that comes.
		if !body.ended.Load() {
			_ = http.NewResponseController(answer).SetReadDeadline(time.Now().Add(discardTime))
		}
		refused.Write(answer)
	}
}
