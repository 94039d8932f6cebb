// Package stamp makes, repairs and deletes the watcher's objects in a namespace.
package stamp

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"
	"unique"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
	"example.com/fission-multitenant/internal/kube/watch"
	"example.com/fission-multitenant/internal/tenant/quota"
)

// upstreamOwner is the owner label's value on what the engine's own tenant controller made.
const upstreamOwner = "fission-tenant-controller"

var (
	// Kinds are those that a blueprint may hold.
	Kinds = []kinds.Kind{kinds.Account, kinds.Binding, kinds.NetworkPolicy, kinds.Quota, kinds.Limits}
	// upstreamOnly is the one object of that controller's that the blueprint does not take over. A tenant can put
	// the controller's label on anything, so the label alone proves nothing.
	upstreamOnly = kinds.Reference{Kind: kinds.Binding, Name: "fission-fetcher-websocket"}
)

// State is what is kept of an object that carries the watcher's label, or upstream's.
type State struct {
	digest [16]byte
	// Written is false for an object that only has the label, such as a user's renamed copy.
	Written bool
	// since is when an account was made, or when keys last changed, in Unix seconds.
	since int64
	// PullSecrets is an account's [names.PullSecretsAnnotation].
	PullSecrets string
	// Quota is set for the default quota alone. It is a handle, because every other object pays for its size.
	Quota unique.Handle[quota.State]
}

// Objects follows the watcher's objects in every namespace.
type Objects struct {
	api  client.Client
	keys ownKeys
	// caches has one cache per kind, under the empty name. Secrets have one per name, because RBAC can
	// limit a watch by name but not by label.
	caches map[kinds.Reference]*watch.Cache[State]
}

// Follow adds to a group the caches for objects like the templates, and for Secrets of the given names.
func Follow(group *watch.Group, api client.Client, templates []client.Object, secrets []string, changed func(namespace string)) *Objects {
	o := &Objects{api: api, caches: map[kinds.Reference]*watch.Cache[State]{}, keys: ownKeys{
		labels: map[string]string{names.OwnerLabel: ""},
		annotations: map[string]string{
			names.PullSecretsAnnotation: "", names.KeyIDAnnotation: "", names.StayAnnotation: "", names.RoomAnnotation: "", names.ProfileLabel: "",
		},
	}}
	for _, template := range templates {
		maps.Copy(o.keys.labels, template.GetLabels())
		maps.Copy(o.keys.annotations, template.GetAnnotations())
		if account, ok := template.(*corev1.ServiceAccount); ok {
			o.keys.pullSecrets = append(o.keys.pullSecrets, account.ImagePullSecrets...)
		}
	}
	owned := watch.Selector(fmt.Sprintf("%s in (%s, %s)", names.OwnerLabel, names.Owner, upstreamOwner))
	for _, kind := range Kinds {
		o.caches[kinds.Reference{Kind: kind}] = watch.Follow(group, kind, o.describe, changed, owned)
	}
	for _, name := range secrets {
		o.caches[kinds.Reference{Kind: kinds.Secret, Name: name}] = watch.Follow(group, kinds.Secret, o.describe, changed, owned, watch.Name(name))
	}
	return o
}

// CacheOf returns the cache that would hold an object. It is nil for a Secret of an unknown name.
func (o *Objects) CacheOf(ref kinds.Reference) *watch.Cache[State] {
	if ref.Kind != kinds.Secret {
		ref.Name = ""
	}
	return o.caches[ref]
}

func (o *Objects) describe(object client.Object) (string, State) {
	state := State{
		digest:      o.keys.digest(object),
		Written:     object.GetLabels()[names.OwnerLabel] == names.Owner && writtenByUs(object),
		PullSecrets: object.GetAnnotations()[names.PullSecretsAnnotation],
	}
	if live, isQuota := object.(*corev1.ResourceQuota); isQuota && live.Name == names.DefaultQuota {
		state.Quota = unique.Make(quota.Describe(live))
	}
	if kinds.ReferenceTo(object).Kind == kinds.Account {
		state.since = object.GetCreationTimestamp().Unix()
	} else if changed, err := time.Parse(time.RFC3339, object.GetAnnotations()[names.KeysChangedAnnotation]); err == nil {
		state.since = changed.Unix()
	}
	return object.GetNamespace(), state
}

// IsForeign says that an object is someone else's, so that the watcher leaves it alone even if it needs that name.
func IsForeign(object metav1.Object) bool {
	owner := object.GetLabels()[names.OwnerLabel]
	return owner != names.Owner && owner != upstreamOwner && !writtenByUs(object)
}

func writtenByUs(object metav1.Object) bool {
	return slices.ContainsFunc(object.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == names.Owner })
}

