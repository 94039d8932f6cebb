// Package egress opens a tenant's egress policies to the API server and the resolvers, which no selector can name.
package egress

import (
	"errors"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// Annotation marks a NetworkPolicy of the blueprint that gets a rule for the API server.
const Annotation = "fission.io/open-api-server"

// slice is the EndpointSlice in "default" that the API servers keep themselves. Most network plugins see these addresses, and not the Service's.
const slice = "kubernetes"

// Addresses follows the API servers' addresses.
type Addresses struct {
	cache *watch.Cache[endpoints]
	own   surroundings
}

// endpoints holds addresses with their ports, separated by spaces.
type endpoints string

// Follow adds a cache to the group, if one of the templates has the [Annotation].
func Follow(group *watch.Group, templates []client.Object, changed func()) Addresses {
	if !slices.ContainsFunc(templates, isMarked) {
		return Addresses{}
	}
	return Addresses{watch.Follow(group, kinds.EndpointSlice, describe, func(string) { changed() }, client.InNamespace(metav1.NamespaceDefault), watch.Name(slice)), ownSurroundings()}
}

func isMarked(object client.Object) bool {
	_, isPolicy := object.(*networkingv1.NetworkPolicy)
	return isPolicy && object.GetAnnotations()[Annotation] == "true"
}

func describe(object client.Object) (string, endpoints) {
	var found []string
	listed := object.(*discoveryv1.EndpointSlice)
	for _, endpoint := range listed.Endpoints {
		for _, text := range endpoint.Addresses {
			for _, port := range listed.Ports {
				if address, err := netip.ParseAddr(text); err == nil && port.Port != nil {
					found = append(found, netip.AddrPortFrom(address, uint16(*port.Port)).String())
				}
			}
		}
	}
	slices.Sort(found)
	return object.GetNamespace(), endpoints(strings.Join(found, " "))
}

// Open adds the rules to an object that has the [Annotation].
func (a Addresses) Open(object client.Object) error {
	if !isMarked(object) {
		return nil
	}
	known, _ := a.cache.Get(metav1.NamespaceDefault, slice)
	if known.Value == "" {
		return errors.Join(errors.New("the EndpointSlice kubernetes in default has no address, and the egress policy would cut fetchers off from the API server"), a.cache.Usable())
	}
	spec := &object.(*networkingv1.NetworkPolicy).Spec
	spec.Egress = append(spec.Egress, a.rules(known.Value)...)
	return nil
}

func (a Addresses) rules(known endpoints) (rules []networkingv1.NetworkPolicyEgressRule) {
	for text := range strings.FieldsSeq(string(known)) {
		rules = append(rules, ruleFor(netip.MustParseAddrPort(text), corev1.ProtocolTCP))
	}
	for _, service := range a.own.apiService {
		rules = append(rules, ruleFor(service, corev1.ProtocolTCP))
	}
	for _, resolver := range a.own.resolvers {
		rules = append(rules, ruleFor(netip.AddrPortFrom(resolver, 53), corev1.ProtocolUDP, corev1.ProtocolTCP))
	}
	return rules
}

func ruleFor(server netip.AddrPort, protocols ...corev1.Protocol) networkingv1.NetworkPolicyEgressRule {
	block := &networkingv1.IPBlock{CIDR: netip.PrefixFrom(server.Addr(), server.Addr().BitLen()).String()}
	rule := networkingv1.NetworkPolicyEgressRule{To: []networkingv1.NetworkPolicyPeer{{IPBlock: block}}}
	for _, protocol := range protocols {
		rule.Ports = append(rule.Ports, networkingv1.NetworkPolicyPort{Protocol: &protocol, Port: new(intstr.FromInt32(int32(server.Port())))})
	}
	return rule
}
