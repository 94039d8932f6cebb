package doctor

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/router/routetable"
	"github.com/fission/fission/pkg/utils/httpmux"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
)

// checkRoutes puts the triggers of all namespaces in the router's own table, because the router loads
// them all, and reports a conflict only between two that are identical.
func (e *exam) checkRoutes(ctx context.Context) (r result, _ error) {
	table, own, scope := routetable.New(), 0, ""
	// A developer cannot see a rival in another namespace, and among all tenants each would load every other's routes.
	ownOnly := e.developer || e.amongAll
	if ownOnly {
		scope = e.name
	}
	owns := e.routeOwner(ctx)
	load := func(trigger *fv1.HTTPTrigger) {
		refusal := meta.FindStatusCondition(trigger.Status.Conditions, fv1.HTTPTriggerConditionRouteAdmitted)
		refused := refusal != nil && refusal.Status == metav1.ConditionFalse && (ownOnly || refusal.Reason != fv1.HTTPTriggerReasonRouteConflict)
		// A route that its namespace does not own takes no call from another.
		if !refused && owns(trigger) {
			table.ApplyTrigger(routeSpec(trigger), http.NotFoundHandler)
		}
		if trigger.Namespace != e.name {
			return
		}
		if own++; refused {
			r.add(Broken, e.editTrigger(trigger.Name), "the router does not serve HTTPTrigger %s (%s): %s", trigger.Name, quote(refusal.Reason), quote(refusal.Message))
		}
	}
	if err := kinds.Each(ctx, e.api, &fv1.HTTPTriggerList{}, objectsPerPage, load, client.InNamespace(scope)); err != nil {
		return r, err
	}
	e.findConflicts(&r, table.Materialization().Routes)
	r.detail = count(own, "HTTPTrigger") + ", no conflict"
	return r, nil
}

func (e *exam) editTrigger(name string) string {
	return e.kubectlIn(e.name, "edit", "httptrigger", name)
}

func routeSpec(trigger *fv1.HTTPTrigger) *routetable.RouteSpec {
	spec := &routetable.RouteSpec{
		TriggerUID: trigger.UID, Namespace: trigger.Namespace, Name: trigger.Name, Created: trigger.CreationTimestamp,
		Host: trigger.Spec.Host, Methods: trigger.Spec.Methods,
	}
	if trigger.Spec.Method != "" {
		spec.Methods = append(spec.Methods, trigger.Spec.Method)
	}
	switch prefix := ptr.Deref(trigger.Spec.Prefix, ""); {
	case prefix == "":
		spec.ExactPath = trigger.Spec.RelativeURL
	case strings.HasSuffix(prefix, "/"):
		spec.PrefixPath = prefix
	default:
		spec.ExactPath, spec.PrefixPath = prefix, prefix+"/"
	}
	return spec
}

// findConflicts takes routes in the order in which the router tries them, and reports each trigger's worst rival.
func (e *exam) findConflicts(r *result, routes []routetable.Route) {
	worst := map[string]Finding{}
	var names []string
	for i, route := range routes {
		name := route.Owner.Name
		if route.Owner.Namespace != e.name {
			continue
		}
		for _, rival := range routes[:i] {
			state := overlap(rival, route)
			if state == OK || worst[name].State == state || worst[name].State == Broken {
				continue
			}
			if worst[name].State == "" {
				names = append(names, name)
			}
			share := map[State]string{Broken: "the", Warning: "some"}[state]
			worst[name] = Finding{State: state, Fix: e.editTrigger(name), Cause: fmt.Sprintf(
				"HTTPTrigger %s (%s) takes %s calls of %s (%s); change the path of one of them", rival.Owner, rival, share, name, route)}
		}
	}
	for _, name := range names {
		r.findings = append(r.findings, worst[name])
	}
}

// overlap judges a route by a rival that the router tries first. Within one namespace, a special case
// ahead of a general route is meant that way.
func overlap(rival, route routetable.Route) State {
	sharesMethod := slices.ContainsFunc(rival.Methods, func(method string) bool { return slices.Contains(route.Methods, method) })
	switch {
	case rival.Owner == route.Owner || rival.Host != route.Host || !sharesMethod:
		return OK
	case rival.Exact == route.Exact && rival.Path == route.Path,
		route.Exact && !strings.Contains(route.Path, "{") && matches(rival, route.Path):
		return Broken
	case rival.Owner.Namespace != route.Owner.Namespace && (matches(route, rival.Path) || matches(rival, route.Path)):
		return Warning
	}
	return OK
}

func matches(route routetable.Route, path string) bool {
	// Most routes are ruled out by their fixed start, which saves compiling their pattern.
	if fixed, _, _ := strings.Cut(route.Path, "{"); !strings.HasPrefix(path, fixed) {
		return false
	}
	mux := httpmux.New()
	kind, handle := httpmux.Prefix, mux.HandlePrefix
	if route.Exact {
		kind, handle = httpmux.Exact, mux.Handle
	}
	if httpmux.CompilePattern(route.Path, kind) != nil {
		return false
	}
	handle(route.Path, http.NotFoundHandler())
	_, matched := mux.Match(&http.Request{Method: http.MethodGet, URL: &url.URL{Path: path}})
	return matched
}
