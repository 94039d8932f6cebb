package egress

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEgressOpensTheAddressesThatPodsAreGiven(t *testing.T) {
	opened := func(apiService, resolvConf string) (all []string) {
		for _, rule := range (Addresses{own: readSurroundings(apiService, resolvConf)}).rules("198.51.100.1:6443") {
			for _, port := range rule.Ports {
				all = append(all, fmt.Sprint(rule.To[0].IPBlock.CIDR, " ", *port.Protocol, " ", port.Port))
			}
		}
		return all
	}
	assert.Equal(t, []string{
		"198.51.100.1/32 TCP 6443", "192.0.2.1/32 TCP 443", "192.0.2.10/32 UDP 53", "192.0.2.10/32 TCP 53", "2001:db8::a/128 UDP 53", "2001:db8::a/128 TCP 53",
	}, opened("192.0.2.1:443", "search a.svc\r\nnameserver\t192.0.2.10 # cache\r\n#nameserver 192.0.2.11\nnameserver 127.0.0.53\nnameserver\nnameserver 2001:db8::a%eth0"))
	assert.Equal(t, []string{"198.51.100.1/32 TCP 6443"}, opened("api.example.com:443", ""))
}
