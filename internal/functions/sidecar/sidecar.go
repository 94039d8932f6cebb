// Package sidecar has what the pools and builds sidecars both need. Each runs with the account of the engine's process
// beside it: writing a workload is as good as reading the Secrets beside it, which the watcher must not be able to.
package sidecar

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	expiring "k8s.io/apimachinery/pkg/util/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/reconciler"
	"example.com/fission-multitenant/internal/kube/watch"
)

const (
	// SettleTime is what the engine gets to deal with a change itself, and the caches to agree.
	SettleTime = 3 * time.Second
	// ConflictPause is what a cache gets to hear of the write that made one of ours fail.
	ConflictPause = 100 * time.Millisecond
)

// Sidecar has a process's one set of caches and its one queue. Add the caches and the jobs before it runs.
type Sidecar struct {
	workloads.Cluster
	Queue      *reconciler.Queue
	Namespaces served.Lookuper
	// Leads says whether the engine's process in this pod does the work. Nothing is written beside a standby.
	Leads func(context.Context) bool
	// Noticed has what is remembered for a short while, such as the time at which each fault was first seen.
	Noticed *expiring.Expiring
}

// New returns a sidecar with no caches and no jobs.
func New(api kinds.Client, namespaces served.Lookuper, leads func(context.Context) bool, log logr.Logger) *Sidecar {
	queue := reconciler.NewQueue(leads)
	return &Sidecar{
		Cluster: workloads.Cluster{API: api, Caches: watch.Group{API: api.Watcher}, Wake: queue.Add, Log: log},
		Queue:   queue, Namespaces: namespaces, Leads: leads, Noticed: expiring.NewExpiring(),
	}
}

// Run keeps the caches and runs the jobs until the context ends.
func (s *Sidecar) Run(ctx context.Context) error { return s.Queue.Run(ctx, &s.Caches, s.Log) }

// FollowWorkloads adds a cache whose changes wake their namespace.
func (s *Sidecar) FollowWorkloads(kind kinds.Kind, selection client.ListOption) *watch.Cache[workloads.Workload] {
	return watch.Follow(&s.Caches, kind, workloads.DescribeFully, s.Wake, selection)
}

// Serves says whether the engine is meant to serve a namespace.
func (s *Sidecar) Serves(namespace string) bool {
	state, _ := s.Namespaces.Lookup(namespace)
	return state.Served
}

// HasLasted says whether a fault, which the values identify, was first seen long enough ago. Until then it asks for
// another reconcile.
func (s *Sidecar) HasLasted(least time.Duration, namespace string, fault ...any) bool {
	key := fmt.Sprintf("%v", fault)
	first, known := s.Noticed.Get(key)
	if !known {
		first = time.Now()
	}
	s.Noticed.Set(key, first, 2*reconciler.Interval)
	left := least - time.Since(first.(time.Time))
	if left > 0 {
		s.Queue.AddAfter(namespace, left)
	}
	return left <= 0
}

// Annotate keeps a remedy's note on a workload. The engine drops it whenever it writes that workload anew.
func (s *Sidecar) Annotate(ctx context.Context, kind kinds.Kind, judged *workloads.Entry, key, value string) error {
	return s.PatchVersion(ctx, kind, judged, `{"metadata":{"resourceVersion":%s,"annotations":{%s:%s}}}`, key, value)
}

// PatchVersion changes the very version that a remedy has judged, which is the patch's first argument. If that is
// outdated, it asks for another reconcile.
func (s *Sidecar) PatchVersion(ctx context.Context, kind kinds.Kind, judged *workloads.Entry, format string, arguments ...any) error {
	err := s.Patch(ctx, kind, judged.Namespace, judged.Name, format, append([]any{fmt.Sprint(judged.Version)}, arguments...)...)
	if apierrors.IsConflict(err) {
		s.Queue.AddAfter(judged.Namespace, ConflictPause)
		return nil
	}
	return err
}

// DeleteByUID deletes an object, and not a later one of its name.
func (s *Sidecar) DeleteByUID(ctx context.Context, kind kinds.Kind, namespace, name string, uid types.UID, reason string) error {
	_, err := s.Delete(ctx, kind, namespace, name, reason, client.Preconditions{UID: &uid})
	return err
}

// HasBuild asks the API server whether a Package of an Environment has one of some statuses.
func (s *Sidecar) HasBuild(ctx context.Context, namespace, environment string, statuses ...fissionv1.BuildStatus) (bool, error) {
	found := false
	err := kinds.Each(ctx, s.API, &fissionv1.PackageList{}, kinds.Package.PageSize(), func(pkg *fissionv1.Package) {
		found = found || pkg.Spec.Environment.Name == environment && slices.Contains(statuses, pkg.Status.BuildStatus)
	}, client.InNamespace(namespace))
	if err != nil {
		return false, fmt.Errorf("listing packages: %w", err)
	}
	return found, nil
}

// Digest sums up some values for a note. Released versions have left such sums on running workloads.
func Digest(values ...any) string {
	// API types always encode.
	text, _ := json.Marshal(values)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}
