// Package pace keeps a busy namespace from filling the router's processors while others want them.
//
// A flood within its limits is still hundreds of calls that are ready to run, and a neighbour's call stands behind all
// of them at each step. So while the router has a standing queue, the busy namespaces' calls wait here instead, where
// they cost nothing. A namespace that is alone, or has few calls in flight, never waits.
package pace

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// Few is how many calls a namespace may have in flight and not count as busy.
	Few = 8
	// Floor is the number of calls a second that a namespace gets however slow the router is, which may have other causes.
	Floor = 200
	// ceiling is more than a router can take. At it nobody waits.
	ceiling = 50000
	burst   = 50
	// target is the time within which a router without a queue answers a probe.
	target   = 2 * time.Millisecond
	interval = 20 * time.Millisecond
	// growth doubles the rate in about a second.
	growth = 1.015
	// memory is how long a namespace counts as a neighbour, or as busy, after its last such call.
	memory = 10 * time.Second
)

// Pacer has one rate, which holds for each busy namespace.
type Pacer struct {
	mutex   sync.Mutex
	rate    float64
	buckets map[string]*rate.Limiter
	// last made the latest call, and mixed is when a call last followed that of another namespace within the memory.
	last                 string
	called, mixed, crowd time.Time
	// before is how long the previous probe took.
	before time.Duration
}

// New returns a pacer that makes nobody wait yet.
func New() *Pacer { return &Pacer{rate: ceiling, buckets: map[string]*rate.Limiter{}} }

// Turn notes a call of a namespace that has some in flight, and returns how long it is to wait.
func (p *Pacer) Turn(namespace string, inFlight int, now time.Time) time.Duration {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if namespace != p.last && now.Sub(p.called) < memory {
		p.mixed = now
	}
	p.last, p.called = namespace, now
	if inFlight <= Few {
		return 0
	}
	if p.crowd = now; p.rate == ceiling {
		return 0
	}
	bucket := p.buckets[namespace]
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Limit(p.rate), burst)
		p.buckets[namespace] = bucket
	}
	bucket.SetLimitAt(now, rate.Limit(p.rate))
	return bucket.ReserveN(now, 1).DelayFrom(now)
}

// IsPacing says whether the router is short of time.
func (p *Pacer) IsPacing() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.rate < ceiling
}

// Adjust probes the router if a busy namespace has a neighbour, and sets the rate by how long that took. One slow probe
// may be a pause of the garbage collector, and two in a row are a queue.
func (p *Pacer) Adjust(now time.Time, probe func() time.Duration) {
	p.mutex.Lock()
	contended := now.Sub(p.mixed) < memory && now.Sub(p.crowd) < memory
	p.mutex.Unlock()
	var took time.Duration
	if contended {
		took = probe()
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch queue := min(took, p.before); {
	case !contended:
		p.rate = ceiling
	case queue > target:
		p.rate = max(Floor, p.rate*float64(target)/float64(queue))
	default:
		p.rate = min(ceiling, p.rate*growth)
	}
	if p.before = took; p.rate == ceiling {
		clear(p.buckets)
	}
}

// Run adjusts the rate until the context ends.
func (p *Pacer) Run(ctx context.Context, probe func() time.Duration) {
	for pause := time.NewTimer(interval); ; pause.Reset(interval) {
		select {
		case <-pause.C:
			p.Adjust(time.Now(), probe)
		case <-ctx.Done():
			return
		}
	}
}
