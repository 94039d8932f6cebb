package egress

import (
	"net"
	"net/netip"
	"os"
	"strings"
)

// surroundings are addresses that the kubelet gives to every pod, so that the watcher's own are the tenants' too.
type surroundings struct {
	// apiService is the Service kubernetes. EKS's network plugin judges a packet before that is translated to an endpoint.
	apiService []netip.AddrPort
	// resolvers are no pods under Cloud DNS for GKE, NodeLocal DNSCache and EKS Auto Mode, and each has another address.
	resolvers []netip.Addr
}

// ownSurroundings is empty outside a cluster.
func ownSurroundings() surroundings {
	host := os.Getenv("KUBERNETES_SERVICE_HOST")
	if host == "" {
		return surroundings{}
	}
	// Without the file, the blueprint's rule for the usual places of DNS still holds.
	resolvConf, _ := os.ReadFile("/etc/resolv.conf")
	return readSurroundings(net.JoinHostPort(host, os.Getenv("KUBERNETES_SERVICE_PORT")), string(resolvConf))
}

// readSurroundings leaves out what no policy can name: a host's name, and loopback.
func readSurroundings(apiService, resolvConf string) (found surroundings) {
	if address, err := netip.ParseAddrPort(apiService); err == nil && !address.Addr().IsLoopback() {
		found.apiService = []netip.AddrPort{address}
	}
	for line := range strings.Lines(resolvConf) {
		if words := strings.Fields(line); len(words) >= 2 && words[0] == "nameserver" {
			if address, err := netip.ParseAddr(words[1]); err == nil && !address.IsLoopback() {
				found.resolvers = append(found.resolvers, address.WithZone(""))
			}
		}
	}
	return found
}
