package sleep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// reconcile makes each pool and builder of a namespace sleep or wake. It makes no request unless one has to change.
func (k *Keeper) reconcile(ctx context.Context, namespace string) (problems error) {
	t := k.lock(namespace)
	defer t.Unlock()
	defer k.tidy(namespace, t)
	// The watcher has stopped a paused tenant's pools, and a sleeper must sleep on afterwards.
	if state, _ := k.view.Namespaces.Lookup(namespace); !state.Served || state.Paused {
		return nil
	}
	after := k.idleTime(namespace)
	for _, deployment := range slices.Concat(
		workloads.Matching(k.view.Deployments, namespace, func(w workloads.Workload) bool { return w.InPoolOf(w.EnvironmentName) }),
		workloads.Matching(k.view.Builders, namespace, func(w workloads.Workload) bool { return w.Builder }),
	) {
		due := after > 0 && k.isDue(t, deployment, after)
		switch state := deployment.Value; {
		case due && state.Replicas > 0:
			problems = errors.Join(problems, k.putToSleep(ctx, deployment))
		case due && state.Asleep():
			problems = errors.Join(problems, k.endPods(ctx, deployment))
		case state.WakesTo > 0:
			problems = errors.Join(problems, k.wake(ctx, deployment, t.useOf(roleOf(state)).calls))
		}
	}
	return problems
}

// idleTime is zero for a namespace that does not sleep.
func (k *Keeper) idleTime(namespace string) time.Duration {
	if k.profiles != nil {
		if profile, isTenant := k.profiles.Get(namespace, namespace); isTenant {
			return k.options.After[cmp.Or(profile.Value, k.options.DefaultProfile)]
		}
	}
	return 0
}

// isDue says whether a Deployment has been idle for long enough. If that is only a matter of time, it asks for a reconcile then.
//
// Idleness counts from the Environment's creation and not from this process's start. So what slept before a restart
// sleeps on, and the pools that a new executor makes do not all run for the idle time.
func (k *Keeper) isDue(t *tenant, deployment *workloads.Entry, after time.Duration) bool {
	namespace, r := deployment.Namespace, roleOf(deployment.Value)
	environment, exists := k.view.Environments.Get(namespace, r.environment)
	if !exists {
		return deployment.Value.Asleep()
	}
	use := t.useOf(r)
	busy := use.calls > 0 || k.isBusy(namespace, r)
	if busy || use.busy {
		use.lasted(time.Now())
	}
	if use.busy = busy; use.last.IsZero() && deployment.Value.Asleep() {
		return true
	}
	use.lasted(time.Unix(environment.Value.Created, 0))
	left := after - time.Since(use.last)
	if left > 0 {
		k.view.Queue.AddAfter(namespace, left)
	}
	return left <= 0
}

// isBusy keeps a pool awake for its specialized pods too, because a ReplicaSet at zero is the sign to delete those.
func (k *Keeper) isBusy(namespace string, r role) bool {
	if r.builder {
		return slices.ContainsFunc(k.view.Packages.In(namespace), func(pkg *watch.Entry[view.Package]) bool { return pkg.Value.AwaitedBuilder == r.environment })
	}
	return len(workloads.Matching(k.view.Pods, namespace, func(w workloads.Workload) bool { return w.Specialized && w.EnvironmentName == r.environment })) > 0
}

func (k *Keeper) putToSleep(ctx context.Context, deployment *workloads.Entry) error {
	if r := roleOf(deployment.Value); r.builder {
		// The cache may not yet show a build that has just begun.
		if busy, err := k.view.HasBuild(ctx, deployment.Namespace, r.environment, view.Unbuilt...); busy || err != nil {
			return err
		}
	}
	// The version makes sure that the number remembered is still the Deployment's.
	err := k.patch(ctx, deployment, "put to sleep", `{"metadata":{"resourceVersion":%s,"annotations":{%s:%s}},"spec":{"replicas":0}}`,
		fmt.Sprint(deployment.Version), names.AsleepAnnotation, fmt.Sprint(max(deployment.Value.Replicas, deployment.Value.WakesTo)))
	if apierrors.IsConflict(err) {
		k.view.Queue.AddAfter(deployment.Namespace, sidecar.ConflictPause)
		return nil
	} else if err != nil {
		return err
	}
	return k.endPods(ctx, deployment)
}

// wake starts only one pod for each call that waits, because pods that start together slow each other. The rest
// follow once no call waits.
func (k *Keeper) wake(ctx context.Context, deployment *workloads.Entry, calls int32) error {
	switch state := deployment.Value; {
	case calls == 0 || calls >= state.WakesTo:
		return k.patch(ctx, deployment, "woke", `{"metadata":{"annotations":{%s:null}},"spec":{"replicas":%s}}`,
			names.AsleepAnnotation, max(state.Replicas, state.WakesTo))
	case calls > state.Replicas:
		return k.patch(ctx, deployment, "began to wake", `{"spec":{"replicas":%s}}`, calls)
	}
	return nil
}

func (k *Keeper) patch(ctx context.Context, deployment *workloads.Entry, did, format string, arguments ...any) error {
	changed, err := k.view.PatchObject(ctx, kinds.Deployment, deployment.Namespace, deployment.Name, format, arguments...)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	k.view.Log.Info(did, "namespace", deployment.Namespace, "deployment", deployment.Name)
	if deployment.Value.Builder {
		k.view.Builders.Remember(changed)
	} else {
		k.view.Deployments.Remember(changed)
	}
	return nil
}

// endPods deletes a sleeper's pods at once. They run nothing, and the engine would have each wait out a grace period
// of up to six minutes, during which it counts against the quota.
func (k *Keeper) endPods(ctx context.Context, deployment *workloads.Entry) (problems error) {
	r, pods := roleOf(deployment.Value), k.view.Pods
	if r.builder {
		pods = k.view.BuilderPods
	}
	for _, pod := range pods.In(deployment.Namespace) {
		if state := pod.Value; roleOf(state) == r && (r.builder || state.InPoolOf(r.environment)) && (state.Deadline == 0 || state.Grace > 0) {
			spare := &workloads.Object{Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID}
			problems = errors.Join(problems, k.view.Retire(ctx, []*workloads.Object{spare}, new(int64(0)), "its Environment sleeps"))
		}
	}
	return problems
}
