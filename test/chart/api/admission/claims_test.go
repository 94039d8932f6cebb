package admission_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

const (
	prefixes, hosts = "fission.io/route-prefixes", "fission.io/route-hosts"
	labelManaged    = `{"metadata":{"labels":{"fission.io/managed":"true"}}}`
	sidecarDown     = "failed calling webhook"
)

// site is a control plane that calls the admission sidecar. Its writes are an administrator's, whom no claim spares.
type site struct {
	*testing.T
	rig     *tenants.Rig
	sidecar *controlplane.Process
}

// serve starts the sidecar of the installed release, and waits until the API server calls it.
func (s *site) serve() {
	var err error
	s.sidecar, err = s.rig.Release.ServeAdmission(s.Context())
	require.NoError(s, err)
	access.AwaitRefusal(s.T, "overlaps", func() error { return s.try(s.namespace("probe", hosts, "taken.example")) })
}

func (s *site) upgrade(values string) {
	s.sidecar.Kill()
	require.NoError(s, s.rig.Release.Upgrade(s.Context(), controlplane.Chart{Values: values}))
	s.serve()
}

func (s *site) run(name string, test func(*site)) {
	s.Run(name, func(t *testing.T) { test(&site{t, s.rig, s.sidecar}) })
}

func (s *site) try(object client.Object) error { return try(s.T, s.rig.Client, object) }

func (s *site) has(objects ...client.Object) {
	s.Helper()
	for _, object := range objects {
		s.rig.Create(s.T, object)
	}
}

func (s *site) admits(object client.Object) {
	s.Helper()
	assert.NoError(s, s.try(object))
}

func (s *site) refuses(object client.Object, overlap string) {
	s.Helper()
	assert.ErrorContains(s, s.try(object), overlap)
}

// namespace takes annotations as pairs of key and value.
func (s *site) namespace(name string, annotations ...string) *corev1.Namespace {
	namespace := namespaceNamed(name)
	namespace.Annotations = map[string]string{}
	for i := 0; i < len(annotations); i += 2 {
		namespace.Annotations[annotations[i]] = annotations[i+1]
	}
	return namespace
}

func (s *site) tenant(name string, annotations ...string) *corev1.Namespace {
	namespace := s.namespace(name, annotations...)
	namespace.Labels = map[string]string{"fission.io/managed": "true", "fission.io/served": "true"}
	return namespace
}

func (s *site) patch(object client.Object, body string) error {
	return patch(s.T, s.rig.Client, object, body)
}

func (s *site) grant(namespace, key, value string) error {
	return s.patch(namespaceNamed(namespace), fmt.Sprintf(`{"metadata":{"annotations":{%q:%q}}}`, key, value))
}

// route takes the trigger as "namespace/name".
func (s *site) route(key, fields string) *unstructured.Unstructured {
	namespace, name, _ := strings.Cut(key, "/")
	if !strings.Contains(fields, "methods") {
		fields += ", methods: [GET]"
	}
	return trigger(s.T, namespace, name, fields)
}

const backend = `{service: {name: web, port: {number: 80}}}`

func (s *site) ingressWith(key, spec string) *unstructured.Unstructured {
	namespace, name, _ := strings.Cut(key, "/")
	return access.Object(s.T, `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {namespace: %s, name: %s}, spec: {%s}}`, namespace, name, spec)
}

func rule(host, path string) string {
	return fmt.Sprintf(`rules: [{host: %q, http: {paths: [{path: %q, pathType: ImplementationSpecific, backend: %s}]}}]`, host, path, backend)
}

func (s *site) ingress(key, host, path string) *unstructured.Unstructured {
	return s.ingressWith(key, rule(host, path))
}

func (s *site) httpRoute(namespace, spec string) *unstructured.Unstructured {
	return access.Object(s.T, `{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {namespace: %s, name: web}, spec: {%s}}`, namespace, spec)
}

