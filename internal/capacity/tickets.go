package capacity

import (
	"strconv"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/fission-multitenant/internal/pools"
)

// longestCall is how long a pod counts as held when no release of it comes.
const longestCall = 2 * time.Hour

type pool struct{ namespace, environment string }

// ticket stands for a call that has been let through to the executor, and has no answer yet.
type ticket struct {
	function *fissionv1.Function
	// target is how many pods the function has once this call has taken one from the pool, or zero if it takes none.
	// A pod leaves the pool well before the answer comes, so a count of tickets would count that pod twice.
	target int
}

// issue gives a call its ticket if a pod of the function has room for it, or the pool has one that no other call claims.
// A pod counts from its creation, because from then on the quota has no say.
func (g *Gate) issue(p pool, t *ticket, newPod bool) bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	pods := pools.Living(g.view.Pods, p.namespace, func(w pools.Workload) bool { return w.EnvironmentName == p.environment })
	uid, perPod := t.function.UID, max(1, t.function.GetRequestPerPod())
	spare, calls, claims := 0, 0, map[types.UID]int{}
	for _, pod := range pods {
		if pod.Value.InPoolOf(p.environment) {
			spare++
		}
	}
	for _, other := range g.tickets[p] {
		claims[other.function.UID] = max(claims[other.function.UID], other.target-specialized(pods, other.function))
		if other.function.UID == uid {
			calls++
		}
	}
	for _, claimed := range claims {
		spare -= claimed
	}
	has := specialized(pods, t.function)
	// A release that was lost ends with its pod.
	g.hold(uid, min(g.holding(uid), (has+calls)*perPod))
	if newPod || g.holding(uid)+calls >= (has+claims[uid])*perPod {
		if spare <= 0 && g.drawsOn(p) {
			return false
		}
		t.target = has + claims[uid] + 1
	}
	g.tickets[p] = append(g.tickets[p], t)
	return true
}

// specialized counts the pods that take calls for the present version of a function.
func specialized(pods []*pools.Entry, function *fissionv1.Function) (count int) {
	generation := strconv.FormatInt(function.Generation, 10)
	for _, pod := range pods {
		if pod.Value.Specialized && !pod.Value.Draining && pod.Value.Function == function.UID && pod.Value.Generation == generation {
			count++
		}
	}
	return count
}

// drawsOn says whether a call takes its pod from the main pool. In doubt it says no, which leaves the call to the executor.
func (g *Gate) drawsOn(p pool) (draws bool) {
	for _, deployment := range pools.Living(g.view.Deployments, p.namespace, func(w pools.Workload) bool { return w.Pooled && w.EnvironmentName == p.environment }) {
		if deployment.Value.PerImage {
			return false
		}
		draws = draws || deployment.Value.Replicas > 0
	}
	environment, exists := g.view.Environments.Get(p.namespace, p.environment)
	return draws && exists && !environment.Value.Shared && g.view.Pods.Usable() == nil
}

func (g *Gate) holding(function types.UID) int {
	count, _ := g.held.Get(function)
	held, _ := count.(int)
	return held
}

func (g *Gate) hold(function types.UID, count int) {
	if count > 0 {
		g.held.Set(function, count, longestCall)
	} else {
		g.held.Delete(function)
	}
}
