package deploy

import (
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

func TestRoutesAreShownAsTheyAreCalled(t *testing.T) {
	var routes []fissionv1.HTTPTrigger
	require.NoError(t, yaml.UnmarshalStrict([]byte(`
- spec: {relativeurl: /shop/a, method: PUT, methods: [GET], functionref: {name: orders}, ingressconfig: {host: unused.test}}
- spec: {prefix: /shop/b/, host: shop.test, methods: [GET], functionref: {functionweights: {orders: 10, old: 90}}}
- spec: {relativeurl: /c, methods: [POST], functionref: {name: orders}, createingress: true, ingressconfig: {host: shop.test, tls: shop}}
- spec: {relativeurl: /d, methods: [GET], functionref: {name: orders}, routeConfig: {hostnames: [one.test, two.test]}}
- spec: {relativeurl: /e, methods: [GET], functionref: {name: other}}
`), &routes))
	assert.Equal(t, `  GET,PUT /shop/a
  GET shop.test/shop/b/* (10% of its calls)
  POST https://shop.test/c
  GET http://one.test/d
  GET http://two.test/d
`, describeRoutes(routes, "orders"))
	assert.Equal(t, "  no route leads to it\n", describeRoutes(routes, "nightly"))
}

func TestTheEndOfALogCannotDriveTheTerminal(t *testing.T) {
	quoted := quote(strings.Repeat("early\n", 100) + "  at main\x1b[2J\r\nlast\n")
	assert.True(t, strings.HasSuffix(quoted, "\n  |   at main [2J\n  | last"), quoted)
	assert.Equal(t, logLines, strings.Count(quoted, "\n"))
}
