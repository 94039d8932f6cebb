package gateway

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
)

const (
	// These are the largest bodies that the router and storage take. The router reads a signed one whole before it
	// checks the signature, at over twice its size (pkg/auth/hmac/verifier.go). So its number is also what all tenants
	// together may have in it at once, and a larger sum waits on disk. Storage's sidecar keeps a bound of its own.
	routerBodies, storageBodies = 64 << 20, 256 << 20
	// ownBodies is what a namespace may have there without waiting behind any other.
	ownBodies = 2 << 20

	// restartTime is how long a call waits for a router or a storage service that takes no connection.
	restartTime = 30 * time.Second
	dialTime    = 2 * time.Second
)

// errAway is the error of a call of which nothing was sent.
var errAway = errors.New("no connection")

// upstream is a process to which calls are passed.
type upstream struct {
	name      string
	transport http.RoundTripper
}

type dialer func(ctx context.Context, network, address string) (net.Conn, error)

func newTransport(dial dialer) *http.Transport {
	return &http.Transport{DialContext: dial, DisableCompression: true, MaxIdleConnsPerHost: 256, IdleConnTimeout: 90 * time.Second}
}

// awaiting returns a dialer that waits for a process to come back. The router listens before it has its routes, and
// answers 404 until then, so after a failed dial only its readiness counts.
func awaiting(ready *url.URL) dialer {
	var (
		plain  = &net.Dialer{Timeout: dialTime}
		prober = &http.Client{Timeout: dialTime, Transport: &http.Transport{DisableKeepAlives: true}}
		probes singleflight.Group
		// A new gateway may be up before its router.
		known atomic.Bool
	)
	isReady := func() bool {
		result, _, _ := probes.Do("", func() (any, error) {
			answer, err := prober.Get(ready.String())
			if err == nil && answer.Body.Close() == nil && answer.StatusCode == http.StatusOK {
				return true, nil
			}
			time.Sleep(100 * time.Millisecond)
			return false, nil
		})
		return result.(bool)
	}
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		for deadline := time.Now().Add(restartTime); ctx.Err() == nil && time.Now().Before(deadline); {
			if !known.Load() && !isReady() {
				continue
			}
			connection, err := plain.DialContext(ctx, network, address)
			if known.Store(err == nil); err == nil {
				return connection, nil
			}
			time.Sleep(100 * time.Millisecond)
		}
		return nil, fmt.Errorf("%w to %s", errAway, address)
	}
}

// stopwatch returns a function that times one request on a connection that stays open. A failure takes no time, because
// it says nothing about a queue.
func stopwatch(address *url.URL) func() time.Duration {
	prober := &http.Client{Timeout: time.Minute, Transport: &http.Transport{}}
	return func() time.Duration {
		began := time.Now()
		answer, err := prober.Get(address.String())
		if err != nil || answer.Body.Close() != nil {
			return 0
		}
		return time.Since(began)
	}
}

// bufferPool has the buffers through which answers are copied.
type bufferPool struct{ pool sync.Pool }

const bufferSize = 16 << 10

var buffers = &bufferPool{sync.Pool{New: func() any { return new([bufferSize]byte) }}}

func (p *bufferPool) Get() []byte       { return p.pool.Get().(*[bufferSize]byte)[:] }
func (p *bufferPool) Put(buffer []byte) { p.pool.Put((*[bufferSize]byte)(buffer)) }
