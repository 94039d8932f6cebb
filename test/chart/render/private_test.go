package render_test

import (
	"testing"

	"example.com/fission-multitenant/test/harness/render"
)

func TestKEDACallsThroughThePrivateRouterWhereItsCallsNeedSigning(t *testing.T) {
	t.Parallel()
	for set, address := range map[string]string{
		withTenants: "http://router-private.fission",
		withTenants + ",internalAuth.enabled=false": "http://router-internal.fission:8889",
		"internalAuth.enabled=false":                "http://router-internal.fission:8889",
	} {
		requireEnv(t, render.Chart(t, render.Options{Set: set}), "mqtrigger-keda", map[string]string{"ROUTER_INTERNAL_URL": address})
	}
}
