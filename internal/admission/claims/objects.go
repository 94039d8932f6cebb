package claims

import (
	"cmp"
	"slices"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/engine/ownership"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// holding is all that is kept of an object.
type holding struct {
	claims []claim
	// tenant is set for a Namespace that is one, or asks to be.
	tenant bool
	// granted is what a Namespace's annotations give it.
	granted ownership.Territory
}

// read returns the namespace that an object is in or stands for, and its holding, which is nil if it has none.
func (r Rules) read(kind kinds.Kind, object client.Object) (string, *holding) {
	var held holding
	switch typed := object.(type) {
	case *fissionv1.HTTPTrigger:
		held.claims = ofTrigger(typed.Spec)
	case *networkingv1.Ingress:
		held.claims = ofIngress(typed.Spec)
	case *unstructured.Unstructured:
		held.claims = ofHTTPRoute(typed)
	default:
		held = r.ofNamespace(object)
	}
	namespace := cmp.Or(object.GetNamespace(), object.GetName())
	for i := range held.claims {
		held.claims[i].kind, held.claims[i].namespace, held.claims[i].name = kind.Kind, namespace, object.GetName()
		if held.claims[i].source == byIngress {
			held.claims[i].created = object.GetCreationTimestamp().Unix()
		}
	}
	if len(held.claims) == 0 && !held.tenant {
		return namespace, nil
	}
	return namespace, &held
}

// ofNamespace counts the grants of a namespace that is not labelled too, because the router loads its triggers.
func (r Rules) ofNamespace(namespace client.Object) (held holding) {
	isSet := func(label string) bool { return namespace.GetLabels()[label] == "true" }
	if !r.IsStatic(namespace.GetName()) && (isSet(names.ServedLabel) || slices.ContainsFunc(r.Labels, isSet)) {
		held = holding{claims: r.ownedByName(namespace.GetName()), tenant: true}
	}
	held.granted = ownership.Granted(namespace.GetAnnotations())
	held.claims = append(held.claims, r.ofTerritory(byGrant, held.granted)...)
	return held
}

func (r Rules) ownedByName(namespace string) []claim {
	return r.ofTerritory(byName, r.ByName(namespace))
}

func (r Rules) ofTerritory(from source, territory ownership.Territory) (found []claim) {
	for prefix := range territory.Prefixes() {
		owned := claim{source: from, paths: subtree(prefix), written: prefix}
		if strings.Contains(prefix, "{") {
			owned.paths = template(strings.TrimRight(prefix, "/"), "(/|$)")
		}
		if r.Mode != ownership.Shared {
			found = append(found, owned)
		}
	}
	for host := range territory.Hosts() {
		if host = plainHost(host); host != "" {
			found = append(found, claim{source: from, host: host})
		}
	}
	return found
}

var methods = []string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "CONNECT", "OPTIONS", "TRACE"}

// ofTrigger follows the engine's pkg/router/routeshape.go and pkg/router/util.
func ofTrigger(spec fissionv1.HTTPTriggerSpec) []claim {
	route := claim{source: byRoute, host: plainHost(spec.Host), written: cmp.Or(ptr.Deref(spec.Prefix, ""), spec.RelativeURL), route: ownership.RouteOf(spec)}
	switch prefix := ptr.Deref(spec.Prefix, ""); {
	case prefix == "":
		route.paths = template(spec.RelativeURL, "$")
	case strings.HasSuffix(prefix, "/"):
		route.paths, route.prefixLength = template(prefix, ""), len(prefix)
	default:
		route.paths, route.prefixLength = template(prefix, "(/|$)"), len(prefix+"/")
	}
	for bit, method := range methods {
		if strings.EqualFold(spec.Method, method) || slices.ContainsFunc(spec.Methods, func(named string) bool { return strings.EqualFold(named, method) }) {
			route.methods |= 1 << bit
		}
	}
	if spec.CorsConfig != nil && route.methods != 0 {
		route.methods |= 1 << slices.Index(methods, "OPTIONS")
	}

	var exposed []string
	switch config := spec.RouteConfig; {
	case config == nil && !spec.CreateIngress:
	case config != nil && config.Provider == fissionv1.RouteProviderGateway:
		exposed = config.Hostnames
	case config != nil && len(config.Hostnames) > 0:
		exposed = config.Hostnames[:1]
	case spec.IngressConfig.Host != "" && spec.IngressConfig.Path != "":
		exposed = []string{spec.IngressConfig.Host}
	default:
		exposed = []string{spec.Host}
	}
	found := []claim{route}
	for _, host := range exposed {
		// A rule for many hosts yields to one for a single host, and only leads to the router, which tells the owners apart.
		if host = plainHost(host); host != "" && !strings.HasPrefix(host, "*.") {
			found = append(found, claim{source: byExposure, host: host})
		}
	}
	return found
}

