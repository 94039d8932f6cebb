package nswatcher

import (
	"cmp"
	"reflect"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/fission-multitenant/internal/tenant/events"
)

// history is a record, with what the next reconcile needs to tell what changed.
type history struct {
	record Record
	intent intent
	inputs inputs
	// onboardingSince is when the label was seen, while the namespace has not been active since.
	onboardingSince time.Time
	// deferred is the Event that the next reconcile is to write, if any.
	deferred *events.Event
}

// inputs is what a namespace's wanted state depends on, besides the blueprint.
type inputs struct {
	profile string
	paused  bool
	// room is what an administrator has added to the default quota.
	room string
	// sources changes with the master key and with the sources of pull secrets.
	sources uint64
}

func (h history) onboarding() bool { return !h.onboardingSince.IsZero() }

// provisioned says whether the namespace had everything once, and is still meant to.
func (h history) provisioned() bool {
	return h.intent.provisions() && !h.onboarding()
}

// unfinished returns the last intent, unless that was an offboarding that has ended.
func (h history) unfinished() intent {
	if h.intent == offboard && h.record.Phase == PhaseRemoved && h.record.Message == "" {
		return ignore
	}
	return h.intent
}

// records holds the record of every namespace that the watcher knows.
type records struct {
	mu     sync.RWMutex
	byName map[string]history
	// unvisited has the namespaces found at start that no reconcile has finished with. It is nil before the start.
	unvisited sets.Set[string]
}

func (r *records) get(name string) history {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.byName[name]
}

func (r *records) put(next history) Record {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.byName[next.record.Name].record
	if next.record.ChangedAt = before.ChangedAt; !reflect.DeepEqual(before, next.record) {
		next.record.ChangedAt = time.Now()
	}
	// The copy has no spare capacity, which would be kept for every tenant.
	next.record.Parts = slices.Clone(next.record.Parts)
	r.byName[next.record.Name] = next
	return detach(next.record)
}

// discover records a namespace that has just asked to join, ahead of its turn.
func (r *records) discover(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byName[name].unfinished() == ignore && !r.byName[name].onboarding() {
		now := time.Now()
		r.byName[name] = history{record: Record{Name: name, Source: SourceLabel, Phase: PhaseDiscovered, ChangedAt: now}, onboardingSince: now}
	}
}

// setPhase shows that a reconcile is under way.
func (r *records) setPhase(name string, phase Phase) {
	r.mu.Lock()
	defer r.mu.Unlock()
	current := r.byName[name]
	current.record.Name, current.record.Source, current.record.Phase, current.record.ChangedAt = name, SourceLabel, phase, time.Now()
	r.byName[name] = current
}

// expire drops the record of a namespace that no longer concerns the watcher. That of an offboarded one is kept
// for the retention time, and expire returns how much of that is left.
func (r *records) expire(name string, retention time.Duration) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	record := r.byName[name].record
	if left := retention - time.Since(record.ChangedAt); record.Phase == PhaseRemoved && left > 0 {
		return left
	}
	delete(r.byName, name)
	return 0
}

func (r *records) expect(names sets.Set[string]) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unvisited = names
}

func (r *records) visited(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.unvisited, name)
}

func detach(record Record) Record {
	record.Parts = append([]Part{}, record.Parts...)
	return record
}

func (r *records) snapshot() []Record {
	r.mu.RLock()
	snapshot := make([]Record, 0, len(r.byName))
	for _, known := range r.byName {
		snapshot = append(snapshot, detach(known.record))
	}
	r.mu.RUnlock()
	slices.SortFunc(snapshot, func(a, b Record) int { return cmp.Compare(a.Name, b.Name) })
	return snapshot
}

func (r *records) summary(subscribers []string) Summary {
	r.mu.RLock()
	defer r.mu.RUnlock()
	summary := Summary{
		Total: len(r.byName), Phases: map[Phase]int{}, Sources: map[Source]int{}, Subscribers: subscribers,
		Synced: r.unvisited != nil && len(r.unvisited) == 0,
	}
	for _, phase := range Phases() {
		summary.Phases[phase] = 0
	}
	for _, source := range Sources() {
		summary.Sources[source] = 0
	}
	for _, known := range r.byName {
		summary.Phases[known.record.Phase]++
		summary.Sources[known.record.Source]++
	}
	return summary
}
