// Package deployments writes the Deployment of each newdeploy and container function from the version that is to serve.
//
// The executor writes whatever the Function says today, so one broken deploy leaves no pod that could start. It also
// overlooks changes of labels, resources and Environments, and ignores a newdeploy function's podspec. The admission
// sidecar therefore makes its writes do nothing. It still makes the Service and the autoscaler, and scales to and from zero.
//
// A new version first runs in a trial: a Deployment of one pod that no Service selects. Only then does the function's
// own Deployment roll, and it ends no pod before another is ready.
package deployments

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/flowcontrol"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

const (
	// After an upgrade, upgradeRate workloads a second get the release's new fetcher, and upgradeBurst at first.
	upgradeRate, upgradeBurst = 0.5, 2
	upgradePause              = 5 * time.Second
	// maxRefits bounds a namespace's trials for changed Environments, which would otherwise start all its functions at once.
	maxRefits = 4
	// refitPause is how long a version that failed in a changed Environment stays in the old one before the next trial.
	refitPause = 5 * time.Minute
	// RefitEvent is the reason of the Event that tells of that failure.
	RefitEvent = "EnvironmentNotApplied"
)

// Options has what the keeper needs beyond the sidecar.
type Options struct {
	Release Release
	// Logs reads pods' logs, which the sidecar's own client cannot.
	Logs corev1client.PodsGetter
	// Unversioned names the namespaces whose functions run in another one. Those are left to the executor.
	Unversioned []string
}

// Keeper keeps the Deployments.
type Keeper struct {
	*view.View
	options       Options
	releaseDigest string
	upgrades      flowcontrol.PassiveRateLimiter
}

// Add has a sidecar that does not run yet keep the Deployments of every served namespace.
func Add(v *view.View, options Options) *Keeper {
	k := &Keeper{
		View: v, options: options, releaseDigest: sidecar.Digest(options.Release),
		upgrades: flowcontrol.NewTokenBucketPassiveRateLimiter(upgradeRate, upgradeBurst),
	}
	v.Queue.Handle("deployments", k.reconcile)
	return k
}

// Started waits until the executor may be asked for a function, which is once its Deployment has had a ready pod.
func (k *Keeper) Started(ctx context.Context, function *fissionv1.Function) (problem error) {
	namespace := function.Namespace
	if !k.Until(ctx, namespace, func() bool {
		if slices.Contains(k.options.Unversioned, namespace) || len(workloads.Matching(k.Deployments, namespace, func(w workloads.Workload) bool {
			return w.Function == function.UID && !w.Unproven
		})) > 0 {
			return true
		}
		history := k.History(namespace, function.UID)
		if _, serves := history.Serving(); !serves && len(history) > 0 && history[0].Outcome == versions.Failed {
			problem = fmt.Errorf("%s failed: %s", history[0], history[0].Cause)
		}
		return problem != nil
	}) {
		return context.Cause(ctx)
	}
	return problem
}

// function is one function's share of a namespace.
type function struct {
	*Keeper
	*watch.Entry[view.Function]
	// own is its Deployment, and trial that of its trial. Each may be nil.
	own, trial *workloads.Entry
	// refits counts the trials in the namespace.
	refits *int
}

func (k *Keeper) reconcile(ctx context.Context, namespace string) (problems error) {
	if state, _ := k.Namespaces.Lookup(namespace); !state.Served || state.Paused || slices.Contains(k.options.Unversioned, namespace) {
		return nil
	}
	histories, all, trials := versions.Histories(k.Versions.Cache, namespace), map[types.UID]*function{}, 0
	for _, entry := range k.Functions.In(namespace) {
		all[entry.UID] = &function{Keeper: k, Entry: entry, refits: &trials}
	}
	for _, deployment := range workloads.Living(k.Deployments, namespace) {
		have := deployment.Value
		switch f := all[have.Function]; {
		case have.TrialOf != "" && all[have.TrialOf] != nil:
			all[have.TrialOf].trial, trials = deployment, trials+1
		case f != nil && f.owns(deployment):
			f.own = deployment
		}
	}
	problems = errors.Join(k.removeUnused(ctx, namespace, all), k.upgradePools(ctx, namespace))
	for uid, f := range all {
		err := f.reconcile(ctx, histories[uid])
		if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || apierrors.IsNotFound(err) {
			k.Queue.AddAfter(namespace, 5*sidecar.ConflictPause)
		} else if err != nil {
			problems = errors.Join(problems, fmt.Errorf("function %s: %w", f.Name, err))
		}
	}
	return problems
}