func ofIngress(spec networkingv1.IngressSpec) (found []claim) {
	for _, rule := range spec.Rules {
		whole := claim{source: byIngress, host: plainHost(rule.Host)}
		if rule.HTTP == nil {
			found = append(found, whole)
			continue
		}
		for _, path := range rule.HTTP.Paths {
			part := whole
			part.written = path.Path
			// Whatever the path's type, some controllers read it as a regular expression, and others a final /* as all below.
			switch plain := strings.TrimSuffix(path.Path, "/*"); {
			case strings.ContainsAny(plain, `()[]{}|*+?^$\`):
				part.paths = expression(path.Path)
			case ptr.Deref(path.PathType, "") == networkingv1.PathTypeExact:
				part.paths = literal(path.Path, "$")
			default:
				part.paths = subtree(plain)
			}
			found = append(found, part)
		}
	}
	// Some controllers give a default backend the calls of every host, even beside rules that name one.
	if spec.DefaultBackend != nil {
		found = append(found, claim{source: byIngress})
	}
	// A controller picks the certificate by the host alone, so an entry here can replace another's.
	for _, secured := range spec.TLS {
		for _, host := range secured.Hosts {
			covers := func(rule networkingv1.IngressRule) bool {
				return ownership.HostWithin(plainHost(rule.Host), plainHost(host))
			}
			if plainHost(host) != "" && !slices.ContainsFunc(spec.Rules, covers) {
				found = append(found, claim{source: byIngress, host: plainHost(host)})
			}
		}
	}
	return found
}

// httpRoute has the fields of the Gateway API's kind that say which calls it takes.
type httpRoute struct {
	Spec struct {
		ParentRefs []struct {
			Namespace string `json:"namespace"`
		} `json:"parentRefs"`
		Hostnames []string `json:"hostnames"`
		Rules     []struct {
			Matches []struct {
				Path struct {
					Type  string `json:"type"`
					Value string `json:"value"`
				} `json:"path"`
			} `json:"matches"`
		} `json:"rules"`
	} `json:"spec"`
}

func ofHTTPRoute(object *unstructured.Unstructured) (found []claim) {
	var route httpRoute
	if runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &route) != nil {
		return []claim{{source: byIngress}}
	}
	hosts := route.Spec.Hostnames
	for _, parent := range route.Spec.ParentRefs {
		// Without hostnames a route has those of its parents, and a parent in its own namespace is its own affair.
		if len(hosts) == 0 && parent.Namespace != "" && parent.Namespace != object.GetNamespace() {
			hosts = []string{""}
		}
	}
	var matches []claim
	for _, rule := range route.Spec.Rules {
		if len(rule.Matches) == 0 {
			matches = append(matches, claim{})
		}
		for _, match := range rule.Matches {
			part := claim{written: match.Path.Value, paths: subtree(match.Path.Value)}
			switch match.Path.Type {
			case "Exact":
				part.paths = literal(match.Path.Value, "$")
			case "RegularExpression":
				part.paths = expression(match.Path.Value)
			}
			matches = append(matches, part)
		}
	}
	if len(matches) == 0 {
		matches = []claim{{}}
	}
	for _, host := range hosts {
		for _, part := range matches {
			part.source, part.host = byIngress, plainHost(host)
			found = append(found, part)
		}
	}
	return found
}