// The other tests' API server calls no webhook, so these have one of their own.
func TestAdmissionSidecar(t *testing.T) {
	s := &site{T: t, rig: &tenants.Rig{}}
	require.NoError(t, s.rig.Start(t.Context(), controlplane.Options{Webhooks: true}, controlplane.Chart{Values: `{multitenant: {enabled: true}}`}))
	t.Cleanup(func() { assert.NoError(t, s.rig.Stop()) })

	// A labelling is admitted unchecked while nothing answers, which also gives these tests overlaps as an upgrade finds them.
	s.has(s.tenant("first", hosts, "taken.example", prefixes, "/given-up"), s.tenant("wide", prefixes, "/old"), s.tenant("narrow", prefixes, "/old/v2"))
	s.has(s.tenant("holder", prefixes, "/late", hosts, "twice.example"), s.tenant("late", hosts, "twice.example"))
	s.serve()

	s.run("grants", overlappingGrants)
	s.run("a namespace's name", namesThatAreTaken)
	s.run("static triggers", staticTriggers)
	s.run("Ingresses", tenantsIngresses)
	s.run("HTTPRoutes", tenantsHTTPRoutes)
	s.run("at once", claimsAtOnce)
	s.run("overlaps from before", overlapsFromBefore)
	s.run("a route whose grant is gone", lapsedRoutes)
	s.run("a route's keys", routeKeys)
	s.run("weights without canaries", weightsWithoutCanaries)
	s.run("defaults", defaultsThatNoCRDCanHold)
	s.run("a function's Deployment", theExecutorLeavesAFunctionsDeployment)
	s.run("pools", aNewExecutorLeavesThePools)
	s.run("a pool function's resources", aPoolFunctionsResources)
	s.run("while the sidecar is down", whileTheSidecarIsDown)
	s.upgrade(`{multitenant: {enabled: true, routes: {ownership: host, domain: Fn.example.}}, canaryDeployment: {enabled: true}}`)
	s.run("host ownership", hostOwnership)
	s.run("weights with canaries", weightsWithCanaries)
	s.upgrade(`{multitenant: {enabled: true, routes: {ownership: shared}, profiles: {hard: {harden: true}}}}`)
	s.run("KEDA's connectors", connectorsAreHardened)
	s.run("shared ownership", sharedOwnership)
	s.run("weights from before", weightsFromBefore)
}

func overlappingGrants(s *site) {
	s.has(s.tenant("shop", prefixes, "/cart/v1/", hosts, "Shop.example.com, *.team.example.com"), s.tenant("rival"), s.namespace("plain"))
	s.has(s.route("default/status", `relativeurl: "/status/{part}"`), s.route("default/docs", `host: docs.example.com, relativeurl: /manual`))
	for _, c := range []struct{ key, value, overlap string }{
		{prefixes, "/cart/v1", `the path "/cart/v1" overlaps the path "/cart/v1/", which is granted to the namespace shop`},
		{prefixes, "/free, /cart", "granted to the namespace shop"},
		{prefixes, "/cart/v1/items/", "granted to the namespace shop"},
		{prefixes, "/shop/admin", "the namespace shop owns by its name"},
		{prefixes, "/", "overlaps"},
		{prefixes, "/status", "HTTPTrigger default/status"},
		{prefixes, "/status/db", "HTTPTrigger default/status"},
		{hosts, "SHOP.example.com.", "granted to the namespace shop"},
		{hosts, "a.b.team.example.com", "granted to the namespace shop"},
		{hosts, "*.a.team.example.com", "granted to the namespace shop"},
		{hosts, "*.example.com", "overlaps"},
		{hosts, "docs.example.com", "HTTPTrigger default/docs"},
		{prefixes, "/cart/v10,/cart/v2,/shopping,/rival/own,/plain,/status/db/deep", ""},
		{hosts, "team.example.com,myteam.example.com,*.shop.example.com", ""},
	} {
		access.Verdict(s.T, s.grant("rival", c.key, c.value), c.overlap, c.value)
	}
	s.refuses(s.namespace("unlabelled", prefixes, "/cart"), "granted to the namespace")

	require.NoError(s, s.grant("rival", prefixes, ""))
	tenants.Await(s.T, func() error { return s.grant("shop", prefixes, "/cart") })
	tenants.Await(s.T, func() error { return s.try(s.route("shop/items", `relativeurl: /cart/items`)) })

	require.NoError(s, s.grant("first", prefixes, ""))
	assert.NoError(s, s.grant("rival", prefixes, "/given-up"), "the watch may not have shown yet that this is free")
}

