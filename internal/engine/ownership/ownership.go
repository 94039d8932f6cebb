// Package ownership says which paths and hosts are a namespace's own. The policy fission-routes asks the same of each
// write, in CEL; this package serves those that judge a route which is already stored.
package ownership

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/spf13/pflag"
	"k8s.io/utils/ptr"
)

// The annotations by which an administrator gives a namespace more than its name does.
const (
	PrefixGrant = "fission.io/route-prefixes"
	HostGrant   = "fission.io/route-hosts"
)

// Mode is what a namespace owns by its name.
type Mode string

// The values of multitenant.routes.ownership.
const (
	ByPrefix Mode = "prefix"
	ByHost   Mode = "host"
	Shared   Mode = "shared"
)

// Rules are the release's settings.
type Rules struct {
	Mode Mode
	// Domain is the one under which a namespace owns a host.
	Domain string
	// Static namespaces are the platform's, and may have any route, as under the official chart.
	Static []string
}

// AddFlags adds the flags of all but the static namespaces, which every sidecar is given anyway.
func (r *Rules) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar((*string)(&r.Mode), "ownership", string(ByPrefix), "what a namespace owns by its name: prefix, host or shared")
	flags.StringVar(&r.Domain, "domain", "", "domain under which each namespace owns a host, with --ownership=host")
}

// Validate names the flag that is wrong.
func (r Rules) Validate() error {
	if !slices.Contains([]Mode{ByPrefix, ByHost, Shared}, r.Mode) {
		return fmt.Errorf("--ownership is %q; use prefix, host or shared", r.Mode)
	}
	if r.Mode == ByHost && r.Domain == "" {
		return errors.New("--ownership=host needs --domain")
	}
	return nil
}

// IsStatic says whether a namespace is named in the chart's values.
func (r Rules) IsStatic(namespace string) bool { return slices.Contains(r.Static, namespace) }

// Territory is a set of path prefixes and one of hosts, each as a comma-separated list.
type Territory struct{ prefixes, hosts string }

// Granted is the territory that a namespace's annotations give it.
func Granted(annotations map[string]string) Territory {
	return Territory{annotations[PrefixGrant], annotations[HostGrant]}
}

// ByName is the territory that a namespace has without a grant.
func (r Rules) ByName(namespace string) Territory {
	switch r.Mode {
	case ByPrefix:
		return Territory{prefixes: "/" + namespace}
	case ByHost:
		return Territory{hosts: namespace + "." + r.Domain + ",*." + namespace + "." + r.Domain}
	}
	return Territory{}
}

// Prefixes yields the paths that are owned with all below them.
func (t Territory) Prefixes() iter.Seq[string] {
	return entries(t.prefixes, func(prefix string) bool { return strings.HasPrefix(prefix, "/") })
}

// Hosts yields the hosts that are owned with every path. One that starts with "*." stands for every name below.
func (t Territory) Hosts() iter.Seq[string] {
	return entries(t.hosts, func(host string) bool { return host != "" })
}

func entries(list string, valid func(string) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for entry := range strings.SplitSeq(list, ",") {
			if entry = strings.TrimSpace(entry); valid(entry) && !yield(entry) {
				return
			}
		}
	}
}

// HostWithin says whether a host is an owned one, or below it if that is a wildcard. Both are in lower case.
func HostWithin(host, owned string) bool {
	return host == owned || strings.HasPrefix(owned, "*.") && strings.HasSuffix(host, owned[1:])
}

// Route is as much of an HTTPTrigger as says whose calls it takes.
type Route struct {
	// Host is empty for every host. A route with a host outranks all without, so only its host counts.
	Host string
	// Path is empty if the route can match paths that do not start as it does.
	Path string
}

// RouteOf reads a trigger, whose prefix overrides its relativeurl.
func RouteOf(spec fissionv1.HTTPTriggerSpec) Route {
	route := Route{Host: strings.ToLower(spec.Host), Path: cmp.Or(ptr.Deref(spec.Prefix, ""), spec.RelativeURL)}
	if escapes(route.Path) {
		route.Path = ""
	}
	return route
}

func (t Territory) holds(route Route) bool {
	if route.Host != "" {
		for owned := range t.Hosts() {
			if HostWithin(route.Host, strings.ToLower(owned)) {
				return true
			}
		}
		return false
	}
	for owned := range t.Prefixes() {
		if rest, found := strings.CutPrefix(route.Path, strings.TrimSuffix(owned, "/")); found && (rest == "" || rest[0] == '/') {
			return true
		}
	}
	return false
}

// Owns says whether a namespace with these grants may serve a route.
func (r Rules) Owns(namespace string, granted Territory, route Route) bool {
	return r.Mode == Shared || r.ByName(namespace).holds(route) || granted.holds(route) || r.IsStatic(namespace)
}
