// Package watch is the watcher's one way to cache the cluster: an informer that keeps a few words of each object,
// under client-go's mutation cache, so that a reconcile which runs ahead of the watch does not repeat its own writes.
package watch

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kinds"
	"example.com/fission-multitenant/internal/step"
)

// writeMemory is how long the result of a write is believed without a word from the watch.
const writeMemory = 10 * time.Second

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

// GetObjectMeta gives client-go the entry's version and key. With another key than the object's own, each new
// listing would look like the deletion of everything.
func (e *Entry[V]) GetObjectMeta() metav1.Object {
	meta := &metav1.ObjectMeta{Name: e.Name, ResourceVersion: strconv.FormatUint(e.Version, 10)}
	if !e.clusterScoped {
		meta.Namespace = e.Namespace
	}
	return meta
}

// GetObjectKind makes an entry a [runtime.Object].
func (e *Entry[V]) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }

// DeepCopyObject makes an entry a [runtime.Object].
func (e *Entry[V]) DeepCopyObject() runtime.Object { return new(*e) }

// Cache holds the objects of one kind, by namespace.
type Cache[V comparable] struct {
	*source
	describe func(client.Object) (string, V)
	changed  func(namespace string)
	writes   cache.MutationCache
}

// Follow adds a cache to a group. Describe gives an object's namespace and what is kept of it. Changed is told of each
// entry that comes, goes or changes, but not of those that were there at start.
func Follow[V comparable](group *Group, kind kinds.Kind, describe func(client.Object) (string, V), changed func(namespace string), selection ...client.ListOption) *Cache[V] {
	c := &Cache[V]{source: &source{kind: kind}, describe: describe, changed: changed}
	c.problem.Store(new(error))
	selected := func(raw metav1.ListOptions) *client.ListOptions {
		return (&client.ListOptions{Raw: &raw, Limit: raw.Limit, Continue: raw.Continue}).ApplyOptions(selection)
	}
	c.informer = cache.NewSharedIndexInformerWithOptions(&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, raw metav1.ListOptions) (runtime.Object, error) {
			list := kind.NewList()
			err := group.API.List(ctx, list, selected(raw))
			c.problem.Store(&err)
			c.refused.CompareAndSwap(false, err != nil)
			return list, err
		},
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			stream, err := group.API.Watch(ctx, kind.NewList(), selected(raw))
			c.problem.Store(&err)
			return stream, err
		},
	}, nil, cache.SharedIndexInformerOptions{ObjectDescription: kind.Kind, Indexers: cache.Indexers{
		cache.NamespaceIndex: func(object any) ([]string, error) { return []string{c.Entry(object).Namespace}, nil },
	}})
	// These calls fail only on an informer that has been started.
	utilruntime.Must(c.informer.SetTransform(func(object any) (any, error) { return c.Entry(object), nil }))
	_, err := c.informer.AddEventHandler(cache.ResourceEventHandlerDetailedFuncs{AddFunc: c.added, UpdateFunc: c.updated, DeleteFunc: c.removed})
	utilruntime.Must(err)
	c.writes = cache.NewIntegerResourceVersionMutationCache(klog.Background(), c.informer.GetStore(), c.informer.GetIndexer(), writeMemory, true)
	group.sources = append(group.sources, c.source)
	return c
}

// Entry returns what the cache keeps of an object.
func (c *Cache[V]) Entry(item any) *Entry[V] {
	switch item := item.(type) {
	case cache.DeletedFinalStateUnknown:
		return c.Entry(item.Obj)
	case *Entry[V]:
		return item
	}
	object := item.(client.Object)
	namespace, value := c.describe(object)
	// Within one kind, a resource version is an increasing integer.
	version, _ := strconv.ParseUint(object.GetResourceVersion(), 10, 64)
	return &Entry[V]{Namespace: namespace, Name: object.GetName(), UID: object.GetUID(), Version: version, Value: value, clusterScoped: object.GetNamespace() == ""}
}

func (c *Cache[V]) added(object any, atStart bool) {
	if !atStart || c.refused.Load() {
		c.changed(c.Entry(object).Namespace)
	}
}

func (c *Cache[V]) updated(before, after any) {
	if before, after := c.Entry(before), c.Entry(after); before.Value != after.Value || before.UID != after.UID {
		c.changed(after.Namespace)
	}
}

func (c *Cache[V]) removed(object any) {
	c.bury(*c.Entry(object))
	c.changed(c.Entry(object).Namespace)
}

func (c *Cache[V]) bury(entry Entry[V]) {
	entry.Version, entry.deleted = entry.Version+1, true
	c.writes.Mutation(&entry)
}

// In returns the entries of a namespace, which the caller must not change.
func (c *Cache[V]) In(namespace string) (entries []*Entry[V]) {
	objects, err := c.writes.ByIndex(cache.NamespaceIndex, namespace)
	utilruntime.Must(err)
	for _, object := range objects {
		if entry := c.Entry(object); !entry.deleted {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Get returns one entry. The mutation cache's own lookup is not used, because it forgets a new object once it is read.
func (c *Cache[V]) Get(namespace, name string) (entry Entry[V], found bool) {
	entries := c.In(namespace)
	if index := slices.IndexFunc(entries, func(entry *Entry[V]) bool { return entry.Name == name }); index >= 0 {
		return *entries[index], true
	}
	return entry, false
}

// Namespaces returns those that have an entry.
func (c *Cache[V]) Namespaces() []string {
	return c.informer.GetIndexer().ListIndexFuncValues(cache.NamespaceIndex)
}

// Remember takes the API server's answer about an object.
func (c *Cache[V]) Remember(object client.Object) {
	entry := c.Entry(object)
	c.writes.Mutation(entry)
	// If the object comes and goes while the watch is down, no event ever tells of it. The first look is early, so that
	// a burst of writes is not held in memory for the whole wait.
	c.unlessWatched(entry, time.Second, func() {
		c.unlessWatched(entry, writeMemory, func() { c.changed(entry.Namespace) })
	})
}

// unlessWatched calls a function after a wait, unless the watch has shown the entry by then.
func (c *Cache[V]) unlessWatched(entry *Entry[V], wait time.Duration, then func()) {
	time.AfterFunc(wait, func() {
		if stored, found, _ := c.informer.GetStore().Get(entry); !found || c.Entry(stored).Version < entry.Version {
			then()
		}
	})
}

// Delete deletes the very object that an entry stands for, and not a later one of its name.
func (c *Cache[V]) Delete(ctx context.Context, api client.Writer, entry Entry[V]) error {
	ref := kinds.Reference{Kind: c.kind, Name: entry.Name}
	err := api.Delete(ctx, c.kind.Named(entry.Namespace, entry.Name), client.Preconditions{UID: &entry.UID})
	if client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
		return fmt.Errorf("delete %s: %w", ref, err)
	}
	if c.bury(entry); err == nil {
		step.Wrote(ctx, "deleted "+ref.String())
	}
	return nil
}
