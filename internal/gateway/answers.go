package gateway

import (
	"bytes"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/gateway/counts"
	"example.com/fission-multitenant/internal/gateway/questions"
)

// maxError is more than any error of the router has.
const maxError = 4 << 10

// inspect reads the head of an answer. It counts the call, mends the answer, or finds that the function never ran.
func (e *exchange) inspect(answer *http.Response) error {
	if e.stopWaiting != nil {
		e.stopWaiting()
	}
	if e.upstream != e.gateway.router || e.call.Namespace == "" {
		e.answered = true
		return nil
	}
	delete(answer.Header, refusal.Header)
	if answer.StatusCode >= http.StatusBadRequest {
		if e.refused = e.gateway.questions.Fate(e.call.Namespace, e.call.Function, answer); e.refused != nil {
			e.keepHeaders(answer)
			return e.refused
		}
	}
	e.answered = true
	e.count(answer, time.Since(e.began))
	if location := answer.Header["Location"]; len(location) > 0 {
		e.redirect(answer, location[0])
	}
	return nil
}

// keepHeaders gives a refusal the router's CORS headers and the call's ID. Other ways may send the call again.
func (e *exchange) keepHeaders(answer *http.Response) {
	if e.call.Way != call.Public && e.call.Way != call.Developer {
		return
	}
	for name, values := range answer.Header {
		if !strings.HasPrefix(name, "Content-") {
			e.header[name] = values
		}
	}
}

func (e *exchange) count(answer *http.Response, latency time.Duration) {
	outcome := counts.OK
	if answer.StatusCode >= http.StatusInternalServerError {
		outcome = counts.Error
		switch answer.Header.Get(questions.ComponentHeader) {
		case "timeout":
			outcome = counts.Timeout
		case "executor":
			outcome = counts.DidNotLoad
		case "function":
			if !e.hasTimedOut(latency) {
				e.gateway.Counts.Broke(e.call, latency)
				return
			}
			outcome = counts.Timeout
			callItTimeout(answer)
		}
	}
	e.gateway.Counts.Answered(e.call, outcome, latency)
}

// hasTimedOut goes by the clock. The router ends a call with a cause that it then does not know for a deadline, and
// reports the function's own error (pkg/router/transport.go, setContext).
func (e *exchange) hasTimedOut(latency time.Duration) bool {
	return slices.ContainsFunc(append([]string{e.call.Function}, e.call.Weighted...), func(name string) bool {
		function, found := e.gateway.options.Functions.Function(e.call.Namespace, name)
		return found && latency >= function.Timeout
	})
}

// callItTimeout turns the router's error into the one that it has for a time-out, with the IDs that it holds.
func callItTimeout(answer *http.Response) {
	answer.StatusCode = http.StatusGatewayTimeout
	answer.Header.Set(questions.ComponentHeader, "timeout")
	if answer.ContentLength < 0 || answer.ContentLength > maxError {
		return
	}
	// What has arrived is passed on.
	text, _ := io.ReadAll(answer.Body)
	_ = answer.Body.Close()
	text = bytes.Replace(text, []byte(`"component":"function","reason":"function_error"`), []byte(`"component":"timeout","reason":"function_timeout"`), 1)
	answer.Body, answer.ContentLength = io.NopCloser(bytes.NewReader(text)), int64(len(text))
	answer.Header.Set("Content-Length", strconv.Itoa(len(text)))
}

// redirect keeps an answer from leading the caller astray.
func (e *exchange) redirect(answer *http.Response, location string) {
	if e.call.Way != call.Public {
		// The engine's triggers follow a redirect and sign each hop, so a function could have them call any other.
		if answer.StatusCode/100 == 3 {
			answer.Header.Del("Location")
		}
		return
	}
	// The router gives a function its pod's or Service's address as the Host (pkg/router/rewrite.go).
	target, err := url.Parse(location)
	if err != nil || e.in.Host == "" || !e.isFunctionsHost(target.Hostname()) {
		return
	}
	if target.Host = e.in.Host; target.Scheme != "" && e.in.Header.Get("X-Forwarded-Proto") == "https" {
		target.Scheme = "https"
	}
	answer.Header.Set("Location", target.String())
}

func (e *exchange) isFunctionsHost(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return e.gateway.options.Pods.IsEngines(e.call.Namespace, address)
	}
	service, namespace, _ := strings.Cut(host, ".")
	// The functions of "default" may run in another namespace.
	home := namespace == e.call.Namespace || e.call.Namespace == metav1.NamespaceDefault && namespace != "" && !strings.Contains(namespace, ".")
	return home && slices.ContainsFunc([]string{"newdeploy-", "container-", "istio-"}, func(prefix string) bool { return strings.HasPrefix(service, prefix) })
}
