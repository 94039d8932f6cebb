package nswatcher

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
	"example.com/fission-multitenant/internal/tenant/credentials"
	"example.com/fission-multitenant/internal/tenant/egress"
	"example.com/fission-multitenant/internal/tenant/membership"
	"example.com/fission-multitenant/internal/tenant/registration"
	"example.com/fission-multitenant/internal/tenant/stamp"
)

// A failed namespace is tried again after firstRetry, and then at doubling intervals up to lastRetry.
const firstRetry, lastRetry = 100 * time.Millisecond, 15 * time.Second

// The queue serves a new tenant before news of a known one, and that before a sweep over all.
const (
	prioritySweep = iota
	priorityNews
	priorityNewTenant
)

// Manager keeps every tenant true to the blueprint. Add it to a controller-runtime manager, which runs it in
// the leader only. Subscribe, Require, Retain and Observe must be called before it starts; the rest is safe at any time.
type Manager struct {
	r      *reconciler
	caches watch.Group
	queue  priorityqueue.PriorityQueue[string]
}

// New checks the configuration and returns a manager. It sends no request.
func New(cluster *rest.Config, config Config) (*Manager, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	api, err := kinds.NewClient(cluster)
	if err != nil {
		return nil, fmt.Errorf("make a client: %w", err)
	}
	r := &reconciler{config: config, reporter: reporter{api: api, records: records{byName: map[string]history{}}}}
	m := &Manager{r: r, caches: watch.Group{API: api.Watcher}}
	r.blueprint, r.common, r.holds = config.Blueprint, map[kinds.Reference]Object{}, map[kinds.Reference]Hold{}
	var templates []client.Object
	var pullSecrets []string
	for _, part := range r.blueprint.Parts {
		for _, object := range part.Objects {
			templates, r.common[kinds.ReferenceTo(object.Object)] = append(templates, object.Object), object
		}
	}
	for _, profile := range r.blueprint.Profiles {
		pullSecrets = append(pullSecrets, profile.ImagePullSecrets...)
		for _, object := range profile.Objects {
			templates = append(templates, object.Object)
		}
	}
	r.namespaces = membership.Follow(&m.caches, api, membership.Rules{ReleaseNamespace: config.Namespace, Labels: config.Labels, All: config.AllNamespaces}, m.Enqueue)
	r.registry = registration.Follow(&m.caches, api, config.MasterSecret != "", m.Enqueue)
	r.objects = stamp.Follow(&m.caches, api, templates, sets.New(pullSecrets...).Insert(credentials.Keys.Name).UnsortedList(), m.Enqueue)
	r.sources = &credentials.Sources{API: api, Objects: r.objects, Namespace: config.Namespace, Master: config.MasterSecret, StaticOwner: config.StaticOwner}
	r.sources.Follow(&m.caches, pullSecrets, m.Enqueue, m.sweep)
	r.apiServer = egress.Follow(&m.caches, templates, m.sweep)
	r.quotas.Proven = m.sweep
	if err := r.subscribe(&r.steps); err != nil {
		return nil, fmt.Errorf("blueprint: %w", err)
	}
	m.queue = priorityqueue.New("nswatcher", func(options *priorityqueue.Opts[string]) {
		options.RateLimiter = workqueue.NewTypedItemExponentialFailureRateLimiter[string](firstRetry, lastRetry)
	})
	return m, nil
}

// Subscribe adds a part to every tenant. Its name must be new.
func (m *Manager) Subscribe(subscriber Subscriber, order Order) error {
	if order.Add < StepProvision || order.Add > StepServe || order.Remove < StepPurge || order.Remove > StepUnregister {
		return fmt.Errorf("subscriber %q has an unknown step", subscriber.Name())
	}
	return m.r.steps.subscribe(subscriber, order)
}

// Require has the watcher take no new tenant while condition returns an error, which may come from [Pending]. A
// namespace that waits is left untouched, and its record shows the error as the named part. Existing tenants are healed
// and offboarded as ever. The condition must not block. Call [Manager.Enqueue] for those that wait when it changes.
func (m *Manager) Require(part string, condition func() error) {
	m.r.requirements = append(m.r.requirements, requirement{part, condition})
}

