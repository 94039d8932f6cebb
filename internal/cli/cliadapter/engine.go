package cliadapter

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/transport"

	"example.com/fission-multitenant/internal/engine/delegate"
	"example.com/fission-multitenant/internal/engine/envelope"
)

// newEngine returns the stand-in for the router and for storage, which reaches both through the gateway.
func newEngine(tenant *tenant, fail func(error)) http.Handler {
	return &httputil.ReverseProxy{
		Transport: uploads{tunnel{tenant}},
		Rewrite: func(request *httputil.ProxyRequest) {
			// The CLI leaves "default" out of a function's path, as the engine does.
			if rest, found := strings.CutPrefix(request.In.URL.Path, "/fission-function/"); found && tenant.namespace == metav1.NamespaceDefault {
				request.Out.URL.Path = "/fission-function/default/" + rest
			}
		},
		ModifyResponse: func(answer *http.Response) error {
			// For S3 the CLI would write the bucket's own address into the Package, which a tenant's pods cannot read.
			if answer.Header.Get("X-Fission-Storagetype") != "" {
				answer.Header.Set("X-Fission-Storagetype", "local")
			}
			return nil
		},
		ErrorLog: log.New(io.Discard, "", 0),
		ErrorHandler: func(answer http.ResponseWriter, request *http.Request, err error) {
			// `fission version` goes on without the server's.
			if request.URL.Path != "/_version" && request.Context().Err() == nil {
				fail(err)
			}
			http.Error(answer, err.Error(), http.StatusBadGateway)
		},
	}
}

// tunnel sends a request in an envelope through the API server's proxy.
type tunnel struct{ *tenant }

func (t tunnel) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	release, err := t.release()
	if err != nil {
		return nil, err
	}
	// A token is not kept, because `spec apply --watch` can outlast it.
	token, err := delegate.Token(request.Context(), t.client, t.namespace)
	if err != nil {
		return nil, err
	}
	target := t.server.JoinPath("api/v1/namespaces", release, "services/router-private:cli/proxy/call")
	outer, err := http.NewRequestWithContext(request.Context(), http.MethodPost, target.String(), request.Body)
	if err != nil {
		return nil, err
	}
	outer.ContentLength = request.ContentLength
	outer.Header.Set(transport.ImpersonateUserHeader, delegate.User(t.namespace))
	outer.Header.Set(delegate.ProofHeader, token)
	envelope.Call{Method: request.Method, URI: request.URL.RequestURI(), Header: request.Header}.Seal(outer.Header)
	answer, err := t.transport.RoundTrip(outer)
	if err != nil || envelope.Unwrap(answer) {
		return answer, err
	}
	return nil, refusal(answer, release)
}

// refusal explains an answer of the API server or of the gateway itself.
func refusal(answer *http.Response, release string) error {
	text, err := io.ReadAll(io.LimitReader(answer.Body, 2048))
	if err := errors.Join(err, answer.Body.Close()); err != nil {
		return err
	}
	reason := strings.Join(strings.Fields(string(text)), " ")
	switch {
	case answer.StatusCode < http.StatusInternalServerError && strings.HasPrefix(answer.Header.Get("Content-Type"), "text/plain"):
		return errors.New(reason)
	case answer.StatusCode == http.StatusForbidden:
		return fmt.Errorf("you may not reach the gateway; ask an administrator to restore the RoleBinding fission-cli-proxy in namespace %s", release)
	}
	return fmt.Errorf("the gateway in namespace %s did not answer; ask an administrator to run `nswatcher doctor` (%s: %s)", release, answer.Status, reason)
}
