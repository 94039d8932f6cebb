package watch

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/cache"
)

// writeMemory is how long the result of a write is believed without a word from the watch.
const writeMemory = 10 * time.Second

// store is what a reflector fills. It stands in for client-go's indexer and mutation cache, with which `make bench`
// misses its figures for memory and processor time: the one keeps two maps and a set for each namespace, and the
// other goes through all recent writes on every read.
type store[V comparable] struct {
	*source
	entry   func(any) *Entry[V]
	changed func(namespace string)
	// observe may be nil.
	observe func(old, now V)

	mutex sync.RWMutex
	heard shelf[V]
	// seen is the version up to which the watch has told everything.
	seen uint64
	// written has the results of writes that the watch has yet to show, each with the timer that ends its credit.
	written shelf[V]
	timers  map[*Entry[V]]*time.Timer
}

// shelf holds each namespace's entries in the order of their names.
type shelf[V comparable] map[string][]*Entry[V]

func search[V comparable](entries []*Entry[V], name string) (int, bool) {
	return slices.BinarySearchFunc(entries, name, func(entry *Entry[V], name string) int { return cmp.Compare(entry.Name, name) })
}

// with puts an entry in the place of its name, or only clears that place.
func with[V comparable](entries []*Entry[V], entry *Entry[V], keep bool) []*Entry[V] {
	index, found := search(entries, entry.Name)
	if found {
		entries = slices.Delete(entries, index, index+1)
	}
	if keep {
		entries = slices.Insert(entries, index, entry)
	}
	return entries
}

func (s shelf[V]) find(like *Entry[V]) *Entry[V] {
	if index, found := search(s[like.Namespace], like.Name); found {
		return s[like.Namespace][index]
	}
	return nil
}

func (s shelf[V]) set(entry *Entry[V], keep bool) {
	if s[entry.Namespace] = with(s[entry.Namespace], entry, keep); len(s[entry.Namespace]) == 0 {
		delete(s, entry.Namespace)
	}
}

func (s *store[V]) in(namespace string) []*Entry[V] {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	entries := slices.Clone(s.heard[namespace])
	for _, write := range s.written[namespace] {
		entries = with(entries, write, !write.deleted)
	}
	return entries
}

func (s *store[V]) get(like *Entry[V]) *Entry[V] {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return cmp.Or(s.written.find(like), s.heard.find(like))
}

func (s *store[V]) namespaces() []string {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return slices.Collect(maps.Keys(s.heard))
}

// write lays the result of a write over what the watch has told, unless the watch knows better already.
func (s *store[V]) write(entry *Entry[V]) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	known := cmp.Or(s.written.find(entry), s.heard.find(entry))
	if known != nil && known.Version >= entry.Version || !entry.deleted && s.seen >= entry.Version {
		return
	}
	s.forget(s.written.find(entry))
	s.written.set(entry, true)
	// If the object comes and goes while the watch is down, no event ever tells of it.
	s.timers[entry] = time.AfterFunc(writeMemory, func() {
		s.mutex.Lock()
		unseen := s.forget(entry)
		s.mutex.Unlock()
		if unseen && !entry.deleted {
			s.changed(entry.Namespace)
		}
	})
}

// forget ends a write's credit, and says whether it had any. The caller holds the mutex.
func (s *store[V]) forget(write *Entry[V]) bool {
	timer, found := s.timers[write]
	if found {
		timer.Stop()
		delete(s.timers, write)
		s.written.set(write, false)
	}
	return found
}

// hear takes the watch's word of an object, and says whether that is news. The caller holds the mutex.
func (s *store[V]) hear(entry *Entry[V], exists bool) bool {
	if write := s.written.find(entry); write != nil && write.Version <= entry.Version {
		s.forget(write)
	}
	before := s.heard.find(entry)
	s.heard.set(entry, exists)
	news := (before != nil) != exists || exists && (before.Value != entry.Value || before.UID != entry.UID)
	if news && s.observe != nil {
		var old, now V
		if before != nil {
			old = before.Value
		}
		if exists {
			now = entry.Value
		}
		s.observe(old, now)
	}
	return news
}

func (s *store[V]) event(object any, exists bool) error {
	entry := s.entry(object)
	s.mutex.Lock()
	s.seen = entry.Version
	news := s.hear(entry, exists)
	s.mutex.Unlock()
	if news {
		s.changed(entry.Namespace)
	}
	return nil
}

func (s *store[V]) Add(object any) error    { return s.event(object, true) }
func (s *store[V]) Update(object any) error { return s.event(object, true) }
func (s *store[V]) Delete(object any) error { return s.event(object, false) }
func (s *store[V]) Resync() error           { return nil }

// Transformer has the reflector keep entries, and not whole objects, while a listing arrives.
func (s *store[V]) Transformer() cache.TransformFunc {
	return func(object any) (any, error) { return s.entry(object), nil }
}

// Replace takes a whole listing. What that lacks was deleted while the watch was down.
func (s *store[V]) Replace(objects []any, version string) error {
	listing, news := shelf[V]{}, sets.New[string]()
	for _, object := range objects {
		listing.set(s.entry(object), true)
	}
	s.mutex.Lock()
	for _, entries := range slices.Concat(slices.Collect(maps.Values(s.heard)), slices.Collect(maps.Values(listing))) {
		for _, entry := range slices.Clone(entries) {
			if listed := listing.find(entry); s.hear(cmp.Or(listed, entry), listed != nil) {
				news.Insert(entry.Namespace)
			}
		}
	}
	s.seen, _ = strconv.ParseUint(version, 10, 64)
	s.mutex.Unlock()
	// What was there at start is no news, unless others have had to go on without it.
	if s.listed.Swap(true) || s.refused.Load() {
		for namespace := range news {
			s.changed(namespace)
		}
	}
	return nil
}
