// Package versioning notes each version of every function, has it tried apart from callers, and says which one serves.
// Package versions, under internal/engine, says what is stored.
package versioning

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/watch"
)

const (
	// turn is how long one namespace may keep a worker, before those behind it get theirs.
	turn = 500 * time.Millisecond
	// endingTime is how long a namespace is left alone that is being deleted, and whose versions go before its Functions.
	endingTime = 5 * time.Second
)

// Options has what the controller needs beyond the sidecar.
type Options struct {
	// Load has the executor load a function into a pool pod that takes no call.
	Load func(context.Context, *fissionv1.Function) error
	// InUse counts the pool pods that a function needs for its present calls.
	InUse func(namespace string, function types.UID) int
	// Logs reads pods' logs, which the sidecar's own client cannot.
	Logs corev1client.PodsGetter
	// Unversioned names the namespaces whose functions run in another one. The engine keeps those to itself.
	Unversioned []string
}

// Controller keeps the versions.
type Controller struct {
	*view.View
	options Options

	mutex sync.Mutex
	// trials has, by namespace and by the name of a version, the way to end its running trial.
	trials map[string]map[string]context.CancelFunc
}

// New adds its job to a sidecar that does not run yet.
func New(v *view.View, options Options) *Controller {
	c := &Controller{View: v, options: options, trials: map[string]map[string]context.CancelFunc{}}
	v.Queue.Handle("versions", c.reconcile)
	return c
}

// subject is one function as a reconcile sees it.
type subject struct {
	*watch.Entry[view.Function]
	history versions.History
	// packages has those of the namespace.
	packages map[string]view.Package
	// pods are the function's own, and spares those that wait in the namespace's pools.
	pods, spares []*workloads.Entry
}

func (s *subject) code() versions.Code { return s.packages[s.Value.Package].Code }

func (s *subject) deploy() versions.Deploy { return versions.DeployOf(s.Value.Deploy, s.code()) }

func (c *Controller) isVersioned(namespace string) bool {
	state, _ := c.Namespaces.Lookup(namespace)
	return state.Served && !state.Paused && !slices.Contains(c.options.Unversioned, namespace)
}

// reconcile makes no request for a function that has not changed, but to poll the Secrets of one that runs.
func (c *Controller) reconcile(ctx context.Context, namespace string) (problems error) {
	if _, ending := c.Noticed.Get("ending " + namespace); ending || !c.isVersioned(namespace) {
		c.runTrials(namespace, nil)
		return nil
	}
	began, histories := time.Now(), versions.Histories(c.Versions.Cache, namespace)
	packages, pods := map[string]view.Package{}, map[types.UID][]*workloads.Entry{}
	for _, pkg := range c.Packages.In(namespace) {
		packages[pkg.Name] = pkg.Value
	}
	for _, pod := range workloads.Living(c.Pods, namespace) {
		pods[pod.Value.Function] = append(pods[pod.Value.Function], pod)
	}
	spares := workloads.Matching(c.Pods, namespace, func(w workloads.Workload) bool { return w.Waiting })
	functions := c.Functions.In(namespace)
	// A turn begins where the last one ended, so that functions whose writes keep failing hold up no others.
	stored, _ := c.Noticed.Get("versions resume " + namespace)
	start, _ := stored.(int)
	for i := range functions {
		if time.Since(began) > turn {
			c.Noticed.Set("versions resume "+namespace, start+i, time.Minute)
			c.Queue.Add(namespace)
			break
		}
		function := functions[(start+i)%len(functions)]
		err := c.advance(ctx, &subject{function, histories[function.UID], packages, pods[function.UID], spares})
		if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
			c.Noticed.Set("ending "+namespace, nil, endingTime)
			return nil
		} else if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || apierrors.IsNotFound(err) {
			c.Queue.AddAfter(namespace, 5*sidecar.ConflictPause)
		} else if err != nil {
			problems = errors.Join(problems, fmt.Errorf("function %s: %w", function.Name, err))
		}
	}
	histories = versions.Histories(c.Versions.Cache, namespace)
	c.runTrials(namespace, histories)
	return errors.Join(problems, c.trim(ctx, namespace, histories, functions))
}

// advance takes a function one step. Each write wakes the namespace for the next.
func (c *Controller) advance(ctx context.Context, s *subject) error {
	wanted, found := s.history.Wanted()
	if !found || !wanted.Deploy.Covers(s.deploy()) {
		return c.noteDeploy(ctx, s)
	}
	for _, v := range s.history[1:] {
		if v.Outcome == versions.Building || v.Outcome == versions.Trying {
			return c.supersede(ctx, s, v)
		}
	}
	switch serving, _ := s.history.Serving(); {
	case s.Value.Request != "" || wanted.Asked != "":
		return c.grant(ctx, s, wanted)
	case s.history[0].Outcome == versions.Building:
		return c.prepare(ctx, s, s.history[0], nil)
	case wanted.Deploy != s.deploy():
		// The build that a rollback overtook has ended, and a later one is a new deploy.
		wanted.Deploy = s.deploy()
		_, err := c.Versions.Update(ctx, wanted)
		return err
	case serving.Package != "" && serving.Package == s.code().Build && !s.packages[serving.Package].Fetchable:
		return c.copyCode(ctx, s, serving.Package)
	case serving.Outcome == versions.Untried && hasLoaded(s, serving):
		return c.Versions.Conclude(ctx, serving, versions.Failure{})
	case s.history[0].Outcome == versions.Trying:
		return nil
	default:
		return c.revisit(ctx, s, wanted)
	}
}

func hasLoaded(s *subject, v versions.Version) bool {
	return slices.ContainsFunc(s.pods, func(pod *workloads.Entry) bool {
		return pod.Value.Specialized && pod.Value.Address != "" && pod.Value.Generation == fmt.Sprint(v.Generation)
	})
}

// supersede ends the wait of a version that a later one has overtaken.
func (c *Controller) supersede(ctx context.Context, s *subject, v versions.Version) error {
	switch serving, _ := s.history.Serving(); {
	case v.Fault != "":
		v.Outcome = versions.Failed
	case v.Outcome == versions.Trying && serving.Outcome == versions.Trying && isFirst(s.history, v):
		v.Outcome = versions.Untried
	default:
		v.Outcome = versions.Superseded
	}
	v.Since = time.Now().Unix()
	_, err := c.Versions.Update(ctx, v)
	return err
}

// isFirst says whether no version before this one has had any code.
func isFirst(history versions.History, v versions.Version) bool {
	return !slices.ContainsFunc(history, func(other versions.Version) bool { return other.Number < v.Number && other.HasCode() })
}
