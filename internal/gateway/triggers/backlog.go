package triggers

import (
	"net/http"
	"sync"

	"example.com/fission-multitenant/internal/engine/refusal"
)

const (
	// maxTicks is how many of one timer's calls may wait.
	maxTicks = 60
	// maxBytes bounds the calls that wait in one namespace, each of which counts as its body and callOverhead.
	maxBytes, callOverhead = 16 << 20, 4 << 10
	// Once all namespaces together have sharedBytes, each may fill only its assuredBytes.
	sharedBytes, assuredBytes = 128 << 20, 128 << 10
)

var errBacklogFull = refusal.New(http.StatusTooManyRequests, refusal.Limit,
	"a call was dropped because too many wait: a timer may have %d, and a namespace's triggers %d MiB", maxTicks, maxBytes>>20)

// laneKey names a timer, or the function of other triggers.
type laneKey struct {
	sender          sender
	namespace, name string
}

// lane has the calls that run one after another, in the order in which they came.
type lane struct {
	key   laneKey
	calls []*queued
	// served says which of the lane's two workers are at work.
	served [2]bool
}

// role is that of a lane's worker. The second does not wait for the first, whose call may outlast the gateway.
type role int

const (
	runner role = iota
	courier
)

// backlog has the calls that wait in this gateway.
type backlog struct {
	mutex sync.Mutex
	lanes map[laneKey]*lane
	bytes map[string]int64
	total int64
}

func weight(d *delivery) int64 { return d.request.ContentLength + callOverhead }

// reserve makes room for a call, if the bounds leave any.
func (b *backlog) reserve(d *delivery) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	own := b.bytes[d.from.namespace] + weight(d)
	if own > maxBytes || own > assuredBytes && b.total+weight(d) > sharedBytes {
		return false
	}
	b.bytes[d.from.namespace], b.total = own, b.total+weight(d)
	return true
}

func (b *backlog) free(d *delivery) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.total -= weight(d)
	if b.bytes[d.from.namespace] -= weight(d); b.bytes[d.from.namespace] == 0 {
		delete(b.bytes, d.from.namespace)
	}
}

// push puts a call at the end of its lane, and returns nil if that is full.
func (b *backlog) push(q *queued) *lane {
	key := laneKey{q.from.sender, q.from.namespace, q.from.function}
	if key.sender == timer {
		key.name = q.from.name
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	l := b.lanes[key]
	if l == nil {
		l = &lane{key: key}
		b.lanes[key] = l
	}
	if key.sender == timer && len(l.calls) >= maxTicks {
		return nil
	}
	l.calls = append(l.calls, q)
	return l
}

// putBack returns a call that has not run to the head of its lane.
func (b *backlog) putBack(l *lane, q *queued) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	l.calls = append([]*queued{q}, l.calls...)
}

// engage says whether a lane needs a worker of the role, which the caller then starts.
func (b *backlog) engage(l *lane, r role) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	needed := len(l.calls) > 0 && !l.served[r]
	l.served[r] = l.served[r] || needed
	return needed
}

// take gives a worker its next call, or nil, after which that worker ends.
func (b *backlog) take(l *lane, r role, leave bool) *queued {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(l.calls) > 0 && !leave {
		q := l.calls[0]
		l.calls[0], l.calls = nil, l.calls[1:]
		return q
	}
	if l.served[r] = false; len(l.calls) == 0 && l.served == [2]bool{} {
		delete(b.lanes, l.key)
	}
	return nil
}

func (b *backlog) all() (lanes []*lane) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, l := range b.lanes {
		lanes = append(lanes, l)
	}
	return lanes
}
