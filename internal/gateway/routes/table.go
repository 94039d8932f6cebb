// Package routes says whose a public call is, and whether it may pass: it matches the call as the router will, and checks
// the route's owner, its keys and that the path does not lead to a runtime's loader.
//
// The gateway cannot be sure which route the router picks, because the router hears of changes at another time, and drops
// a route whose function is missing. So a call goes to the router's public port only if every route that could take it
// there would let it pass. Otherwise it goes straight to the function of the route that should have it.
package routes

import (
	"net/url"
	"slices"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/ownership"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// routerLag is how long the router may go on serving a route that is gone. It hears of a deletion at the latest at its
// resync, once a minute (pkg/router/incremental.go).
const routerLag = 75 * time.Second

// Functions says which functions exist.
type Functions interface {
	HasFunction(namespace, name string) bool
}

// Config is what the table must know of the release.
type Config struct {
	Ownership ownership.Rules
	// EncodedPath says that the router matches a path as it was sent.
	EncodedPath bool
	// LoginPath is where the router gives out tokens, and empty if it wants none.
	LoginPath string
	// Router is the router's public port, which is asked whether a token is good.
	Router    *url.URL
	Functions Functions
	// Refused, if set, is told of each call that a known route refuses, and that the next handler so never sees.
	Refused func(call.Call, *refusal.Refusal)
}

// Table has the cluster's routes, and what each namespace has been granted.
type Table struct {
	Config
	grants func(namespace string) ownership.Territory

	mutex sync.RWMutex
	index node
	heard uint64
}

// Follow adds the table's caches to a group that does not run yet. The table is of use once they have been listed.
func Follow(caches *watch.Group, config Config) *Table {
	unheeded := func(string) {}
	granted := watch.Follow(caches, kinds.Namespace.Metadata(), func(object client.Object) (string, ownership.Territory) {
		return object.GetName(), ownership.Granted(object.GetAnnotations())
	}, unheeded)
	t := &Table{Config: config, grants: func(namespace string) ownership.Territory {
		entry, _ := granted.Get(namespace, namespace)
		return entry.Value
	}}
	watch.Follow(caches, kinds.HTTPTrigger, func(object client.Object) (string, *route) {
		return object.GetNamespace(), routeOf(object.(*fissionv1.HTTPTrigger))
	}, unheeded).Observe(t.replace)
	return t
}

// replace files a route in the place of its last version. Either may be nil.
func (t *Table) replace(old, now *route) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if old != nil {
		t.index.remove(old, place(old))
		if old.valid && (now == nil || !now.valid || now.uid != old.uid || now.shape != old.shape || !slices.Equal(now.methods, old.methods)) {
			t.remember(old.trace())
		}
	}
	if now != nil {
		if t.heard = max(t.heard, now.version); now.valid {
			t.index.add(now)
		}
	}
}

// remember keeps a route for as long as the router may still have it. The caller holds the mutex.
func (t *Table) remember(last *route) {
	t.index.add(last)
	time.AfterFunc(routerLag, func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.index.remove(last, place(last))
	})
}

// matches returns the routes that match a host and a path, whatever their methods, in the router's order.
func (t *Table) matches(host, path string) (hits []hit) {
	t.mutex.RLock()
	near := t.index.near(host, path)
	t.mutex.RUnlock()
	for _, candidate := range near {
		if found, matches := candidate.match(path); matches {
			hits = append(hits, found)
		}
	}
	slices.SortFunc(hits, byPrecedence)
	return hits
}

// Heard is the resource version up to which the table has the cluster's routes.
func (t *Table) Heard() uint64 {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return t.heard
}
