// Package questions passes the router's questions for a pod on to the executor.
//
// The router gives up on an executor that is away for 15 seconds, and its answer to the caller does not prove that the
// function never ran, because a function can send the same. Here a question waits for the executor, and what became of
// it is known for sure. So no call is ever replayed on a guess.
package questions

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/go-logr/logr"
	"github.com/tidwall/gjson"
	expiring "k8s.io/apimachinery/pkg/util/cache"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/gateway/limiter"
)

const (
	lookupPath   = "/v2/getServiceForFunction"
	capacityPath = "/v2/ensureCapacity"
	tapPath      = "/v2/tapServices"
	// ComponentHeader is on the router's own errors, and names whom it blames. A function can send it too.
	ComponentHeader = "X-Fission-Component"
	// requestIDHeader is on the router's question, and on its answer to the call for which it asked.
	requestIDHeader = "X-Fission-Request-Id"
	// refusedStatus is what the router is told of a refusal. It neither repeats that question nor asks another.
	refusedStatus = http.StatusBadRequest

	// maxText is twice the largest object that the API server stores.
	maxText = 3 << 20
	// holdTime bounds the wait for an executor that is away. The router sets no deadline on a question for more capacity.
	holdTime = 5 * time.Minute
	// addressMemory is how long a function's last address is kept.
	addressMemory = time.Hour
	// sharedMemory is how long a pool function counts as warm after the executor has named a pod for it.
	sharedMemory = 10 * time.Second
)

// Pods knows each function's ready pods.
type Pods interface {
	IsWarm(namespace, function string) bool
	ReadyAddresses(namespace, function string) []string
	Endpoint(namespace, function string) (_ string, found bool)
}

// Options are what a [Relay] needs.
type Options struct {
	Executor   *url.URL
	Namespaces served.Lookuper
	Limiter    *limiter.Limiter
	Pods       Pods
	// DialsPods says that the router calls the pods of newdeploy and container functions, and not their Services.
	DialsPods bool
	// ColdStart is told of each new pod for which a call has waited.
	ColdStart func(namespace, function string)
	// Master and OldMaster are empty when internal authentication is off.
	Master, OldMaster []byte
	Log               logr.Logger
}

// Relay stands at the router's --executorUrl.
type Relay struct {
	// crowded has a cold function's last refusal by a limit.
	crowded     *expiring.Expiring
	options     Options
	connections *http.Transport
	// signer signs each try afresh, because a signature lasts a minute.
	signer http.RoundTripper
	// addresses has, by UID, the Service of each newdeploy or container function that was lately found.
	addresses *expiring.Expiring
	// pods has the last [found] of each pool function.
	pods  sync.Map
	fates fates
}

// New returns a relay.
func New(options Options) *Relay {
	connections := &http.Transport{
		// A lost node answers nothing, and the executor's next pod is reached only by a new connection.
		DialContext: (&net.Dialer{
			Timeout: 2 * time.Second, KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 5 * time.Second, Interval: 2 * time.Second, Count: 3},
		}).DialContext,
		IdleConnTimeout: 3 * time.Second, MaxIdleConnsPerHost: 100, DisableCompression: true,
	}
	return &Relay{
		options: options, connections: connections, addresses: expiring.NewExpiring(), crowded: expiring.NewExpiring(),
		fates:  fates{all: map[subject]*fate{}},
		signer: hmac.ServiceSigner(options.Master, hmac.ServiceExecutor, connections, time.Now),
	}
}

// Handler asks for the executor's own signature, so that a port-forward to this pod opens nothing more.
func (r *Relay) Handler() http.Handler {
	verify := hmac.ServiceVerifier(r.options.Master, r.options.OldMaster, hmac.ServiceExecutor, hmac.VerifierOpts{MaxBodyBytes: maxText, Logger: r.options.Log})
	return verify(http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		text, err := io.ReadAll(http.MaxBytesReader(answer, request.Body, maxText))
		if err != nil {
			http.Error(answer, "cannot read the question: "+err.Error(), http.StatusBadRequest)
			return
		}
		q := question{path: request.URL.Path, header: request.Header, text: text}
		var got reply
		switch q.path {
		case lookupPath:
			got = r.find(request.Context(), q, gjson.ParseBytes(text))
		case capacityPath:
			got = r.find(request.Context(), q, gjson.GetBytes(text, "function"))
		case tapPath:
			got = r.ask(request.Context(), r.tapServices(q))
		default:
			// No caller waits for a tap or a release, and the router repeats them itself.
			got = r.ask(request.Context(), q)
		}
		answer.WriteHeader(got.status)
		_, _ = answer.Write(got.text)
	}))
}

type question struct {
	path   string
	header http.Header
	text   []byte
}

// reply is an address, or the text of an error.
type reply struct {
	status int
	text   []byte
	// refused is set if the pools sidecar has refused the call.
	refused *refusal.Refusal
}

func (r reply) isAway() bool {
	if r.refused != nil {
		return r.refused.Cause == refusal.Unavailable
	}
	return r.status == http.StatusBadGateway || r.status == http.StatusServiceUnavailable
}

