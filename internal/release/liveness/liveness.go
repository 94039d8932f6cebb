// Package liveness gives a health check to the engine components that listen on no port.
//
// Such a component logs a failed start or a lost lease and then waits for a signal, so Kubernetes takes it for healthy.
// One that competes for a Lease is judged by that. Any other always watches the API server while it works. A stopped one
// drops that connection once it has been idle for 90 seconds, which another container of the pod can see.
package liveness

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/procfs"
)

// These are the kernel's numbers for two states of a TCP socket.
const (
	established = 1
	listening   = 10
)

// Handler answers 503 when the component has no open connection, though apiServer (host:port) accepts one.
func Handler(proc procfs.FS, apiServer string) http.Handler {
	return http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		switch open, err := connected(proc); {
		case err != nil:
			// Restarting the component would not mend this, so it is reported without failing the probe.
			fmt.Fprintln(response, "cannot read the pod's connections:", err)
		case open:
			fmt.Fprintln(response, "ok")
		case !reachable(request.Context(), apiServer):
			// A component cannot start during an outage of the API server.
			fmt.Fprintln(response, "the API server is out of reach")
		default:
			http.Error(response, "the component has no connection to the API server, so it has stopped working", http.StatusServiceUnavailable)
		}
	})
}

func reachable(ctx context.Context, address string) bool {
	dialer := net.Dialer{Timeout: 2 * time.Second}
	connection, err := dialer.DialContext(ctx, "tcp", address)
	return err == nil && connection.Close() == nil
}

// connected says whether the pod has opened a connection. Any address counts, because some network plugins rewrite the
// API server's inside the socket.
func connected(proc procfs.FS) (bool, error) {
	sockets, err := proc.NetTCP()
	sockets6, err6 := proc.NetTCP6()
	// A kernel without IPv6 has no such table.
	if errors.Is(err6, fs.ErrNotExist) {
		err6 = nil
	}
	if err := errors.Join(err, err6); err != nil {
		return false, err
	}
	sockets = append(sockets, sockets6...)
	served := map[uint64]bool{}
	for _, socket := range sockets {
		if socket.St == listening {
			served[socket.LocalPort] = true
		}
	}
	for _, socket := range sockets {
		// A stopped component can still answer on a port.
		if socket.St == established && !served[socket.LocalPort] {
			return true, nil
		}
	}
	return false, nil
}
