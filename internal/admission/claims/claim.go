// Package claims refuses the later of two claims on the same calls. The router has one table for all namespaces, an
// ingress controller has another, and both give a call to the best match without asking whose it is.
//
// The policy fission-routes keeps a namespace's triggers within what it owns. This package keeps what namespaces own
// apart, which takes a look at other objects.
package claims

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/fission-multitenant/internal/engine/ownership"
)

// source is what makes a claim.
type source uint8

const (
	// byName is the prefix or the host that a tenant owns by its name.
	byName source = iota
	// byGrant is an entry of a namespace's annotation.
	byGrant
	// byRoute is an HTTPTrigger's place in the router.
	byRoute
	// byExposure is a host of the Ingress or HTTPRoute that the router makes for an HTTPTrigger.
	byExposure
	// byIngress is a rule of an Ingress or HTTPRoute.
	byIngress
)

// claim is a set of calls that an object asks for.
type claim struct {
	source                source
	kind, namespace, name string
	// host is empty for every host, and starts with "*." for every name below one.
	host  string
	paths paths
	// written is the path as the object has it.
	written string
	// prefixLength is what the router ranks a trigger's prefix by, and 0 for a trigger that has none.
	prefixLength int
	// methods has a bit for each that a trigger names, and none for all.
	methods uint16
	// route is what decides whether a trigger's namespace owns it.
	route ownership.Route
	// created is when an Ingress or HTTPRoute was, in seconds.
	created int64
}

// isTerritory tells what a namespace owns from what it serves.
func (c claim) isTerritory() bool { return c.source == byName || c.source == byGrant }

// isFallback says whether the claim is an Ingress for whatever no other rule matches.
func (c claim) isFallback() bool { return c.source == byIngress && c.host == "" && c.paths.all() }

// yieldsTo says whether the router tries a route only after another, or after all that a territory can hold. It tries
// every exact path before any prefix, and then the prefixes by the length of their text (pkg/router/routetable).
func (c claim) yieldsTo(other claim, left *effort) bool {
	length := other.prefixLength
	if other.isTerritory() {
		length = len(other.paths.start + "/")
	}
	if c.host != "" || other.host != "" || other.source == byIngress || c.prefixLength == 0 || length != 0 && length <= c.prefixLength {
		return false
	}
	// A prefix without a final slash is an exact path too.
	return strings.HasSuffix(c.written, "/") || !template(c.written, "$").meets(other.paths, left)
}

// within says whether a territory holds all of the claim.
func (c claim) within(territory claim) bool {
	if territory.host != "" {
		return ownership.HostWithin(c.host, territory.host)
	}
	return c.host == "" && c.paths.under(territory.paths)
}

// repeats says whether the claim asks for nothing beyond an earlier one of the same object.
func (c claim) repeats(earlier claim) bool {
	fewerMethods := earlier.methods == 0 || c.methods != 0 && c.methods&^earlier.methods == 0
	return c.source == earlier.source && c.host == earlier.host && c.paths == earlier.paths && c.prefixLength == earlier.prefixLength && fewerMethods
}

func (c claim) sharesMethod(other claim) bool {
	return c.methods == 0 || other.methods == 0 || c.methods&other.methods != 0
}

// plainHost drops what differs between spellings of one host. A lone asterisk is the engine's word for every host.
func plainHost(host string) string {
	if host = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(host)), "."); host == "*" {
		return ""
	}
	// No name in the DNS is longer, and its end says whose it is.
	return host[max(0, len(host)-253):]
}

// calls describes what is claimed.
func (c claim) calls() string {
	switch {
	case c.host == "":
		return fmt.Sprintf("the path %.200q", cmp.Or(c.written, "/"))
	case c.written == "":
		return fmt.Sprintf("the host %q", c.host)
	}
	return fmt.Sprintf("the path %.200q on the host %q", c.written, c.host)
}

func (c claim) String() string {
	switch c.source {
	case byName:
		return fmt.Sprintf("%s, which the namespace %s owns by its name", c.calls(), c.namespace)
	case byGrant:
		return fmt.Sprintf("%s, which is granted to the namespace %s", c.calls(), c.namespace)
	}
	return fmt.Sprintf("%s of the %s %s/%s", c.calls(), c.kind, c.namespace, c.name)
}
