package nswatcher

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const podSecurityLabel = "pod-security.kubernetes.io/enforce"

// podSecurityLevels goes from the weakest level to the strictest.
var podSecurityLevels = []string{"privileged", "baseline", "restricted"}

// namespaceState is what the watcher remembers of a Namespace.
type namespaceState struct {
	labelled, marked, terminating bool
	profile, podSecurity          string
	// ownsPodSecurity says whether the watcher was the last to set the Pod Security label.
	ownsPodSecurity bool
}

func (m *Manager) describeNamespace(object client.Object) (string, namespaceState) {
	labels := object.GetLabels()
	return object.GetName(), namespaceState{
		labelled:    m.config.asksToJoin(object.GetName(), labels),
		marked:      labels[ServedLabel] == "true",
		terminating: object.GetDeletionTimestamp() != nil,
		profile:     labels[ProfileLabel],
		podSecurity: labels[podSecurityLabel],
		ownsPodSecurity: slices.ContainsFunc(object.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
			return entry.Manager == Owner && entry.FieldsV1 != nil && bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:`+podSecurityLabel+`"`))
		}),
	}
}

// mark puts the watcher's mark on a namespace that asks for it.
func (m *Manager) mark(ctx context.Context, tenant Tenant) error {
	if namespace := tenant.pass.namespace.value; namespace.marked || !namespace.labelled {
		return nil
	}
	return m.setLabel(ctx, tenant, ServedLabel, "true")
}

// unmark takes the mark off, unless something that the mark protects has to stay.
func (m *Manager) unmark(ctx context.Context, tenant Tenant) error {
	if !tenant.pass.namespace.value.marked || len(tenant.pass.held) > 0 {
		return nil
	}
	return m.setLabel(ctx, tenant, ServedLabel, "")
}

// enforcePodSecurity sets the namespace's level, or takes the watcher's own away if the level is empty. A level
// that someone else set stays unless it is weaker.
func (m *Manager) enforcePodSecurity(ctx context.Context, tenant Tenant, level string) error {
	have := tenant.pass.namespace.value
	strictEnough := slices.Index(podSecurityLevels, have.podSecurity) >= slices.Index(podSecurityLevels, level)
	if have.podSecurity == level || (strictEnough && !have.ownsPodSecurity) {
		return nil
	}
	return m.setLabel(ctx, tenant, podSecurityLabel, level)
}

// setLabel sets one label of the tenant's namespace, or removes it if the value is empty.
func (m *Manager) setLabel(ctx context.Context, tenant Tenant, key, value string) error {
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
		err = m.api.Patch(ctx, namespace, client.RawPatch(types.MergePatchType, body))
	}
	if err != nil {
		return fmt.Errorf("label the namespace %s: %w", change, err)
	}
	m.namespaces.remember(namespace)
	tenant.pass.wrote("labelled the namespace " + change)
	return nil
}
