package nswatcher

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// The reasons of the Events that the watcher writes about a namespace.
const (
	// ReasonOnboarded says that a labelled namespace has become active.
	ReasonOnboarded = "Onboarded"
	// ReasonFailed gives the errors of the failed parts.
	ReasonFailed = "Failed"
	// ReasonRefused says why a labelled namespace cannot be a tenant.
	ReasonRefused = "Refused"
	// ReasonHealed says that a deleted or edited object was put right, or that a failure is over.
	ReasonHealed = "Healed"
	// ReasonUpdated says that objects followed a change of the blueprint, the profile or a source Secret.
	ReasonUpdated = "Updated"
	// ReasonRemoved says that the label or the namespace is gone, and what is left.
	ReasonRemoved = "Removed"
)

// notice is an Event that is yet to be written.
type notice struct {
	reason, message string
	time            metav1.Time
	// mayRepeat is true of a state that was there at start, which the watcher's previous run may have reported.
	mayRepeat bool
}

// conclude stores the result of a pass, and tells the observers and the cluster.
func (m *Manager) conclude(ctx context.Context, p *pass, before, after history, repairing bool) {
	reason, message := news(p, before, after, repairing)
	latest := &notice{reason, message, metav1.Now(), before.intent == ignore && len(p.changes) == 0}
	if reason == ReasonOnboarded {
		// The tenant works without this Event, so it goes behind the tenants that still wait.
		after.deferred = latest
		m.enqueue(p.name, prioritySweep)
	}
	var outcome Outcome
	if after.onboarding() && after.record.Phase == PhaseActive {
		outcome.Onboarding, after.onboardingSince = time.Since(after.onboardingSince), time.Time{}
	}
	outcome.Record = m.records.put(after)
	for _, part := range after.record.FailedParts() {
		outcome.Failed = append(outcome.Failed, part.Name)
	}
	if repairing {
		for _, change := range p.changes {
			outcome.Repaired = append(outcome.Repaired, change.part)
		}
	}
	for _, observe := range m.observers {
		observe(outcome)
	}
	if reason != "" {
		log.FromContext(ctx).Info(reason, "namespace", p.name, "detail", message)
	}
	for _, due := range []*notice{before.deferred, latest} {
		if due == nil || due.reason == "" || due == after.deferred {
			continue
		}
		if err := m.writeEvent(ctx, p, due); err != nil {
			log.FromContext(ctx).Error(err, "Cannot write the Event", "namespace", p.name, "reason", due.reason)
		}
	}
}

// news returns the reason and message of the Event that a pass calls for. The reason is empty if there is none.
func news(p *pass, before, after history, repairing bool) (reason, message string) {
	var changes, failures []string
	for _, change := range p.changes {
		changes = append(changes, change.what)
	}
	slices.Sort(changes)
	for _, part := range after.record.FailedParts() {
		failures = append(failures, part.Name+": "+part.Error)
	}
	was, now := before.record, after.record
	switch {
	case len(failures) > 0 && !slices.Equal(was.FailedParts(), now.FailedParts()):
		if p.intent == refuse {
			return ReasonRefused, now.Parts[0].Error
		}
		return ReasonFailed, strings.Join(failures, "; ")
	case now.Phase == PhaseRemoved && (was.Phase != PhaseRemoved || was.Message != now.Message):
		return ReasonRemoved, cmp.Or(now.Message, "Fission no longer serves this namespace")
	case now.Phase == PhaseActive && (after.onboarding() || before.intent == keep):
		return ReasonOnboarded, "Fission serves this namespace"
	case repairing && len(changes) > 0:
		return ReasonHealed, strings.Join(changes, "; ")
	case now.Phase == PhaseActive && was.Phase == PhaseFailed:
		return ReasonHealed, strings.Join(append(changes, "every part works again"), "; ")
	case after.provisioned() && len(changes) > 0:
		return ReasonUpdated, strings.Join(changes, "; ")
	}
	return "", ""
}

// writeEvent writes an Event into the namespace, where its users see it. Where the watcher may not write, or
// the namespace is going, the Event goes to `default`, like all Events about cluster-scoped objects.
//
// client-go's recorder is not used because it drops Events when many tenants change at once.
func (m *Manager) writeEvent(ctx context.Context, p *pass, due *notice) error {
	ctx, cancel := context.WithTimeout(ctx, subscriberTimeout)
	defer cancel()
	event := corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Name: p.name + "." + strconv.FormatInt(due.time.UnixNano(), 16), Namespace: metav1.NamespaceDefault},
		InvolvedObject: corev1.ObjectReference{APIVersion: "v1", Kind: namespaceKind.Kind, Name: p.name, UID: p.namespace.uid},
		Type:           corev1.EventTypeNormal, Reason: due.reason, Message: due.message,
		Source: corev1.EventSource{Component: Owner}, ReportingController: Owner,
		FirstTimestamp: due.time, LastTimestamp: due.time, Count: 1,
	}
	if due.reason == ReasonFailed || due.reason == ReasonRefused {
		event.Type = corev1.EventTypeWarning
	}
	if p.exists && !p.namespace.value.terminating && (p.intent == serve || p.intent == keep || p.intent == static) {
		inside := event.DeepCopy()
		inside.Namespace, inside.InvolvedObject.Namespace = p.name, p.name
		if m.createEvent(ctx, inside, due.mayRepeat) == nil {
			return nil
		}
	}
	return m.createEvent(ctx, &event, due.mayRepeat)
}

func (m *Manager) createEvent(ctx context.Context, event *corev1.Event, mayRepeat bool) error {
	if mayRepeat {
		var earlier corev1.EventList
		about := client.MatchingFields{"involvedObject.name": event.InvolvedObject.Name, "reason": event.Reason, "source": Owner}
		// If the list is refused, a second Event is better than none.
		if m.api.List(ctx, &earlier, client.InNamespace(event.Namespace), about) == nil && slices.ContainsFunc(earlier.Items, func(old corev1.Event) bool {
			return old.Message == event.Message && old.InvolvedObject.UID == event.InvolvedObject.UID
		}) {
			return nil
		}
	}
	return m.api.Create(ctx, event)
}
