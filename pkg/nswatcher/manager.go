package nswatcher

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
)

// A failed namespace is tried again after firstRetry, and then at doubling intervals up to lastRetry.
const (
	firstRetry = 100 * time.Millisecond
	lastRetry  = 15 * time.Second
)

// The queue serves a new tenant before news of a known one, and that before a sweep over all.
const (
	prioritySweep = iota
	priorityNews
	priorityNewTenant
)

// Manager keeps every tenant true to the blueprint. Add it to a controller-runtime manager, which runs it in
// the leader only. Subscribe, Retain and Observe must be called before it starts; the rest is safe at any time.
type Manager struct {
	config Config
	api    client.Client
	reader client.WithWatch

	namespaces *mirror[namespaceState]
	tenants    *mirror[registration]
	// sources has the master key and the pull secrets of the release namespace, by name.
	sources map[string]*mirror[*corev1.Secret]
	// staticOwners has the RoleBindings that own the keys of static namespaces. It is nil if there are none.
	staticOwners *mirror[struct{}]
	objects      *stamper
	// common is what every tenant has, whatever its profile.
	common map[reference]bool

	subscribed []subscription
	// prepareRemoval runs before the steps of a removal.
	prepareRemoval action
	holds          map[reference]Hold
	observers      []func(Outcome)

	queue   priorityqueue.PriorityQueue[string]
	records records
	working atomic.Bool
}

type subscription struct {
	Subscriber
	order Order
}

// New checks the configuration and returns a manager. It sends no request.
func New(cluster *rest.Config, config Config) (*Manager, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	options, err := clientOptions()
	if err != nil {
		return nil, err
	}
	// The number of workers bounds the load, and the API server's own fairness does the rest.
	cluster = rest.CopyConfig(cluster)
	cluster.QPS, cluster.RateLimiter = -1, nil
	reader, err := client.NewWithWatch(cluster, options)
	if err != nil {
		return nil, fmt.Errorf("make a client: %w", err)
	}
	// Every request is made from Go types, so the API server need not parse it again to warn of unknown fields.
	api := client.WithFieldValidation(client.WithFieldOwner(reader, Owner), metav1.FieldValidationIgnore)
	m := &Manager{
		config: config, reader: reader, api: api,
		sources: map[string]*mirror[*corev1.Secret]{}, common: map[reference]bool{keysReference: true},
		holds: map[reference]Hold{}, records: records{byName: map[string]history{}},
	}
	for _, object := range config.Blueprint.commonObjects() {
		m.common[referenceTo(object.Object)] = true
	}
	if err := m.makeMirrors(); err != nil {
		return nil, err
	}
	if err := m.subscribeCore(); err != nil {
		return nil, fmt.Errorf("blueprint: %w", err)
	}
	m.queue = priorityqueue.New("nswatcher", func(options *priorityqueue.Opts[string]) {
		options.RateLimiter = workqueue.NewTypedItemExponentialFailureRateLimiter[string](firstRetry, lastRetry)
	})
	return m, nil
}

func (m *Manager) makeMirrors() (err error) {
	m.namespaces = newMirror(namespaceKind, client.ListOptions{}, m.describeNamespace, m.Enqueue, func() {})
	m.tenants = newMirror(tenantKind, client.ListOptions{}, describeRegistration, m.Enqueue, func() {})
	if m.config.StaticOwner != "" {
		selection := client.ListOptions{FieldSelector: fields.OneTermEqualSelector("metadata.name", m.config.StaticOwner)}
		bare := func(object client.Object) (string, struct{}) { return object.GetNamespace(), struct{}{} }
		m.staticOwners = newMirror(bindingKind, selection, bare, m.Enqueue, m.sweep)
	}
	var pullSecrets []string
	for _, profile := range m.config.Blueprint.Profiles {
		pullSecrets = append(pullSecrets, profile.ImagePullSecrets...)
	}
	for _, name := range append(pullSecrets, m.config.MasterSecret) {
		if name != "" {
			selection := client.ListOptions{Namespace: m.config.Namespace, FieldSelector: fields.OneTermEqualSelector("metadata.name", name)}
			whole := func(object client.Object) (string, *corev1.Secret) {
				return object.GetNamespace(), object.(*corev1.Secret).DeepCopy()
			}
			m.sources[name] = newMirror(secretKind, selection, whole, func(string) { m.sweep() }, m.sweep)
		}
	}
	m.objects, err = newStamper(m.api, m.config.Blueprint, append(pullSecrets, keysReference.name), m.Enqueue, m.sweep)
	return err
}

