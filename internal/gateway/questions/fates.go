package questions

import (
	"maps"
	"net/http"
	"sync"
	"time"

	"example.com/fission-multitenant/internal/engine/refusal"
)

// fateMemory outlasts the longest pause that the router makes between a failed question and its answer to the caller.
const fateMemory = 15 * time.Second

// The executor's own words are for administrators, and a caller may be anyone.
var (
	notLoaded    = refusal.New(http.StatusInternalServerError, refusal.DidNotLoad, "the function did not start; `nswatcher doctor` tells its owner why")
	loadTimedOut = refusal.New(http.StatusGatewayTimeout, refusal.DidNotLoad, "the function did not start within its time-out; `nswatcher doctor` tells its owner why")
	allBusy      = refusal.New(http.StatusTooManyRequests, refusal.Limit, "all of the function's pods are busy; try again")
	busyTimedOut = refusal.New(http.StatusGatewayTimeout, refusal.Limit, "none of the function's pods came free within its time-out; try again")
	executorAway = refusal.New(http.StatusServiceUnavailable, refusal.Unavailable, "Fission's executor is away, so the function could not be started; try again")
)

// tooLate is the fate of a call whose question is still open when the router gives up.
func tooLate(warm bool) *refusal.Refusal {
	if warm {
		return busyTimedOut
	}
	return loadTimedOut
}

// subject is one call, or all calls of a function for which the router asks only once.
type subject struct{ namespace, request, function string }

// fate says why a subject got no pod, or is nil if it got one.
type fate struct {
	refused *refusal.Refusal
	// open counts the questions under way, since callers may give several calls one ID. The last ended at closed.
	open   int
	closed time.Time
}

type fates struct {
	mutex sync.Mutex
	all   map[subject]*fate
}

// note is one question's hold on the fates of its subjects.
type note struct {
	fates    *fates
	subjects []subject
}

func (f *fates) open(subjects []subject, refused *refusal.Refusal) note {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, s := range subjects {
		if f.all[s] == nil {
			f.all[s] = &fate{}
		}
		f.all[s].open++
		f.all[s].refused = refused
	}
	return note{f, subjects}
}

func (n note) set(refused *refusal.Refusal) {
	n.fates.mutex.Lock()
	defer n.fates.mutex.Unlock()
	for _, s := range n.subjects {
		n.fates.all[s].refused = refused
	}
}

func (n note) close() {
	n.fates.mutex.Lock()
	defer n.fates.mutex.Unlock()
	for _, s := range n.subjects {
		found := n.fates.all[s]
		if found.open, found.closed = found.open-1, time.Now(); found.open == 0 && found.refused == nil {
			delete(n.fates.all, s)
		}
	}
}

// of goes by a question that is still open only if the router may have given up on it.
func (f *fates) of(s subject, gaveUp bool) *refusal.Refusal {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	found := f.all[s]
	if found == nil || found.open > 0 && !gaveUp {
		return nil
	}
	// A flood of refused calls leaves nothing behind.
	if found.open == 0 && s.request != "" {
		delete(f.all, s)
	}
	return found.refused
}

func (f *fates) sweep() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	maps.DeleteFunc(f.all, func(_ subject, found *fate) bool { return found.open == 0 && time.Since(found.closed) > fateMemory })
}

// Fate says why the router got no pod for the call that it has answered with an error. It returns nil unless that is
// certain. The function's name may be empty.
func (r *Relay) Fate(namespace, function string, answer *http.Response) *refusal.Refusal {
	// With debugEnv the router blames nobody, and passes on the status that it was given.
	gaveUp := answer.Header.Get(ComponentHeader) == "executor"
	if !gaveUp && answer.StatusCode != refusedStatus {
		return nil
	}
	refused := r.fates.of(subject{namespace: namespace, request: answer.Header.Get(requestIDHeader)}, gaveUp)
	if refused != nil || r.options.Pods.IsWarm(namespace, function) {
		return refused
	}
	// The router asks for one call of a newdeploy or container function, and lets the others wait for that answer.
	return r.fates.of(subject{namespace: namespace, function: function}, gaveUp)
}
