package janitor

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// mutedLabel is on a trigger while it is changed. The annotation of the same name holds the user's own setting.
const mutedLabel = "fission.io/muted"

// triggerKind says which setting silences a kind of trigger.
type triggerKind struct {
	resource string
	// spec is the trigger's spec in a merge patch, with a place for the setting.
	spec   string
	silent string
}

var (
	// There is no 30 February.
	timeTriggerKind = &triggerKind{resource: "timetriggers", spec: `{"cron":%s}`, silent: "0 0 30 2 *"}
	// The router refuses a call to an unknown function at once.
	watchTriggerKind = &triggerKind{resource: "kuberneteswatchtriggers", spec: `{"functionref":{"name":%s}}`, silent: "fission-muted-trigger"}
)

// trigger is a time trigger or a watch trigger.
type trigger struct {
	*metav1.ObjectMeta
	kind    *triggerKind
	setting string
	// heard says whether the engine has acted on this version, or on none at all.
	heard bool
}

func (c *crew) listTriggers(ctx context.Context, namespace string) ([]trigger, error) {
	timers, err := c.fission.TimeTriggers(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, fmt.Errorf("listing time triggers: %w", err)
	}
	watches, err := c.fission.KubernetesWatchTriggers(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, fmt.Errorf("listing watch triggers: %w", err)
	}
	var triggers []trigger
	add := func(kind *triggerKind, meta metav1.ObjectMeta, setting string, conditions []metav1.Condition) {
		heard := len(conditions) == 0 || slices.ContainsFunc(conditions, func(condition metav1.Condition) bool { return condition.ObservedGeneration == meta.Generation })
		triggers = append(triggers, trigger{&meta, kind, setting, heard})
	}
	for _, timer := range timers.Items {
		add(timeTriggerKind, timer.ObjectMeta, timer.Spec.Cron, timer.Status.Conditions)
	}
	for _, watch := range watches.Items {
		add(watchTriggerKind, watch.ObjectMeta, watch.Spec.FunctionReference.Name, watch.Status.Conditions)
	}
	return triggers, nil
}

func (c *crew) mute(ctx context.Context, t trigger) error {
	if t.setting == t.kind.silent {
		return nil
	}
	return c.patchTrigger(ctx, t, quoted("true"), quoted(t.setting), t.kind.silent)
}

// unmute keeps a setting that the user has changed meanwhile.
func (c *crew) unmute(ctx context.Context, t trigger) error {
	own, muted := t.Annotations[mutedLabel]
	if !muted {
		return nil
	}
	if t.setting != t.kind.silent {
		own = t.setting
	}
	return c.patchTrigger(ctx, t, "null", "null", own)
}

// patchTrigger takes the label and the annotation as JSON. One write changes them and the setting, so a crash loses nothing.
func (c *crew) patchTrigger(ctx context.Context, t trigger, label, annotation, setting string) error {
	patch := fmt.Appendf(nil, `{"metadata":{"labels":{%[1]q:%[2]s},"annotations":{%[1]q:%[3]s}},"spec":%[4]s}`,
		mutedLabel, label, annotation, fmt.Sprintf(t.kind.spec, quoted(setting)))
	_, err := c.metadata.Resource(fissionResource(t.kind.resource)).Namespace(t.Namespace).
		Patch(ctx, t.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: nswatcher.Owner})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("changing %s/%s: %w", t.kind.resource, t.Name, err)
	}
	return nil
}

func quoted(text string) string {
	// A string always encodes.
	encoded, _ := json.Marshal(text)
	return string(encoded)
}