// Subscribe adds a part to every tenant. Its name must be new.
func (m *Manager) Subscribe(subscriber Subscriber, order Order) error {
	if order.Add < StepProvision || order.Add > StepServe || order.Remove < StepPurge || order.Remove > StepUnregister {
		return fmt.Errorf("subscriber %q has an unknown step", subscriber.Name())
	}
	return m.subscribe(subscriber, order)
}

func (m *Manager) subscribe(subscriber Subscriber, order Order) error {
	name := subscriber.Name()
	if name == "" || slices.ContainsFunc(m.subscribed, func(other subscription) bool { return other.Name() == name }) {
		return fmt.Errorf("the part name %q is empty or taken", name)
	}
	m.subscribed = append(m.subscribed, subscription{subscriber, order})
	return nil
}

func (m *Manager) subscriptions(wanted func(Order) bool) (group []Subscriber) {
	for _, subscription := range m.subscribed {
		if wanted(subscription.order) {
			group = append(group, subscription.Subscriber)
		}
	}
	return group
}

// Retain keeps one of the blueprint's RoleBindings, and with it the mark, in an offboarded namespace for as
// long as hold gives a reason. Call [Manager.Enqueue] when that reason may have ended.
func (m *Manager) Retain(binding string, hold Hold) { m.holds[reference{bindingKind, binding}] = hold }

// Observe has a function told the outcome of every reconcile. Several workers may call it at once.
func (m *Manager) Observe(observer func(Outcome)) { m.observers = append(m.observers, observer) }

// Enqueue asks for a reconcile of a namespace. That costs no request if nothing differs.
func (m *Manager) Enqueue(namespace string) { m.enqueue(namespace, priorityNews) }

func (m *Manager) enqueue(name string, priority int) {
	namespace, _ := m.namespaces.get(name, name)
	if state := namespace.value; state.labelled && !state.marked && !state.terminating && !slices.Contains(m.config.StaticNamespaces, name) {
		m.records.discover(name)
		priority = priorityNewTenant
	}
	m.queue.AddWithOpts(priorityqueue.AddOpts{Priority: &priority}, name)
}

// sweep enqueues every namespace, once the workers have started.
func (m *Manager) sweep() {
	if m.working.Load() {
		for name := range m.everyNamespace() {
			m.enqueue(name, prioritySweep)
		}
	}
}

func (m *Manager) everyNamespace() map[string]bool {
	names := map[string]bool{}
	for _, name := range slices.Concat(m.namespaces.namespaces(), m.tenants.namespaces(), m.config.StaticNamespaces) {
		names[name] = true
	}
	return names
}

func (m *Manager) followers() []follower {
	followers := []follower{m.namespaces, m.tenants}
	if m.staticOwners != nil {
		followers = append(followers, m.staticOwners)
	}
	for _, source := range m.sources {
		followers = append(followers, source)
	}
	for _, known := range m.objects.mirrors {
		followers = append(followers, known)
	}
	return followers
}

// Ready returns the API server's refusal of any watch that the manager needs.
func (m *Manager) Ready() error {
	var problems []error
	for _, follower := range m.followers() {
		problems = append(problems, follower.health())
	}
	return joinSorted(problems)
}

// Start watches and reconciles until the context ends. A manager can be started once.
func (m *Manager) Start(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	defer m.queue.ShutDown()
	for _, follower := range m.followers() {
		running.Go(func() { follower.follow(ctx, m.reader) })
	}
	// A kind that cannot be listed fails only the parts that need it. But without the namespaces and the
	// FissionTenants, every tenant would look unwanted.
	for _, follower := range m.followers() {
		follower.awaitFirstListing(ctx)
	}
	for m.namespaces.usable() != nil || m.tenants.usable() != nil {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(firstRetry):
		}
	}
	m.records.expect(m.everyNamespace())
	m.working.Store(true)
	m.sweep()
	for range m.config.Workers {
		running.Go(func() { m.work(ctx) })
	}
	<-ctx.Done()
	return nil
}

func (m *Manager) work(ctx context.Context) {
	for {
		name, shutdown := m.queue.Get()
		if shutdown || ctx.Err() != nil {
			return
		}
		failed, again := m.reconcile(ctx, name)
		m.records.visited(name)
		if !failed {
			m.queue.Forget(name)
		}
		if failed || again > 0 {
			m.queue.AddWithOpts(priorityqueue.AddOpts{RateLimited: failed, After: again, Priority: ptr.To(priorityNews)}, name)
		}
		m.queue.Done(name)
	}
}
