// Package watch is the watcher's one way to cache the cluster. It keeps a few words of each object, and takes the results
// of writes at once, so that a reconcile which runs ahead of the watch does not repeat them.
package watch

import (
	"context"
	"fmt"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
)

// Entry is all that a cache keeps of an object. It has no ObjectMeta, which alone is larger than most entries.
type Entry[V comparable] struct {
	// Namespace is the namespace that the object is in, or stands for.
	Namespace, Name string
	UID             types.UID
	Version         uint64
	Value           V
	// deleted marks a tombstone, which outranks older news of the object.
	deleted       bool
	clusterScoped bool
}

// GetObjectMeta gives the reflector the entry's key, under which it collects a listing.
func (e *Entry[V]) GetObjectMeta() metav1.Object {
	meta := &metav1.ObjectMeta{Name: e.Name}
	if !e.clusterScoped {
		meta.Namespace = e.Namespace
	}
	return meta
}

// Cache holds the objects of one kind, by namespace.
type Cache[V comparable] struct {
	*source
	store    *store[V]
	describe func(client.Object) (string, V)
}

// Follow adds a cache to a group. Describe gives an object's namespace and what is kept of it. Changed is told of each
// entry that comes, goes or changes, but not of those that were there at start.
func Follow[V comparable](group *Group, kind kinds.Kind, describe func(client.Object) (string, V), changed func(namespace string), selection ...client.ListOption) *Cache[V] {
	c := &Cache[V]{source: &source{kind: kind}, describe: describe}
	c.store = &store[V]{source: c.source, entry: c.Entry, changed: changed, heard: shelf[V]{}, written: shelf[V]{}, timers: map[*Entry[V]]*time.Timer{}}
	c.problem.Store(new(error))
	selected := func(raw metav1.ListOptions) *client.ListOptions {
		return (&client.ListOptions{Raw: &raw, Limit: raw.Limit, Continue: raw.Continue}).ApplyOptions(selection)
	}
	c.reflector = cache.NewReflectorWithOptions(&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, raw metav1.ListOptions) (runtime.Object, error) {
			list, err := c.list(ctx, group.API, selected(raw))
			c.problem.Store(&err)
			c.refused.CompareAndSwap(false, err != nil)
			return list, err
		},
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			stream, err := group.API.Watch(ctx, kind.NewList(), selected(raw))
			c.problem.Store(&err)
			return stream, err
		},
	}, nil, c.store, cache.ReflectorOptions{Name: kind.Kind, TypeDescription: kind.Kind})
	c.namespaces = c.store.namespaces
	group.sources = append(group.sources, c.source)
	return c
}

// Entry returns what the cache keeps of an object.
func (c *Cache[V]) Entry(item any) *Entry[V] {
	if entry, isEntry := item.(*Entry[V]); isEntry {
		return entry
	} else if wrapped, isListed := item.(*listed[V]); isListed {
		return wrapped.Entry
	}
	object := item.(client.Object)
	namespace, value := c.describe(object)
	// Within one kind, a resource version is an increasing integer.
	version, _ := strconv.ParseUint(object.GetResourceVersion(), 10, 64)
	return &Entry[V]{Namespace: namespace, Name: object.GetName(), UID: object.GetUID(), Version: version, Value: value, clusterScoped: object.GetNamespace() == ""}
}

// Observe has a function told of each value that the watch replaces, from the first listing on, so that an index need not
// go through a whole namespace. The zero value stands for none. It must not use the cache. Call this before the group runs.
func (c *Cache[V]) Observe(replaced func(old, now V)) { c.store.observe = replaced }

// In returns the entries of a namespace, which the caller must not change.
func (c *Cache[V]) In(namespace string) []*Entry[V] { return c.store.in(namespace) }

// Get returns one entry.
func (c *Cache[V]) Get(namespace, name string) (entry Entry[V], found bool) {
	if known := c.store.get(&Entry[V]{Namespace: namespace, Name: name}); known != nil && !known.deleted {
		return *known, true
	}
	return entry, false
}

// Remember takes the API server's answer about an object.
func (c *Cache[V]) Remember(object client.Object) { c.store.write(c.Entry(object)) }

// Delete deletes the very object that an entry stands for, and not a later one of its name.
func (c *Cache[V]) Delete(ctx context.Context, api client.Writer, entry Entry[V]) error {
	ref := kinds.Reference{Kind: c.kind, Name: entry.Name}
	err := api.Delete(ctx, c.kind.Named(entry.Namespace, entry.Name), client.Preconditions{UID: &entry.UID})
	if client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
		return fmt.Errorf("delete %s: %w", ref, err)
	}
	entry.Version, entry.deleted = entry.Version+1, true
	if c.store.write(&entry); err == nil {
		task.Wrote(ctx, "deleted "+ref.String())
	}
	return nil
}
