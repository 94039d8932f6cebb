package kept

import (
	"maps"
	"slices"
	"strconv"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/fission-multitenant/internal/engine/busy"
	"example.com/fission-multitenant/internal/engine/workloads"
)

const (
	// busyMemory is how long a gateway's report of a running call is believed.
	busyMemory = 3 * busy.Interval
	// recentUse spans two of the router's reports.
	recentUse = 10 * time.Second
	// strayMemory is how long the use of a pod is remembered that the cache does not show.
	strayMemory = 10 * time.Second
)

// tenant has what has been seen of a namespace's pods. A restart forgets it, which only keeps them longer.
type tenant struct {
	// executor is when the executor of the last look began to lead.
	executor time.Time
	uses     map[place]*use
	// running has, for a Function's UID, the beginnings of the calls that gateways have lately reported.
	running map[types.UID][]report
}

// place names a pod as the router does. Until the pod has loaded, its name stands for its address.
type place struct {
	function types.UID
	address  string
}

func placeOf(pod *workloads.Entry) place {
	if pod.Value.Address == "" {
		return place{pod.Value.Function, pod.Name}
	}
	return place{pod.Value.Function, pod.Value.Address}
}

type use struct {
	// last is when a call was last seen, and draining when the pod was first seen to take no more.
	last, draining time.Time
	// inherited is true of a pod that an earlier executor loaded, and lent counts the calls that [Keeper.Lend] gave it.
	inherited bool
	lent      int
	// tried is true of a pod that has only been loaded for a trial, once of one that takes one call, and spent after that.
	tried, once, spent bool
}

type report struct{ began, heard time.Time }

func (t *tenant) useOf(p place) *use {
	if t.uses[p] == nil {
		t.uses[p] = &use{last: time.Now()}
	}
	return t.uses[p]
}

// runsSince says whether a call that began before some time is still running.
func (t *tenant) runsSince(function types.UID, before time.Time) bool {
	return slices.ContainsFunc(t.running[function], func(r report) bool { return r.began.Before(before) && time.Since(r.heard) < busyMemory })
}

// with runs a function under the mutex.
func (k *Keeper) with(namespace string, do func(*tenant)) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	t := k.tenants[namespace]
	if t == nil {
		t = &tenant{uses: map[place]*use{}, running: map[types.UID][]report{}}
		k.tenants[namespace] = t
	}
	if since := k.view.Queue.LeadingSince(); !t.executor.Equal(since) && k.view.Pods.Usable() == nil {
		for _, pod := range k.podsOf(namespace) {
			t.useOf(placeOf(pod)).inherited = pod.Value.Address != ""
		}
		t.executor = since
	}
	if do(t); len(t.uses)+len(t.running) == 0 {
		delete(k.tenants, namespace)
	}
}

// tidy forgets the pods that are gone, and the reports that are old.
func (k *Keeper) tidy(namespace string, pods []*workloads.Entry) {
	there := map[place]bool{}
	for _, pod := range pods {
		there[placeOf(pod)] = true
	}
	k.with(namespace, func(t *tenant) {
		maps.DeleteFunc(t.uses, func(p place, u *use) bool {
			return !there[p] && (time.Since(u.last) > strayMemory || u.inherited || !u.draining.IsZero())
		})
		maps.DeleteFunc(t.running, func(function types.UID, _ []report) bool { return !t.runsSince(function, time.Now()) })
		// Nothing else wakes a namespace that has been deleted.
		if len(there) == 0 && len(t.uses)+len(t.running) > 0 {
			k.view.Queue.AddAfter(namespace, strayMemory)
		}
	})
}

// Taken notes that the executor has given a pod to a call, or with trial has loaded it for no caller.
func (k *Keeper) Taken(function *fissionv1.Function, address string, trial bool) {
	k.with(function.Namespace, func(t *tenant) {
		t.uses[place{function.UID, address}] = &use{last: time.Now(), tried: trial, once: function.Spec.OnceOnly && !trial}
	})
}

// Lend gives a call a pod that the executor does not know, because an earlier one loaded it. The executor would load
// another beside it.
func (k *Keeper) Lend(function *fissionv1.Function) (address string, found bool) {
	generation := strconv.FormatInt(function.Generation, 10)
	k.with(function.Namespace, func(t *tenant) {
		for _, pod := range k.podsOf(function.Namespace) {
			have, u := pod.Value, t.uses[placeOf(pod)]
			if u != nil && u.inherited && u.lent < function.GetRequestPerPod() && !function.Spec.OnceOnly && have.Function == function.UID &&
				have.Generation == generation && have.Address != "" && have.Ready && !have.Draining && !have.Crash.Fatal {
				u.lent, u.last, address, found = u.lent+1, time.Now(), have.Address, true
				return
			}
		}
	})
	return address, found
}

// Released notes the end of a call that asked for its pod, and says whether that pod was lent.
func (k *Keeper) Released(namespace string, function types.UID, address string) (lent bool) {
	k.with(namespace, func(t *tenant) {
		if u := t.uses[place{function, address}]; u != nil {
			if lent, u.last, u.spent = u.lent > 0, time.Now(), u.once; lent {
				u.lent--
			}
			if u.spent {
				k.view.Queue.Add(namespace)
			}
		}
	})
	return lent
}

// Used notes a call that the router sent to a pod by itself.
func (k *Keeper) Used(namespace string, function types.UID, address string) {
	k.with(namespace, func(t *tenant) {
		if u := t.uses[place{function, address}]; u != nil {
			u.last, u.tried = time.Now(), false
		}
	})
}

// InUse counts the pods that have lately had a function's calls. The router reports those every five seconds.
func (k *Keeper) InUse(namespace string, function types.UID) (count int) {
	k.with(namespace, func(t *tenant) {
		// The uses also remember pods that are gone, and each by its name from before it had loaded.
		for _, pod := range k.podsOf(namespace) {
			u := t.uses[placeOf(pod)]
			if have := pod.Value; u != nil && have.Function == function && have.Address != "" && !have.Draining && !u.tried && !u.once && time.Since(u.last) < recentUse {
				count++
			}
		}
	})
	return count
}

// Place is where a function runs, as the executor knows it.
type Place struct {
	Executor fissionv1.ExecutorType
	Address  string
}

// Running notes a gateway's report of a long call, and returns the places at which it may run.
func (k *Keeper) Running(call busy.Function) (places []Place) {
	function, found := k.view.Functions.Get(call.Namespace, call.Name)
	if !found {
		return nil
	}
	// The executor knows a Deployment by the name of its Service.
	for _, service := range workloads.Matching(k.view.Services, call.Namespace, func(w workloads.Workload) bool { return w.Function == function.UID && !w.Pooled }) {
		places = append(places, Place{function.Value.Executor, service.Name + "." + service.Namespace})
	}
	now := time.Now()
	k.with(call.Namespace, func(t *tenant) {
		fresh := slices.DeleteFunc(t.running[function.UID], func(r report) bool { return now.Sub(r.heard) > busyMemory })
		t.running[function.UID] = append(fresh, report{now.Add(-time.Duration(call.Seconds+1) * time.Second), now})
		for _, pod := range k.podsOf(call.Namespace) {
			if pod.Value.Function == function.UID && pod.Value.Address != "" {
				t.useOf(placeOf(pod)).last = now
				places = append(places, Place{fissionv1.ExecutorTypePoolmgr, pod.Value.Address})
			}
		}
	})
	return places
}
