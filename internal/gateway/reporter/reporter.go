// Package reporter writes this replica's share of each tenant's bulletin.
package reporter

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	coordinationv1 "k8s.io/api/coordination/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/bulletin"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/gateway/counts"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
	"example.com/fission-multitenant/internal/kube/watch"
)

const (
	// spacing is the least time between two writes that nobody asked for, and between two for one tenant. So the load on
	// the API server has a bound, and with very many busy tenants the figures come later instead.
	spacing = 200 * time.Millisecond
	workers = 4
)

// conflicts lets the replicas, which all answer a question at once, take turns.
var conflicts = wait.Backoff{Steps: 8, Duration: 5 * time.Millisecond, Factor: 2, Jitter: 1}

// Config is what a reporter tells, and who it is.
type Config struct {
	API client.Client
	// Pod and ReleaseNamespace name this replica.
	Pod, ReleaseNamespace string
	Tenants               served.Lookuper
	Counts                *counts.Table
	// RoutesHeard returns the resource version up to which the gateway has the cluster's routes.
	RoutesHeard func() uint64
}

// Reporter writes when it is asked, and now and then while there are calls.
type Reporter struct {
	Config
	questions, routers *watch.Cache[string]
	due                workqueue.TypedDelayingInterface[string]

	mutex sync.Mutex
	told  map[string]told
}

// told is what a tenant's bulletin already has of this replica's counts, and when that was last looked at.
type told struct {
	counts map[string]bulletin.Figures
	at     time.Time
}

// Follow adds the reporter's caches to a group that does not run yet.
func Follow(caches *watch.Group, config Config) *Reporter {
	r := &Reporter{Config: config, due: workqueue.NewTypedDelayingQueue[string](), told: map[string]told{}}
	r.questions = watch.Follow(caches, kinds.Lease, func(object client.Object) (string, string) {
		return object.GetNamespace(), short(object.GetAnnotations()[bulletin.QuestionAnnotation])
	}, r.schedule, watch.Name(bulletin.Name))
	r.routers = watch.Follow(caches, kinds.EndpointSlice, servingPods, func(string) {},
		client.InNamespace(config.ReleaseNamespace), client.MatchingLabels{discoveryv1.LabelServiceName: "router"})
	return r
}

// short bounds what is kept of a text that a tenant writes.
func short(question string) string { return strings.Clone(question[:min(len(question), 64)]) }

func servingPods(object client.Object) (namespace, pods string) {
	for _, endpoint := range object.(*discoveryv1.EndpointSlice).Endpoints {
		if endpoint.TargetRef != nil && ptr.Deref(endpoint.Conditions.Serving, true) {
			pods += endpoint.TargetRef.Name + " "
		}
	}
	return object.GetNamespace(), pods
}

func (r *Reporter) replicas() []string {
	all := sets.New(r.Pod)
	for _, slice := range r.routers.In(r.ReleaseNamespace) {
		all.Insert(strings.Fields(slice.Value)...)
	}
	return sets.List(all)
}

func (r *Reporter) schedule(namespace string) {
	r.due.AddAfter(namespace, time.Until(r.last(namespace).at.Add(spacing)))
}

func (r *Reporter) last(namespace string) told {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.told[namespace]
}

// Run reports until the context ends.
func (r *Reporter) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	defer r.due.ShutDown()
	// Before this a replica would name itself as the only one.
	if !r.routers.AwaitListing(ctx) || !r.questions.AwaitListing(ctx) {
		return
	}
	for range workers {
		running.Go(func() {
			for r.work(ctx) {
				continue
			}
		})
	}
	wait.JitterUntilWithContext(ctx, r.round, bulletin.Interval, 0.1, true)
}

func (r *Reporter) work(ctx context.Context) bool {
	namespace, ended := r.due.Get()
	if ended {
		return false
	}
	defer r.due.Done(namespace)
	ctx, cancel := context.WithTimeout(ctx, task.Timeout)
	defer cancel()
	// What fails is tried again in the next round, or when the question is repeated.
	if err := retry.RetryOnConflict(conflicts, func() error { return r.report(ctx, namespace) }); err != nil && !errors.Is(err, context.Canceled) {
		logr.FromContextOrDiscard(ctx).Info("Cannot write the figures of a tenant's calls", "namespace", namespace, "cause", err.Error())
	}
	return true
}

