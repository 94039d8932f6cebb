package nswatcher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// subscriberTimeout keeps a request that hangs from holding a worker.
const subscriberTimeout = 20 * time.Second

// intent is what the cluster's state asks the watcher to do with a namespace.
type intent int

const (
	// ignore is for a namespace that has nothing to do with Fission, or no longer has.
	ignore intent = iota
	// serve is for a labelled namespace.
	serve
	// keep is for a tenant that lost its label under the track-only strategy.
	keep
	// offboard is for a namespace that is not wanted and still has something of the watcher's.
	offboard
	// static is for a namespace named in the chart's values.
	static
	// refuse is for a labelled namespace that is reserved.
	refuse
	// stray is for an unlabelled namespace that someone else's FissionTenant names.
	stray
)

// pass is one reconcile of one namespace.
type pass struct {
	name      string
	namespace entry[namespaceState]
	exists    bool
	intent    intent
	// pullSecrets is what the profile part tells the accounts to use.
	pullSecrets []string
	// results has what each subscriber that was called returned.
	results map[string]error

	mu      sync.Mutex
	changes []change
	held    []string
}

// change is one write that a part made.
type change struct{ part, what string }

func (p *pass) hold(reason string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.held = append(p.held, reason)
}

// call is one subscriber's turn in a pass.
type call struct {
	*pass
	part string
}

func (c call) wrote(what string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changes = append(c.changes, change{c.part, what})
}

// begin looks at a namespace and decides what to do with it.
func (m *Manager) begin(name string, last intent) *pass {
	p := &pass{name: name, results: map[string]error{}}
	p.namespace, p.exists = m.namespaces.get(name, name)
	alive := p.exists && !p.namespace.value.terminating
	provisioned := p.namespace.value.marked || m.objects.occupies(name)
	registered := m.isRegistered(name, isOurs)
	switch {
	case slices.Contains(m.config.StaticNamespaces, name):
		p.intent = static
	case alive && p.namespace.value.labelled && m.config.whyReserved(name) != "":
		p.intent = refuse
	case alive && p.namespace.value.labelled:
		p.intent = serve
	case alive && provisioned && m.isRegistered(name, isLasting) && m.config.RemovalStrategy == TrackOnly:
		p.intent = keep
	case provisioned || registered || last == serve || last == keep || last == offboard:
		p.intent = offboard
	case len(m.tenants.in(name)) > 0:
		p.intent = stray
	}
	return p
}

// reconcile brings one namespace to where it should be. Namespaces found at start and later events all come
// through here. It returns whether to retry with backoff, or else when to look again.
func (m *Manager) reconcile(ctx context.Context, name string) (failed bool, again time.Duration) {
	before := m.records.get(name)
	p := m.begin(name, before.unfinished())
	if p.intent == ignore {
		return false, m.records.expire(name, m.config.RemovedRetention)
	}
	inputs := m.inputsOf(p)
	after := history{intent: p.intent, inputs: inputs}
	if p.intent == serve && (before.onboarding() || (!before.provisioned() && !m.isRegistered(name, isReady))) {
		after.onboardingSince = cmp.Or(before.onboardingSince, time.Now())
	}
	if after.onboarding() && before.intent != serve {
		m.records.setPhase(name, PhaseRegistering)
	} else if p.intent == offboard && before.intent != offboard {
		m.records.setPhase(name, PhaseRemoving)
	}

	parts, complete := m.act(ctx, p, before.record)
	if ctx.Err() != nil {
		return false, 0
	}
	after.record, again = m.describe(p, parts, complete)
	// A write is a repair only if nothing that the wanted state depends on has changed.
	repairing := before.provisioned() && after.provisioned() && before.inputs == inputs && inputs == m.inputsOf(p)
	m.conclude(ctx, p, before, after, repairing)
	if after.record.Phase == PhaseRemoved && p.intent == offboard {
		again = m.config.RemovedRetention + time.Millisecond
	}
	return after.record.Phase == PhaseFailed, again
}

