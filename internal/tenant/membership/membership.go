// Package membership knows which namespaces ask to be tenants, and keeps the watcher's labels on them.
package membership

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
	"example.com/fission-multitenant/internal/kube/watch"
)

// PodSecurityLabel holds the level that Kubernetes enforces in a namespace.
const PodSecurityLabel = "pod-security.kubernetes.io/enforce"

// PodSecurityLevels goes from the weakest level to the strictest.
var PodSecurityLevels = []string{"privileged", "baseline", "restricted"}

// Stricter returns the stricter of two Pod Security levels, either of which may be empty.
func Stricter(a, b string) string {
	if slices.Index(PodSecurityLevels, a) > slices.Index(PodSecurityLevels, b) {
		return a
	}
	return b
}

// overLevel, followed by a level, is the field manager under which the watcher raises someone else's Pod Security
// label. The watcher may add nothing else to a namespace, and the API server keeps this until they set it again.
const overLevel = names.Owner + "-over-"

// Namespace is what the watcher keeps of one.
type Namespace struct {
	Name string
	UID  types.UID
	// Alive is false of a namespace that is being deleted, or does not exist.
	Exists, Alive               bool
	Labelled, Marked, Suspended bool
	// Profile is the one whose guardrails hold, also while the tenant is Paused.
	Profile, PodSecurity string
	Paused               bool
	pausedFrom           string
	// Created is in Unix seconds.
	Created int64
	// DefaultProfile is the default profile that the namespace last followed.
	DefaultProfile string
	// unchosen is the verdict of [Rules.Unchosen].
	unchosen bool
	// ownLevel is the Pod Security level that the namespace had before a profile raised it, and gets back after.
	ownLevel string
}

// Floor returns the weakest level of the namespace, given that of the release. The default, baseline, is not brought to
// a namespace that nobody chose, because it may run the cluster's network or storage. One that has it already keeps it.
func (n Namespace) Floor(release string) string {
	if n.unchosen && release == "baseline" && Stricter(release, n.PodSecurity) != n.PodSecurity {
		return ""
	}
	return release
}

// Namespaces follows every namespace of the cluster.
type Namespaces struct {
	Rules
	api   client.Client
	Cache *watch.Cache[Namespace]
}

// Follow adds the namespaces to a group of caches.
func Follow(group *watch.Group, api client.Client, rules Rules, changed func(namespace string)) *Namespaces {
	return &Namespaces{rules, api, watch.Follow(group, kinds.Namespace, rules.describe, changed)}
}

func (r Rules) describe(object client.Object) (string, Namespace) {
	name, labels := object.GetName(), object.GetLabels()
	namespace := Namespace{
		Name: name, UID: object.GetUID(), Exists: true, Alive: object.GetDeletionTimestamp() == nil,
		Labelled: r.AsksToJoin(name, labels), Marked: labels[names.ServedLabel] == "true",
		Suspended: object.GetAnnotations()[names.SuspendedAnnotation] != "",
		Created:   object.GetCreationTimestamp().Unix(), pausedFrom: labels[names.PausedFromLabel],
		PodSecurity: labels[PodSecurityLabel], ownLevel: labels[PodSecurityLabel],
		DefaultProfile: labels[names.DefaultProfileLabel],
		unchosen:       r.Unchosen(labels),
	}
	namespace.Profile, namespace.Paused = ProfileOf(labels)
	for _, entry := range object.GetManagedFields() {
		if entry.FieldsV1 == nil || !bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:`+PodSecurityLabel+`"`)) {
			continue
		}
		if level, raised := strings.CutPrefix(entry.Manager, overLevel); raised {
			namespace.ownLevel = level
		} else if entry.Manager == names.Owner {
			namespace.ownLevel = ""
		}
	}
	return name, namespace
}

// Get returns a namespace from the cache.
func (n *Namespaces) Get(name string) Namespace {
	entry, _ := n.Cache.Get(name, name)
	entry.Value.Name = name
	return entry.Value
}

// Confirm reads a namespace from the API server, and is pending if the cache was behind on whether it is wanted or deleted.
func (n *Namespaces) Confirm(ctx context.Context, cached Namespace) error {
	live := &corev1.Namespace{}
	err := n.api.Get(ctx, client.ObjectKey{Name: cached.Name}, live)
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("read the namespace: %w", err)
	}
	_, now := n.describe(live)
	if apierrors.IsNotFound(err) && !cached.Alive || now.UID == cached.UID && now.Labelled == cached.Labelled && now.Alive == cached.Alive {
		return nil
	}
	if err == nil {
		n.Cache.Remember(live)
	}
	return task.Pending{Reason: "the namespace has changed", After: 100 * time.Millisecond}
}

