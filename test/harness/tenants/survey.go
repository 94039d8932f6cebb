// Package tenants helps tests to drive the watcher on a control plane, and to judge what it left there.
package tenants

import (
	"context"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/tenant/membership"
	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
)

var notHelmRecords = fields.OneTermNotEqualSelector("type", "helm.sh/release.v1")

// PodSecurityLabel holds the level that a namespace enforces.
const PodSecurityLabel = "pod-security.kubernetes.io/enforce"

// Survey is one reading of everything that tenants are made of. It judges by the installed blueprint and the
// engine's description of its keys, and shares none of the watcher's comparisons.
type Survey struct {
	Blueprint *nswatcher.Blueprint
	// Owned has the objects with the watcher's label, by namespace and then by [Key].
	Owned map[string]map[string]client.Object

	namespaces    map[string]*corev1.Namespace
	registrations map[string][]fissionv1.FissionTenant
	sources       map[string]corev1.Secret
}

// Key names an object within its namespace.
func Key(object client.Object) string {
	return reflect.TypeOf(object).Elem().Name() + " " + object.GetName()
}

// Take reads the objects of one namespace, or of all if the name is empty.
func Take(ctx context.Context, api client.Client, releaseNamespace, namespace string) (*Survey, error) {
	s := &Survey{
		Owned: map[string]map[string]client.Object{}, namespaces: map[string]*corev1.Namespace{},
		registrations: map[string][]fissionv1.FissionTenant{}, sources: map[string]corev1.Secret{},
	}
	var (
		blueprint     corev1.ConfigMap
		namespaces    corev1.NamespaceList
		registrations fissionv1.FissionTenantList
		sources       corev1.SecretList
	)
	err := errors.Join(
		api.Get(ctx, client.ObjectKey{Namespace: releaseNamespace, Name: "fission-blueprint"}, &blueprint),
		api.List(ctx, &namespaces), api.List(ctx, &registrations),
		api.List(ctx, &sources, client.InNamespace(releaseNamespace), client.MatchingFieldsSelector{Selector: notHelmRecords}),
	)
	if err != nil {
		return nil, err
	}
	if s.Blueprint, err = nswatcher.ParseBlueprint([]byte(blueprint.Data["blueprint.yaml"])); err != nil {
		return nil, err
	}
	for _, item := range namespaces.Items {
		s.namespaces[item.Name] = &item
	}
	for _, item := range registrations.Items {
		s.registrations[item.Spec.Namespace] = append(s.registrations[item.Spec.Namespace], item)
	}
	for _, item := range sources.Items {
		s.sources[item.Name] = item
	}
	return s, s.listOwned(ctx, api, namespace)
}

