// Package forward is the HTTP proxy through which the executor and the builder manager call pods.
package forward

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/wait"

	"example.com/fission-multitenant/internal/engine/relay"
)

// listenPatience is how long a pod that refuses connections is given to start listening.
const listenPatience = 10 * time.Second

// New returns the proxy. Without it the engine follows the redirect of a tenant's pod, and the NetworkPolicies admit
// it to every tenant.
func New(transport *http.Transport, log logr.Logger) http.Handler {
	transport = ToPods(transport)
	return http.HandlerFunc(func(answer http.ResponseWriter, call *http.Request) {
		relay.New(&url.URL{Scheme: "http", Host: call.URL.Host}, patient{transport}, log).ServeHTTP(answer, call)
	})
}

// ToPods returns a transport that tries again when a pod refuses the connection. The engine would, but cannot see that
// through a proxy.
func ToPods(transport *http.Transport) *http.Transport {
	transport, dial := transport.Clone(), transport.DialContext
	transport.Proxy = nil
	transport.DialContext = func(ctx context.Context, network, address string) (connection net.Conn, err error) {
		_ = wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, listenPatience, true, func(context.Context) (bool, error) {
			connection, err = dial(ctx, network, address)
			return !errors.Is(err, syscall.ECONNREFUSED), nil
		})
		return connection, err
	}
	return transport
}
