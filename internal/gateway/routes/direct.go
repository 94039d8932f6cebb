package routes

import (
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
)

// loginClient reaches the router over loopback, whatever proxy the environment names.
var loginClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16, IdleConnTimeout: 30 * time.Second}}

var (
	noToken     = refusal.New(http.StatusUnauthorized, refusal.Denied, "unauthorized: malformed token")
	noLoginWord = refusal.New(http.StatusServiceUnavailable, refusal.Unavailable, "the router does not answer")
)

// direct turns a call into one for the router's internal port, where a path names its function and no other route can
// take it. It does what the router does for a route on the public port.
func (t *Table) direct(answer http.ResponseWriter, original *http.Request, winner hit, c *call.Call) (*http.Request, *refusal.Refusal) {
	if refused := t.checkLogin(original); refused != nil {
		return nil, refused
	}
	c.Direct, c.Function, c.Weighted = true, winner.pick(), nil
	rest := ""
	if winner.subtree != "" {
		rest = trim(original.URL.Path, winner.trimmed)
	}
	request := original.Clone(original.Context())
	request.URL.Path, request.URL.RawPath = functionPath(c.Namespace, c.Function)+rest, ""
	if ReachesLoader(request.URL.Path) {
		return nil, loaderRefusal
	}
	for name, value := range winner.variables {
		if strings.ContainsFunc(value, func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }) {
			return nil, refusal.New(http.StatusBadRequest, refusal.Invalid, "the path's variable %s has a control character, which no header can carry to the function", name)
		}
		request.Header.Set("X-Fission-Params-"+name, value)
	}
	// The router overwrites X-Fission-Full-Url with the path that it was given.
	request.Header.Set("X-Forwarded-Uri", original.URL.RequestURI())
	winner.setCORSHeaders(answer, original)
	return request, nil
}

// pick chooses one of a route's functions by their weights.
func (r *route) pick() string {
	chosen, total := r.functions[0], 0
	for i, weight := range r.weights {
		if total += weight; weight > 0 && rand.IntN(total) < weight {
			chosen = r.functions[i]
		}
	}
	return chosen
}

func functionPath(namespace, function string) string {
	if namespace == metav1.NamespaceDefault {
		return call.FunctionPrefix + function
	}
	return call.FunctionPrefix + namespace + "/" + function
}

// firstSegments returns the two that follow the start of an internal path.
func firstSegments(path string) (first, second string) {
	first, rest, _ := strings.Cut(strings.TrimPrefix(path, call.FunctionPrefix), "/")
	second, _, _ = strings.Cut(rest, "/")
	return first, second
}

// checkLogin has the router judge the token of a call that will not pass its public port. The router does that before it
// looks for a route, and no route has the method that is used here, so no function can see the token or answer.
func (t *Table) checkLogin(request *http.Request) *refusal.Refusal {
	if t.LoginPath == "" {
		return nil
	}
	token := request.Header.Get("Authorization")
	if token == "" {
		return noToken
	}
	ctx, cancel := context.WithTimeout(request.Context(), 5*time.Second)
	defer cancel()
	question, err := http.NewRequestWithContext(ctx, "TOKEN", t.Router.JoinPath("_version").String(), nil)
	if err != nil {
		return noLoginWord
	}
	question.Header.Set("Authorization", token)
	verdict, err := loginClient.Do(question)
	if err != nil {
		return noLoginWord
	}
	defer verdict.Body.Close()
	// The status holds even if the text breaks off.
	text, _ := io.ReadAll(io.LimitReader(verdict.Body, 1<<10))
	switch verdict.StatusCode {
	case http.StatusMethodNotAllowed:
		return nil
	case http.StatusUnauthorized:
		return refusal.New(http.StatusUnauthorized, refusal.Denied, "%s", strings.TrimSpace(string(text)))
	}
	return noLoginWord
}
