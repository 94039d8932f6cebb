package deploy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/utils/ptr"

	"example.com/fission-multitenant/internal/status/statuscli"
)

// describeRoutes gives a line for each address at which a function can be called.
func describeRoutes(routes []fissionv1.HTTPTrigger, function string) (text string) {
	for _, route := range routes {
		spec, share := route.Spec, ""
		if weight, split := spec.FunctionReference.FunctionWeights[function]; split {
			share = fmt.Sprintf(" (%d%% of its calls)", weight)
		} else if spec.FunctionReference.Name != function {
			continue
		}
		methods := slices.Clone(spec.Methods)
		if spec.Method != "" && !slices.Contains(methods, spec.Method) {
			methods = append(methods, spec.Method)
		}
		for _, address := range addresses(spec) {
			text += "  " + statuscli.OneLine(strings.Join(methods, ",")+" "+address+share) + "\n"
		}
	}
	return cmp.Or(text, "  no route leads to it\n")
}

// addresses are whole URLs where the route makes an Ingress for a host. The router's own address is not a tenant's to read.
func addresses(spec fissionv1.HTTPTriggerSpec) (all []string) {
	path := spec.RelativeURL
	if prefix := ptr.Deref(spec.Prefix, ""); prefix != "" {
		path = prefix + "*"
	}
	add := func(host, certificate string) {
		if host != "" && host != "*" && certificate != "" {
			all = append(all, "https://"+host+path)
		} else if host != "" && host != "*" {
			all = append(all, "http://"+host+path)
		}
	}
	if exposed := spec.RouteConfig; exposed != nil {
		for _, host := range exposed.Hostnames {
			add(host, exposed.TLS)
		}
	} else if spec.CreateIngress {
		add(spec.IngressConfig.Host, spec.IngressConfig.TLS)
	}
	if len(all) == 0 {
		return []string{spec.Host + path}
	}
	return all
}
