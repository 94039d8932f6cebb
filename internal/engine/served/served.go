// Package served tells the proxies which namespaces the engine is meant to serve, and within what limits.
package served

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/generated/clientset/versioned"
	informers "github.com/fission/fission/pkg/generated/informers/externalversions/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"example.com/fission-multitenant/internal/engine/limits"
	"example.com/fission-multitenant/internal/engine/names"
)

const byNamespace = "spec.namespace"

// State is what is known of one namespace.
type State struct {
	// Known is false until the FissionTenants and the profiles have been listed.
	Known bool
	// Served is true of a static namespace, and of a tenant that is not being offboarded.
	Served bool
	// Since is when its FissionTenant was last seen to change, which the engine answers with a cold start.
	Since time.Time
	// Profile is a tenant's profile label, and is empty for one that follows the default. A static namespace has none.
	Profile string
	// Paused says that an operator has stopped the tenant. It is still Served: its objects stay and may change, but
	// no call reaches it and no pod starts there, so no failure says anything about its code.
	Paused bool
	// Limits are the namespace's own.
	Limits limits.Limits
}

// Set follows the FissionTenants.
type Set struct {
	static   []string
	informer cache.SharedIndexInformer
	profiles *Profiles

	mutex   sync.Mutex
	changed chan struct{}
}

// tenant is all that is kept of a FissionTenant.
type tenant struct {
	metav1.ObjectMeta
	namespace   string
	offboarding bool
	seen        time.Time
}

// Follow returns a set that stays up to date until the context ends. Without profiles, which may be nil, no namespace
// is paused or has limits.
func Follow(ctx context.Context, client versioned.Interface, static []string, profiles *Profiles) (*Set, error) {
	s := &Set{static: static, profiles: profiles, changed: make(chan struct{})}
	s.informer = informers.NewFissionTenantInformer(client, 0, cache.Indexers{
		byNamespace: func(object any) ([]string, error) { return []string{object.(*tenant).namespace}, nil },
	})
	if profiles != nil {
		if err := s.run(ctx, profiles.informer, keepProfile); err != nil {
			return nil, err
		}
	}
	return s, s.run(ctx, s.informer, trim)
}

func (s *Set) run(ctx context.Context, informer cache.SharedIndexInformer, trim cache.TransformFunc) error {
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: func(any) { s.announce() }, UpdateFunc: func(_, _ any) { s.announce() }, DeleteFunc: func(any) { s.announce() },
	})
	if err := errors.Join(err, informer.SetTransform(trim)); err != nil {
		return err
	}
	go informer.RunWithContext(ctx)
	go func() {
		cache.WaitForCacheSync(ctx.Done(), informer.HasSynced)
		s.announce()
	}()
	return nil
}

func trim(object any) (any, error) {
	whole, ok := object.(*fissionv1.FissionTenant)
	if !ok {
		return object, nil
	}
	offboarding := whole.Labels[names.OffboardingLabel] != ""
	return &tenant{metav1.ObjectMeta{Name: whole.Name, ResourceVersion: whole.ResourceVersion}, whole.Spec.Namespace, offboarding, time.Now()}, nil
}

func (s *Set) announce() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	close(s.changed)
	s.changed = make(chan struct{})
}

// Lookup returns a namespace's state, and a channel that is closed when that may have changed.
func (s *Set) Lookup(namespace string) (State, <-chan struct{}) {
	s.mutex.Lock()
	changed := s.changed
	s.mutex.Unlock()
	if slices.Contains(s.static, namespace) {
		return s.profiles.ofStatic(), changed
	}
	state := s.profiles.ofTenant(namespace)
	// A paused tenant would take calls if it counted as served before its profile was known.
	if !state.Known {
		return state, changed
	}
	state.Known = s.informer.HasSynced()
	// This fails only for an index that does not exist.
	objects, _ := s.informer.GetIndexer().ByIndex(byNamespace, namespace)
	for _, object := range objects {
		if found := object.(*tenant); !found.offboarding {
			state.Served, state.Since = true, found.seen
		}
	}
	return state, changed
}

// Lookuper is what the proxies need of a [Set].
type Lookuper interface {
	Lookup(namespace string) (State, <-chan struct{})
}