// act calls the subscribers that the intent asks for, and returns the parts.
func (m *Manager) act(ctx context.Context, p *pass, before Record) (parts []Part, complete bool) {
	fail := func(cause error) []Part {
		p.results[partTenant] = errors.Join(cause, m.dropUpstreamFinalizers(ctx, m.tenant(p, partTenant)))
		return []Part{partOf(partTenant, p.results[partTenant])}
	}
	switch {
	case p.intent == offboard:
		return m.remove(ctx, p)
	case p.intent == refuse:
		return fail(fmt.Errorf("namespace %s is never onboarded by label, because %s; take the label off", p.name, m.config.whyReserved(p.name))), false
	case p.intent == stray && (!p.exists || p.namespace.value.terminating):
		return fail(fmt.Errorf("a FissionTenant names the namespace %s, which does not exist; delete that FissionTenant, or create the namespace and run: %s", p.name, m.labelCommand(p.name))), false
	case p.intent == stray:
		return fail(fmt.Errorf("a FissionTenant names this namespace, but only labelled namespaces are provisioned; run: %s", m.labelCommand(p.name))), false
	case p.intent == static && (!p.exists || p.namespace.value.terminating):
		return fail(fmt.Errorf("the static namespace %s does not exist; create it, or take it out of the chart's values", p.name)), false
	case p.intent == static:
		tenant := m.tenant(p, partTenant)
		if err := errors.Join(m.yieldToChart(ctx, tenant), m.dropUpstreamFinalizers(ctx, tenant)); err != nil {
			p.results[partTenant] = err
			parts = []Part{partOf(partTenant, err)}
		}
	}
	return append(m.add(ctx, p, before), parts...), false
}

func (m *Manager) labelCommand(namespace string) string {
	return fmt.Sprintf("kubectl label --overwrite namespace %s %s=true", namespace, m.config.Labels[0])
}

// add runs the steps of onboarding. One failing part stops no other, except that nothing is made before the
// mark is on, and that a tenant is not registered before it can run.
func (m *Manager) add(ctx context.Context, p *pass, before Record) (parts []Part) {
	ready := p.intent == static || m.isRegistered(p.name, isReady)
	for step := stepMark; step <= StepServe; step++ {
		group := m.subscriptions(func(order Order) bool { return order.Add == step && (order.Static || p.intent != static) })
		if ready || (p.results[partMark] == nil && (step < StepRegister || derivePhase(parts) == PhaseActive)) {
			m.callAll(ctx, p, group, func(subscriber Subscriber) action {
				if before.Phase != PhaseRemoving && slices.Contains(before.Parts, Part{Name: subscriber.Name(), State: PartActive}) {
					return subscriber.Resync
				}
				return subscriber.Add
			})
		}
		for _, subscriber := range group {
			part := Part{Name: subscriber.Name(), State: PartRegistering}
			if err, called := p.results[part.Name]; called {
				part = partOf(part.Name, err)
			}
			parts = append(parts, part)
		}
	}
	return parts
}

// remove runs the steps of offboarding up to the first that is not complete, and returns the parts that are left.
func (m *Manager) remove(ctx context.Context, p *pass) (left []Part, complete bool) {
	if p.results[partMark] = m.prepareRemoval(ctx, m.tenant(p, partMark)); p.results[partMark] != nil {
		return []Part{partOf(partMark, p.results[partMark])}, false
	}
	delete(p.results, partMark)
	first := StepPurge
	if !p.namespace.value.marked && len(m.tenants.in(p.name)) == 0 && p.exists {
		// The engine never served this namespace as a tenant, or has long stopped. There are only leftovers.
		first = StepRelease
	}
	for step := first; step <= stepUnmark; step++ {
		group := m.subscriptions(func(order Order) bool { return order.Remove == step })
		if len(left) == 0 {
			m.callAll(ctx, p, group, func(subscriber Subscriber) action { return subscriber.Remove })
		}
		for _, subscriber := range group {
			if err, called := p.results[subscriber.Name()]; !called || err != nil {
				left = append(left, partOf(subscriber.Name(), err))
			}
		}
	}
	return left, len(left) == 0
}

