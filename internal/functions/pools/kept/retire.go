package kept

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/fission-multitenant/internal/engine/busy"
	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
)

const (
	// routerLag is how long a router may go on sending calls to a pod that has left its Service.
	routerLag = 2 * time.Second
	// drainTime is how long it takes until a gateway has reported the last such call, if that still runs.
	drainTime = routerLag + 3*busy.Interval
	// idleMargin lets the executor reap its own idle pods first. It counts a pod against the function's concurrency until then.
	idleMargin = 15 * time.Second
	// maxTried is how many pods a namespace keeps that were loaded for a trial and have had no call. Those beyond it, and
	// all while the quota is full, go after triedTime.
	maxTried, triedTime = 8, 25 * time.Second
)

// retire takes a pod out of its Service when it is due, and deletes it once no call runs that it may have taken.
func (k *Keeper) retire(ctx context.Context, s scene) (problems error) {
	drain, end := map[*workloads.Entry]string{}, map[*workloads.Entry]string{}
	spareRoom := maxTried
	if len(workloads.Matching(k.view.Deployments, s.namespace, func(w workloads.Workload) bool { return w.Starved })) > 0 {
		spareRoom = 0
	}
	k.with(s.namespace, func(t *tenant) {
		// The pods that were used last are those that a function retains.
		slices.SortFunc(s.pods, func(a, b *workloads.Entry) int { return t.useOf(placeOf(b)).last.Compare(t.useOf(placeOf(a)).last) })
		serving := map[types.UID]int{}
		for _, pod := range s.pods {
			have, u := pod.Value, t.useOf(placeOf(pod))
			idle, function := time.Since(u.last), s.functions[have.Function]
			if u.tried && !have.Draining {
				spareRoom--
			}
			switch {
			case have.Address == "":
				if function == nil && idle > idleMargin || function != nil && idle > function.Value.LoadTime+idleMargin {
					end[pod] = "its load was given up"
				}
			case have.Draining:
				if u.draining.IsZero() {
					u.draining = time.Now()
				}
				if time.Since(u.draining) >= drainTime && !t.runsSince(have.Function, u.draining.Add(routerLag)) {
					end[pod] = "it is retired, and its calls have ended"
				} else {
					k.view.Queue.AddAfter(s.namespace, busy.Interval)
				}
			case function == nil:
				// A pod that the executor still knows may have been loaded for a Function that the cache has yet to show.
				if have.Kept || idle > idleMargin {
					drain[pod] = "its Function does not exist"
				}
			case isOutdated(have, s.histories[have.Function]):
				drain[pod] = "another version serves"
			case !s.environments.Has(have.Environment) && k.view.HasLasted(sidecar.SettleTime, s.namespace, "no environment", pod.UID):
				drain[pod] = "its Environment does not exist"
			case u.spent:
				drain[pod] = "its function runs once only"
			case u.tried && spareRoom < 0 && idle > triedTime:
				drain[pod] = "no call has followed its trial"
			default:
				if serving[have.Function]++; serving[have.Function] > function.Value.RetainPods && idle > function.Value.IdleTime+idleMargin {
					drain[pod] = "it is idle"
				} else if idle > function.Value.Timeout {
					// A router that has ended releases nothing.
					u.lent = 0
				}
			}
		}
	})
	for pod, reason := range drain {
		k.view.Log.Info("retiring a pod", "namespace", s.namespace, "name", pod.Name, "reason", reason)
		problems = errors.Join(problems, k.patch(ctx, kinds.Pod, k.view.Pods, pod, `{"metadata":{"uid":%s,"labels":{%s:null}}}`, pod.UID, fissionv1.SERVED_LABEL))
	}
	for pod, reason := range end {
		problems = errors.Join(problems, k.view.DeleteByUID(ctx, kinds.Pod, s.namespace, pod.Name, pod.UID, reason))
	}
	return problems
}

// isOutdated spares every pod while no version serves, because nothing else could take their calls.
func isOutdated(pod workloads.Workload, history versions.History) bool {
	if len(history) > 0 && history[0].Executor != fissionv1.ExecutorTypePoolmgr {
		return true
	}
	// The Service selects none of a generation that no version has yet, so such a pod ends as idle.
	generation, _ := strconv.ParseInt(pod.Generation, 10, 64)
	serving, serves := history.Serving()
	candidate, tried := history.Candidate()
	return serves && generation != serving.Generation && generation <= history[0].Generation && (!tried || generation != candidate.Generation)
}
