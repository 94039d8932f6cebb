package admission_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/utils/httpmux"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/access"
)

const (
	notOwnPath = "does not own the path"
	notOwnHost = "does not own the host in spec.host"
	routersOwn = "which are the router's own"
)

// routerPaths must be refused under every ownership, to a namespace that was granted "/" and the host.
var routerPaths = []triggerCase{
	{"a variable as the first segment", "a", `relativeurl: "/{any}"`, routersOwn},
	{"a variable within the first segment", "a", `relativeurl: "/read{rest}"`, routersOwn},
	{"a variable under the login", "a", `relativeurl: "/auth/{any}"`, routersOwn},
	{"a prefix above the login", "a", `prefix: /auth`, routersOwn},
	{"the same on an owned host", "a", `host: shop.example.com, relativeurl: "/{any}"`, routersOwn},
	{"a pattern that leaves its group", "a", `relativeurl: "/NS/{x:a)|(.*}"`, "cannot contain parentheses"},
	{"a path that only resembles one", "a", `relativeurl: "/authors/{name}"`, ""},
}

func TestPrefixOwnership(t *testing.T) {
	cluster.Use(t, standard)
	cases := []triggerCase{
		{"the namespace's own path", "a", `relativeurl: /NS`, ""},
		{"a path below it", "a", `relativeurl: "/NS/items/{id:[0-9]{3}|new}"`, ""},
		{"its own prefix", "a", `prefix: /NS/`, ""},
		{"what the CLI writes", "a", `relativeurl: /NS/a, prefix: "", ingressconfig: {host: "*", path: /NS/a, annotations: null}`, ""},
		{"another path", "a", `relativeurl: /hello`, "write /NS/hello"},
		{"a longer first segment", "a", `relativeurl: /NSx/hello`, notOwnPath},
		{"a prefix that overrides an owned path", "a", `relativeurl: /NS/a, prefix: /other`, "write /NS/other"},
		{"a host", "a", `host: shop.example.com, relativeurl: /NS/a`, "fission.io/route-hosts"},
		{"a path with a line break", "a", `relativeurl: "/other\n/NS"`, "write /NS/other,"},
	}
	t.Run("in a tenant", func(t *testing.T) { checkTriggers(t, cluster.Tenant(t), cases) })
	t.Run("in an unlabelled namespace", func(t *testing.T) { checkTriggers(t, cluster.Namespace(t, "plain"), cases) })
	t.Run("not in a static namespace", func(t *testing.T) {
		checkTriggers(t, "default", []triggerCase{
			{"any path and host", "a", `host: shop.example.com, relativeurl: "/{any}"`, ""},
			{"any Ingress", "a", `relativeurl: /a, createingress: true, ingressconfig: {host: a.example.com, path: /, tls: any}`, ""},
		})
	})
}

func TestGrantsAddPrefixesAndHosts(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t, "fission.io/route-prefixes= /api/v1 ,/shop/,", "fission.io/route-hosts=Shop.example.com, *.team.example.com")
	checkTriggers(t, tenant, []triggerCase{
		{"a granted prefix", "a", `prefix: /api/v1`, ""},
		{"below one that ends in a slash", "a", `relativeurl: /shop/cart`, ""},
		{"still its own", "a", `relativeurl: /NS/a`, ""},
		{"above a grant", "a", `prefix: /api`, notOwnPath},
		{"beside a grant", "a", `relativeurl: /api/v10`, notOwnPath},
		{"any path on a granted host", "a", `host: shop.example.com, relativeurl: /hello`, ""},
		{"a host under a wildcard", "a", `host: a.team.example.com, relativeurl: /hello`, ""},
		{"a host that only ends alike", "a", `host: myteam.example.com, relativeurl: /hello`, notOwnHost},
		{"a host below a plain grant", "a", `host: a.shop.example.com, relativeurl: /hello`, notOwnHost},
	})
}

func TestRouterPathsCannotBeShadowed(t *testing.T) {
	cluster.Use(t, standard)
	checkTriggers(t, cluster.Tenant(t, "fission.io/route-prefixes=/", "fission.io/route-hosts=shop.example.com"), routerPaths)
}

// The rules about variables can go when the engine's matcher stops matching these.
func TestEngineLetsVariablesReachOtherPaths(t *testing.T) {
	for _, pattern := range []string{"/{any}", "/tenant/{x:a)|(.*}"} {
		mux := httpmux.New()
		mux.Handle(pattern, http.NotFoundHandler())
		_, matched := mux.Match(httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/readyz", nil))
		assert.True(t, matched, pattern)
	}
}

func TestRouteRuleHoldsOnUpdate(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	user := developer(t, tenant)
	object := create(t, user, trigger(t, tenant, "hello", `relativeurl: /NS/hello`))
	for body, refusal := range map[string]string{
		`{"spec":{"relativeurl":"/` + tenant + `/other"}}`: "",
		`{"spec":{"relativeurl":"/other"}}`:                notOwnPath,
		`{"spec":{"prefix":"/other"}}`:                     notOwnPath,
		`{"spec":{"host":"shop.example.com"}}`:             notOwnHost,
		`{"spec":{"createingress":true}}`:                  "must be named " + tenant + "--hello",
		`{"spec":{"routeConfig":{"provider":"ingress"}}}`:  "must be named " + tenant + "--hello",
	} {
		access.Verdict(t, patch(t, user, object, body, client.DryRunAll), refusal, body)
	}
}

func TestTriggerThatBreaksTheRuleCanStillGo(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t, "fission.io/route-prefixes=/legacy")
	user := developer(t, tenant)
	object := trigger(t, tenant, "legacy", `relativeurl: /legacy`)
	object.SetFinalizers([]string{"example.com/hold"})
	create(t, user, object)
	require.NoError(t, patch(t, cluster.Client, namespaceNamed(tenant), `{"metadata":{"annotations":null}}`))
	access.AwaitRefusal(t, notOwnPath, func() error { return try(t, user, trigger(t, tenant, "probe", `relativeurl: /legacy`)) })

	require.NoError(t, user.Delete(t.Context(), object))
	access.Verdict(t, patch(t, user, object, `{"spec":{"relativeurl":"/other"}}`), notOwnPath, "the router still serves a terminating trigger")
	// A typed client adds the empty fields that the manifest left out.
	var typed fissionv1.HTTPTrigger
	require.NoError(t, user.Get(t.Context(), client.ObjectKeyFromObject(object), &typed))
	typed.Finalizers = nil
	require.NoError(t, user.Update(t.Context(), &typed))
	assert.ErrorContains(t, user.Get(t.Context(), client.ObjectKeyFromObject(object), &typed), "not found")
}
