package nswatcher

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// entry is all that a mirror keeps of an object.
type entry[V comparable] struct {
	// namespace is the namespace that the object is in, or stands for.
	namespace, name string
	uid             types.UID
	version         uint64
	value           V
}

// mirror is a watch cache that differs from an informer's in two ways. It keeps a few words of each object,
// and it takes the results of the watcher's own writes at once, so that a reconcile which runs ahead of the
// watch does not make them again.
type mirror[V comparable] struct {
	kind      *kind
	selection client.ListOptions
	describe  func(client.Object) (namespace string, value V)
	// changed is told of news from the API server. It is not told of what was there at the first listing.
	changed func(namespace string)
	// loaded is told when the first listing has arrived.
	loaded func()

	mu      sync.RWMutex
	entries map[string][]entry[V]
	// seen is the resource version up to which the watch has told everything.
	seen    uint64
	synced  bool
	problem error
	// settled is closed once the first listing has arrived or failed.
	settled     chan struct{}
	markSettled func()
}

func newMirror[V comparable](k *kind, selection client.ListOptions, describe func(client.Object) (string, V), changed func(string), loaded func()) *mirror[V] {
	settled := make(chan struct{})
	return &mirror[V]{
		kind: k, selection: selection, describe: describe, changed: changed, loaded: loaded,
		entries: map[string][]entry[V]{}, settled: settled, markSettled: sync.OnceFunc(func() { close(settled) }),
	}
}

// follower is a mirror of any value.
type follower interface {
	follow(ctx context.Context, api client.WithWatch)
	awaitFirstListing(ctx context.Context)
	health() error
}

func (m *mirror[V]) follow(ctx context.Context, api client.WithWatch) {
	options := func(raw metav1.ListOptions) *client.ListOptions {
		selection := m.selection
		selection.Raw, selection.Limit, selection.Continue = &raw, raw.Limit, raw.Continue
		return &selection
	}
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, raw metav1.ListOptions) (runtime.Object, error) {
			list := m.kind.list.DeepCopyObject().(client.ObjectList)
			err := api.List(ctx, list, options(raw))
			m.note(err)
			if err != nil {
				m.markSettled()
			}
			return list, err
		},
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			watcher, err := api.Watch(ctx, m.kind.list, options(raw))
			m.note(err)
			return watcher, err
		},
	}
	cache.NewReflectorWithOptions(source, m.kind.object, m, cache.ReflectorOptions{Name: m.kind.Kind}).RunWithContext(ctx)
}

func (m *mirror[V]) note(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.problem = err
}

func (m *mirror[V]) awaitFirstListing(ctx context.Context) {
	select {
	case <-m.settled:
	case <-ctx.Done():
	}
}

// usable returns an error until the first listing has arrived.
func (m *mirror[V]) usable() error {
	m.mu.RLock()
	defer m.mu.RUnlock()
	switch {
	case m.synced:
		return nil
	case m.problem != nil:
		return fmt.Errorf("cannot list %s objects: %w", m.kind, m.problem)
	}
	return fmt.Errorf("%s objects have not been listed yet", m.kind)
}

// health returns the API server's refusal to be listed or watched, if that was its last word.
func (m *mirror[V]) health() error {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if apierrors.IsForbidden(m.problem) || apierrors.IsNotFound(m.problem) {
		return fmt.Errorf("cannot watch %s objects: %w", m.kind, m.problem)
	}
	return nil
}

// in returns the entries of a namespace. The slice is never changed afterwards.
func (m *mirror[V]) in(namespace string) []entry[V] {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.entries[namespace]
}

func (m *mirror[V]) get(namespace, name string) (entry[V], bool) {
	return find(m.in(namespace), name)
}

func (m *mirror[V]) namespaces() []string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	names := make([]string, 0, len(m.entries))
	for name := range m.entries {
		names = append(names, name)
	}
	return names
}

// remember takes the API server's answer to a write. Once the watch has passed that write it knows better:
// the object may be gone again.
func (m *mirror[V]) remember(object client.Object) {
	written := m.entryOf(object)
	m.mu.Lock()
	defer m.mu.Unlock()
	if written.version > m.seen {
		m.set(written, true)
	}
}