func namesThatAreTaken(s *site) {
	s.has(s.route("default/api", `prefix: /api`), s.namespace("api"), s.namespace("cart"))
	assert.ErrorContains(s, s.patch(namespaceNamed("api"), labelManaged), `would own by its name, overlaps the path "/api" of the HTTPTrigger default/api`)
	s.refuses(s.route("api/users", `relativeurl: /api/users`), "HTTPTrigger default/api")
	assert.ErrorContains(s, s.patch(namespaceNamed("cart"), labelManaged), "granted to the namespace shop")
	s.refuses(s.route("cart/items", `relativeurl: /cart/items`), "granted to the namespace shop")
	s.refuses(s.tenant("status"), "HTTPTrigger default/status")
	s.admits(s.tenant("apis"))

	bank := access.Object(s.T, `{apiVersion: fission.io/v1, kind: TimeTrigger, metadata: {namespace: default, name: tick},
		spec: {cron: "@every 1m", functionref: {type: name, name: bank}}}`)
	books := function(s.T, "default", "poolmgr", "")
	books.SetName("books")
	s.has(bank, books)
	access.AwaitRefusal(s.T, "TimeTrigger default/tick", func() error { return s.try(s.tenant("bank")) })
	access.AwaitRefusal(s.T, "Function default/books", func() error { return s.try(s.tenant("books")) })
	s.admits(s.namespace("books", hosts, "books.example"))
	require.NoError(s, s.rig.Client.Delete(s.Context(), books))
	s.admits(s.tenant("books"))

	s.has(s.route("plain/early", `relativeurl: /plain/early`))
	s.refuses(s.route("default/a", `relativeurl: "/plain/{any}"`), "HTTPTrigger plain/early")
	assert.NoError(s, s.patch(namespaceNamed("plain"), labelManaged))
}

func staticTriggers(s *site) {
	const shops = "the namespace shop"
	for fields, overlap := range map[string]string{
		`relativeurl: /shop`:                         shops,
		`relativeurl: /shop/pay`:                     shops,
		`prefix: /shop/`:                             shops,
		`relativeurl: /a, prefix: /cart/v3`:          shops,
		`relativeurl: "/{any}/pay"`:                  "overlaps",
		`relativeurl: "/{rest:.*}"`:                  "overlaps",
		`relativeurl: "/sh{rest}"`:                   shops,
		`relativeurl: "/zz/{x:a)|(.*}"`:              "overlaps",
		`host: shop.example.com, relativeurl: /a`:    shops,
		`host: a.team.example.com, relativeurl: /a`:  shops,
		`host: www.example.org, relativeurl: /shop/`: shops,
		`host: www.example.org, prefix: "/{any}/"`:   "add it to the annotation fission.io/route-hosts of the namespace default",
		`relativeurl: /a, createingress: true, ingressconfig: {host: shop.example.com, path: /a}`: shops,
		`relativeurl: /shopping`:                    "",
		`relativeurl: "/{id:[0-9]+}/pay"`:           "",
		`relativeurl: /api/beside-the-static-one`:   "",
		`host: www.example.org, relativeurl: /home`: "",
	} {
		access.Verdict(s.T, s.try(s.route("default/a", fields)), overlap, fields)
	}
	require.NoError(s, s.grant("default", hosts, "www.example.org"))
	s.has(s.route("default/site", `host: www.example.org, relativeurl: "/{rest:.*}"`))

	// The router ranks prefixes by the length of their text, so this one comes after /after/, but before /ab/.
	fallback := s.route("default/fallback", `prefix: "/a{x}/"`)
	s.refuses(s.route("default/a", `prefix: "/{anything}/"`), "overlaps")
	s.has(s.tenant("deep", prefixes, "/store/v2"), s.route("default/store", `prefix: /store`), s.route("deep/a", `prefix: /store/v2`))
	s.has(s.tenant("ahead"), fallback, s.tenant("after"), s.route("after/hello", `relativeurl: /after/hello`))
	assert.ErrorContains(s, s.grant("after", prefixes, "/store/v3"), "HTTPTrigger default/store")
	s.refuses(s.tenant("ab"), "HTTPTrigger default/fallback")
	assert.ErrorContains(s, s.patch(fallback, `{"spec":{"prefix":"/after"}}`), "the namespace after")
	require.NoError(s, s.rig.Client.Delete(s.Context(), fallback))
}

