package executorproxy

import (
	"bytes"
	"fmt"
	"io"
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
func (p *Proxy) StandIn() http.Handler {
	return http.HandlerFunc(func(answer http.ResponseWriter, call *http.Request) {
		question, remembered := p.refused.Get(call.Header.Get(uidHeader))
		if !remembered || p.isRefused(call.Header.Get(namespaceHeader)) {
			answer.Header().Set(served.RefusalHeader, "true")
			http.Error(answer, "Fission does not serve this function's namespace", http.StatusNotFound)
			return
		}
		address, err := p.askExecutor(call, question.([]byte))
		if err != nil {
			p.options.Log.Error(err, "cannot find a function whose tenant has returned", "namespace", call.Header.Get(namespaceHeader))
			answer.WriteHeader(http.StatusBadGateway)
			return
		}
		p.forwardTo(address).ServeHTTP(answer, call)
	})
}

func (p *Proxy) askExecutor(call *http.Request, question []byte) (address string, err error) {
	request, err := http.NewRequestWithContext(call.Context(), http.MethodPost, p.options.Executor.String()+lookupPath, bytes.NewReader(question))
	if err != nil {
		return "", err
	}
	response, err := p.signer.RoundTrip(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the executor answered %s: %s", response.Status, text)
	}
	return string(text), err
}
