package versioning

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
)

const (
	// noteWait is how long a call waits for a new function's first version. It outlasts the wait for a missing object.
	noteWait = 2 * arrivalTime
	// hangTime is how long a first load must have kept a caller waiting, for the version to be tried with a deadline.
	hangTime = 10 * time.Second
)

// errStarting makes the gateway ask again.
var errStarting = refusal.New(http.StatusServiceUnavailable, refusal.Unavailable, "Fission's executor has yet to read the functions' versions; try again")

func calledKey(function types.UID) string { return "called " + string(function) }

// Locate has find look for a pod of the version that serves a function. It returns a refusal that names the cause if no
// version can serve. A function whose versions are not known is left as it is.
func (c *Controller) Locate(ctx context.Context, live *fissionv1.Function, find func(context.Context, *fissionv1.Function) error) error {
	// Without its caches a starting sidecar would take the live Function, which may be the one that does not load.
	if state, _ := c.Namespaces.Lookup(live.Namespace); !state.Known || errors.Join(c.Versions.Cache.Usable(), c.Packages.Usable(), c.Pods.Usable()) != nil {
		return errStarting
	}
	history := c.awaitHistory(ctx, live)
	if name := versions.PackageOf(live); len(history) == 0 && name != "" && c.isVersioned(live.Namespace) {
		// The first version is late, and the executor would keep the call waiting for a Package that is missing.
		if failure, err := c.confirmMissing(ctx, kinds.Package, live.Namespace, name); err == nil && !c.hasReadyDeployment(live) {
			return c.refuse(live, failure)
		}
	}
	serving, serves := history.Serving()
	switch pooled := live.Spec.InvokeStrategy.ExecutionStrategy.ExecutorType == fissionv1.ExecutorTypePoolmgr; {
	case len(history) == 0 || history[0].Executor != live.Spec.InvokeStrategy.ExecutionStrategy.ExecutorType:
		return find(ctx, live)
	case !serves && !pooled && c.hasReadyDeployment(live):
		return find(ctx, live)
	case !serves:
		return c.refuse(live, history[0].Failure)
	case pooled:
		return c.locatePooled(ctx, live, serving, find)
	}
	// The executor waits two minutes for a Deployment, whatever becomes of its pods.
	function := serving.Apply(live)
	function.Generation = live.Generation
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if serving.Outcome != versions.Good {
		go c.Until(ctx, live.Namespace, func() bool {
			history := c.History(live.Namespace, live.UID)
			if _, serves := history.Serving(); !serves && len(history) > 0 {
				cancel(c.refuse(live, history[0].Failure))
			}
			return false
		})
	}
	return find(ctx, function)
}

// awaitHistory waits a moment for a version that is about to serve, so that the first call after a deploy finds it.
func (c *Controller) awaitHistory(ctx context.Context, live *fissionv1.Function) (history versions.History) {
	if !c.isVersioned(live.Namespace) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, noteWait)
	defer cancel()
	spec := versions.SpecOf(live)
	c.Until(ctx, live.Namespace, func() bool {
		history = c.History(live.Namespace, live.UID)
		wanted, found := history.Wanted()
		if !found || wanted.Executor != live.Spec.InvokeStrategy.ExecutionStrategy.ExecutorType {
			return false
		} else if _, serves := history.Serving(); serves {
			return true
		}
		pkg, exists := c.Packages.Get(live.Namespace, versions.PackageOf(live))
		awaitsBuild := exists && pkg.Value.Code.Build == ""
		return wanted.Deploy.Covers(versions.DeployOf(spec, pkg.Value.Code)) && (wanted.Outcome != versions.Building || awaitsBuild)
	})
	return history
}

func (c *Controller) hasReadyDeployment(function *fissionv1.Function) bool {
	return slices.ContainsFunc(c.Deployments.In(function.Namespace), func(d *workloads.Entry) bool { return d.Value.Function == function.UID && d.Value.Ready })
}

// locatePooled lets a call judge the version that it is the first to load.
func (c *Controller) locatePooled(ctx context.Context, live *fissionv1.Function, v versions.Version, find func(context.Context, *fissionv1.Function) error) error {
	if _, found := c.Packages.Get(v.Namespace, v.Package); !found && !c.isLiveCode(live, v) {
		return c.refuse(live, missing("Package", v.Package))
	}
	began := time.Now()
	err := find(ctx, v.Apply(live))
	failure, final := classify(err)
	hangs := ctx.Err() != nil && time.Since(began) > hangTime && len(c.loading(v)) > 0
	if err == nil || !final && !hangs {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), task.Timeout)
	defer cancel()
	if failure.Fault == versions.DidNotLoad {
		failure.Log = c.loadLog(ctx, v)
	}
	var problem error
	switch {
	case !c.Leads(ctx):
	case v.Outcome == versions.Untried && final:
		problem = c.conclude(ctx, v, failure)
	case v.Outcome == versions.Untried:
		v.Outcome, v.Since = versions.Trying, time.Now().Unix()
		_, problem = c.Versions.Update(ctx, v)
	case v.Outcome == versions.Good && final:
		problem = c.reportRelapse(ctx, v, failure)
	}
	if problem != nil {
		c.Log.Info("cannot note a failed load", "namespace", v.Namespace, "version", v.Name, "error", problem.Error())
	}
	if !final {
		return err
	}
	return c.refuse(live, failure)
}

// isLiveCode says whether the function's own Package has a version's code, from which a deleted copy is made again.
func (c *Controller) isLiveCode(live *fissionv1.Function, v versions.Version) bool {
	pkg, _ := c.Packages.Get(live.Namespace, versions.PackageOf(live))
	return pkg.Value.Code.Build == v.Package
}

// reportRelapse tells, at most once a minute, of a pod that did not load a good version. The version goes on serving.
func (c *Controller) reportRelapse(ctx context.Context, v versions.Version, failure versions.Failure) error {
	key := "relapse " + string(v.Function)
	if _, lately := c.Noticed.Get(key); lately {
		return nil
	}
	c.Noticed.Set(key, nil, time.Minute)
	message := "a pod of " + v.String() + " did not start: " + failure.Plain()
	if failure.Log != "" {
		message += "\n" + failure.Log
	}
	return c.Versions.Tell(ctx, v, corev1.EventTypeWarning, versions.DidNotLoadEvent, message)
}

// refuse answers a call that no version can serve, and has a failed one tried again. Callers may be strangers, so they
// get the cause without the details that follow its colon.
func (c *Controller) refuse(function *fissionv1.Function, failure versions.Failure) error {
	if _, lately := c.Noticed.Get(calledKey(function.UID)); !lately {
		c.Noticed.Set(calledKey(function.UID), nil, 2*eagerAge)
		c.Queue.Add(function.Namespace)
	}
	cause, _, _ := strings.Cut(failure.Cause, ": ")
	if cause == "" {
		cause = "its Package is being built"
	}
	return refusal.New(http.StatusServiceUnavailable, refusal.DidNotLoad, "function %s cannot run: %s; see `nswatcher history %[1]s`", function.Name, cause)
}