// round reports each tenant's new calls, and takes the bulletin from each that has left.
func (r *Reporter) round(ctx context.Context) {
	counted := sets.New(r.Counts.Namespaces()...)
	r.mutex.Lock()
	maps.DeleteFunc(r.told, func(namespace string, _ told) bool { return !counted.Has(namespace) })
	r.mutex.Unlock()
	for namespace := range counted.Insert(r.questions.Namespaces()...) {
		state, _ := r.Tenants.Lookup(namespace)
		if lease, exists := r.questions.Get(namespace, bulletin.Name); state.Known && !state.Served && exists {
			// If this fails, the next round tries again.
			_ = r.questions.Delete(ctx, r.API, lease)
		} else if _, news := r.news(namespace); len(news) > 0 {
			r.schedule(namespace)
		} else {
			continue
		}
		select {
		case <-time.After(spacing):
		case <-ctx.Done():
			return
		}
	}
}

// news returns a tenant's counts, and the part of them that its bulletin lacks.
func (r *Reporter) news(namespace string) (all, news map[string]bulletin.Figures) {
	all, news = figuresOf(r.Counts.In(namespace)), map[string]bulletin.Figures{}
	if state, _ := r.Tenants.Lookup(namespace); !state.Served {
		return all, nil
	}
	earlier := r.last(namespace).counts
	for name, figures := range all {
		if gained := figures.Since(earlier[name]); gained.Calls()+gained.ColdStarts > 0 {
			news[name] = gained
		}
	}
	return all, news
}

func figuresOf(counted []counts.Figures) map[string]bulletin.Figures {
	all := map[string]bulletin.Figures{}
	for _, function := range counted {
		figures := bulletin.Figures{Outcomes: map[string]uint64{}, ColdStarts: function.ColdStarts, Latency: map[int64]uint64{}}
		for outcome, calls := range function.Calls {
			if calls > 0 {
				figures.Outcomes[counts.Outcome(outcome).String()] = calls
			}
		}
		for bucket, calls := range function.Latency {
			end := bulletin.Slower.Milliseconds()
			if bucket < len(counts.Buckets) {
				end = int64(counts.Buckets[bucket] * 1000)
			}
			if calls > 0 {
				figures.Latency[end] = calls
			}
		}
		all[function.Function] = figures
	}
	return all
}

func (r *Reporter) report(ctx context.Context, namespace string) error {
	state := told{r.last(namespace).counts, time.Now()}
	defer func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.told[namespace] = state
	}()
	lease, key := &coordinationv1.Lease{}, client.ObjectKey{Namespace: namespace, Name: bulletin.Name}
	err := r.API.Get(ctx, key, lease)
	all, news := r.news(namespace)
	if apierrors.IsNotFound(err) && len(news) > 0 {
		if _, err = bulletin.Post(ctx, r.API, namespace, ""); err == nil {
			err = r.API.Get(ctx, key, lease)
		}
	}
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	board, question := bulletin.Read(lease), short(lease.Annotations[bulletin.QuestionAnnotation])
	if len(news) == 0 && board.Answers[r.Pod].Question == question {
		return nil
	}
	board.Add(time.Now(), news)
	board.Replicas = r.replicas()
	answers := map[string]bulletin.Answer{r.Pod: {Question: question, Read: bulletin.Version(lease), Routes: r.RoutesHeard()}}
	for pod, answer := range board.Answers {
		if pod != r.Pod && slices.Contains(board.Replicas, pod) {
			answers[pod] = answer
		}
	}
	board.Answers = answers
	if err := board.Write(&lease.ObjectMeta); err != nil {
		return err
	}
	if err := r.API.Update(ctx, lease); err != nil {
		return err
	}
	state.counts = all
	return nil
}
