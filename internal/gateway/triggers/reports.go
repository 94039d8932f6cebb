package triggers

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// outcome is the reason of the condition [names.LastRunCondition].
type outcome string

const (
	succeeded outcome = "Succeeded"
	failed    outcome = "Failed"
	waiting   outcome = "Waiting"
	dropped   outcome = "Dropped"
)

const (
	// reportInterval is the time between two rounds of writes, and writesPerRound their most.
	reportInterval, writesPerRound = 2 * time.Second, 20
	// A trigger's status is written at most this often: when its outcome has changed, and when it has not.
	changeInterval, repeatInterval = 10 * time.Second, time.Minute
	// warningInterval is the least time between a trigger's Events.
	warningInterval = 5 * time.Minute
	warningReason   = "TriggerFailed"
)

type reference struct {
	kind            kinds.Kind
	namespace, name string
	uid             types.UID
}

// report is a trigger's latest outcome, and what has been written of it.
type report struct {
	outcome outcome
	text    string
	at      time.Time
	// failures counts the runs that have failed in a row.
	failures int
	// unwritten is true until the status has the outcome. warning is the text of the next Event, which a success leaves due.
	unwritten bool
	warning   string

	written             outcome
	writtenAt, warnedAt time.Time
}

// reports keeps the condition of each trigger. A write of the status changes no generation, so the engine ignores it.
type reports struct {
	api     client.Client
	catalog catalog
	log     logr.Logger

	mutex     sync.Mutex
	byTrigger map[reference]*report
}

// note takes the outcome of a call, for each trigger that may have made it.
func (r *reports) note(from source, result outcome, text string) {
	for _, trigger := range r.catalog.matching(from) {
		key := reference{from.sender.kind(), trigger.Namespace, trigger.Name, trigger.UID}
		r.mutex.Lock()
		last := cmp.Or(r.byTrigger[key], &report{})
		r.byTrigger[key] = last
		last.outcome, last.text, last.at, last.unwritten = result, text, time.Now(), true
		switch result {
		case succeeded:
			last.failures = 0
		case failed:
			if last.failures++; last.failures > 1 {
				last.text = fmt.Sprintf("%s; %d runs in a row have failed", text, last.failures)
			}
			last.warning = last.text
		case dropped:
			last.warning = text
		case waiting:
			last.text = "a call waits: " + text
		}
		r.mutex.Unlock()
	}
}

// write makes one round of the writes that are due. The last round is made whatever the intervals say.
func (r *reports) write(ctx context.Context, last bool) {
	for key, due := range r.collect(last) {
		var err error
		if due.unwritten {
			err = r.writeStatus(ctx, key, due)
		}
		if due.warning != "" {
			err = cmp.Or(r.writeEvent(ctx, key, due), err)
		}
		if err == nil || apierrors.IsNotFound(err) {
			continue
		}
		r.log.Error(err, "cannot report a trigger's last run", "kind", key.kind.Kind, "namespace", key.namespace, "name", key.name)
		r.mutex.Lock()
		r.byTrigger[key].unwritten = true
		r.mutex.Unlock()
	}
}

// collect takes what is due, in the map's random order so that no trigger is passed over for good, and forgets deleted triggers.
func (r *reports) collect(last bool) map[reference]report {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	round := map[reference]report{}
	for key, kept := range r.byTrigger {
		age := time.Since(kept.writtenAt)
		due := *kept
		due.unwritten = kept.unwritten && (last || age >= repeatInterval || age >= changeInterval && kept.outcome != kept.written)
		if time.Since(kept.warnedAt) < warningInterval {
			due.warning = ""
		}
		if !due.unwritten && due.warning == "" && age < warningInterval || len(round) == writesPerRound && !last {
			continue
		}
		if trigger, _ := r.catalog[key.kind].Get(key.namespace, key.name); trigger.UID != key.uid {
			delete(r.byTrigger, key)
			continue
		}
		if due.unwritten {
			kept.unwritten, kept.written, kept.writtenAt, round[key] = false, kept.outcome, time.Now(), due
		}
		if due.warning != "" {
			kept.warning, kept.warnedAt, round[key] = "", time.Now(), due
		}
	}
	return round
}

// writeStatus applies the one condition, which leaves the engine's own as they are.
func (r *reports) writeStatus(ctx context.Context, key reference, due report) error {
	condition := metav1.Condition{Type: names.LastRunCondition, Status: metav1.ConditionFalse, Reason: string(due.outcome), Message: due.text, LastTransitionTime: metav1.NewTime(due.at)}
	if due.outcome == succeeded {
		condition.Status = metav1.ConditionTrue
	}
	// API types always encode.
	patch, _ := json.Marshal(map[string]any{
		"apiVersion": key.kind.GroupVersion().String(), "kind": key.kind.Kind,
		"metadata": metav1.ObjectMeta{Namespace: key.namespace, Name: key.name, UID: key.uid},
		"status":   map[string]any{"conditions": []metav1.Condition{condition}},
	})
	ctx, cancel := context.WithTimeout(ctx, changeInterval)
	defer cancel()
	return r.api.Status().Patch(ctx, key.kind.Named(key.namespace, key.name), client.RawPatch(types.ApplyPatchType, patch), client.ForceOwnership)
}

func (r *reports) writeEvent(ctx context.Context, key reference, due report) error {
	now := metav1.Now()
	ctx, cancel := context.WithTimeout(ctx, changeInterval)
	defer cancel()
	return r.api.Create(ctx, &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Namespace: key.namespace, Name: string(key.uid) + "." + strconv.FormatInt(now.UnixNano(), 16)},
		InvolvedObject: corev1.ObjectReference{APIVersion: key.kind.GroupVersion().String(), Kind: key.kind.Kind, Namespace: key.namespace, Name: key.name, UID: key.uid},
		Type:           corev1.EventTypeWarning, Reason: warningReason, Message: due.warning,
		Source: corev1.EventSource{Component: names.Owner}, ReportingController: names.Owner,
		FirstTimestamp: now, LastTimestamp: now, Count: 1,
	})
}
