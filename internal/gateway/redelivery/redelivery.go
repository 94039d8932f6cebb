// Package redelivery runs beside the Kafka consumer, and keeps each message until its function has run.
//
// The engine's consumer commits a message whatever becomes of its call, a refused connection included, so no process
// outside its pod can keep a message while the router's pods are away. It takes one message of a partition at a time
// and has no time-out, so an unanswered call stops it with nothing lost.
package redelivery

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/go-logr/logr"

	"example.com/fission-multitenant/internal/gateway/resend"
)

const (
	// commitTime outlasts the second after which the consumer commits the messages that it is done with.
	commitTime = 2 * time.Second
	// stopTime is how long messages stay back after a drain. The consumer has ended by then, unless no stop followed.
	stopTime = 10 * time.Second
	recheck  = 100 * time.Millisecond
)

// Keeper is the transport of the consumer's calls.
type Keeper struct {
	// Next must sign each try afresh.
	Next http.RoundTripper
	Log  logr.Logger

	mutex sync.Mutex
	// held has, for each message that was refused and is still here, the fewest workers that have been busy since.
	held map[*http.Request]int
	// running counts the tries under way, and none begins before closedUntil.
	running     int
	closedUntil time.Time
	// workers is what the last probe found, and restarted when one last began to fail.
	workers                   workers
	workersChanged, restarted time.Time
}

// RoundTrip sends a message until its function may have run.
func (k *Keeper) RoundTrip(call *http.Request) (*http.Response, error) {
	var body bytes.Buffer
	if call.Body != nil {
		defer call.Body.Close()
		if _, err := body.ReadFrom(call.Body); err != nil {
			return nil, err
		}
	}
	defer k.locked(func() { delete(k.held, call) })
	return resend.Send(gated{k}, call, body.Bytes(), func(cause error) {
		k.locked(func() {
			if k.held == nil {
				k.held = map[*http.Request]int{}
			}
			if _, known := k.held[call]; !known {
				k.held[call] = k.workers.busy
				k.Log.Info("holding a message", "path", call.URL.Path, "cause", cause.Error())
			}
		})
	})
}

// gated makes one try, unless the consumer is about to stop.
type gated struct{ *Keeper }

func (g gated) RoundTrip(try *http.Request) (*http.Response, error) {
	err := g.await(try.Context(), func() (open bool) {
		if open = time.Now().After(g.closedUntil); open {
			g.running++
		}
		return open
	})
	if err != nil {
		return nil, err
	}
	done := sync.OnceFunc(func() { g.locked(func() { g.running-- }) })
	answer, err := g.Next.RoundTrip(try)
	if err != nil {
		done()
		return nil, err
	}
	answer.Body = closing{answer.Body, done}
	return answer, nil
}

type closing struct {
	io.ReadCloser
	done func()
}

func (c closing) Close() error {
	defer c.done()
	return c.ReadCloser.Close()
}

// Drain is the consumer's preStop hook. It keeps new messages back, and answers once those under way are committed.
// The engine exits in the middle of a call, and that message would run a second time.
func (k *Keeper) Drain(_ http.ResponseWriter, hook *http.Request) {
	err := k.await(hook.Context(), func() bool {
		k.closedUntil = time.Now().Add(commitTime + stopTime)
		return k.running == 0
	})
	if err == nil {
		time.Sleep(commitTime)
	}
}

// await waits until a condition, which it asks under the mutex, holds.
func (k *Keeper) await(ctx context.Context, condition func() bool) error {
	for {
		var holds bool
		if k.locked(func() { holds = condition() }); holds {
			return nil
		}
		select {
		case <-time.After(recheck):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (k *Keeper) locked(do func()) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	do()
}
