package capacity

import (
	"cmp"
	"slices"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"

	"example.com/fission-multitenant/internal/engine/workloads"
)

// line has the calls of one namespace that have no answer yet.
type line struct {
	namespace string

	mutex sync.Mutex
	// waiting is in the order of arrival. issued has the calls that were let through to the executor, in that order.
	waiting, issued []*ticket
	// attended is true while [Gate.attend] runs, and forgotten once the gate has dropped the line.
	attended, forgotten bool
}

func (l *line) remove(t *ticket) (wasIssued bool) {
	before, isIt := len(l.issued), func(other *ticket) bool { return other == t }
	l.waiting, l.issued = slices.DeleteFunc(l.waiting, isIt), slices.DeleteFunc(l.issued, isIt)
	return len(l.issued) < before
}

// ticket stands for one call.
type ticket struct {
	function *fissionv1.Function
	// deployed is true if the function has a Deployment of its own. The executor then has the question already.
	deployed bool
	newPod   bool
	// surplus is true of a call that found the line full. It passes only if it need not wait for any pod to start.
	surplus bool
	// decide is called once, with a refusal, or with nil when the ticket is issued.
	decide func(error)

	arrived, starvedSince time.Time
	// target is how many pods the function has once this call has taken one from the pool, or zero if it takes none.
	// A pod leaves the pool well before the answer comes, so a count of tickets would count that pod twice.
	target int
}

type verdict int

const (
	noPod verdict = iota
	// podStarting says that the pool has made a pod for the call, so that the quota has no more say.
	podStarting
	// atConcurrency says that the function may have no more pods, and that all of its own are busy.
	atConcurrency
	// warm says that a running pod has room for the call, and cold that the call waits in the executor for a pod to load.
	warm
	cold
)

// judge goes through the waiting calls once, in order, and issues or refuses those that it can. It returns the
// Deployments whose pod the quota has refused, and for which calls still wait.
func (g *Gate) judge(l *line) (starved []*workloads.Entry) {
	if len(l.waiting) == 0 {
		return nil
	}
	s := g.survey(l)
	l.waiting = slices.DeleteFunc(l.waiting, func(t *ticket) (decided bool) {
		v, wanting := s.weigh(t)
		if v == warm && t.deployed {
			return true
		}
		if err := t.refusal(v, wanting != nil); err != nil {
			t.decide(err)
			return true
		}
		if v == warm || v == cold {
			s.issue(t)
			l.issued = append(l.issued, t)
			t.decide(nil)
			return true
		}
		if wanting != nil && !slices.Contains(starved, wanting) {
			starved = append(starved, wanting)
		}
		return false
	})
	return starved
}

// refusal says why a call should wait no longer. It gives up on the quota only if that refuses the pod after a retry too.
func (t *ticket) refusal(v verdict, starved bool) error {
	if !starved || v != noPod {
		t.starvedSince = time.Time{}
	} else if t.starvedSince.IsZero() {
		t.starvedSince = time.Now()
	}
	// The router gives up after the function's time-out, with an error that does not say that the function never ran.
	longest := time.Duration(cmp.Or(t.function.Spec.FunctionTimeout, fissionv1.DEFAULT_FUNCTION_TIMEOUT)) * time.Second * 3 / 4
	switch waited := time.Since(t.arrived); {
	case t.surplus && v != warm:
		return ErrCrowded
	case v == atConcurrency && waited >= longest:
		return ErrBusy
	case !t.starvedSince.IsZero() && waited >= patience && time.Since(t.starvedSince) > retryInterval:
		return ErrFull
	}
	return nil
}
