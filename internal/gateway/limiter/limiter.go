// Package limiter keeps the calls that are in flight, and refuses those that would pass their namespace's limits.
package limiter

import (
	"container/list"
	"maps"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/api/resource"

	"example.com/fission-multitenant/internal/engine/busy"
	"example.com/fission-multitenant/internal/engine/limits"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
)

const (
	// SmallRequest is the size up to which a request's bytes are not counted, because the limit on calls bounds them.
	// So a caller who announces a huge body does not shut the namespace's ordinary calls out.
	SmallRequest = 64 << 10
	// leastShare is how many calls a namespace may always have in flight, however crowded the pod is.
	leastShare = 16
)

// Limiter counts for one gateway.
type Limiter struct {
	// crowd is the number of calls of all namespaces from which on those that hold the most get no more.
	crowd int

	mutex   sync.Mutex
	tickets list.List
	tenants map[string]*tenant
	// active counts the namespaces that have a call in flight.
	active int
}

type tenant struct {
	calls, waiting int
	bytes          int64
	rate           *rate.Limiter
}

// Ticket is one call in flight.
type Ticket struct {
	// Calls and Held are the calls and the bytes that the namespace had in flight once this call was admitted.
	Calls int
	Held  int64

	limiter *Limiter
	tenant  *tenant
	element *list.Element
	call    call.Call
	began   time.Time
	bytes   int64
}

// New returns a limiter. A namespace whose own limit is above the crowd raises the crowd for itself.
func New(crowd int) *Limiter { return &Limiter{crowd: crowd, tenants: map[string]*tenant{}} }

func tooMany(format string, arguments ...any) *refusal.Refusal {
	return refusal.New(http.StatusTooManyRequests, refusal.Limit, format+"; try again", arguments...)
}

// of needs the mutex.
func (l *Limiter) of(namespace string) *tenant {
	t := l.tenants[namespace]
	if t == nil {
		t = &tenant{}
		l.tenants[namespace] = t
	}
	return t
}

// Admit takes a call whose request has some bytes, or refuses it. The only large request of a namespace passes whatever
// its size, or it never could.
func (l *Limiter) Admit(c call.Call, limits limits.Limits, bytes int64) (*Ticket, *refusal.Refusal) {
	if bytes <= SmallRequest {
		bytes = 0
	} else if limits.BytesInFlight > 0 {
		// An announced length may be any number, and must not overflow the sum.
		bytes = min(bytes, limits.BytesInFlight)
	}
	ticket := &Ticket{limiter: l, call: c, began: time.Now(), bytes: bytes}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	t := l.of(c.Namespace)
	switch {
	case limits.CallsInFlight > 0 && t.calls >= limits.CallsInFlight:
		return nil, tooMany("this namespace has reached its limit of %d calls in flight", limits.CallsInFlight)
	case l.tickets.Len() >= max(l.crowd, limits.CallsInFlight) && t.calls >= max(leastShare, l.crowd/(4*max(l.active, 1))):
		return nil, tooMany("the router is full, and this namespace has more than its share of the calls in flight")
	case limits.BytesInFlight > 0 && bytes > 0 && t.bytes+bytes > limits.BytesInFlight:
		return nil, tooMany("this namespace has reached its limit of %s of requests in flight", resource.NewQuantity(limits.BytesInFlight, resource.BinarySI))
	case !t.hasRate(limits.CallsPerSecond, ticket.began):
		return nil, tooMany("this namespace has reached its limit of %d calls a second", limits.CallsPerSecond)
	}
	if t.calls++; t.calls == 1 {
		l.active++
	}
	t.bytes += bytes
	ticket.tenant, ticket.Calls, ticket.Held, ticket.element = t, t.calls, t.bytes, l.tickets.PushBack(ticket)
	return ticket, nil
}

// hasRate lets one second's calls come at once.
func (t *tenant) hasRate(perSecond int, now time.Time) bool {
	if perSecond == 0 {
		return true
	}
	if t.rate == nil || t.rate.Burst() != perSecond {
		t.rate = rate.NewLimiter(rate.Limit(perSecond), perSecond)
	}
	return t.rate.AllowN(now, 1)
}

// Grow counts the bytes of a body that did not announce its length. Its function has begun, so it is not stopped.
func (t *Ticket) Grow(bytes int64) {
	t.limiter.mutex.Lock()
	defer t.limiter.mutex.Unlock()
	// The transport may still read a body after its answer has ended.
	if t.element != nil {
		t.bytes, t.tenant.bytes = t.bytes+bytes, t.tenant.bytes+bytes
	}
}

// End gives the call's room back.
func (t *Ticket) End() {
	l := t.limiter
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.tickets.Remove(t.element)
	t.element = nil
	t.tenant.bytes -= t.bytes
	if t.tenant.calls--; t.tenant.calls == 0 {
		l.active--
	}
}

// Wait counts a call that waits for a pod until done is first called, or refuses it.
func (l *Limiter) Wait(namespace string, limits limits.Limits) (done func(), _ *refusal.Refusal) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	t := l.of(namespace)
	if limits.WaitingCalls > 0 && t.waiting >= limits.WaitingCalls {
		return nil, tooMany("this namespace has reached its limit of %d calls that wait for a pod", limits.WaitingCalls)
	}
	t.waiting++
	return sync.OnceFunc(func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		t.waiting--
	}), nil
}

// Busy returns the functions that have a call of at least some age.
func (l *Limiter) Busy(least time.Duration) (functions []busy.Function) {
	now, seen := time.Now(), map[[2]string]bool{}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for element := l.tickets.Front(); element != nil; element = element.Next() {
		ticket := element.Value.(*Ticket)
		age := now.Sub(ticket.began)
		if age < least {
			break
		}
		for _, name := range append([]string{ticket.call.Function}, ticket.call.Weighted...) {
			if key := [2]string{ticket.call.Namespace, name}; name != "" && !seen[key] {
				seen[key] = true
				functions = append(functions, busy.Function{Namespace: ticket.call.Namespace, Name: name, Seconds: int(age.Seconds())})
			}
		}
	}
	return functions
}

// InFlight returns the number of calls of each namespace that has lately had any.
func (l *Limiter) InFlight() map[string]int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	calls := make(map[string]int, len(l.tenants))
	for namespace, t := range l.tenants {
		calls[namespace] = t.calls
	}
	return calls
}

// Sweep forgets the namespaces that would start afresh anyway.
func (l *Limiter) Sweep() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	maps.DeleteFunc(l.tenants, func(_ string, t *tenant) bool {
		return t.calls == 0 && t.waiting == 0 && (t.rate == nil || t.rate.Tokens() >= float64(t.rate.Burst()))
	})
}
