package nswatcher

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const podSecurityLabel = "pod-security.kubernetes.io/enforce"

// podSecurityLevels goes from the weakest level to the strictest.
var podSecurityLevels = []string{"privileged", "baseline", "restricted"}

// namespaceState is what the watcher remembers of a Namespace.
type namespaceState struct {
	labelled, marked, terminating, suspended bool
	profile, podSecurity                     string
	// ownLevel is the Pod Security level that the namespace had before a profile raised it, and gets back after.
	ownLevel string
}

// overLevel, followed by a level, is the field manager under which the watcher raises someone else's Pod Security
// label. The watcher may add nothing else to a namespace, and the API server keeps this until they set it again.
const overLevel = Owner + "-over-"

func (m *Manager) describeNamespace(object client.Object) (string, namespaceState) {
	labels := object.GetLabels()
	state := namespaceState{
		labelled:    m.config.asksToJoin(object.GetName(), labels),
		marked:      labels[ServedLabel] == "true",
		terminating: object.GetDeletionTimestamp() != nil,
		suspended:   object.GetAnnotations()[SuspendedAnnotation] != "",
		profile:     labels[ProfileLabel],
		podSecurity: labels[podSecurityLabel],
		ownLevel:    labels[podSecurityLabel],
	}
	for _, entry := range object.GetManagedFields() {
		if entry.FieldsV1 == nil || !bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:`+podSecurityLabel+`"`)) {
			continue
		}
		if level, raised := strings.CutPrefix(entry.Manager, overLevel); raised {
			state.ownLevel = level
		} else if entry.Manager == Owner {
			state.ownLevel = ""
		}
	}
	return object.GetName(), state
}

// mark puts the watcher's mark on a namespace that asks for it.
func (m *Manager) mark(ctx context.Context, tenant Tenant) error {
	if namespace := tenant.pass.namespace.value; namespace.marked || !namespace.labelled {
		return nil
	}
	return m.setLabel(ctx, tenant, ServedLabel, "true")
}

// Confirm reads a tenant's namespace from the API server. If the watcher's cache is behind on whether the namespace
// is wanted or deleted, it returns a [Pending] error. Call it right before deleting anything of a user's.
func (m *Manager) Confirm(ctx context.Context, tenant Tenant) error {
	cached, live := tenant.pass.namespace, namespaceKind.newObject()
	err := m.api.Get(ctx, client.ObjectKey{Name: tenant.Name}, live)
	if apierrors.IsNotFound(err) && tenant.Terminating {
		return nil
	} else if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("read the namespace: %w", err)
	}
	if _, now := m.describeNamespace(live); live.GetUID() == cached.uid && now.labelled == cached.value.labelled && now.terminating == cached.value.terminating {
		return nil
	}
	if err == nil {
		m.namespaces.remember(live)
	}
	return Pending("the namespace has changed", firstRetry)
}

// unmark takes the mark off, unless something that the mark protects has to stay.
func (m *Manager) unmark(ctx context.Context, tenant Tenant) error {
	if !tenant.pass.namespace.value.marked || len(tenant.pass.held) > 0 {
		return nil
	}
	return m.setLabel(ctx, tenant, ServedLabel, "")
}

// enforcePodSecurity gives the namespace the stricter of a profile's level, which may be empty, and its own.
func (m *Manager) enforcePodSecurity(ctx context.Context, tenant Tenant, level string) error {
	have, manager := tenant.pass.namespace.value, Owner
	if have.ownLevel != "" {
		manager = overLevel + have.ownLevel
	}
	if slices.Index(podSecurityLevels, have.ownLevel) >= slices.Index(podSecurityLevels, level) {
		level = have.ownLevel
	}
	if have.podSecurity == level {
		return nil
	}
	return m.setLabel(ctx, tenant, podSecurityLabel, level, client.FieldOwner(manager))
}

// setLabel sets one label of the tenant's namespace, or removes it if the value is empty.
func (m *Manager) setLabel(ctx context.Context, tenant Tenant, key, value string, options ...client.PatchOption) error {
	var patch struct {
		Metadata struct {
			// The API server refuses to change a UID, so a later namespace of the same name is safe.
			UID    types.UID          `json:"uid"`
			Labels map[string]*string `json:"labels"`
		} `json:"metadata"`
	}
	patch.Metadata.UID, patch.Metadata.Labels = tenant.pass.namespace.uid, map[string]*string{key: nil}
	change := key + "-"
	if value != "" {
		patch.Metadata.Labels[key], change = &value, key+"="+value
	}
	namespace := namespaceKind.named("", tenant.Name)
	body, err := json.Marshal(patch)
	if err == nil {
		err = m.api.Patch(ctx, namespace, client.RawPatch(types.MergePatchType, body), options...)
	}
	if err != nil {
		return fmt.Errorf("label the namespace %s: %w", change, err)
	}
	m.namespaces.remember(namespace)
	tenant.pass.wrote("labelled the namespace " + change)
	return nil
}
