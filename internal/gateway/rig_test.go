package gateway_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/engine/limits"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/gateway"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/gateway/directory"
)

var master, oldMaster = []byte("the master key"), []byte("the one before")

var addresses = map[string]string{"shop": "192.0.2.1", "bank": "192.0.2.2", "default": "192.0.2.3", "gone": "192.0.2.4", "none": "192.0.2.5", "unsure": "192.0.2.6"}

// cluster also has a tenant tN, with any function, at each address 198.51.100.N. A token is its namespace's name.
type cluster struct {
	limits  limits.Limits
	timeout time.Duration
	killed  bool
}

func (cluster) NamespaceAt(_ context.Context, address netip.Addr) (string, error) {
	if address.String() == addresses["unsure"] {
		return "", errors.New("no answer")
	} else if address.As4()[0] == 198 {
		return fmt.Sprint("t", address.As4()[3]), nil
	}
	for namespace, known := range addresses {
		if known == address.String() && namespace != "none" {
			return namespace, nil
		}
	}
	return "", nil
}

func (cluster) Namespace(_ context.Context, token string) (string, error) {
	if token == "unsure" {
		return "", errors.New("no answer")
	}
	return token, nil
}

func (cluster) HasFunction(namespace, name string) bool {
	return strings.HasPrefix(namespace, "t") ||
		slices.Contains([]string{"shop/cart", "shop/asleep", "bank/pay", "gone/cart", "paused/cart", "default/hello", "default/bank"}, namespace+"/"+name)
}

func (c cluster) Function(namespace, name string) (directory.Function, bool) {
	return directory.Function{Timeout: c.timeout, Deployed: name == "asleep"}, c.HasFunction(namespace, name)
}

func (c cluster) Lookup(namespace string) (served.State, <-chan struct{}) {
	return served.State{Known: true, Served: namespace != "gone", Paused: namespace == "paused", Limits: c.limits}, nil
}

func (cluster) IsEngines(namespace string, address netip.Addr) bool {
	return addresses[namespace] == address.String()
}

func (cluster) IsWarm(_, function string) bool { return function != "asleep" }

func (c cluster) ReadyAddresses(namespace, function string) []string {
	if !c.IsWarm(namespace, function) {
		return nil
	}
	return []string{addresses[namespace]}
}

func (c cluster) Endpoint(namespace, function string) (string, bool) {
	return addresses[namespace] + ":8888", c.IsWarm(namespace, function)
}

func (c cluster) RanOutOfMemory(string, string, time.Time) bool { return c.killed }

// rig is a gateway before servers that check signatures as the engine does.
type rig struct {
	*gateway.Gateway
	gateway.Ports
}

type setup struct {
	cluster
	options gateway.Options
	// function stands for the router and all behind it. By default it says what it was asked.
	function, executor http.HandlerFunc
}

func echo(answer http.ResponseWriter, request *http.Request) {
	if request.URL.Query().Has("redirect") {
		http.Redirect(answer, request, "/fission-function/bank/pay", http.StatusFound)
		return
	}
	size, _ := io.Copy(io.Discard, request.Body)
	owner, _ := hmac.AuthenticatedNamespace(request.Context())
	_, _ = fmt.Fprintf(answer, "%s %d%s", request.RequestURI, size, owner)
}

func serve(t testing.TB, handler http.Handler) *url.URL {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	address, err := url.Parse(server.URL)
	require.NoError(t, err)
	return address
}

// byPath routes /NAMESPACE/FUNCTION.
func byPath(next call.Handler) call.Handler {
	return call.HandlerFunc(func(answer http.ResponseWriter, request *http.Request, c call.Call) *refusal.Refusal {
		if segments := strings.Split(request.URL.Path, "/"); len(segments) > 2 {
			c.Namespace, c.Function, c.Route = segments[1], segments[2], segments[2]
		}
		return next.ServeCall(answer, request, c)
	})
}

func (s setup) start(t testing.TB) rig {
	if s.function == nil {
		s.function = echo
	}
	if s.timeout == 0 {
		s.timeout = time.Hour
	}
	ready := func(path string, next http.Handler) *url.URL {
		return serve(t, http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
			if request.URL.Path != path {
				next.ServeHTTP(answer, request)
			}
		}))
	}
	o := s.options
	o.Public = ready("/readyz", s.function)
	o.Internal = serve(t, hmac.ServiceVerifier(o.Master, nil, hmac.ServiceRouterInternal, hmac.VerifierOpts{})(s.function))
	o.Storage = ready("/healthz", hmac.ServiceVerifierNamespaceFromHeader(o.Master, nil, hmac.ServiceStoragesvc, hmac.VerifierOpts{})(s.function))
	o.Executor = serve(t, hmac.ServiceVerifier(o.Master, nil, hmac.ServiceExecutor, hmac.VerifierOpts{})(s.executor))
	o.Namespaces, o.Functions, o.Pods, o.Reviewer = s.cluster, s.cluster, s.cluster, s.cluster
	if o.Crowd == 0 {
		o.Crowd = 10000
	}
	g := gateway.New(o)
	pass := func(next call.Handler) call.Handler { return next }
	return rig{g, g.Ports(gateway.Steps{Routes: byPath, Triggers: pass, Guard: pass})}
}

func withKeys(key, old []byte) setup {
	return setup{options: gateway.Options{Master: key, OldMaster: old}}
}
