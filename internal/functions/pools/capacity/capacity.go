// Package capacity keeps a call from the executor until there is a pod for it, and refuses one that cannot wait.
//
// The executor waits for a pool's pod even after the caller has left. Each time that it finds the pod not ready it hides
// it for twice as long, so after a slow start the pod stays hidden for minutes, from later calls too. At a function's
// concurrency it refuses a call that could wait, and for a once-only function it ignores that setting.
package capacity

import (
	"context"
	"net/http"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/types"
	expiring "k8s.io/apimachinery/pkg/util/cache"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// These are the gate's refusals.
var (
	ErrFull    = refusal.New(http.StatusTooManyRequests, refusal.Quota, "the namespace's quota has no room for the pod that this call needs")
	ErrCrowded = refusal.New(http.StatusTooManyRequests, refusal.Limit, "as many of the namespace's calls wait for a pod as its limit waitingCalls allows")
	ErrBusy    = refusal.New(http.StatusTooManyRequests, refusal.Limit, "the function has as many pods as its concurrency allows, and none became free in time")
)

const (
	// patience is how long a call waits at least, for one of the function's pods to be free or for room in the quota.
	patience = 2 * time.Second
	// retryInterval is how often such a pod is asked for again while calls wait.
	retryInterval = time.Second
	// retriedAnnotation changes on a Deployment with each of those requests.
	retriedAnnotation = "fission.io/quota-retried-at"
)

// Gate admits calls. Each namespace has a line of its own, so that a crowd in one costs the others nothing.
type Gate struct {
	view    *view.View
	retried *expiring.Expiring
	// held counts, by a Function's UID, the calls that the executor has given a pod which they have not released.
	// An entry changes only under the mutex of its namespace's line.
	held *expiring.Expiring

	mutex sync.Mutex
	lines map[string]*line
}

// New returns a gate.
func New(v *view.View) *Gate {
	return &Gate{view: v, retried: expiring.NewExpiring(), held: expiring.NewExpiring(), lines: map[string]*line{}}
}

// Grant lets a call through to the executor.
type Grant struct {
	// Shared says that the call is to take a pod which the function already has, even if the router asked for one more.
	Shared bool
	// Done ends the call's wait, and says whether it got a pod.
	Done func(gotPod bool)
}

// Admit is for a call to a pool function. It returns once the executor can serve the call, or with a refusal. With
// newPod, the router has found the function's pods busy.
func (g *Gate) Admit(ctx context.Context, function *fissionv1.Function, newPod bool) (Grant, error) {
	decided := make(chan error, 1)
	t := &ticket{function: function, newPod: newPod, decide: func(err error) { decided <- err }}
	leave := g.join(t)
	var err error
	select {
	case err = <-decided:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		leave(false)
		return Grant{}, err
	}
	return Grant{Shared: t.target == 0, Done: leave}, nil
}

// Watch is for a call to a function that has a Deployment of its own. The returned context ends, with a refusal as its
// cause, if the quota leaves that Deployment without a pod or too many calls wait.
func (g *Gate) Watch(ctx context.Context, function *fissionv1.Function) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	leave := g.join(&ticket{function: function, deployed: true, decide: cancel})
	return ctx, func() {
		leave(false)
		cancel(nil)
	}
}

// Release notes that a call has given its pod back.
func (g *Gate) Release(namespace string, function types.UID) {
	g.withLine(namespace, func(l *line) {
		g.hold(function, g.holding(function)-1)
		g.judge(l)
	})
}

// join puts a ticket in its namespace's line, where it is judged at once and then at each change.
func (g *Gate) join(t *ticket) (leave func(gotPod bool)) {
	namespace := t.function.Namespace
	state, _ := g.view.Namespaces.Lookup(namespace)
	g.withLine(namespace, func(l *line) {
		t.arrived = time.Now()
		t.surplus = state.Limits.WaitingCalls > 0 && len(l.waiting)+len(l.issued) >= state.Limits.WaitingCalls
		l.waiting = append(l.waiting, t)
		if g.judge(l); len(l.waiting) > 0 && !l.attended {
			l.attended = true
			go g.attend(namespace)
		}
	})
	return func(gotPod bool) {
		g.withLine(namespace, func(l *line) {
			if gotPod {
				g.hold(t.function.UID, g.holding(t.function.UID)+1)
			}
			if wasIssued := l.remove(t); wasIssued {
				g.judge(l)
			}
		})
	}
}

// withLine runs a function under the mutex of a namespace's line, and forgets a line that is left empty.
func (g *Gate) withLine(namespace string, use func(*line)) {
	for used := false; !used; {
		g.mutex.Lock()
		l := g.lines[namespace]
		if l == nil {
			l = &line{namespace: namespace}
			g.lines[namespace] = l
		}
		g.mutex.Unlock()

		l.mutex.Lock()
		if used = !l.forgotten; used {
			if use(l); len(l.waiting) == 0 && l.attended {
				g.view.Recheck(namespace)
			}
			if l.forgotten = len(l.waiting)+len(l.issued) == 0 && !l.attended; l.forgotten {
				g.mutex.Lock()
				delete(g.lines, namespace)
				g.mutex.Unlock()
			}
		}
		l.mutex.Unlock()
	}
}

// attend judges a line at each change in its namespace, and as time passes, until nobody waits in it.
func (g *Gate) attend(namespace string) {
	for over := false; !over; {
		var starved []*workloads.Entry
		round, cancel := context.WithTimeout(context.Background(), retryInterval/4)
		over = g.view.Until(round, namespace, func() (empty bool) {
			g.withLine(namespace, func(l *line) {
				starved = g.judge(l)
				empty = len(l.waiting) == 0
				l.attended = !empty
			})
			return empty
		})
		cancel()
		for _, deployment := range starved {
			if _, lately := g.retried.Get(deployment.UID); !lately && !over {
				g.retried.Set(deployment.UID, nil, retryInterval)
				go g.retry(deployment)
			}
		}
	}
}

// retry has Kubernetes ask for a refused pod again. By itself it waits ever longer, up to 16 minutes, however much room
// the quota has meanwhile. A Deployment's annotations are copied to its ReplicaSet, and any change of that ends the wait.
func (g *Gate) retry(deployment *workloads.Entry) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if !g.view.Leads(ctx) {
		return
	}
	err := g.view.Patch(ctx, kinds.Deployment, deployment.Namespace, deployment.Name, `{"metadata":{"annotations":{%s:%s}}}`, retriedAnnotation, time.Now().UTC())
	if err != nil {
		g.view.Log.Error(err, "cannot ask for a refused pod again", "namespace", deployment.Namespace)
	}
}

func (g *Gate) holding(function types.UID) int {
	count, _ := g.held.Get(function)
	held, _ := count.(int)
	return held
}

func (g *Gate) hold(function types.UID, count int) {
	if count > 0 {
		g.held.Set(function, count, view.LongestCall)
	} else {
		g.held.Delete(function)
	}
}