func tenantsIngresses(s *site) {
	s.has(s.tenant("blog"), s.namespace("monitoring"), s.ingress("monitoring/grafana", "grafana.example.net", "/dashboards"), s.ingress("fission/front", "*.front.example", "/front"))
	own := s.ingress("blog/web", "blog.example.net", "/posts")
	s.has(own)
	s.admits(s.ingress("blog/more", "blog.example.net", "/more"))
	for _, c := range []struct{ host, path, overlap string }{
		{"shop.example.com", "/", "granted to the namespace shop"},
		{"a.team.example.com", "/", "granted to the namespace shop"},
		{"blog.example.net", "/other", "Ingress blog/web"},
		{"*.example.net", "/", "overlaps"},
		{"docs.example.com", "/", "HTTPTrigger default/docs"},
		{"", "/shop/pay", "the namespace shop owns by its name"},
		{"", "/api", "HTTPTrigger default/api"},
		{"", "/posts/today", "Ingress blog/web"},
		{"", "/", "overlaps"},
		{"", "/rival/a|pay", "overlaps"},
		{"", "/s.*", "overlaps"},
		{"", "/rival/web", ""},
		{"", "/rival(/|$)(.*)", ""},
		{"", "/unclaimed", ""},
		{"rival.example.net", "/shop", ""},
	} {
		access.Verdict(s.T, s.try(s.ingress("rival/web", c.host, c.path)), c.overlap, c.host+c.path)
	}
	s.refuses(s.ingressWith("rival/web", `defaultBackend: `+backend), "write rules with a host of your own")
	s.refuses(s.ingressWith("rival/web", rule("rival.example.net", "/")+`, tls: [{hosts: [blog.example.net], secretName: mine}]`), "Ingress blog/web")
	s.admits(s.ingressWith("rival/web", rule("rival.example.net", "/")+`, tls: [{hosts: ["*.example.net"], secretName: mine}]`))
	// Nothing judged the platform's Ingresses, so the sidecar hears of them only from its watch.
	access.AwaitRefusal(s.T, "Ingress monitoring/grafana", func() error { return s.try(s.ingress("rival/web", "grafana.example.net", "/")) })
	access.AwaitRefusal(s.T, "Ingress fission/front", func() error { return s.try(s.ingress("blog/front", "blog.front.example", "/")) })
	require.NoError(s, s.grant("blog", hosts, "blog.front.example"))
	s.admits(s.ingress("blog/front", "blog.front.example", "/"))

	assert.ErrorContains(s, s.grant("rival", hosts, "blog.example.net"), "Ingress blog/web")
	s.refuses(s.route("default/a", `host: blog.example.net, relativeurl: /a`), "Ingress blog/web")
	assert.ErrorContains(s, s.patch(own, `{"spec":{"rules":[{"host":"shop.example.com"}]}}`), "the namespace shop")

	s.has(s.ingress("monitoring/later", "blog.example.net", "/metrics"))
	require.NoError(s, s.rig.Client.Delete(s.Context(), s.ingress("fission/front", "", "/")))
	s.has(s.ingress("monitoring/marker", "marker.example", "/marker"))
	access.AwaitRefusal(s.T, "monitoring/marker", func() error { return s.try(s.ingress("blog/a", "marker.example", "/")) })
	s.admits(s.ingress("blog/more", "blog.example.net", "/more"))
}

