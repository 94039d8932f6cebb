package versioning

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
)

const (
	// maxTrials is how many of a namespace's versions are tried at once.
	maxTrials = 4
	// maxWarmed is how many pods are loaded before a version serves, and warmTime how long those after the first may take.
	maxWarmed, warmTime = 32, 10 * time.Second
	// attemptPause is the time between a trial's attempts to get a pod, and quotaTime how long it waits for room in the quota.
	attemptPause, quotaTime = time.Second, 30 * time.Second
)

// runTrials starts the trials of a namespace's pool functions, the oldest first, and ends those that are no longer wanted.
// Functions with a Deployment are tried by the job that writes it.
func (c *Controller) runTrials(namespace string, histories map[types.UID]versions.History) {
	var candidates []versions.Version
	for _, history := range histories {
		if v, found := history.Candidate(); found && v.Number == history[0].Number && v.Executor == fissionv1.ExecutorTypePoolmgr {
			candidates = append(candidates, v)
		}
	}
	slices.SortFunc(candidates, func(a, b versions.Version) int { return cmp.Compare(a.Since, b.Since) })
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for name, cancel := range c.trials[namespace] {
		if !slices.ContainsFunc(candidates, func(v versions.Version) bool { return v.Name == name }) {
			cancel()
		}
	}
	for _, v := range candidates {
		if c.trials[namespace] == nil {
			c.trials[namespace] = map[string]context.CancelFunc{}
		}
		if running := c.trials[namespace]; running[v.Name] == nil && len(running) < maxTrials {
			ctx, cancel := context.WithCancel(context.Background())
			running[v.Name] = cancel
			go func() {
				defer c.endTrial(v)
				if err := c.try(ctx, v); err != nil && ctx.Err() == nil {
					c.Log.Error(err, "cannot try a version", "namespace", namespace, "version", v.Name)
					time.Sleep(attemptPause)
				}
			}()
		}
	}
}

func (c *Controller) endTrial(v versions.Version) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.trials[v.Namespace][v.Name]()
	if delete(c.trials[v.Namespace], v.Name); len(c.trials[v.Namespace]) == 0 {
		delete(c.trials, v.Namespace)
	}
	c.Queue.Add(v.Namespace)
}

// try loads a version into a pod of its own, and stores the verdict. It gives none if the executor stops leading.
func (c *Controller) try(ctx context.Context, v versions.Version) error {
	// The reconcile that started this may have seen the version before its last trial ended.
	if now, _ := c.Versions.Cache.Get(v.Namespace, v.Name); now.Value.Outcome != versions.Trying {
		return nil
	}
	var live fissionv1.Function
	if err := c.API.Get(ctx, client.ObjectKey{Namespace: v.Namespace, Name: v.FunctionName}, &live); err != nil {
		return err
	} else if live.UID != v.Function {
		return fmt.Errorf("the function of %s is gone", v)
	}
	limited, cancel := context.WithTimeout(ctx, versions.TryTime)
	defer cancel()
	if err := c.clearSharedPod(limited, v); err != nil {
		return err
	}
	began, failure := time.Now(), versions.Failure{}
	_ = wait.PollUntilContextCancel(limited, attemptPause, true, func(ctx context.Context) (final bool, _ error) {
		err := c.options.Load(ctx, v.Apply(&live))
		if failure, final = classify(err); final {
			return true, nil
		}
		refused, _ := errors.AsType[*refusal.Refusal](err)
		return refused != nil && refused.Cause == refusal.Quota && time.Since(began) > quotaTime || !c.Leads(ctx), nil
	})
	if failure.Fault == "" {
		c.warmUp(ctx, v, &live)
	}
	if ctx.Err() != nil || !c.Leads(ctx) || !c.isVersioned(v.Namespace) {
		return ctx.Err()
	}
	// The verdict itself ends the trial, and its Event must still be written.
	ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), task.Timeout)
	defer cancel()
	if limited.Err() != nil && failure.Fault != "" {
		failure = versions.Failure{Fault: versions.NoPod, Cause: fmt.Sprintf("the pool of Environment %s had no ready pod within %s", v.Environment, versions.TryTime)}
		if len(c.loading(v)) > 0 {
			failure = versions.Failure{Fault: versions.DidNotLoad, Cause: fmt.Sprintf("its code did not load within %s", versions.TryTime)}
		}
	}
	if failure.Fault == versions.DidNotLoad {
		failure.Log = c.loadLog(ctx, v)
		if err := c.clearSharedPod(ctx, v); err != nil {
			return err
		}
	}
	return c.conclude(ctx, v, failure)
}

// warmUp loads a version into as many pods as its predecessor keeps busy, as far as the pool gives them soon. Otherwise
// all callers but one would meet a cold start when the version begins to serve.
func (c *Controller) warmUp(ctx context.Context, v versions.Version, live *fissionv1.Function) {
	// A rollback is urgent, and a first version may be what the busy pods run.
	if v.Reason == versions.RolledBack || isFirst(c.History(v.Namespace, v.Function), v) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, warmTime)
	defer cancel()
	var loading sync.WaitGroup
	for range min(c.options.InUse(v.Namespace, v.Function), maxWarmed) - 1 {
		// A pod that is missing is only a cold start later.
		loading.Go(func() { _ = c.options.Load(ctx, v.Apply(live)) })
	}
	loading.Wait()
}

// conclude gives the verdict to a version that has none yet, however its other fields have changed meanwhile.
func (c *Controller) conclude(ctx context.Context, v versions.Version, failure versions.Failure) error {
	return retry.OnError(retry.DefaultBackoff, apierrors.IsConflict, func() error {
		now, found := c.Versions.Cache.Get(v.Namespace, v.Name)
		if outcome := now.Value.Outcome; !found || outcome != versions.Trying && outcome != versions.Untried {
			return nil
		}
		return c.Versions.Conclude(ctx, now.Value, failure)
	})
}

// loading returns the pods that were taken for a version and have not loaded it, even if they are being deleted.
func (c *Controller) loading(v versions.Version) []*workloads.Entry {
	return slices.DeleteFunc(c.Pods.In(v.Namespace), func(pod *workloads.Entry) bool {
		return pod.Value.Function != v.Function || pod.Value.Generation != fmt.Sprint(v.Generation) || pod.Value.Address != ""
	})
}

// clearSharedPod replaces the one pod that all functions of an Environment share. Its fetcher keeps a function's first
// code and Secrets for ever, so such a version cannot be tried apart from callers.
func (c *Controller) clearSharedPod(ctx context.Context, v versions.Version) (problems error) {
	if environment, _ := c.Environments.Get(v.Namespace, v.Environment); !environment.Value.Shared || isFirst(c.History(v.Namespace, v.Function), v) {
		return nil
	}
	for _, pod := range workloads.Matching(c.Pods, v.Namespace, func(w workloads.Workload) bool { return w.InPoolOf(v.Environment) && !w.Waiting }) {
		problems = errors.Join(problems, c.DeleteByUID(ctx, kinds.Pod, pod.Namespace, pod.Name, pod.UID, "one of its functions has another version"))
	}
	return problems
}