// forget drops an object that the watcher has deleted.
func (m *mirror[V]) forget(deleted entry[V]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if current, found := find(m.entries[deleted.namespace], deleted.name); found && current.uid == deleted.uid {
		m.set(current, false)
	}
}

// set stores or drops an entry unless a newer one is there, and says whether that is news.
func (m *mirror[V]) set(next entry[V], exists bool) bool {
	current, found := find(m.entries[next.namespace], next.name)
	if found && current.version > next.version {
		return false
	}
	entries := slices.DeleteFunc(slices.Clone(m.entries[next.namespace]), func(e entry[V]) bool { return e.name == next.name })
	if exists {
		entries = append(entries, next)
	}
	if m.entries[next.namespace] = entries; len(entries) == 0 {
		delete(m.entries, next.namespace)
	}
	return found != exists || (exists && (current.uid != next.uid || current.value != next.value))
}

// Add, Update, Delete, Replace, Resync and Transformer make a mirror the store of a reflector.

func (m *mirror[V]) Add(object any) error    { return m.hear(object, true) }
func (m *mirror[V]) Update(object any) error { return m.hear(object, true) }
func (m *mirror[V]) Delete(object any) error { return m.hear(object, false) }
func (m *mirror[V]) Resync() error           { return nil }

func (m *mirror[V]) hear(object any, exists bool) error {
	heard := m.entryOf(object)
	m.mu.Lock()
	m.seen = max(m.seen, heard.version)
	news := m.set(heard, exists)
	m.mu.Unlock()
	if news {
		m.changed(heard.namespace)
	}
	return nil
}

// Replace takes a whole listing. An entry that it lacks was deleted while the watch was down, and is handled
// as a tombstone: like any other deletion.
func (m *mirror[V]) Replace(objects []any, resourceVersion string) error {
	version := parseVersion(resourceVersion)
	m.mu.Lock()
	before, first := m.entries, !m.synced
	m.entries = make(map[string][]entry[V], len(before))
	for _, object := range objects {
		m.set(m.entryOf(object), true)
	}
	for _, entries := range before {
		for _, old := range entries {
			if old.version > max(version, m.seen) {
				m.set(old, true)
			}
		}
	}
	touched := differences(before, m.entries)
	m.seen, m.synced = version, true
	m.mu.Unlock()

	if first {
		m.loaded()
		m.markSettled()
		return nil
	}
	for namespace := range touched {
		m.changed(namespace)
	}
	return nil
}

// streamed is an entry while a listing is streamed in, which the reflector keys by its metadata.
type streamed[V comparable] struct {
	metav1.ObjectMeta
	entry entry[V]
}

// Transformer keeps whole objects from piling up while a listing is streamed.
func (m *mirror[V]) Transformer() cache.TransformFunc {
	return func(object any) (any, error) {
		e := m.entryOf(object)
		return &streamed[V]{metav1.ObjectMeta{Namespace: e.namespace, Name: e.name}, e}, nil
	}
}

func (m *mirror[V]) entryOf(item any) entry[V] {
	if trimmed, ok := item.(*streamed[V]); ok {
		return trimmed.entry
	}
	object := item.(client.Object)
	namespace, value := m.describe(object)
	return entry[V]{namespace, object.GetName(), object.GetUID(), parseVersion(object.GetResourceVersion()), value}
}

// differences returns the namespaces in which the two sets of entries differ.
func differences[V comparable](a, b map[string][]entry[V]) map[string]bool {
	differing := map[string]bool{}
	for _, sides := range [][2]map[string][]entry[V]{{a, b}, {b, a}} {
		for namespace, entries := range sides[0] {
			if slices.ContainsFunc(entries, func(e entry[V]) bool { return !slices.Contains(sides[1][namespace], e) }) {
				differing[namespace] = true
			}
		}
	}
	return differing
}

func find[V comparable](entries []entry[V], name string) (entry[V], bool) {
	for _, e := range entries {
		if e.name == name {
			return e, true
		}
	}
	return entry[V]{}, false
}

// parseVersion reads a resource version, which within one kind is an increasing integer.
func parseVersion(resourceVersion string) uint64 {
	version, _ := strconv.ParseUint(resourceVersion, 10, 64)
	return version
}
