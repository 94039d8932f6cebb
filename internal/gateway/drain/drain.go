// Package drain serves the gateway's ports, and ends them without losing a call.
//
// The engine's router cuts its calls 30 seconds after its signal, and WebSockets at once. So its preStop hook waits
// here, and it gets that signal only when the gateway has nothing left in flight.
package drain

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/fission-multitenant/internal/kube/server"
)

// Drain is the state of one run.
type Drain struct {
	// quiet is how long no call must have come before the ports close. Calls keep coming until every node and load
	// balancer has heard that the pod is going. After longest the ports close anyway.
	quiet, longest time.Duration

	stopping, ended chan struct{}
	closing         atomic.Bool
	// arrived says that a call has come since the last look.
	arrived atomic.Bool
	running sync.WaitGroup
}

// New returns a drain whose ports close once no call has come for a quiet time, and after six such times at the latest.
func New(quiet time.Duration) *Drain {
	return &Drain{quiet: quiet, longest: 6 * quiet, stopping: make(chan struct{}), ended: make(chan struct{})}
}

// Serve answers until the context ends or a listener fails. It returns when all calls have ended, and then flush has.
func (d *Drain) Serve(ctx context.Context, handlers map[net.Listener]http.Handler, flush func()) error {
	defer close(d.ended)
	group, ctx := errgroup.WithContext(ctx)
	silent := make(chan struct{})
	for listener, handler := range handlers {
		port := server.New(d.track(handler))
		group.Go(func() error {
			if err := port.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				return err
			}
			return nil
		})
		group.Go(func() error {
			<-silent
			return port.Shutdown(context.WithoutCancel(ctx))
		})
	}
	<-ctx.Done()
	d.closing.Store(true)
	close(d.stopping)
	d.awaitSilence()
	close(silent)
	err := group.Wait()
	// Shutdown does not wait for a WebSocket.
	d.running.Wait()
	flush()
	return err
}

// track tells each caller of a stopping gateway to take its next call elsewhere. Closing its idle connection instead
// could cross a POST, which no client sends again.
func (d *Drain) track(next http.Handler) http.Handler {
	return http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		d.running.Add(1)
		defer d.running.Done()
		if d.closing.Load() {
			d.arrived.Store(true)
			if request.Header.Get("Upgrade") == "" {
				answer.Header().Set("Connection", "close")
			}
		}
		next.ServeHTTP(answer, request)
	})
}

func (d *Drain) awaitSilence() {
	began := time.Now()
	for last := began; time.Since(last) < d.quiet && time.Since(began) < d.longest; {
		time.Sleep(d.quiet / 20)
		if d.arrived.Swap(false) {
			last = time.Now()
		}
	}
}

// ServeHTTP is the router's preStop hook, and answers when the drain has ended. The kubelet also runs that hook before
// it restarts the router alone, and then there is nothing to wait for.
func (d *Drain) ServeHTTP(_ http.ResponseWriter, hook *http.Request) {
	select {
	case <-d.stopping:
	case <-time.After(d.quiet):
		return
	}
	select {
	case <-d.ended:
	case <-hook.Context().Done():
	}
}
