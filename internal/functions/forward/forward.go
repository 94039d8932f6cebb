// Package forward is the HTTP proxy through which the executor and the builder manager call pods.
package forward

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/wait"

	"example.com/fission-multitenant/internal/engine/relay"
)

// listenPatience is how long a pod is given to take a connection, and dialTime how long one try may go unanswered.
const listenPatience, dialTime = 15 * time.Second, 3 * time.Second

// New returns the proxy. Without it the engine follows the redirect of a tenant's pod, and the NetworkPolicies admit
// it to every tenant.
func New(transport *http.Transport, log logr.Logger) http.Handler {
	transport = ToPods(transport)
	return http.HandlerFunc(func(answer http.ResponseWriter, call *http.Request) {
		relay.New(&url.URL{Scheme: "http", Host: call.URL.Host}, patient{transport}, log).ServeHTTP(answer, call)
	})
}

// ToPods returns a transport that tries again until it has a connection. The engine would, but cannot see that through a
// proxy. A new pod may not listen yet, and its Service may still lead to the address of the one before.
func ToPods(transport *http.Transport) *http.Transport {
	transport, dial := transport.Clone(), transport.DialContext
	transport.Proxy = nil
	transport.DialContext = func(ctx context.Context, network, address string) (connection net.Conn, err error) {
		_ = wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, listenPatience, true, func(context.Context) (bool, error) {
			try, cancel := context.WithTimeout(ctx, dialTime)
			defer cancel()
			connection, err = dial(try, network, address)
			return err == nil, nil
		})
		return connection, err
	}
	return transport
}
