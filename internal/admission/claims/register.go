package claims

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

const (
	// reservationTime outlasts the 34 seconds that the API server gives a write.
	reservationTime = 35 * time.Second
	// gatewayPause is the time between looks for the Gateway API, in a cluster that lacks it.
	gatewayPause = 30 * time.Second
)

// judged are the kinds that make claims, by name.
var judged = map[string]kinds.Kind{
	kinds.Namespace.Kind: kinds.Namespace.Metadata(), kinds.HTTPTrigger.Kind: kinds.HTTPTrigger,
	kinds.Ingress.Kind: kinds.Ingress, kinds.HTTPRoute.Kind: kinds.HTTPRoute,
}

// Register knows every claim in the cluster, and judges new ones.
type Register struct {
	api   client.WithWatch
	rules Rules

	// The caches are in two groups, because the Gateway API may come later or never.
	core, gateway *watch.Group
	caches        map[string]*watch.Cache[*holding]
	namesakes     []namesakes
	listed        atomic.Bool
	// gatewayServed is closed once HTTPRoutes are known to exist, and gatewayListed once they are in the index.
	gatewayServed, gatewayListed chan struct{}
	sawGateway                   func()

	// mutex makes a verdict and its reservation one step.
	mutex    sync.Mutex
	index    index
	reserved map[string][]reservation
}

// reservation is a claim that was admitted, and that the watch has yet to show. Its write may still fail.
type reservation struct {
	claim
	until time.Time
}

// NewRegister sends no request.
func NewRegister(api client.WithWatch, rules Rules) *Register {
	r := &Register{
		api: api, rules: rules, core: &watch.Group{API: api}, gateway: &watch.Group{API: api}, caches: map[string]*watch.Cache[*holding]{},
		gatewayServed: make(chan struct{}), gatewayListed: make(chan struct{}),
		index: index{claims: map[string][]claim{}, namespaces: map[string]sets.Set[string]{}}, reserved: map[string][]reservation{},
	}
	r.sawGateway = sync.OnceFunc(func() { close(r.gatewayServed) })
	for name, kind := range judged {
		group := r.core
		if kind == kinds.HTTPRoute {
			group = r.gateway
		}
		r.caches[name] = watch.Follow(group, kind, func(object client.Object) (string, *holding) { return rules.read(kind, object) }, r.refresh)
	}
	// Where "default" is not served, a policy keeps all but administrators out of it.
	if rules.IsStatic(metav1.NamespaceDefault) {
		r.namesakes = followNamesakes(r.core)
	}
	return r
}

// Run follows the cluster until the context ends.
func (r *Register) Run(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	follow := func(group *watch.Group, followed ...kinds.Kind) bool {
		running.Go(func() { _ = group.Run(ctx) })
		for _, kind := range followed {
			if !r.caches[kind.Kind].AwaitListing(ctx) {
				return false
			}
		}
		for namespace := range sets.New(group.Namespaces()...) {
			r.refresh(namespace)
		}
		return true
	}
	if !follow(r.core, kinds.Namespace, kinds.HTTPTrigger, kinds.Ingress) {
		return nil
	}
	for _, followed := range r.namesakes {
		if !followed.AwaitListing(ctx) {
			return nil
		}
	}
	for !r.servesGateway(ctx) {
		r.listed.Store(true)
		select {
		case <-ctx.Done():
			return nil
		case <-r.gatewayServed:
		case <-time.After(gatewayPause):
		}
	}
	if follow(r.gateway, kinds.HTTPRoute) {
		close(r.gatewayListed)
		r.listed.Store(true)
	}
	return nil
}

// servesGateway asks until the API server says whether it has HTTPRoutes, or the context ends.
func (r *Register) servesGateway(ctx context.Context) (served bool) {
	_ = wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		select {
		case <-r.gatewayServed:
			served = true
			return true, nil
		default:
		}
		err := r.api.List(ctx, kinds.HTTPRoute.NewList(), client.Limit(1))
		if served = err == nil; served || apierrors.IsNotFound(err) {
			return true, nil
		}
		log.FromContext(ctx).Info("Cannot tell yet whether the cluster has HTTPRoutes", "cause", err.Error())
		return false, nil
	})
	return served
}

// Usable returns an error until the cluster's claims are known.
func (r *Register) Usable() error {
	if r.listed.Load() {
		return nil
	}
	return errors.Join(errors.New("the cluster's routes have not been read yet"), r.core.Health(), r.gateway.Health())
}

func (r *Register) refresh(namespace string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.file(namespace)
}

// file puts a namespace's stored and reserved claims in the index. The caller holds the mutex.
func (r *Register) file(namespace string) {
	var claims []claim
	for _, name := range slices.Sorted(maps.Keys(r.caches)) {
		for _, entry := range r.caches[name].In(namespace) {
			if entry.Value != nil {
				claims = append(claims, entry.Value.claims...)
			}
		}
	}
	now := time.Now()
	waiting := slices.DeleteFunc(r.reserved[namespace], func(held reservation) bool { return !now.Before(held.until) || r.isStored(held.claim) })
	if r.reserved[namespace] = waiting; len(waiting) == 0 {
		delete(r.reserved, namespace)
	}
	for _, held := range waiting {
		claims = append(claims, held.claim)
	}
	r.index.set(namespace, claims)
}

func (r *Register) isStored(c claim) bool {
	entry, _ := r.caches[c.kind].Get(c.namespace, c.name)
	return entry.Value != nil && slices.Contains(entry.Value.claims, c)
}

// reserve holds admitted claims against a write that comes before the watch has shown them. The caller holds the mutex.
func (r *Register) reserve(namespace string, claims []claim) {
	until := time.Now().Add(reservationTime)
	for _, c := range claims {
		r.reserved[namespace] = append(r.reserved[namespace], reservation{c, until})
	}
	r.file(namespace)
	time.AfterFunc(reservationTime, func() { r.refresh(namespace) })
}

// hasLapsed says whether a claim is a route that its namespace does not own. The gateway gives such a route no call, so
// it must not keep the owner out.
func (r *Register) hasLapsed(c claim) bool {
	if c.source != byRoute {
		return false
	}
	entry, _ := r.caches[kinds.Namespace.Kind].Get(c.namespace, c.namespace)
	return !r.rules.Owns(c.namespace, ptr.Deref(entry.Value, holding{}).granted, c.route)
}

func (r *Register) isTenant(namespace string) bool {
	entry, _ := r.caches[kinds.Namespace.Kind].Get(namespace, namespace)
	return entry.Value != nil && entry.Value.tenant
}