// owns is false of what the function had under another executor.
func (f *function) owns(object *workloads.Entry) bool {
	return object.Name == workloads.DeploymentName(f.Value.Executor, f.Namespace, f.Name, f.UID)
}

// plan is a version as it would run today.
type plan struct {
	versions.Version
	// environment and release sum up what it runs on, and key all that its pods are made from.
	environment, release, key string
}

func (f *function) planOf(v versions.Version) (_ plan, possible bool) {
	p := plan{Version: v, release: f.releaseDigest}
	environment, found := f.Environments.Get(f.Namespace, v.Environment)
	p.environment = sidecar.Digest(environment.Value.Runtime)
	p.key = sidecar.Digest(v.Number, v.Content, v.Inputs, p.environment, p.release, environment.Value.Labels, f.Value.Labels)
	return p, v.HasCode() && (found || v.Executor == fissionv1.ExecutorTypeContainer)
}

func (f *function) reconcile(ctx context.Context, history versions.History) error {
	if len(history) == 0 || history[0].Executor != f.Value.Executor || f.Value.Executor == fissionv1.ExecutorTypePoolmgr {
		return f.endTrial(ctx)
	}
	if err := errors.Join(f.tend(ctx), f.dismissOutdated(ctx)); err != nil {
		return err
	}
	wanted, found := history.Candidate()
	if !found {
		wanted, found = history.Serving()
	}
	if !found {
		// With nothing to go back to the pod stays, for its log, and in case that Kubernetes gets it going after all.
		if p, _ := f.planOf(history[0]); p.Outcome == versions.Failed && f.own != nil && f.own.Value.Notes.Spec == p.key && f.hasReadyPod(f.own, p) {
			return f.Versions.Conclude(ctx, p.Version, versions.Failure{})
		}
		return f.endTrial(ctx)
	}
	p, possible := f.planOf(wanted)
	switch {
	case !possible:
		return f.endTrial(ctx)
	case f.own != nil && f.own.Value.ScaledDown && p.Outcome == versions.Trying:
		// There is no pod whose start would be the verdict.
	case f.own != nil && f.own.Value.Notes.Spec == p.key:
		return errors.Join(f.endTrial(ctx), f.awaitRoll(ctx, p))
	case p.Outcome == versions.Untried && f.own != nil && f.own.Value.Notes.Release == "" && f.own.Value.Ready:
		// The executor made this Deployment before there were versions, and its pod has judged the version.
		return f.Versions.Conclude(ctx, p.Version, versions.Failure{})
	case p.Outcome == versions.Good && f.own != nil &&
		(history[0].Outcome == versions.Building || !f.HasLasted(sidecar.SettleTime, f.Namespace, "changed", f.own.UID, p.key)):
		// A new label or Environment often comes with a new version, and then one roll does for both.
		return f.endTrial(ctx)
	case f.isSafe(p):
		return errors.Join(f.endTrial(ctx), f.failIfRefused(ctx, p, f.roll(ctx, p)))
	}
	return f.try(ctx, p)
}

// isSafe says that a plan needs no trial: there is nothing to protect, or the version has run on the same before.
func (f *function) isSafe(p plan) bool {
	if f.own == nil || f.own.Value.Unproven || p.Outcome == versions.Untried {
		return true
	}
	have := f.own.Value
	hasRun := (p.Outcome == versions.Good || p.Reason == versions.RolledBack) && have.Notes.Environment == p.environment
	return hasRun && (have.Notes.Release == p.release || have.ScaledDown || p.Outcome == versions.Trying)
}