// Mark puts the watcher's mark on a namespace that asks for it. One that has no Pod Security level gets the given one,
// which may be empty, in the same write, and namespace is told of that.
func (n *Namespaces) Mark(ctx context.Context, namespace *Namespace, level string) error {
	if namespace.Marked || !namespace.Labelled {
		return nil
	}
	// A cluster that refuses the level must not keep the mark off. EnforcePodSecurity tries again, and reports it.
	if namespace.PodSecurity == "" && level != "" &&
		n.setLabels(ctx, *namespace, map[string]string{names.ServedLabel: "true", PodSecurityLabel: level}) == nil {
		namespace.PodSecurity = level
		return nil
	}
	return n.setLabels(ctx, *namespace, map[string]string{names.ServedLabel: "true"})
}

// Unmark takes the mark off.
func (n *Namespaces) Unmark(ctx context.Context, namespace Namespace) error {
	if !namespace.Marked {
		return nil
	}
	return n.setLabels(ctx, namespace, map[string]string{names.ServedLabel: ""})
}

// EnforcePodSecurity gives the namespace the stricter of a level, which may be empty, and its own.
func (n *Namespaces) EnforcePodSecurity(ctx context.Context, namespace Namespace, level string) error {
	manager := names.Owner
	if namespace.ownLevel != "" {
		manager = overLevel + namespace.ownLevel
	}
	if level = Stricter(level, namespace.ownLevel); level == namespace.PodSecurity {
		return nil
	}
	return n.setLabels(ctx, namespace, map[string]string{PodSecurityLabel: level}, client.FieldOwner(manager))
}

// ReleasePodSecurity gives a leaving tenant its own level back. One that had none keeps the floor, because its
// developers keep their rights, and would otherwise gain the privileged pod by being offboarded.
func (n *Namespaces) ReleasePodSecurity(ctx context.Context, namespace Namespace, floor string) error {
	if namespace.ownLevel != "" {
		floor = ""
	} else if Stricter(floor, namespace.PodSecurity) == floor {
		return nil
	}
	return n.EnforcePodSecurity(ctx, namespace, floor)
}

// NoteDefaultProfile records the default profile, which may be empty, on a namespace that names none of its own.
func (n *Namespaces) NoteDefaultProfile(ctx context.Context, namespace Namespace, profile string) error {
	if namespace.Profile != "" {
		profile = ""
	}
	if profile == namespace.DefaultProfile {
		return nil
	}
	return n.setLabels(ctx, namespace, map[string]string{names.DefaultProfileLabel: profile})
}

// setLabels sets labels in one write, and removes those whose value is empty.
func (n *Namespaces) setLabels(ctx context.Context, namespace Namespace, labels map[string]string, options ...client.PatchOption) error {
	return n.setLabelsAt(ctx, namespace, 0, labels, options...)
}

// setLabelsAt changes only the given resource version, unless that is zero.
func (n *Namespaces) setLabelsAt(ctx context.Context, namespace Namespace, version uint64, labels map[string]string, options ...client.PatchOption) error {
	values, changes := map[string]any{}, []string{}
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if value := labels[key]; value == "" {
			values[key], changes = nil, append(changes, key+"-")
		} else {
			values[key], changes = value, append(changes, key+"="+value)
		}
	}
	change := strings.Join(changes, " ")
	// The API server refuses to change a UID, so a later namespace of the same name is safe.
	metadata := map[string]any{"uid": namespace.UID, "labels": values}
	if version != 0 {
		metadata["resourceVersion"] = fmt.Sprint(version)
	}
	// Texts and nil always encode.
	patch, _ := json.Marshal(map[string]any{"metadata": metadata})
	live := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace.Name}}
	if err := n.api.Patch(ctx, live, client.RawPatch(types.MergePatchType, patch), options...); err != nil {
		return fmt.Errorf("label the namespace %s: %w", change, err)
	}
	n.Cache.Remember(live)
	task.Wrote(ctx, "labelled the namespace "+change)
	return nil
}