// Ensure makes the object as wanted. It sends no request when the cache shows that it is.
func (o *Objects) Ensure(ctx context.Context, want client.Object) error {
	cache := o.CacheOf(kinds.ReferenceTo(want))
	if err := cache.Usable(); err != nil {
		return err
	}
	if have, found := cache.Get(want.GetNamespace(), want.GetName()); found && have.Value.digest == o.keys.digest(want) {
		return nil
	} else if !found {
		if err := o.create(ctx, want); !apierrors.IsConflict(err) && !apierrors.IsAlreadyExists(err) {
			return err
		}
	}
	return o.repair(ctx, want)
}

// create makes an object, and fails with a conflict if one of that name is there.
//
// A POST has no name in its URL, so RBAC could not limit it by name. An update or an apply has, and a resource
// version that no object can have keeps it from changing one that exists.
func (o *Objects) create(ctx context.Context, want client.Object) (err error) {
	ref, object := kinds.ReferenceTo(want), want.DeepCopyObject().(client.Object)
	object.SetResourceVersion("1")
	object.GetObjectKind().SetGroupVersionKind(ref.Kind.GroupVersionKind)
	if ref.Kind == kinds.Binding {
		// An update costs the API server less than an apply, but of these kinds only a RoleBinding is created by one.
		err = o.api.Update(ctx, object)
	} else {
		// These types always encode.
		body, _ := json.Marshal(object)
		err = o.api.Patch(ctx, object, client.RawPatch(types.ApplyPatchType, body), client.ForceOwnership)
	}
	if err != nil {
		return fmt.Errorf("create %s: %w", ref, err)
	}
	o.CacheOf(ref).Remember(object)
	task.Wrote(ctx, "created "+ref.String())
	return nil
}

func (o *Objects) repair(ctx context.Context, want client.Object) error {
	ref := kinds.ReferenceTo(want)
	cache, live := o.CacheOf(ref), ref.Kind.Named("", "")
	if err := o.api.Get(ctx, client.ObjectKeyFromObject(want), live); apierrors.IsNotFound(err) {
		return o.create(ctx, want)
	} else if err != nil {
		return fmt.Errorf("read %s: %w", ref, err)
	}
	if IsForeign(live) {
		return fmt.Errorf("%s in namespace %s was made by someone else and is left alone; rename or delete it", ref, want.GetNamespace())
	}
	if mustRecreate(live, want) {
		if err := cache.Delete(ctx, o.api, *cache.Entry(live)); err != nil {
			return err
		}
		return o.create(ctx, want)
	}
	if version := live.GetResourceVersion(); o.keys.digest(live) != o.keys.digest(want) {
		noteRotation(live, want)
		live = o.keys.merge(live, want)
		if err := o.api.Update(ctx, live); err != nil {
			return fmt.Errorf("update %s: %w", ref, err)
		} else if live.GetResourceVersion() != version {
			task.Wrote(ctx, "updated "+ref.String())
		}
	}
	cache.Remember(live)
	return nil
}

// Remove deletes the named object if it is the watcher's.
func (o *Objects) Remove(ctx context.Context, namespace string, ref kinds.Reference) error {
	cache := o.CacheOf(ref)
	if have, found := cache.Get(namespace, ref.Name); found {
		return cache.Delete(ctx, o.api, have)
	}
	return cache.Usable()
}

// Prune deletes what the watcher or upstream's controller made in a namespace, unless it is to be kept.
func (o *Objects) Prune(ctx context.Context, namespace string, keep func(kinds.Reference) bool) error {
	var problems []error
	for key, cache := range o.caches {
		problems = append(problems, cache.Usable())
		for _, have := range cache.In(namespace) {
			if ref := (kinds.Reference{Kind: key.Kind, Name: have.Name}); (have.Value.Written || ref == upstreamOnly) && !keep(ref) {
				problems = append(problems, cache.Delete(ctx, o.api, *have))
			}
		}
	}
	return task.JoinSorted(problems)
}

// Occupy says whether the watcher has written any object that is still in the namespace.
func (o *Objects) Occupy(namespace string) bool {
	for _, cache := range o.caches {
		if slices.ContainsFunc(cache.In(namespace), func(have *watch.Entry[State]) bool { return have.Value.Written }) {
			return true
		}
	}
	return false
}

// Newest returns the latest time that an object's cache holds for a namespace, or zero.
func (o *Objects) Newest(namespace string, ref kinds.Reference) (latest time.Time) {
	for _, have := range o.CacheOf(ref).In(namespace) {
		if since := time.Unix(have.Value.since, 0); have.Value.since > 0 && since.After(latest) {
			latest = since
		}
	}
	return latest
}
