package archives

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/archives/pruner"
	"example.com/fission-multitenant/internal/engine/stored"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/noprune"
	"example.com/fission-multitenant/internal/kube/task"
)

// owner describes the namespace that has a name now. Its id is empty if none has.
type owner struct {
	cluster, id string
	restores    bool
}

// of says whom an archive of that name belongs to, given whom it was last recorded for.
//
// A key depends on the namespace's name alone (pkg/auth/hmac/keys.go), so only the UID tells two owners apart. All UIDs
// change when a backup is restored into a new cluster, where an archive goes to the first namespace of its name.
func (o owner) of(recorded string) string {
	switch {
	case o.cluster == "" || recorded == o.id:
		return recorded
	case o.restores:
		return o.id
	case recorded == stored.Left || strings.HasPrefix(recorded, o.cluster+"."):
		return stored.Left
	case o.id == "":
		return recorded
	}
	return o.id
}

// entry is an archive in memory.
type entry struct {
	stored.Archive
	uuid string
	// wasNamed is true once this process has seen a Package name it, after which it is no upload that awaits one.
	wasNamed bool
}

// record has the tenants' archives. It answers from memory, so that storage works while the API server is away.
type record struct {
	ownerOf func(namespace string) owner

	mutex       sync.Mutex
	byNamespace map[string]map[string]*entry
	// unsaved has the text of each changed entry, or nil for one that is gone.
	unsaved map[string]*string
	// doubted has the namespaces whose archives may have changed hands.
	doubted sets.Set[string]
}

func newRecord(ownerOf func(string) owner) *record {
	return &record{ownerOf: ownerOf, byNamespace: map[string]map[string]*entry{}, unsaved: map[string]*string{}, doubted: sets.New[string]()}
}

func (r *record) load(ctx context.Context, api client.Reader, release string) error {
	ctx, cancel := context.WithTimeout(ctx, task.Timeout)
	defer cancel()
	return stored.Each(ctx, api, release, func(uuid string, archive stored.Archive) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.put(&entry{Archive: archive, uuid: uuid})
		r.doubted.Insert(archive.Namespace)
	})
}

// put, changed, remove and settle need the mutex.
func (r *record) put(e *entry) {
	if r.byNamespace[e.Namespace] == nil {
		r.byNamespace[e.Namespace] = map[string]*entry{}
	}
	r.byNamespace[e.Namespace][e.uuid] = e
}

func (r *record) changed(e *entry) { r.unsaved[e.uuid] = new(e.String()) }

func (r *record) remove(e *entry) {
	r.unsaved[e.uuid] = nil
	if delete(r.byNamespace[e.Namespace], e.uuid); len(r.byNamespace[e.Namespace]) == 0 {
		delete(r.byNamespace, e.Namespace)
	}
}

// settle brings an entry's owner up to date, and says whether that is the present namespace.
func (r *record) settle(e *entry, present owner) bool {
	if now := present.of(e.Owner); now != e.Owner {
		e.Owner = now
		r.changed(e)
	}
	return e.Owner == present.id
}

func (r *record) doubt(namespace string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.doubted.Insert(namespace)
}

func (r *record) add(namespace, uuid string, size int64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.addLocked(namespace, uuid, size)
}

func (r *record) addLocked(namespace, uuid string, size int64) *entry {
	e := &entry{uuid: uuid, Archive: stored.Archive{Namespace: namespace, Owner: r.ownerOf(namespace).of(stored.Unclaimed), Bytes: size, Since: time.Now().Unix()}}
	r.put(e)
	r.changed(e)
	return e
}

// with works on an entry, if there is one.
func (r *record) with(namespace, uuid string, work func(*entry)) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if e := r.byNamespace[namespace][uuid]; e != nil {
		work(e)
	}
}

func (r *record) forget(namespace, uuid string) { r.with(namespace, uuid, r.remove) }

func (r *record) resize(archive pruner.Archive, size int64) {
	r.with(archive.Namespace, archive.UUID, func(e *entry) {
		if e.Bytes != size {
			e.Bytes = size
			r.changed(e)
		}
	})
}

// isClosed says whether an archive was left by an earlier namespace of the name.
func (r *record) isClosed(namespace, uuid string) (closed bool) {
	r.with(namespace, uuid, func(e *entry) { closed = !r.settle(e, r.ownerOf(namespace)) })
	return closed
}

// own returns copies of the present namespace's entries.
func (r *record) own(namespace string) (entries []entry) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	present := r.ownerOf(namespace)
	for _, e := range r.byNamespace[namespace] {
		if r.settle(e, present) {
			entries = append(entries, *e)
		}
	}
	return entries
}

// compare takes a listing that was begun at some time, and returns the archives whose size is not known.
// Amend is given each new entry.
func (r *record) compare(all []pruner.Archive, begun time.Time, amend func(*entry)) (unsized []pruner.Archive) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	listed := sets.New[*entry]()
	for _, archive := range all {
		if text, changed := r.unsaved[archive.UUID]; archive.Namespace == "" || changed && text == nil {
			continue
		}
		e := r.byNamespace[archive.Namespace][archive.UUID]
		if e == nil {
			e = r.addLocked(archive.Namespace, archive.UUID, 0)
			amend(e)
			r.changed(e)
		}
		if listed.Insert(e); e.Bytes == 0 {
			unsized = append(unsized, archive)
		}
	}
	for _, entries := range r.byNamespace {
		for _, e := range entries {
			if !listed.Has(e) && e.Since < begun.Unix() {
				r.remove(e)
			}
		}
	}
	return unsized
}

// save patches only what has changed, so two pods that overlap in a rollout keep each other's entries.
func (r *record) save(ctx context.Context, api client.Client, release string) (problems error) {
	parts := map[string]map[string]*string{}
	r.mutex.Lock()
	for namespace := range r.doubted {
		present := r.ownerOf(namespace)
		for _, e := range r.byNamespace[namespace] {
			r.settle(e, present)
		}
	}
	clear(r.doubted)
	for uuid, text := range r.unsaved {
		name := stored.ConfigMapOf(uuid)
		if parts[name] == nil {
			parts[name] = map[string]*string{}
		}
		parts[name][uuid] = text
	}
	r.mutex.Unlock()
	for name, changes := range parts {
		if err := patch(ctx, api, release, name, changes); err != nil {
			problems = errors.Join(problems, fmt.Errorf("writing the ConfigMap %s: %w", name, err))
			continue
		}
		r.mutex.Lock()
		for uuid, text := range changes {
			if r.unsaved[uuid] == text {
				delete(r.unsaved, uuid)
			}
		}
		r.mutex.Unlock()
	}
	return problems
}

func patch(ctx context.Context, api client.Client, release, name string, changes map[string]*string) error {
	ctx, cancel := context.WithTimeout(ctx, task.Timeout)
	defer cancel()
	// Texts always encode.
	body, _ := json.Marshal(map[string]any{"data": changes})
	send := func() error {
		return api.Patch(ctx, kinds.ConfigMap.Metadata().Named(release, name), client.RawPatch(types.MergePatchType, body))
	}
	if err := send(); !apierrors.IsNotFound(err) {
		return err
	}
	// An apply carries the name, so RBAC can limit its create to these ConfigMaps.
	empty := corev1apply.ConfigMap(name, release).WithLabels(map[string]string{stored.Label: "record"}).WithAnnotations(noprune.Annotations())
	if err := api.Apply(ctx, empty, client.FieldOwner(kinds.FieldManager)); err != nil {
		return err
	}
	return send()
}
