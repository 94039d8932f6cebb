package admission_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/routekeys"
	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/tenants"
)

func lapsedRoutes(s *site) {
	s.has(s.tenant("former", prefixes, "/moved"), s.tenant("latter"))
	tenants.Await(s.T, func() error {
		return s.rig.Client.Create(s.Context(), s.route("former/pay", `relativeurl: /moved/pay`))
	})
	assert.ErrorContains(s, s.grant("latter", prefixes, "/moved"), "overlaps")
	require.NoError(s, s.grant("former", prefixes, ""))
	tenants.Await(s.T, func() error { return s.grant("latter", prefixes, "/moved") })
	tenants.Await(s.T, func() error { return s.try(s.route("latter/pay", `relativeurl: /moved/pay`)) })
}

func routeKeys(s *site) {
	key, text := routekeys.New("web", time.Now())
	stored := routekeys.Write([]routekeys.Key{key})
	route := s.route("shop/keyed", `relativeurl: /shop/keyed`)
	s.has(route)
	set := func(value string) error {
		return s.patch(route, fmt.Sprintf(`{"metadata":{"annotations":{%q:%q}}}`, routekeys.Annotation, value))
	}
	access.AwaitRefusal(s.T, "hashes, never keys", func() error { return set(text) })
	for _, value := range []string{"web=" + text, stored + "0,open", "open,", "sha256:" + strings.Repeat("0", 64)} {
		assert.ErrorContains(s, set(value), "hashes, never keys", value)
	}
	assert.ErrorContains(s, set(strings.Repeat(stored+",", routekeys.Most+1)), "may have 32 keys")
	assert.NoError(s, set(strings.Repeat(stored+",\r\n", routekeys.Most)))

	for value, kept := range map[string]bool{stored: true, "": true, routekeys.Open: false} {
		for _, others := range []map[string]string{nil, {"note": "x"}} {
			require.NoError(s, set(value))
			require.NoError(s, s.rig.Client.Get(s.Context(), client.ObjectKeyFromObject(route), route))
			route.SetAnnotations(others)
			require.NoError(s, s.rig.Client.Update(s.Context(), route))
			now, has := route.GetAnnotations()[routekeys.Annotation]
			assert.True(s, has == kept && (!kept || now == value), "an update without the annotation turned %q into %v", value, route.GetAnnotations())
			assert.Equal(s, others["note"], route.GetAnnotations()["note"])
		}
	}
}
