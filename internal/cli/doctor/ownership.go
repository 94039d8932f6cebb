package doctor

import (
	"context"
	"fmt"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/ownership"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// routeOwner returns the gateway's test of whether a route is its namespace's own. What cannot be judged passes, as for a
// developer, who cannot read the release's rules.
func (e *exam) routeOwner(ctx context.Context) (owns func(*fv1.HTTPTrigger) bool) {
	rules := ownership.Rules{Mode: e.release.Ownership, Domain: e.release.Domain, Static: e.release.config.StaticNamespaces}
	namespaces := map[string]*corev1.Namespace{}
	return func(trigger *fv1.HTTPTrigger) bool {
		route := ownership.RouteOf(trigger.Spec)
		if rules.Mode == "" || rules.Owns(trigger.Namespace, ownership.Territory{}, route) {
			return true
		}
		namespace, read := namespaces[trigger.Namespace]
		if !read {
			namespace, _ = find[corev1.Namespace](ctx, e.api, "", trigger.Namespace)
			namespaces[trigger.Namespace] = namespace
		}
		return namespace == nil || rules.Owns(trigger.Namespace, ownership.Granted(namespace.Annotations), route)
	}
}

// findLapsedRoutes looks in the examined namespace, or in all of them for a report on the release.
func (e *exam) findLapsedRoutes(ctx context.Context) (findings []Finding, _ error) {
	owns := e.routeOwner(ctx)
	err := kinds.Each(ctx, e.api, &fv1.HTTPTriggerList{}, objectsPerPage, func(trigger *fv1.HTTPTrigger) {
		if owns(trigger) {
			return
		}
		what, grant := "path", ownership.PrefixGrant
		if trigger.Spec.Host != "" {
			what, grant = "host", ownership.HostGrant
		}
		// One tenant's route is no fault of the release.
		state := Warning
		if e.name != "" {
			state = Broken
		}
		findings = append(findings, Finding{State: state, Fix: e.kubectlIn(trigger.Namespace, "edit", "httptrigger", trigger.Name), Cause: fmt.Sprintf(
			"httptrigger/%s in %s takes no calls, because that namespace does not own its %s; change the route, or add the %[3]s to the namespace's annotation %s",
			trigger.Name, trigger.Namespace, what, grant)})
	}, client.InNamespace(e.name))
	return findings, err
}
