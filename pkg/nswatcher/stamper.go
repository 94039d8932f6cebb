package nswatcher

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// upstreamOwner is the value of [OwnerLabel] on what the engine's own tenant controller made.
const upstreamOwner = "fission-tenant-controller"

// upstreamOnly is the one object of that controller's that the blueprint does not take over. A tenant can put the
// controller's label on anything, so the label alone proves nothing.
var upstreamOnly = reference{bindingKind, "fission-fetcher-websocket"}

// stamp is what the watcher remembers of an object that carries its label, or upstream's.
type stamp struct {
	digest [16]byte
	// written is false for an object that only has the label, such as a user's renamed copy.
	written bool
	// since is when an account was made, or when keys last changed, in Unix seconds.
	since int64
	// pullSecrets is an account's [pullSecretsAnnotation].
	pullSecrets string
}

// stamper makes, repairs and deletes the watcher's objects in tenants.
type stamper struct {
	api client.Client
	// mirrors has one mirror per kind, under the empty name. Secrets have one per name, because RBAC can
	// limit a watch by name but not by label.
	mirrors map[reference]*mirror[stamp]
	// labels and annotations are the keys that the watcher keeps true. Users may add others.
	labels, annotations map[string]bool
}

func newStamper(api client.Client, blueprint *Blueprint, secrets []string, changed func(string), loaded func()) (*stamper, error) {
	s := &stamper{
		api: api, mirrors: map[reference]*mirror[stamp]{},
		labels:      map[string]bool{OwnerLabel: true},
		annotations: map[string]bool{pullSecretsAnnotation: true, keyIDAnnotation: true},
	}
	objects := blueprint.commonObjects()
	for _, profile := range blueprint.Profiles {
		objects = append(objects, profile.Objects...)
	}
	for _, object := range objects {
		for key := range object.GetLabels() {
			s.labels[key] = true
		}
		for key := range object.GetAnnotations() {
			s.annotations[key] = true
		}
	}
	owners, err := labels.NewRequirement(OwnerLabel, selection.In, []string{Owner, upstreamOwner})
	if err != nil {
		return nil, err
	}
	owned := client.ListOptions{LabelSelector: labels.NewSelector().Add(*owners)}
	for _, k := range blueprintKinds {
		s.mirrors[reference{kind: k}] = newMirror(k, owned, s.describe, changed, loaded)
	}
	for _, name := range secrets {
		owned.FieldSelector = fields.OneTermEqualSelector("metadata.name", name)
		s.mirrors[reference{secretKind, name}] = newMirror(secretKind, owned, s.describe, changed, loaded)
	}
	return s, nil
}

// mirrorOf returns the mirror that would hold an object. It is nil for a Secret of an unknown name.
func (s *stamper) mirrorOf(ref reference) *mirror[stamp] {
	if ref.kind != secretKind {
		ref.name = ""
	}
	return s.mirrors[ref]
}

func (s *stamper) describe(object client.Object) (string, stamp) {
	described := stamp{
		digest:      s.digest(object),
		written:     object.GetLabels()[OwnerLabel] == Owner && writtenByUs(object),
		pullSecrets: object.GetAnnotations()[pullSecretsAnnotation],
	}
	if referenceTo(object).kind == accountKind {
		described.since = object.GetCreationTimestamp().Unix()
	} else if changed, err := time.Parse(time.RFC3339, object.GetAnnotations()[keysChangedAnnotation]); err == nil {
		described.since = changed.Unix()
	}
	return object.GetNamespace(), described
}

// digest sums up what the watcher keeps true of an object.
func (s *stamper) digest(object client.Object) [16]byte {
	kept := referenceTo(object).kind.newObject()
	s.overwrite(kept, object)
	// Protobuf, unlike JSON, is the same for a nil list and an empty one. These types always encode.
	data, _ := kept.(interface{ Marshal() ([]byte, error) }).Marshal()
	sum := sha256.Sum256(data)
	return [16]byte(sum[:16])
}

func (s *stamper) overwrite(to, from client.Object) {
	copyContent(to, from)
	to.SetLabels(copyKeys(to.GetLabels(), from.GetLabels(), s.labels))
	to.SetAnnotations(copyKeys(to.GetAnnotations(), from.GetAnnotations(), s.annotations))
	to.SetOwnerReferences(append(ownersOf(to, false), ownersOf(from, true)...))
}

// ownersOf returns either the owners that the watcher keeps true, or all others. It gives the keys of a static
// namespace a RoleBinding as their owner. Upstream's controller gives everything the FissionTenant, whose
// deletion would then collect the objects out of order.
func ownersOf(object client.Object, kept bool) []metav1.OwnerReference {
	return slices.DeleteFunc(slices.Clone(object.GetOwnerReferences()), func(owner metav1.OwnerReference) bool {
		return (owner.Kind == bindingKind.Kind || owner.Kind == tenantKind.Kind) != kept
	})
}

func copyKeys(to, from map[string]string, keys map[string]bool) map[string]string {
	maps.DeleteFunc(to, func(key, _ string) bool { return keys[key] })
	for key, value := range from {
		if keys[key] {
			to = with(to, key, value)
		}
	}
	return to
}

func writtenByUs(object client.Object) bool {
	return slices.ContainsFunc(object.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == Owner })
}

