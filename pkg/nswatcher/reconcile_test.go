package nswatcher

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

// scripted is a manager whose only parts are the test's own, so that it needs no API server.
type scripted struct {
	*Manager
	mutex   sync.Mutex
	calls   []string
	answers map[string]error
	version int
}

func newScripted(t *testing.T) *scripted {
	t.Helper()
	manager, err := New(&rest.Config{Host: "127.0.0.1:0"}, goodConfig(t))
	require.NoError(t, err)
	t.Cleanup(manager.queue.ShutDown)
	manager.r.steps = nil
	s := &scripted{Manager: manager, answers: map[string]error{}}
	for _, part := range []struct {
		name  string
		order Order
	}{
		{"rights", Order{Add: StepProvision, Remove: StepRevoke}},
		{"keys", Order{Add: StepProvision, Remove: StepRelease, Static: true}},
		{"register", Order{Add: StepRegister, Remove: StepUnregister}},
	} {
		call := func(verb string) action {
			return func(context.Context, Tenant) error {
				s.mutex.Lock()
				defer s.mutex.Unlock()
				s.calls = append(s.calls, verb+" "+part.name)
				if errors.Is(s.answers[part.name], errPanic) {
					panic("an odd object")
				}
				return s.answers[part.name]
			}
		}
		require.NoError(t, s.Subscribe(Funcs{Part: part.name, OnAdd: call("add"), OnResync: call("resync"), OnRemove: call("remove")}, part.order))
	}
	return s
}

var errPanic = errors.New("panic")

// see puts a namespace with the given labels into the cache, which takes only what is newer than all it has seen.
func (s *scripted) see(name string, labels ...string) {
	s.version++
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, ResourceVersion: fmt.Sprint(s.version)}}
	for _, key := range labels {
		metav1.SetMetaDataLabel(&namespace.ObjectMeta, key, "true")
	}
	s.r.namespaces.Cache.Remember(namespace)
}

// pass runs the subscribers for a namespace with the given labels, and returns its record and the sorted calls.
func (s *scripted) pass(t *testing.T, name string, before Record, labels ...string) (Record, []string) {
	t.Helper()
	s.see(name, labels...)
	s.calls = nil
	p := s.r.decide(name, ignore)
	var parts []Part
	if p.intent == offboard {
		parts = s.r.steps.remove(t.Context(), p, StepPurge)
	} else {
		parts = s.r.act(t.Context(), p, before)
	}
	record, _ := s.r.describe(p, parts)
	return record, slices.Sorted(slices.Values(s.calls))
}

func TestPhaseIsDerivedFromTheParts(t *testing.T) {
	for want, states := range map[Phase][]PartState{
		PhaseDiscovered:  nil,
		PhaseActive:      {PartActive, PartActive},
		PhaseRegistering: {PartActive, PartRegistering},
		PhaseFailed:      {PartRegistering, PartFailed, PartActive},
	} {
		var parts []Part
		for _, state := range states {
			parts = append(parts, Part{State: state})
		}
		assert.Equal(t, want, derivePhase(parts))
	}
}

func TestFailingPartStopsOnlyTheRegistration(t *testing.T) {
	for cause, answer := range map[string]error{"forbidden": errors.New("forbidden"), "panic: an odd object": errPanic} {
		s := newScripted(t)
		s.answers["rights"] = answer
		record, calls := s.pass(t, "team", Record{}, ManagedLabel)
		assert.Equal(t, []string{"add keys", "add rights"}, calls)
		assert.Equal(t, PhaseFailed, record.Phase)
		assert.Equal(t, []Part{{"rights", PartFailed, cause}, {"keys", PartActive, ""}, {"register", PartRegistering, ""}}, record.Parts)

		clear(s.answers)
		record, calls = s.pass(t, "team", record, ManagedLabel)
		assert.Equal(t, []string{"add register", "add rights", "resync keys"}, calls)
		assert.Equal(t, PhaseActive, record.Phase)
	}
}

func TestRemovalWaitsForEachStep(t *testing.T) {
	s := newScripted(t)
	s.answers["rights"] = Pending("pods are ending", time.Second)
	record, calls := s.pass(t, "team", Record{}, ServedLabel)
	assert.Equal(t, []string{"remove rights"}, calls)
	assert.Equal(t, PhaseRemoving, record.Phase)
	assert.Equal(t, "pods are ending", record.Message)

	clear(s.answers)
	record, calls = s.pass(t, "team", record, ServedLabel)
	assert.Equal(t, []string{"remove keys", "remove register", "remove rights"}, calls)
	assert.Equal(t, PhaseRemoved, record.Phase)
	assert.Empty(t, record.Parts)
}

func TestStaticNamespaceGetsOnlyThePartsThatAskForIt(t *testing.T) {
	record, calls := newScripted(t).pass(t, "default", Record{}, ManagedLabel)
	assert.Equal(t, []string{"add keys"}, calls)
	assert.Equal(t, SourceStatic, record.Source)
}

func TestSubscriberNeedsANewNameAndKnownSteps(t *testing.T) {
	s := newScripted(t)
	assert.ErrorContains(t, s.Subscribe(Funcs{Part: "keys"}, Order{}), "taken")
	assert.ErrorContains(t, s.Subscribe(Funcs{Part: "late"}, Order{Remove: stepUnmark}), "unknown step")
	assert.Equal(t, []string{"rights", "keys", "register"}, s.Summary().Subscribers)
}

func TestSnapshotIsSortedAndDetachedWhileRecordsChange(t *testing.T) {
	s := newScripted(t)
	var running sync.WaitGroup
	for i := range 50 {
		running.Go(func() {
			s.r.put(history{record: Record{Name: fmt.Sprintf("team-%02d", i), Source: SourceLabel, Phase: PhaseActive, Parts: []Part{{Name: "keys"}}}})
		})
		running.Go(func() {
			for _, record := range s.Snapshot() {
				record.Parts[0].Name = "scribble"
			}
		})
	}
	running.Wait()
	for i, record := range s.Snapshot() {
		assert.Equal(t, fmt.Sprintf("team-%02d", i), record.Name)
		assert.Equal(t, "keys", record.Parts[0].Name)
	}
	summary := s.Summary()
	assert.Equal(t, 50, summary.Total)
	assert.Equal(t, map[Source]int{SourceLabel: 50, SourceStatic: 0, SourceTenant: 0}, summary.Sources)
	assert.Equal(t, 50, summary.Phases[PhaseActive])
}

func TestNewTenantGoesAheadOfASweep(t *testing.T) {
	s := newScripted(t)
	for i := range 50 {
		s.see(fmt.Sprint("known-", i), ManagedLabel, ServedLabel)
		s.enqueue(fmt.Sprint("known-", i), prioritySweep)
	}
	s.Enqueue("known-7")
	s.see("new", ManagedLabel)
	s.Enqueue("new")
	require.Equal(t, 51, s.queue.Len())
	first, _ := s.queue.Get()
	assert.Equal(t, "new", first)
	second, _ := s.queue.Get()
	assert.Equal(t, "known-7", second)
	assert.Equal(t, PhaseDiscovered, s.r.get("new").record.Phase)
}
