// Package sleep takes the pods from pools and builders that nobody uses, and brings them back when somebody does.
//
// It runs in the pools sidecar, which every cold start passes. All that it must remember over a restart is on the
// Deployment: no replicas, and an annotation with the number that it had.
package sleep

import (
	"context"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// Options says who sleeps.
type Options struct {
	// After has the idle time of each profile that sleeps. Without any, whatever sleeps is woken.
	After          map[string]time.Duration
	DefaultProfile string
}

// Keeper puts to sleep and wakes.
type Keeper struct {
	view    *view.View
	options Options
	// profiles has each tenant's label. It is nil unless a profile sleeps.
	profiles *watch.Cache[string]
	// tenants has a *tenant for each namespace that has Deployments.
	tenants sync.Map
}

// New adds its job to a sidecar that does not run yet.
func New(v *view.View, options Options) *Keeper {
	k := &Keeper{view: v, options: options}
	if len(options.After) > 0 {
		k.profiles = watch.Follow(&v.Caches, kinds.Namespace.Metadata(), func(object client.Object) (string, string) {
			return object.GetName(), object.GetLabels()[names.ProfileLabel]
		}, v.Wake, watch.Selector(names.ServedLabel+"=true"))
	}
	v.Queue.Handle("sleep", k.reconcile)
	return k
}

// Use keeps a function's pool awake until done is called, and wakes it first if need be.
func (k *Keeper) Use(ctx context.Context, function *fissionv1.Function) (done func()) {
	namespace, pool := function.Namespace, role{environment: function.Spec.Environment.Name}
	t := k.lock(namespace)
	use := t.useOf(pool)
	use.calls++
	waking := workloads.Matching(k.view.Deployments, namespace, func(w workloads.Workload) bool { return w.InPoolOf(pool.environment) && w.WakesTo > 0 })
	for _, deployment := range waking {
		if !k.view.Leads(ctx) || k.wake(ctx, deployment, use.calls) != nil {
			// The next reconcile tries again, and reports a failure.
			k.view.Queue.Add(namespace)
		}
	}
	t.Unlock()
	return func() {
		end := time.Now()
		// No pod leaves a shared pool, so nothing else shows that the call still runs.
		if environment, _ := k.view.Environments.Get(namespace, pool.environment); environment.Value.Shared {
			end = end.Add(time.Duration(function.Spec.FunctionTimeout) * time.Second)
		}
		t.Lock()
		defer t.Unlock()
		use.calls--
		use.lasted(end)
		if len(waking) > 0 {
			k.view.Queue.Add(namespace)
		}
	}
}
