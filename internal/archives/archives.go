// Package archives is the sidecar that takes storage's port. It judges who calls, bounds the bytes in flight, keeps each
// tenant within its quota, and closes a deleted namespace's archives to the next of that name.
package archives

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/archives/pruner"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/engine/stored"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

const (
	// saveInterval is how often the record's changes are written. One that a crash loses is made good by the next survey.
	saveInterval = time.Second
	// surveyInterval is how often the record is compared with storage, into which a restore may have put files.
	surveyInterval = 5 * time.Minute
	// retryInterval is the pause after a failure of either.
	retryInterval = 10 * time.Second
)

// Options are the settings of a [Sidecar].
type Options struct {
	API     kinds.Client
	Tenants served.Lookuper
	// Release is the release's namespace.
	Release string
	// Engine is the address of the storage service, which Storage calls with the master key.
	Engine  *url.URL
	Storage *pruner.Storage
	// Master is empty if calls are not signed. OldMaster is set during a rotation.
	Master, OldMaster []byte
	// Pruner is nil if no archive may be deleted.
	Pruner *pruner.Pruner
	// PackagesIn lists a namespace's Packages at the API server.
	PackagesIn func(namespace string) pruner.PackageLister
	// Grace is how long an upload may take to get its Package.
	Grace time.Duration
	Log   logr.Logger
}

// Sidecar is the handler of storage's port.
type Sidecar struct {
	Options
	caches     watch.Group
	namespaces *watch.Cache[bool]
	pods       *watch.Cache[pod]
	packages   *watch.Cache[names]
	record     *record
	// ready is closed once the caches and the record have been read.
	ready chan struct{}

	transport http.RoundTripper
	flight    flight
	// memory bounds the bytes that the engine holds, and listings the walks through all archives.
	memory, listings *semaphore.Weighted
}

// New returns a sidecar that answers once it runs.
func New(options Options) *Sidecar {
	s := &Sidecar{
		Options: options, caches: watch.Group{API: options.API.Watcher}, ready: make(chan struct{}),
		transport: &http.Transport{DisableCompression: true, MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute},
		flight:    flight{shares: map[string]*share{}}, memory: semaphore.NewWeighted(maxUpload), listings: semaphore.NewWeighted(2),
	}
	s.record = newRecord(s.ownerOf)
	s.namespaces = watch.Follow(&s.caches, kinds.Namespace.Metadata(), func(object client.Object) (string, bool) {
		return object.GetName(), object.GetAnnotations()[stored.RestoreAnnotation] == "true"
	}, s.record.doubt)
	s.pods = watch.Follow(&s.caches, kinds.Pod, describePod, func(string) {})
	s.packages = watch.Follow(&s.caches, kinds.Package, s.describePackage, func(string) {})
	s.Storage.Deleted = func(archive pruner.Archive) { s.record.forget(archive.Namespace, archive.UUID) }
	return s
}

// ownerOf describes the present namespace of a name. The release namespace's UID stands for the cluster.
func (s *Sidecar) ownerOf(name string) (present owner) {
	if release, found := s.namespaces.Get(s.Release, s.Release); found {
		present.cluster = string(release.UID[:8])
	}
	if namespace, found := s.namespaces.Get(name, name); found && present.cluster != "" {
		present.id, present.restores = present.cluster+"."+string(namespace.UID[:8]), namespace.Value
	}
	return present
}

// Run works until the context ends.
func (s *Sidecar) Run(ctx context.Context) error {
	running, ctx := errgroup.WithContext(ctx)
	// The record comes first, because the cache of Packages marks the entries that they name.
	s.persist(ctx, "reading the record", func(ctx context.Context) error { return s.record.load(ctx, s.API, s.Release) })
	running.Go(func() error { return s.caches.Run(ctx) })
	s.persist(ctx, "filling the caches", func(ctx context.Context) error {
		return errors.Join(s.caches.Await(ctx), served.AwaitKnown(ctx, s.Tenants))
	})
	// Kubernetes starts the engine after this process.
	if wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(ctx context.Context) (bool, error) { return s.engineAnswers(ctx), nil }) != nil {
		return running.Wait()
	}
	close(s.ready)
	if s.Pruner != nil {
		running.Go(func() error { s.Pruner.Run(ctx); return nil })
	}
	running.Go(func() error {
		wait.UntilWithContext(ctx, func(ctx context.Context) { s.persist(ctx, "comparing the record with storage", s.survey) }, surveyInterval)
		return nil
	})
	save := func(ctx context.Context) error { return s.record.save(ctx, s.API, s.Release) }
	wait.UntilWithContext(ctx, func(ctx context.Context) { s.persist(ctx, "writing the record", save) }, saveInterval)
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	return errors.Join(save(last), running.Wait())
}

// persist repeats some work until it succeeds or the context ends.
func (s *Sidecar) persist(ctx context.Context, what string, work func(context.Context) error) {
	_ = wait.PollUntilContextCancel(ctx, retryInterval, true, func(ctx context.Context) (bool, error) {
		err := work(ctx)
		if err != nil && ctx.Err() == nil {
			s.Log.Error(err, what+" has failed, and will be tried again")
		}
		return err == nil, nil
	})
}

// survey records the archives that came another way than through this process, and forgets those that are gone.
func (s *Sidecar) survey(ctx context.Context) (problems error) {
	start := time.Now()
	all, _, err := s.Storage.List(ctx)
	// The volume of a restored cluster may be filled after its record.
	if err != nil || len(all) == 0 {
		return err
	}
	// What an earlier release has long retained must not pass for uploads that await their Packages.
	var unnamedSince map[string]int64
	if s.Pruner != nil {
		if unnamedSince, err = s.Pruner.UnnamedSince(ctx); err != nil {
			return err
		}
	}
	found := s.record.compare(all, start, func(e *entry) {
		e.Since, e.wasNamed = cmp.Or(unnamedSince[e.uuid], e.Since), s.Pruner == nil
	})
	for _, namespace := range s.packages.Namespaces() {
		for _, p := range s.packages.In(namespace) {
			s.markNamed(namespace, p.Value)
		}
	}
	for _, unsized := range found {
		size, err := s.Storage.Measure(ctx, unsized)
		if problems = errors.Join(problems, err); err == nil {
			s.record.resize(unsized, size)
		}
	}
	if problems != nil {
		s.Log.Error(problems, "some archives count as empty until they can be read")
	}
	return nil
}