// callAll calls the subscribers of one step side by side.
func (m *Manager) callAll(ctx context.Context, p *pass, group []Subscriber, method func(Subscriber) action) {
	ctx, cancel := context.WithTimeout(ctx, subscriberTimeout)
	defer cancel()
	results := sideBySide(group, func(subscriber Subscriber) error {
		return method(subscriber)(ctx, m.tenant(p, subscriber.Name()))
	})
	for i, subscriber := range group {
		p.results[subscriber.Name()] = results[i]
	}
}

// sideBySide calls do for all items at once, and returns the results in their order.
func sideBySide[T any](items []T, do func(T) error) []error {
	results := make([]error, len(items))
	var running sync.WaitGroup
	for i, item := range items {
		running.Go(func() {
			// One tenant's odd object must not take the watcher down for all.
			defer func() {
				if cause := recover(); cause != nil {
					results[i] = fmt.Errorf("panic: %v", cause)
				}
			}()
			results[i] = do(item)
		})
	}
	running.Wait()
	return results
}

// tenant returns the namespace as it is now, for one part.
func (m *Manager) tenant(p *pass, part string) Tenant {
	tenant := Tenant{
		Name: p.name, Source: SourceLabel,
		Profile:         cmp.Or(p.namespace.value.profile, m.config.Blueprint.DefaultProfile),
		Registered:      p.intent == static || len(m.tenants.in(p.name)) > 0,
		Terminating:     !p.exists || p.namespace.value.terminating,
		Gone:            !p.exists,
		Suspended:       p.namespace.value.suspended,
		KeysChanged:     m.objects.newest(keysReference, p.name),
		AccountsChanged: m.objects.newest(reference{kind: accountKind}, p.name),
		pass:            call{p, part},
	}
	switch p.intent {
	case static:
		tenant.Source, tenant.Profile = SourceStatic, ""
	case stray:
		tenant.Source, tenant.Profile = SourceTenant, ""
	default:
	}
	return tenant
}

// describe makes the record that a pass leaves, and says when a waiting part wants the next one.
func (m *Manager) describe(p *pass, parts []Part, complete bool) (record Record, again time.Duration) {
	tenant := m.tenant(p, "")
	record = Record{
		Name: p.name, Source: tenant.Source, Profile: tenant.Profile, Phase: derivePhase(parts), Parts: parts,
		Served: tenant.Registered && !tenant.Terminating,
	}
	notes := slices.Sorted(slices.Values(p.held))
	for _, part := range parts {
		if pending, ok := errors.AsType[*pendingError](p.results[part.Name]); ok {
			notes = append(notes, pending.reason)
			again = min(cmp.Or(again, pending.after), pending.after)
		}
	}
	if p.intent == keep {
		notes = append(notes, fmt.Sprintf("the label is gone, but the namespace is still served (removal strategy %s); to offboard it, run: kubectl delete fissiontenant %s",
			TrackOnly, m.registrationNames(p.name)))
	}
	record.Message = strings.Join(notes, "; ")
	switch {
	case record.Phase == PhaseFailed:
	case complete || p.intent == keep:
		record.Phase = PhaseRemoved
	case p.intent == offboard:
		record.Phase = PhaseRemoving
	}
	return record, again
}

func (m *Manager) registrationNames(namespace string) string {
	var names []string
	for _, have := range m.tenants.in(namespace) {
		names = append(names, have.name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// inputs is what a namespace's wanted state depends on, besides the blueprint.
type inputs struct {
	profile string
	// sources changes with the master key and with the sources of pull secrets.
	sources uint64
}

func (m *Manager) inputsOf(p *pass) inputs {
	current := inputs{profile: p.namespace.value.profile}
	for name, source := range m.sources {
		have, _ := source.get(m.config.Namespace, name)
		current.sources += have.version
	}
	return current
}

func partOf(name string, err error) Part {
	if _, pending := errors.AsType[*pendingError](err); pending {
		return Part{Name: name, State: PartRegistering}
	} else if err != nil {
		return Part{Name: name, State: PartFailed, Error: err.Error()}
	}
	return Part{Name: name, State: PartActive}
}