// find answers a question for a function's pod, and notes the fate of the call that waits for it.
func (r *Relay) find(ctx context.Context, q question, function gjson.Result) reply {
	namespace, name := function.Get("metadata.namespace").Str, function.Get("metadata.name").Str
	deployed := isDeployed(executorOf(function))
	ready, warm := r.options.Pods.ReadyAddresses(namespace, name), r.IsWarm(namespace, name)
	subjects := []subject{{namespace: namespace, request: q.header.Get(requestIDHeader)}}
	if deployed {
		subjects = append(subjects, subject{namespace: namespace, function: name})
	}
	// The router may answer the caller before this handler hears that it has given up.
	note := r.fates.open(subjects, tooLate(warm))
	defer note.close()

	var got reply
	if deployed {
		got = r.findService(ctx, q, function, warm, note)
		if got.status == http.StatusOK && r.options.DialsPods {
			got = r.pointAtPod(ctx, got, namespace, name)
		}
	} else if warm {
		got = r.findAnotherPod(ctx, q, namespace, note)
	} else {
		got = r.hold(ctx, q, note)
	}
	switch {
	case got.refused != nil:
		if got.refused.Cause == refusal.Limit && !warm {
			r.crowded.Set(subject{namespace: namespace, function: name}, got.refused, refusal.RetryAfter)
		}
		note.set(got.refused)
		return reply{status: refusedStatus, text: []byte(got.refused.Message)}
	case got.status == http.StatusOK:
		note.set(nil)
		if deployed && !warm || !deployed && r.isNewPod(subject{namespace: namespace, function: name}, string(got.text), ready) {
			r.options.ColdStart(namespace, name)
		}
	case ctx.Err() != nil:
	case got.status == http.StatusTooManyRequests:
		note.set(allBusy)
	default:
		note.set(notLoaded)
	}
	return got
}

// Crowded returns the refusal that a call of a cold function has just met, if the next would meet it too. The pools sidecar
// counts the waiting calls of all router pods, so its limit comes first, and asking it costs many times more than a refusal.
func (r *Relay) Crowded(namespace, function string) *refusal.Refusal {
	last, _ := r.crowded.Get(subject{namespace: namespace, function: function})
	refused, _ := last.(*refusal.Refusal)
	return refused
}

// found is a pod that the executor has named.
type found struct {
	address string
	at      time.Time
}

// IsWarm says whether a function has a pod. One that all functions of an Environment share has no label that tells of
// them, but the router then asks for each call.
func (r *Relay) IsWarm(namespace, function string) bool {
	if r.options.Pods.IsWarm(namespace, function) {
		return true
	}
	last, known := r.pods.Load(subject{namespace: namespace, function: function})
	return known && time.Since(last.(found).at) < sharedMemory
}

// isNewPod notes an answer for a pool function, and judges it by the one before and by the pods that were ready.
// Under a mesh it is a Service's name, which does not say which pod will answer.
func (r *Relay) isNewPod(function subject, address string, ready []string) bool {
	last, known := r.pods.Swap(function, found{address, time.Now()})
	if host, _, _ := net.SplitHostPort(address); net.ParseIP(host) != nil {
		return !slices.Contains(ready, host) && (!known || last.(found).address != address)
	}
	return len(ready) == 0
}

func (r *Relay) sweep() {
	r.fates.sweep()
	for function, last := range r.pods.Range {
		if time.Since(last.(found).at) > addressMemory {
			r.pods.CompareAndDelete(function, last)
		}
	}
}

// findAnotherPod asks for a pool function whose pods are all busy. Only now is it known that this call waits.
func (r *Relay) findAnotherPod(ctx context.Context, q question, namespace string, note note) reply {
	state, _ := r.options.Namespaces.Lookup(namespace)
	done, refused := r.options.Limiter.Wait(namespace, state.Limits)
	if refused != nil {
		return reply{refused: refused}
	}
	defer done()
	return r.hold(ctx, q, note)
}

// hold asks until an executor answers. A question runs no function, so asking again is safe.
func (r *Relay) hold(ctx context.Context, q question, note note) reply {
	for began, pause := time.Now(), 50*time.Millisecond; ; pause = min(2*pause, 500*time.Millisecond) {
		got := r.ask(ctx, q)
		if ctx.Err() != nil || !got.isAway() {
			return got
		}
		if time.Since(began) > holdTime {
			return reply{refused: executorAway}
		}
		// The Service may lead elsewhere by now.
		r.connections.CloseIdleConnections()
		note.set(executorAway)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return got
		}
	}
}

func (r *Relay) ask(ctx context.Context, q question) reply {
	// The URL has been checked.
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, r.options.Executor.String(), bytes.NewReader(q.text))
	request.URL.Path, request.Header = q.path, q.header.Clone()
	response, err := r.signer.RoundTrip(request)
	if err != nil {
		return reply{status: http.StatusBadGateway, text: []byte("the executor does not answer: " + err.Error())}
	}
	defer response.Body.Close()
	if refused := refusal.Read(response); refused != nil {
		return reply{status: refused.Status, refused: refused}
	}
	text, err := io.ReadAll(io.LimitReader(response.Body, maxText))
	if err != nil {
		return reply{status: http.StatusBadGateway, text: []byte("the executor's answer broke off: " + err.Error())}
	}
	return reply{status: response.StatusCode, text: text}
}