func (s *Survey) listOwned(ctx context.Context, api client.Client, namespace string) error {
	for _, list := range []client.ObjectList{
		&corev1.ServiceAccountList{}, &rbacv1.RoleBindingList{}, &networkingv1.NetworkPolicyList{},
		&corev1.ResourceQuotaList{}, &corev1.LimitRangeList{}, &corev1.SecretList{},
	} {
		if err := api.List(ctx, list, client.InNamespace(namespace), client.MatchingLabels{nswatcher.OwnerLabel: nswatcher.Owner}); err != nil {
			return err
		}
		err := meta.EachListItem(list, func(item runtime.Object) error {
			object := item.(client.Object)
			if s.Owned[object.GetNamespace()] == nil {
				s.Owned[object.GetNamespace()] = map[string]client.Object{}
			}
			s.Owned[object.GetNamespace()][Key(object)] = object
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Complete returns an error unless the namespace has exactly what a tenant of its profile should have.
func (s *Survey) Complete(name string) error {
	namespace := s.namespaces[name]
	if namespace == nil || namespace.Labels[nswatcher.ServedLabel] != "true" {
		return fmt.Errorf("namespace %s is missing or not marked", name)
	}
	if all := s.registrations[name]; len(all) != 1 || !meta.IsStatusConditionTrue(all[0].Status.Conditions, "Ready") || len(all[0].Finalizers) > 0 {
		return fmt.Errorf("namespace %s should have one Ready FissionTenant without finalizers, and has %+v", name, all)
	}
	profile := s.Blueprint.Profiles[namespace.Labels[nswatcher.ProfileLabel]]
	wanted := membership.Stricter(s.Blueprint.PodSecurity, profile.PodSecurity)
	if level := namespace.Labels[PodSecurityLabel]; level != wanted {
		return fmt.Errorf("namespace %s enforces %q, not %q", name, level, wanted)
	}
	extra := maps.Clone(s.Owned[name])
	for _, want := range s.Wanted(name, profile) {
		have, found := extra[Key(want)]
		if !found {
			return fmt.Errorf("namespace %s lacks %s", name, Key(want))
		}
		if !equality.Semantic.DeepEqual(content(have), content(want)) {
			return fmt.Errorf("%s in %s is %+v, not %+v", Key(want), name, content(have), content(want))
		}
		delete(extra, Key(want))
	}
	return none(name, extra)
}

// Absent returns an error if anything of the watcher's is left for the namespace, but for the weakest Pod Security level of tenants.
func (s *Survey) Absent(name string) error {
	if namespace := s.namespaces[name]; namespace != nil && (namespace.Labels[nswatcher.ServedLabel]+namespace.Labels[names.DefaultProfileLabel] != "" ||
		!slices.Contains([]string{"", s.Blueprint.PodSecurity}, namespace.Labels[PodSecurityLabel])) {
		return fmt.Errorf("namespace %s still has the labels %v", name, namespace.Labels)
	}
	if len(s.registrations[name]) > 0 {
		return fmt.Errorf("namespace %s still has a FissionTenant", name)
	}
	return none(name, s.Owned[name])
}

func none(namespace string, objects map[string]client.Object) error {
	if len(objects) > 0 {
		return fmt.Errorf("namespace %s should not have %v", namespace, slices.Sorted(maps.Keys(objects)))
	}
	return nil
}

// Wanted returns the namespaced objects that a tenant of the given profile should have.
func (s *Survey) Wanted(namespace string, profile nswatcher.Profile) (wanted []client.Object) {
	objects := slices.Clone(profile.Objects)
	for _, part := range s.Blueprint.Parts {
		objects = append(objects, part.Objects...)
	}
	for _, object := range objects {
		want := object.In(namespace)
		if account, ok := want.(*corev1.ServiceAccount); ok {
			for _, name := range profile.ImagePullSecrets {
				account.ImagePullSecrets = append(account.ImagePullSecrets, corev1.LocalObjectReference{Name: name})
			}
		}
		if quota, ok := want.(*corev1.ResourceQuota); ok && quota.Name == names.DefaultQuota {
			for _, own := range profile.Objects {
				if own, ok := own.Object.(*corev1.ResourceQuota); ok {
					maps.DeleteFunc(quota.Spec.Hard, func(name corev1.ResourceName, _ resource.Quantity) bool {
						_, taken := own.Spec.Hard[name]
						return taken
					})
				}
			}
		}
		wanted = append(wanted, want)
	}
	for _, name := range profile.ImagePullSecrets {
		wanted = append(wanted, &corev1.Secret{ObjectMeta: Named(namespace, name), Type: s.sources[name].Type, Data: s.sources[name].Data})
	}
	return append(wanted, s.Keys(namespace))
}

// Keys returns the key Secret that the namespace should have.
func (s *Survey) Keys(namespace string) *corev1.Secret {
	keys := &corev1.Secret{ObjectMeta: Named(namespace, "fission-internal-auth-keys"), Type: corev1.SecretTypeOpaque, Data: map[string][]byte{}}
	for source, suffix := range map[string]string{"secret": "", "oldSecret": "Old"} {
		master := s.sources[controlplane.MasterSecret].Data[source]
		for field, service := range map[string]string{"fetcherKey": "fetcher", "builderKey": "builder", "storageKey": "storagesvc"} {
			if key, err := hkdf.Key(sha256.New, master, nil, "fission-internal-v1:"+service+":"+namespace, 32); err == nil && len(master) > 0 {
				keys.Data[field+suffix] = []byte(hex.EncodeToString(key))
			}
		}
	}
	return keys
}

// content returns the fields that give an object its effect.
func content(object client.Object) any {
	switch object := object.(type) {
	case *corev1.ServiceAccount:
		return object.ImagePullSecrets
	case *rbacv1.RoleBinding:
		return []any{object.RoleRef, object.Subjects}
	case *networkingv1.NetworkPolicy:
		return object.Spec
	case *corev1.ResourceQuota:
		// The default quota has a scope until a quota controller has counted it, and most control planes run none.
		if object.Name == names.DefaultQuota {
			return object.Spec.Hard
		}
		return object.Spec
	case *corev1.LimitRange:
		return object.Spec
	case *corev1.Secret:
		return []any{object.Type, object.Data}
	}
	return object
}

// Named returns the metadata of an object that has nothing but its name.
func Named(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name}
}
