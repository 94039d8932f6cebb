// Package executorproxy stands before the executor's API, which the router asks where a function runs.
//
// The router keeps the routes of a namespace that is not served, and the executor then waits for a pod that cannot
// come. The router turns an error of the executor into a 500, so the proxy answers with the address of a stand-in.
package executorproxy

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/go-logr/logr"
	expiring "k8s.io/apimachinery/pkg/util/cache"

	"example.com/fission-multitenant/internal/served"
)

const (
	lookupPath   = "/v2/getServiceForFunction"
	capacityPath = "/v2/ensureCapacity"
	// maxQuestionBytes is twice the largest object that the API server stores.
	maxQuestionBytes = 3 << 20
)

// Options says where the proxy stands.
type Options struct {
	// Executor is the engine's own address.
	Executor *url.URL
	// StandInAddress is the host and port at which the router reaches [Proxy.StandIn].
	StandInAddress string
	Namespaces     served.Lookuper
	// Master and OldMaster are the master keys. They are empty when internal authentication is off.
	Master, OldMaster []byte
	Transport         http.RoundTripper
	Log               logr.Logger
}

// Proxy has the handlers of both ports.
type Proxy struct {
	options Options
	signer  http.RoundTripper
	// refused has, by the function's UID, each question whose answer the router may have cached.
	refused *expiring.Expiring
}

// New returns a proxy.
func New(options Options) *Proxy {
	signer := hmac.ServiceSigner(options.Master, hmac.ServiceExecutor, options.Transport, time.Now)
	return &Proxy{options: options, signer: signer, refused: expiring.NewExpiring()}
}

// API takes the executor's place, and asks for the same signature.
func (p *Proxy) API() http.Handler {
	executor := p.forwardTo(p.options.Executor.Host)
	routes := http.NewServeMux()
	routes.Handle("/", executor)
	routes.Handle("POST "+lookupPath, p.screen(executor, func(question []byte) (function fissionv1.Function, err error) {
		err = json.Unmarshal(question, &function)
		return function, err
	}))
	routes.Handle("POST "+capacityPath, p.screen(executor, func(question []byte) (fissionv1.Function, error) {
		var request struct{ Function fissionv1.Function }
		err := json.Unmarshal(question, &request)
		return request.Function, err
	}))
	return hmac.ServiceVerifier(p.options.Master, p.options.OldMaster, hmac.ServiceExecutor,
		hmac.VerifierOpts{Bypass: []string{"/healthz", "/readyz"}, Logger: p.options.Log})(routes)
}

// screen answers a question about a function that is not served, and passes any other on.
func (p *Proxy) screen(executor http.Handler, decode func([]byte) (fissionv1.Function, error)) http.HandlerFunc {
	return func(answer http.ResponseWriter, request *http.Request) {
		question, err := io.ReadAll(http.MaxBytesReader(answer, request.Body, maxQuestionBytes))
		var function fissionv1.Function
		if err == nil {
			function, err = decode(question)
		}
		if err != nil {
			http.Error(answer, "cannot read the function: "+err.Error(), http.StatusBadRequest)
			return
		}
		if !p.isRefused(function.Namespace) {
			request.Body = io.NopCloser(bytes.NewReader(question))
			executor.ServeHTTP(answer, request)
			return
		}
		if function.Spec.InvokeStrategy.ExecutionStrategy.ExecutorType != fissionv1.ExecutorTypePoolmgr {
			p.refused.Set(string(function.UID), question, routerMemory)
		}
		_, _ = io.WriteString(answer, p.options.StandInAddress)
	}
}

// isRefused leaves the matter to the engine while the tenants are not known.
func (p *Proxy) isRefused(namespace string) bool {
	state, _ := p.options.Namespaces.Lookup(namespace)
	return state.Known && !state.Served
}

func (p *Proxy) forwardTo(host string) http.Handler {
	return &httputil.ReverseProxy{
		Transport: p.options.Transport,
		Rewrite: func(request *httputil.ProxyRequest) {
			request.Out.URL.Scheme, request.Out.URL.Host, request.Out.Host = "http", host, ""
			request.Out.URL.RawQuery = request.In.URL.RawQuery
			for _, header := range []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"} {
				request.Out.Header[header] = request.In.Header[header]
			}
		},
		ErrorHandler: func(answer http.ResponseWriter, request *http.Request, err error) {
			if request.Context().Err() == nil {
				p.options.Log.Error(err, "no answer", "host", host, "path", request.URL.Path)
			}
			answer.WriteHeader(http.StatusBadGateway)
		},
	}
}