// ensure makes the object as wanted. It sends no request when the mirror shows that it is.
func (s *stamper) ensure(ctx context.Context, tenant Tenant, want client.Object) error {
	ref := referenceTo(want)
	known := s.mirrorOf(ref)
	if err := known.usable(); err != nil {
		return err
	}
	have, found := known.get(tenant.Name, ref.name)
	if found && have.value.digest == s.digest(want) {
		return nil
	}
	if !found {
		if err := s.create(ctx, tenant, want); !apierrors.IsConflict(err) && !apierrors.IsAlreadyExists(err) {
			return err
		}
	}
	return s.repair(ctx, tenant, want)
}

// create makes an object, and fails with a conflict if one of that name is there.
//
// A POST has no name in its URL, so RBAC could not limit it by name. An update or an apply has, and a resource
// version that no object can have keeps it from changing one that exists.
func (s *stamper) create(ctx context.Context, tenant Tenant, want client.Object) error {
	ref := referenceTo(want)
	object := want.DeepCopyObject().(client.Object)
	object.SetResourceVersion("1")
	if err := s.put(ctx, ref.kind, object); err != nil {
		return fmt.Errorf("create %s: %w", ref, err)
	}
	s.mirrorOf(ref).remember(object)
	tenant.pass.wrote("created " + ref.String())
	return nil
}

// put writes an object that need not exist. An update costs the API server less than an apply, but of these
// kinds only a RoleBinding is created by one.
func (s *stamper) put(ctx context.Context, k *kind, object client.Object) error {
	if k == bindingKind {
		return s.api.Update(ctx, object)
	}
	object.GetObjectKind().SetGroupVersionKind(k.GroupVersionKind)
	body, err := json.Marshal(object)
	if err != nil {
		return err
	}
	return s.api.Patch(ctx, object, client.RawPatch(types.ApplyPatchType, body), client.ForceOwnership)
}

func (s *stamper) repair(ctx context.Context, tenant Tenant, want client.Object) error {
	ref := referenceTo(want)
	known, live := s.mirrorOf(ref), ref.kind.newObject()
	if err := s.api.Get(ctx, client.ObjectKeyFromObject(want), live); apierrors.IsNotFound(err) {
		return s.create(ctx, tenant, want)
	} else if err != nil {
		return fmt.Errorf("read %s: %w", ref, err)
	}
	if owner := live.GetLabels()[OwnerLabel]; owner != Owner && owner != upstreamOwner && !writtenByUs(live) {
		return fmt.Errorf("%s in namespace %s was made by someone else and is left alone; rename or delete it", ref, tenant.Name)
	}
	if mustRecreate(live, want) {
		if err := s.delete(ctx, tenant, known, known.entryOf(live)); err != nil {
			return err
		}
		return s.create(ctx, tenant, want)
	}
	version := live.GetResourceVersion()
	if s.digest(live) != s.digest(want) {
		noteRotation(live, want)
		s.overwrite(live, want)
		if err := s.api.Update(ctx, live); err != nil {
			return fmt.Errorf("update %s: %w", ref, err)
		}
	}
	known.remember(live)
	if live.GetResourceVersion() != version {
		tenant.pass.wrote("updated " + ref.String())
	}
	return nil
}

// remove deletes the named object if it is the watcher's.
func (s *stamper) remove(ctx context.Context, tenant Tenant, ref reference) error {
	known := s.mirrorOf(ref)
	if have, found := known.get(tenant.Name, ref.name); found {
		return s.delete(ctx, tenant, known, have)
	}
	return known.usable()
}

func (s *stamper) delete(ctx context.Context, tenant Tenant, known *mirror[stamp], have entry[stamp]) error {
	return deleteEntry(ctx, s.api, tenant, known, have, known.kind.named(tenant.Name, have.name))
}

// deleteEntry deletes the very object that the entry stands for, and not a later one of its name.
func deleteEntry[V comparable](ctx context.Context, api client.Client, tenant Tenant, known *mirror[V], have entry[V], object client.Object) error {
	ref := reference{known.kind, have.name}
	err := api.Delete(ctx, object, client.Preconditions{UID: &have.uid})
	if client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
		return fmt.Errorf("delete %s: %w", ref, err)
	}
	known.forget(have)
	if err == nil {
		tenant.pass.wrote("deleted " + ref.String())
	}
	return nil
}

// prune deletes what the watcher or upstream's controller made in a tenant, unless it is to be kept.
func (s *stamper) prune(ctx context.Context, tenant Tenant, keep func(reference) bool) error {
	var problems []error
	for _, known := range s.mirrors {
		problems = append(problems, known.usable())
		for _, have := range known.in(tenant.Name) {
			if ref := (reference{known.kind, have.name}); (have.value.written || ref == upstreamOnly) && !keep(ref) {
				problems = append(problems, s.delete(ctx, tenant, known, have))
			}
		}
	}
	return joinSorted(problems)
}

// occupies says whether the watcher has written any object that is still in the namespace.
func (s *stamper) occupies(namespace string) bool {
	for _, known := range s.mirrors {
		if slices.ContainsFunc(known.in(namespace), func(have entry[stamp]) bool { return have.value.written }) {
			return true
		}
	}
	return false
}

// newest returns the latest time that the given mirror holds for a namespace, or zero.
func (s *stamper) newest(ref reference, namespace string) (latest time.Time) {
	for _, have := range s.mirrorOf(ref).in(namespace) {
		if since := time.Unix(have.value.since, 0); have.value.since > 0 && since.After(latest) {
			latest = since
		}
	}
	return latest
}

// joinSorted joins errors in a stable order, so that the same trouble always reads the same.
func joinSorted(problems []error) error {
	problems = slices.DeleteFunc(problems, func(err error) bool { return err == nil })
	slices.SortFunc(problems, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return errors.Join(problems...)
}