// try takes a plan through its trial, and into the function's own Deployment.
func (f *function) try(ctx context.Context, p plan) error {
	if _, failed := f.Noticed.Get(f.refitKey(p)); failed {
		return f.endTrial(ctx)
	}
	if f.trial == nil || f.trial.Value.Notes.Spec != p.key {
		if err := f.endTrial(ctx); err != nil || p.Outcome == versions.Good && !f.mayRefit(p) {
			return err
		}
		return f.failIfRefused(ctx, p, f.startTrial(ctx, p))
	}
	if f.hasReadyPod(f.trial, p) {
		// The trial goes first, since the quota may have room for only one more pod.
		err := errors.Join(f.endTrial(ctx), f.roll(ctx, p))
		if err == nil && f.own.Value.ScaledDown && p.Outcome == versions.Trying {
			return f.Versions.Conclude(ctx, p.Version, versions.Failure{})
		}
		return f.failIfRefused(ctx, p, err)
	}
	return f.judge(ctx, f.trial, p)
}

// mayRefit spreads out the trials that no deploy waits for.
func (f *function) mayRefit(p plan) bool {
	upgrade := f.own.Value.Notes.Environment == p.environment || f.own.Value.Notes.Environment == ""
	if *f.refits >= maxRefits || upgrade && !f.upgrades.TryAccept() {
		f.Queue.AddAfter(f.Namespace, upgradePause)
		return false
	}
	*f.refits++
	return true
}

func (f *function) refitKey(p plan) string { return "refit " + string(f.UID) + p.key }

// awaitRoll concludes a version once it is what callers get, so that a command which has waited finds it there.
func (f *function) awaitRoll(ctx context.Context, p plan) error {
	const patience = 10 * time.Second
	switch {
	case p.Outcome == versions.Good || f.own.Value.ScaledDown:
		return nil
	case f.hasReadyPod(f.own, p):
		if slices.ContainsFunc(f.podsOf(f.own), func(pod *workloads.Entry) bool { return pod.Value.Ready && pod.Value.Notes.Spec != p.key }) &&
			!f.HasLasted(patience, f.Namespace, "rolling", f.UID, p.key) {
			return nil
		}
	default:
		return errors.Join(f.restartForRetry(ctx, p), f.judge(ctx, f.own, p))
	}
	return f.Versions.Conclude(ctx, p.Version, versions.Failure{})
}

// restartForRetry gives a version that is tried again a new pod, since a fetcher that has given up never tries again.
func (f *function) restartForRetry(ctx context.Context, p plan) (problems error) {
	for _, pod := range f.podsOf(f.own) {
		if p.Fault != "" && !pod.Value.Boxed && pod.Value.Started != 0 && pod.Value.Started < p.Since && pod.Value.Notes.Spec == p.key {
			f.Noticed.Set("judged "+f.own.UID, nil, pollInterval)
			_, err := f.Delete(ctx, kinds.Pod, f.Namespace, pod.Name, "its version is tried again", client.GracePeriodSeconds(1), client.Preconditions{UID: &pod.UID})
			problems = errors.Join(problems, err)
		}
	}
	return problems
}

// fail notes why a plan does not run.
func (f *function) fail(ctx context.Context, p plan, failure versions.Failure) error {
	if p.Outcome != versions.Good {
		return f.Versions.Conclude(ctx, p.Version, failure)
	}
	if _, told := f.Noticed.Get(f.refitKey(p)); told {
		return nil
	}
	f.Noticed.Set(f.refitKey(p), nil, refitPause)
	return errors.Join(f.endTrial(ctx), f.Versions.Tell(ctx, p.Version, corev1.EventTypeWarning, RefitEvent,
		fmt.Sprintf("version %d keeps its earlier pods, because one with today's Environment and settings did not start: %s", p.Number, failure.Cause)))
}

// podsOf returns the living pods of the function's own Deployment, or of its trial.
func (f *function) podsOf(deployment *workloads.Entry) []*workloads.Entry {
	return workloads.Matching(f.Pods, f.Namespace, func(w workloads.Workload) bool {
		return !w.Pooled && w.Function == deployment.Value.Function && w.TrialOf == deployment.Value.TrialOf
	})
}

func (f *function) hasReadyPod(deployment *workloads.Entry, p plan) bool {
	return slices.ContainsFunc(f.podsOf(deployment), func(pod *workloads.Entry) bool {
		return pod.Value.Ready && pod.Value.Notes.Spec == p.key && !pod.Value.Crash.Fatal
	})
}
