// Package proxy stands between the watcher and a test's API server, to count its requests and to spoil them.
package proxy

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/controlplane"
)

// Fault answers a request in the API server's place. It may pass the request on through forward.
type Fault func(writer http.ResponseWriter, request *http.Request, forward http.Handler)

// Proxy forwards requests with the credentials that they carry.
type Proxy struct {
	// URL is for controlplane.WatcherOptions.Server.
	URL string

	server  *httptest.Server
	forward http.Handler

	mutex  sync.Mutex
	fault  Fault
	writes []string
}

// Start runs a proxy on loopback until the test ends.
func Start(t *testing.T, plane *controlplane.ControlPlane) *Proxy {
	t.Helper()
	target, err := url.Parse(plane.Config.Host)
	require.NoError(t, err)
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.Transport, err = plane.AnonymousTransport()
	require.NoError(t, err)
	quiet := log.New(io.Discard, "", 0)
	forward.FlushInterval, forward.ErrorLog = -1, quiet

	p := &Proxy{forward: forward}
	p.server = httptest.NewUnstartedServer(http.HandlerFunc(p.serve))
	p.server.EnableHTTP2, p.server.Config.ErrorLog = true, quiet
	p.server.StartTLS()
	p.URL = p.server.URL
	t.Cleanup(func() {
		p.Disconnect()
		p.server.Close()
	})
	return p
}

func (p *Proxy) serve(writer http.ResponseWriter, request *http.Request) {
	p.mutex.Lock()
	fault := p.fault
	if IsWrite(request) {
		p.writes = append(p.writes, request.Method+" "+request.URL.Path)
	}
	p.mutex.Unlock()
	if fault == nil {
		p.forward.ServeHTTP(writer, request)
		return
	}
	fault(writer, request, p.forward)
}

// IsWrite says whether a request would change anything but a Lease.
func IsWrite(request *http.Request) bool {
	return request.Method != http.MethodGet && !strings.HasPrefix(request.URL.Path, "/apis/coordination.k8s.io/")
}

// SetFault sends every later request through the fault. Nil ends that.
func (p *Proxy) SetFault(fault Fault) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.fault = fault
}

// Writes returns the method and path of each request so far that passed [IsWrite], in order.
func (p *Proxy) Writes() []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clone(p.writes)
}

// Disconnect breaks every open connection, and with them the watches.
func (p *Proxy) Disconnect() { p.server.CloseClientConnections() }
