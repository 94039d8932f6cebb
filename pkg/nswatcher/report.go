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

// conclude stores the result of a pass, and tells the observers and the cluster.
func (m *Manager) conclude(ctx context.Context, p *pass, before, after history, repairing bool) {
	reason, message := news(p, before, after, repairing)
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
	if reason == "" {
		return
	}
	logger := log.FromContext(ctx).WithValues("namespace", p.name)
	logger.Info(reason, "detail", message)
	// A state that was already there at start may have been reported by the watcher's previous run.
	mayRepeat := before.intent == ignore && len(p.changes) == 0
	if err := m.writeEvent(ctx, p, reason, message, mayRepeat); err != nil {
		logger.Error(err, "Cannot write the Event", "reason", reason)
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
func (m *Manager) writeEvent(ctx context.Context, p *pass, reason, message string, mayRepeat bool) error {
	ctx, cancel := context.WithTimeout(ctx, subscriberTimeout)
	defer cancel()
	now := metav1.Now()
	event := corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Name: p.name + "." + strconv.FormatInt(now.UnixNano(), 16), Namespace: metav1.NamespaceDefault},
		InvolvedObject: corev1.ObjectReference{APIVersion: "v1", Kind: namespaceKind.Kind, Name: p.name, UID: p.namespace.uid},
		Type:           corev1.EventTypeNormal, Reason: reason, Message: message,
		Source: corev1.EventSource{Component: Owner}, ReportingController: Owner,
		FirstTimestamp: now, LastTimestamp: now, Count: 1,
	}
	if reason == ReasonFailed || reason == ReasonRefused {
		event.Type = corev1.EventTypeWarning
	}
	if p.exists && !p.namespace.value.terminating && (p.intent == serve || p.intent == keep || p.intent == static) {
		inside := event.DeepCopy()
		inside.Namespace, inside.InvolvedObject.Namespace = p.name, p.name
		if m.createEvent(ctx, inside, mayRepeat) == nil {
			return nil
		}
	}
	return m.createEvent(ctx, &event, mayRepeat)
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
