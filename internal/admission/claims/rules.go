package claims

import (
	"fmt"
	"slices"

	"example.com/fission-multitenant/internal/engine/ownership"
)

// Rules are the release's settings.
type Rules struct {
	ownership.Rules
	ReleaseNamespace string
	// Labels are the keys that make a namespace a tenant with the value "true".
	Labels []string
}

// hearing judges the new claims of one namespace.
type hearing struct {
	Rules
	// owned are that namespace's territories, with the one of its name even while it is no tenant.
	owned []claim
	// held has, for each host of that namespace's Ingresses and HTTPRoutes, when the first was created.
	held     map[string]int64
	isTenant func(namespace string) bool
	left     effort
}

func (h *hearing) owns(c claim) bool { return slices.ContainsFunc(h.owned, c.within) }

// crossesHosts says whether a claim competes with those on other hosts than its own, or on none.
func (h *hearing) crossesHosts(c claim) bool {
	if h.owns(c) {
		return false
	}
	// The router tries every route with a host before any without, and callers may reach all tenants by that host.
	// An ingress controller may rank a long path without a host above a short one with.
	return c.source == byRoute && c.host != "" && h.IsStatic(c.namespace) || c.source == byIngress && c.host == ""
}

// forbids says whether an earlier claim stands in the way of a later one.
func (h *hearing) forbids(earlier, later claim) bool {
	return h.compete(earlier, later) && h.overlap(earlier, later)
}

// compete says whether two claims of these sorts must be kept apart.
func (h *hearing) compete(earlier, later claim) bool {
	earlierStatic, laterStatic := h.IsStatic(earlier.namespace), h.IsStatic(later.namespace)
	switch {
	case earlier.namespace == later.namespace, earlierStatic && laterStatic:
		return false
	case earlier.isTerritory() && !later.isTerritory() && h.outranks(earlier, later):
		return false
	case earlier.source == byIngress && later.source == byIngress && h.cameFirst(later.host, earlier):
		return false
	case later.source == byIngress && !h.owns(later):
		return true
	case earlier.isFallback(), laterStatic && later.yieldsTo(earlier, &h.left), earlierStatic && h.mayPrecede(later, earlier):
		return false
	case earlier.source == byIngress && !h.isTenant(earlier.namespace):
		// The platform's own Ingresses lead calls to the router, on the very hosts and paths that it then gives out.
		return later.source == byIngress && later.host == "" && earlier.namespace != h.ReleaseNamespace
	case later.source == byIngress:
		return true
	case earlier.source == byExposure:
		// An exposure only leads to the router, where the routes decide.
		return later.isTerritory()
	case later.source == byExposure:
		return earlier.source != byRoute
	case earlier.source == byRoute || later.source == byRoute:
		// Under shared ownership the tenants have agreed to one table.
		return h.Mode != ownership.Shared || earlierStatic || laterStatic
	}
	return true
}

// mayPrecede says whether a claim may go ahead of a static route that yields to it. Such a route is either a catch-all,
// whose first segment is a variable, or was admitted as a fallback above what the namespace owns.
func (h *hearing) mayPrecede(later, static claim) bool {
	if static.paths.firstSegment() == "" && static.yieldsTo(later, &h.left) {
		return true
	}
	return !later.isTerritory() && slices.ContainsFunc(h.owned, func(own claim) bool { return later.within(own) && static.yieldsTo(own, &h.left) })
}

// cameFirst says whether the namespace had a host before another's Ingress, which nothing judged, came to share it.
func (h *hearing) cameFirst(host string, other claim) bool {
	since, held := h.held[host]
	return held && since <= other.created
}

// outranks settles territories that already overlap, as after an upgrade or a labelling that was not checked. The
// narrower one holds, and of two that are equal a grant holds against a name.
func (h *hearing) outranks(territory, later claim) bool {
	return slices.ContainsFunc(h.owned, func(own claim) bool {
		return later.within(own) && own.within(territory) && (own.source == byGrant || !territory.within(own))
	})
}

// overlap says whether some call is in both claims.
func (h *hearing) overlap(earlier, later claim) bool {
	bothRoutes := earlier.source == byRoute && later.source == byRoute
	switch {
	case earlier.host != "" && later.host != "":
		// Outside the router a host has one owner, whatever the paths.
		if sameHost := ownership.HostWithin(earlier.host, later.host) || ownership.HostWithin(later.host, earlier.host); !sameHost || !bothRoutes {
			return sameHost
		}
	case earlier.host == "" && later.host == "":
	case !h.crossesHosts(later):
		return false
	case later.source == byRoute && earlier.source == byIngress, earlier.host != "" && earlier.source != byIngress:
		return false
	}
	return earlier.sharesMethod(later) && earlier.paths.meets(later.paths, &h.left)
}

// refusal says what a claim overlaps, and what to do.
func (h *hearing) refusal(earlier, later claim) string {
	advice := "write another path or host"
	switch {
	case later.source == byName:
		advice = "use a namespace of another name, or remove that claim first"
	case later.source == byGrant:
		advice = "grant another, or remove that claim first"
	case h.left < 0:
		return fmt.Sprintf("%s is too intricate to tell from %s; write a simpler pattern", later.calls(), earlier)
	case later.source == byIngress && later.host == "":
		advice = "a rule without a host, and a defaultBackend, take calls on every host, so write rules with a host of your own"
	case later.source == byIngress:
		advice = "write a host that nobody else has"
	case later.host != "" && earlier.host == "":
		advice = fmt.Sprintf("a route with a host outranks all without, so write another path or, if the host is for this namespace alone, "+
			"add it to the annotation %s of the namespace %s", ownership.HostGrant, later.namespace)
	}
	subject := later.calls()
	if later.source == byName {
		subject += ", which this namespace would own by its name,"
	}
	return fmt.Sprintf("%s overlaps %s; %s", subject, earlier, advice)
}
