package claims

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"example.com/fission-multitenant/internal/kube/kinds"
)

const (
	// mostClaims bounds the hosts and paths of one object, and those that are reserved for one namespace.
	mostClaims = 1000
	// Verdicts are given one at a time, so a tenant's patterns get few steps. An administrator's may meet every route.
	tenantEffort, administratorEffort = 200_000, 20_000_000
)

// Handle refuses a write that adds a claim on another's calls. What the object claimed before is not judged again.
func (r *Register) Handle(ctx context.Context, request admission.Request) admission.Response {
	kind, known := judged[request.Kind.Kind]
	if !known {
		return admission.Errored(http.StatusBadRequest, fmt.Errorf("a %s claims no route", request.Kind.Kind))
	}
	old, oldErr := r.decode(kind, request.OldObject)
	now, err := r.decode(kind, request.Object)
	if err := errors.Join(oldErr, err); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	if now.tenant && !old.tenant {
		if refusal := r.namesakeOf(ctx, request.Name); refusal != "" {
			return admission.Denied(refusal)
		}
	}
	before, after := old.claims, now.claims
	if len(after) > max(mostClaims, len(before)) {
		return admission.Denied(fmt.Sprintf("this %s has %d hosts and paths, and one object may have %d; split it", kind, len(after), mostClaims))
	}
	kept := sets.New(before...)
	added := slices.DeleteFunc(after, func(c claim) bool {
		return kept.Has(c) || len(before) <= mostClaims && slices.ContainsFunc(before, c.repeats)
	})
	if len(added) == 0 {
		return admission.Allowed("")
	}
	if kind == kinds.HTTPRoute {
		r.sawGateway()
		select {
		case <-r.gatewayListed:
		case <-ctx.Done():
			return admission.Errored(http.StatusServiceUnavailable, errors.New("the cluster's HTTPRoutes have not been read yet; try again"))
		}
	}

	gone := sets.New[claim]()
	for {
		refusal, stored := r.judge(added, gone, ptr.Deref(request.DryRun, false))
		if refusal == "" {
			return admission.Allowed("")
		}
		if stored == nil || r.stands(ctx, *stored) {
			return admission.Denied(refusal)
		}
		gone.Insert(*stored)
	}
}

func (r *Register) decode(kind kinds.Kind, raw runtime.RawExtension) (holding, error) {
	if len(raw.Raw) == 0 {
		return holding{}, nil
	}
	object := kind.Named("", "")
	if err := json.Unmarshal(raw.Raw, object); err != nil {
		return holding{}, fmt.Errorf("read the %s: %w", kind, err)
	}
	return r.holdingOf(kind, object), nil
}

func (r *Register) holdingOf(kind kinds.Kind, object client.Object) holding {
	_, held := r.rules.read(kind, object)
	return ptr.Deref(held, holding{})
}

// judge reserves the claims of one object, or says why not. If the cause is a claim from the cache, it returns that too.
func (r *Register) judge(added []claim, gone sets.Set[claim], dryRun bool) (refusal string, stored *claim) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	namespace := added[0].namespace
	h := &hearing{Rules: r.rules, held: map[string]int64{}, isTenant: r.isTenant, left: administratorEffort}
	if !r.rules.IsStatic(namespace) {
		h.owned = r.rules.ownedByName(namespace)
		if !added[0].isTerritory() {
			h.left = tenantEffort
		}
	}
	for _, own := range r.index.claims[namespace] {
		if own.source == byGrant {
			h.owned = append(h.owned, own)
		} else if own.source == byIngress && own.host != "" && !h.cameFirst(own.host, own) {
			h.held[own.host] = own.created
		}
	}
	for _, later := range added {
		rivals := r.index.near(later)
		if h.crossesHosts(later) {
			rivals = r.index.all()
		}
		for _, rival := range rivals {
			if rival == namespace {
				continue
			}
			for _, earlier := range r.index.claims[rival] {
				if !h.forbids(earlier, later) || r.hasLapsed(earlier) {
					continue
				}
				if slices.ContainsFunc(r.reserved[rival], func(held reservation) bool { return held.claim == earlier }) {
					return fmt.Sprintf("%s (that claim was admitted just now, and lapses within %s if its write has failed)", h.refusal(earlier, later), reservationTime), nil
				}
				if !gone.Has(earlier) {
					return h.refusal(earlier, later), &earlier
				}
			}
		}
	}
	if len(r.reserved[namespace])+len(added) > mostClaims {
		return fmt.Sprintf("this namespace has %d routes that were admitted and not yet stored; try again in %s", len(r.reserved[namespace]), reservationTime), nil
	}
	if !dryRun {
		r.reserve(namespace, added)
	}
	return "", nil
}

// stands asks the API server about a claim, so that one which was given up a moment ago refuses nothing.
func (r *Register) stands(ctx context.Context, c claim) bool {
	kind := judged[c.kind]
	object := kind.Named(c.namespace, c.name)
	if c.kind == kinds.Namespace.Kind {
		object.SetNamespace("")
	}
	if err := r.api.Get(ctx, client.ObjectKeyFromObject(object), object); err != nil {
		return client.IgnoreNotFound(err) != nil
	}
	return slices.ContainsFunc(r.holdingOf(kind, object).claims, c.repeats)
}