// Retain keeps one of the blueprint's RoleBindings, and with it the mark, in an offboarded namespace for as
// long as hold gives a reason. Call [Manager.Enqueue] when that reason may have ended.
func (m *Manager) Retain(binding string, hold Hold) {
	m.r.holds[kinds.Reference{Kind: kinds.Binding, Name: binding}] = hold
}

// Observe has a function told the outcome of every reconcile. Several workers may call it at once.
func (m *Manager) Observe(observer func(Outcome)) { m.r.observers = append(m.r.observers, observer) }

// Snapshot returns a copy of every record, sorted by name.
func (m *Manager) Snapshot() []Record { return m.r.snapshot() }

// Summary counts the records by phase and by source, and names the subscribers.
func (m *Manager) Summary() Summary {
	summary := m.r.summary(m.r.steps.names())
	if _, err := m.r.unmet(); err != nil {
		summary.Paused = err.Error()
	}
	return summary
}

// Ready returns the API server's refusal of any watch that the manager needs.
func (m *Manager) Ready() error { return m.caches.Health() }

// Confirm reads a subscriber's tenant from the API server. If the watcher's cache is behind on whether the namespace
// is wanted or deleted, it returns a [Pending] error. Call it right before deleting anything of a user's.
func (m *Manager) Confirm(ctx context.Context, tenant Tenant) error {
	return m.r.namespaces.Confirm(ctx, tenant.pass.Namespace)
}

// Recall has the engine hear a tenant that is being offboarded and has no FissionTenant. The one that this makes
// is no wish to be served again, and goes at [StepUnregister] at the latest.
func (m *Manager) Recall(ctx context.Context, tenant Tenant) error {
	return m.r.registry.Recall(ctx, tenant.Name, !tenant.Terminating)
}

// Unregister deletes the FissionTenant of a tenant that is being offboarded, ahead of [StepUnregister].
func (m *Manager) Unregister(ctx context.Context, tenant Tenant) error {
	return m.r.unregister(ctx, tenant)
}

// Enqueue asks for a reconcile of a namespace. That costs no request if nothing differs.
func (m *Manager) Enqueue(namespace string) { m.enqueue(namespace, priorityNews) }

func (m *Manager) enqueue(name string, priority int) {
	if namespace := m.r.namespaces.Get(name); namespace.Labelled && !namespace.Marked && namespace.Alive && !slices.Contains(m.r.config.StaticNamespaces, name) {
		m.r.discover(name)
		priority = priorityNewTenant
	}
	m.queue.AddWithOpts(priorityqueue.AddOpts{Priority: &priority}, name)
}

func (m *Manager) sweep() {
	for name := range m.everyNamespace() {
		m.enqueue(name, prioritySweep)
	}
}

func (m *Manager) everyNamespace() sets.Set[string] {
	return sets.New(slices.Concat(m.r.namespaces.Cache.Namespaces(), m.r.registry.Cache.Namespaces(), m.r.config.StaticNamespaces)...)
}

// Start watches and reconciles until the context ends. A manager can be started once.
func (m *Manager) Start(ctx context.Context) error {
	m.r.log = log.FromContext(ctx)
	workers, err := controller.NewTypedUnmanaged("nswatcher", controller.TypedOptions[string]{
		Reconciler: m.r, MaxConcurrentReconciles: m.r.config.Workers, SkipNameValidation: new(true),
		NewQueue: func(string, workqueue.TypedRateLimiter[string]) workqueue.TypedRateLimitingInterface[string] {
			return m.queue
		},
		// The reporter logs each failure once, where the controller would log each retry.
		LogConstructor: func(*string) logr.Logger { return logr.Discard() },
	})
	if err != nil {
		return err
	}
	running, ctx := errgroup.WithContext(ctx)
	running.Go(func() error { return m.caches.Run(ctx) })
	running.Go(func() error {
		// A kind that cannot be listed fails only the parts that need it. But without the namespaces and the
		// FissionTenants, every tenant would look unwanted.
		if _ = m.caches.Await(ctx); !m.r.namespaces.Cache.AwaitListing(ctx) || !m.r.registry.Cache.AwaitListing(ctx) {
			m.queue.ShutDown()
			return nil
		}
		m.r.expect(m.everyNamespace())
		m.sweep()
		return workers.Start(ctx)
	})
	return running.Wait()
}