func tenantsHTTPRoutes(s *site) {
	s.has(access.Object(s.T, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
		metadata: {name: httproutes.gateway.networking.k8s.io, annotations: {api-approved.kubernetes.io: "unapproved, for a test"}},
		spec: {group: gateway.networking.k8s.io, scope: Namespaced, names: {plural: httproutes, kind: HTTPRoute}, versions: [{name: v1, served: true, storage: true,
		schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`))
	const shared = `parentRefs: [{name: public, namespace: gateways}]`
	tenants.Await(s.T, func() error {
		return s.rig.Client.Create(s.Context(), s.httpRoute("blog", shared+`, hostnames: [news.example.net], rules: [{matches: [{path: {type: PathPrefix, value: /news}}]}]`))
	})
	s.refuses(s.httpRoute("rival", shared+`, hostnames: [news.example.net]`), "HTTPRoute blog/web")
	s.refuses(s.ingress("rival/web", "news.example.net", "/"), "HTTPRoute blog/web")
	s.refuses(s.httpRoute("rival", shared+`, hostnames: [shop.example.com]`), "the namespace shop")
	s.refuses(s.httpRoute("rival", shared), "overlaps")
	s.refuses(s.httpRoute("rival", shared+`, rules: [{matches: [{path: {type: Exact, value: /shop/pay}}]}]`), "the namespace shop")
	s.admits(s.httpRoute("rival", shared+`, rules: [{matches: [{path: {type: PathPrefix, value: /rival}}]}]`))
	s.admits(s.httpRoute("rival", `parentRefs: [{name: own}]`))
}

func claimsAtOnce(s *site) {
	for round := range 10 {
		var (
			writers  sync.WaitGroup
			admitted atomic.Int32
		)
		host := fmt.Sprintf("race-%d.example", round)
		for _, object := range []client.Object{
			s.ingress(fmt.Sprint("blog/race-", round), host, "/race"), s.ingress(fmt.Sprint("rival/race-", round), host, "/race"),
			s.namespace(fmt.Sprint("race-a-", round), hosts, host), s.tenant(fmt.Sprint("race-b-", round), hosts, host),
			s.route(fmt.Sprint("default/race-", round), "relativeurl: /race, host: "+host),
		} {
			writers.Go(func() {
				if err := s.rig.Client.Create(s.Context(), object); err == nil {
					admitted.Add(1)
				} else {
					assert.ErrorContains(s, err, "overlaps")
				}
			})
		}
		writers.Wait()
		assert.EqualValues(s, 1, admitted.Load(), host)
	}
	s.admits(s.ingress("blog/dry", "dry.example", "/"))
	s.admits(s.ingress("rival/dry", "dry.example", "/"))
}

func overlapsFromBefore(s *site) {
	s.has(s.route("wide/v1", `relativeurl: /old/v1`), s.route("narrow/v2", `relativeurl: /old/v2/a`), s.route("holder/a", `relativeurl: /late/a`))
	s.refuses(s.route("wide/v2", `relativeurl: /old/v2/b`), "granted to the namespace narrow")
	s.refuses(s.route("late/b", `relativeurl: /late/b`), "granted to the namespace holder")
	s.has(s.route("holder/twice", `host: twice.example, prefix: /a`))
	s.refuses(s.route("late/twice", `host: twice.example, relativeurl: /a/b`), "HTTPTrigger holder/twice")
	s.admits(s.route("late/twice", `host: twice.example, relativeurl: /b`))
	assert.NoError(s, s.grant("narrow", prefixes, "/old/v2/, /new"), "only what is added is judged")

	s.has(s.namespace("squatter"), s.ingress("squatter/web", "shop.example.com", "/squat"))
	require.NoError(s, s.patch(namespaceNamed("squatter"), `{"metadata":{"labels":{"fission.io/managed":"true","fission.io/served":"true"}}}`))
	access.AwaitRefusal(s.T, "the namespace shop", func() error { return s.try(s.ingress("squatter/more", "shop.example.com", "/more")) })
	squat := s.ingress("squatter/web", "", "/")
	assert.NoError(s, s.patch(squat, `{"metadata":{"labels":{"a":"b"}},"spec":{"ingressClassName":"other"}}`))
	assert.NoError(s, s.rig.Client.Delete(s.Context(), squat))
}

func whileTheSidecarIsDown(s *site) {
	s.sidecar.Kill()
	s.refuses(s.route("shop/new", `relativeurl: /shop/new`), sidecarDown)
	s.refuses(s.ingress("shop/new", "shop.example.com", "/"), sidecarDown)
	assert.ErrorContains(s, s.grant("shop", prefixes, "/cart,/more"), sidecarDown)

	const note = `{"metadata":{"labels":{"a":"b"},"annotations":{"a":"b"}}}`
	hello := s.route("after/hello", `relativeurl: /after/hello`)
	s.has(s.namespace("ordinary"), s.ingress("ordinary/web", "ordinary.example", "/ordinary"), s.ingress("default/web", "default.example", "/default"), s.tenant("unchecked", prefixes, "/granted"))
	watcher, err := s.rig.As(controlplane.ServiceAccount("fission", "fission-nswatcher"))
	require.NoError(s, err)
	assert.NoError(s, errors.Join(
		s.patch(namespaceNamed("ordinary"), labelManaged), patch(s.T, watcher, namespaceNamed("ordinary"), setMark),
		s.patch(namespaceNamed("shop"), note), s.grant("shop", hosts, "*.team.example.com"),
		s.patch(namespaceNamed("unchecked"), `{"metadata":{"labels":{"fission.io/managed":null},"annotations":null}}`),
		s.patch(s.ingress("blog/web", "", "/"), note), s.patch(hello, note), s.patch(hello, `{"spec":{"functionref":{"name":"other"}}}`),
		s.rig.Client.Delete(s.Context(), hello),
	))
}

func hostOwnership(s *site) {
	const shops = "the namespace shop owns by its name"
	s.has(s.route("default/pay", `host: pay.fn.example, relativeurl: /a`), s.namespace("pay"))
	assert.ErrorContains(s, s.patch(namespaceNamed("pay"), labelManaged), "HTTPTrigger default/pay")
	s.refuses(s.route("pay/a", `host: pay.fn.example, relativeurl: /a`), "HTTPTrigger default/pay")
	assert.ErrorContains(s, s.grant("rival", hosts, "a.shop.fn.example"), shops)
	assert.ErrorContains(s, s.grant("rival", hosts, "*.fn.example"), "overlaps")
	assert.ErrorContains(s, s.grant("rival", prefixes, "/cart/a"), "granted to the namespace shop")
	s.refuses(s.route("default/a", `host: shop.fn.example, relativeurl: /a`), shops)
	s.refuses(s.ingress("rival/web", "shop.fn.example", "/"), shops)
	s.refuses(s.ingress("rival/web", "news.example.net", "/"), "HTTPRoute blog/web")
	s.admits(s.ingress("rival/web", "www.rival.fn.example", "/"))
	s.admits(s.route("shop/api", `host: shop.fn.example, prefix: /api`))
	s.admits(s.route("default/a", `relativeurl: "/sh{rest:.*}"`))
	assert.NoError(s, s.patch(namespaceNamed("api"), labelManaged), "no path goes with a name")
}

func sharedOwnership(s *site) {
	s.has(s.route("shop/items", `prefix: /items, methods: [GET]`))
	s.admits(s.route("rival/items", `relativeurl: /items/a, methods: [GET]`))
	s.refuses(s.route("default/a", `relativeurl: /items/a, methods: [GET]`), "HTTPTrigger shop/items")
	s.admits(s.route("default/a", `relativeurl: /items/a, methods: [POST]`))
	s.admits(s.route("default/a", `relativeurl: /shop/a`))
	s.admits(s.route("default/a", `prefix: "/i{x}/"`))
	s.refuses(s.route("rival/api", `relativeurl: /api/a`), "HTTPTrigger default/api")
	assert.ErrorContains(s, s.grant("rival", hosts, "a.team.example.com"), "granted to the namespace shop")
	s.refuses(s.ingress("rival/web", "a.team.example.com", "/"), "granted to the namespace shop")
	s.refuses(s.ingress("rival/web", "", "/items"), "HTTPTrigger shop/items")
	s.admits(s.tenant("status"))
}
