package ownership

import (
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
)

func TestWhatANamespaceOwnsInEachMode(t *testing.T) {
	granted := Granted(map[string]string{PrefixGrant: "/cart/v1/ ,\r\n/pay,,", HostGrant: " Shop.example.com,*.team.example.com"})
	for _, c := range []struct {
		host, path       string
		byPrefix, byHost bool
	}{
		{"", "/shop", true, false}, {"", "/shop/{rest:.*}", true, false}, {"", "/shop/{sort:(up|down)}", true, false},
		{"", "/shopping", false, false}, {"", "/shop{x}", false, false}, {"", "/shop/{x:a)|(.*}", false, false}, {"", "/", false, false},
		{"", "/cart/v1", true, true}, {"", "/pay/now", true, true}, {"", "/cart/v10", false, false}, {"", "/cart", false, false},
		{"shop.fn.example", "/", false, true}, {"a.shop.fn.example", "/a", false, true}, {"myshop.fn.example", "/shop", false, false},
		{"shop.example.com", "/a", true, true}, {"a.team.example.com", "/a", true, true}, {"team.example.com", "/pay", false, false},
	} {
		route := RouteOf(fissionv1.HTTPTriggerSpec{Host: c.host, RelativeURL: "/overridden", Prefix: &c.path})
		for mode, want := range map[Mode]bool{ByPrefix: c.byPrefix, ByHost: c.byHost, Shared: true} {
			rules := Rules{Mode: mode, Domain: "fn.example", Static: []string{"platform"}}
			assert.Equal(t, want, rules.Owns("shop", granted, route), "%s%s under %s", c.host, c.path, mode)
			assert.True(t, rules.Owns("platform", Territory{}, route), "a static namespace's %s%s under %s", c.host, c.path, mode)
		}
	}
}
