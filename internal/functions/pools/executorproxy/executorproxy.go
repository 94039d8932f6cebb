// Package executorproxy stands before the executor's API, which the router asks where a function runs.
//
// It gives the executor the version that serves, notes the use of pods, wakes pools,
// and answers for functions that are not served or that a quota keeps from running.
package executorproxy

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	expiring "k8s.io/apimachinery/pkg/util/cache"

	"example.com/fission-multitenant/internal/engine/busy"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/functions/pools/capacity"
	"example.com/fission-multitenant/internal/functions/pools/kept"
)

const (
	lookupPath   = "/v2/getServiceForFunction"
	capacityPath = "/v2/ensureCapacity"
	releasePath  = "/v2/unTapService"
	tapPath      = "/v2/tapServices"
	// maxQuestionBytes is twice the largest object that the API server stores.
	maxQuestionBytes = 3 << 20
)

// Options says where the proxy stands.
type Options struct {
	// Executor is the engine's own address.
	Executor   *url.URL
	Namespaces served.Lookuper
	// Master and OldMaster are the master keys. They are empty when internal authentication is off.
	Master, OldMaster []byte
	// ReapablePods turns on the remedy of [poolKeys].
	ReapablePods bool
	Sleepers     Sleepers
	Gate         Gate
	Versions     Versions
	Pods         Pods
	// Started, if set, waits until a function's own Deployment has had a ready pod. Until then the executor is refused it.
	Started   func(context.Context, *fissionv1.Function) error
	Transport http.RoundTripper
	Log       logr.Logger
}

// Sleepers is what the proxy needs of package sleep.
type Sleepers interface {
	Use(context.Context, *fissionv1.Function) (done func())
}

// Gate is what the proxy needs of package capacity.
type Gate interface {
	Admit(_ context.Context, _ *fissionv1.Function, newPod bool) (capacity.Grant, error)
	Release(namespace string, function types.UID)
	Watch(context.Context, *fissionv1.Function) (_ context.Context, done func())
}

// Versions is what the proxy needs of package versioning.
type Versions interface {
	Locate(_ context.Context, live *fissionv1.Function, find func(context.Context, *fissionv1.Function) error) error
}

// Pods is what the proxy needs of package kept.
type Pods interface {
	Lend(*fissionv1.Function) (address string, found bool)
	Taken(_ *fissionv1.Function, address string, trial bool)
	Released(namespace string, function types.UID, address string) (lent bool)
	Used(namespace string, function types.UID, address string)
	Running(busy.Function) []kept.Place
}

// Proxy answers in the executor's place.
type Proxy struct {
	options   Options
	signer    http.RoundTripper
	keys      poolKeys
	handovers handovers
}

// New returns a proxy.
func New(options Options) *Proxy {
	signer := hmac.ServiceSigner(options.Master, hmac.ServiceExecutor, options.Transport, time.Now)
	return &Proxy{
		options: options, signer: signer, keys: poolKeys{options.ReapablePods, expiring.NewExpiring()},
		handovers: handovers{open: map[types.UID][]*handover{}},
	}
}

// API takes the executor's place, and asks for the same signature.
func (p *Proxy) API() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("/", p.forward())
	routes.Handle("POST "+lookupPath, decoded(func(answer http.ResponseWriter, request *http.Request, function *fissionv1.Function) {
		p.lookUp(answer, request, function, nil)
	}))
	routes.Handle("POST "+capacityPath, decoded(func(answer http.ResponseWriter, request *http.Request, question *capacityQuestion) {
		p.lookUp(answer, request, &question.Function, question)
	}))
	routes.Handle("POST "+releasePath, decoded(p.release))
	routes.Handle("POST "+tapPath, decoded(p.tap))
	routes.Handle("POST "+busy.Path, decoded(p.keepBusy))
	return hmac.ServiceVerifier(p.options.Master, p.options.OldMaster, hmac.ServiceExecutor,
		hmac.VerifierOpts{Bypass: []string{"/healthz", "/readyz"}, Logger: p.options.Log})(routes)
}

// These are the engine's requests. Its own types are in a package that would bring the executor's metrics along.
type (
	capacityQuestion struct {
		Function fissionv1.Function `json:"function"`
		Ready    int                `json:"observedReadyEndpoints"`
		Busy     int                `json:"observedBusyEndpoints"`
	}
	podQuestion struct {
		FnMetadata     metav1.ObjectMeta
		FnExecutorType fissionv1.ExecutorType
		ServiceURL     string
	}
)

func decoded[T any](handle func(http.ResponseWriter, *http.Request, *T)) http.HandlerFunc {
	return func(answer http.ResponseWriter, request *http.Request) {
		var question T
		if err := json.NewDecoder(http.MaxBytesReader(answer, request.Body, maxQuestionBytes)).Decode(&question); err != nil {
			http.Error(answer, "cannot read the request: "+err.Error(), http.StatusBadRequest)
			return
		}
		handle(answer, request, &question)
	}
}

// reply is an address, or the text of an error.
type reply struct {
	status int
	text   string
}

func located(address string) reply { return reply{http.StatusOK, address} }

func (r reply) Error() string { return r.text }

func (r reply) writeTo(answer http.ResponseWriter) {
	answer.Header().Set("Content-Type", "text/plain; charset=utf-8")
	answer.WriteHeader(r.status)
	_, _ = io.WriteString(answer, r.text)
}

// ask puts a question to the executor. The header carries the trace.
func (p *Proxy) ask(ctx context.Context, header http.Header, path string, question any) reply {
	// API types always encode, and the URL has been checked.
	body, _ := json.Marshal(question)
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+p.options.Executor.Host+path, bytes.NewReader(body))
	request.Header = header.Clone()
	response, err := p.signer.RoundTrip(request)
	if err != nil {
		return reply{http.StatusBadGateway, "the executor does not answer: " + err.Error()}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return reply{http.StatusBadGateway, "the executor's answer broke off: " + err.Error()}
	}
	return reply{response.StatusCode, string(text)}
}

func (p *Proxy) forward() http.Handler {
	host := p.options.Executor.Host
	return &httputil.ReverseProxy{
		Transport: p.options.Transport,
		Rewrite: func(request *httputil.ProxyRequest) {
			request.Out.URL.Scheme, request.Out.URL.Host, request.Out.Host = "http", host, ""
			request.Out.URL.RawQuery = request.In.URL.RawQuery
		},
		ErrorHandler: func(answer http.ResponseWriter, request *http.Request, err error) {
			if request.Context().Err() == nil {
				p.options.Log.Error(err, "no answer", "host", host, "path", request.URL.Path)
			}
			answer.WriteHeader(http.StatusBadGateway)
		},
	}
}
