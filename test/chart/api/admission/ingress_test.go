package admission_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/tenants"
)

const (
	ingress        = `relativeurl: /NS/a, createingress: true`
	gateway        = `provider: gateway, gateway: {parentRefs: [{name: public}]}`
	foreignHost    = "does not own a host of the Ingress or HTTPRoute"
	onEveryHost    = "takes its path on every host"
	anothersName   = "belongs to the namespace before the last"
	tlsGrant       = "fission.io/route-tls-secrets"
	annotatedGrant = "fission.io/route-annotations"
)

func TestExposedTriggersAreNamedAfterTheirNamespace(t *testing.T) {
	cluster.Use(t, standard)
	checkTriggers(t, cluster.Tenant(t), []triggerCase{
		{"an Ingress under the rule", "NS--a", ingress, ""},
		{"an Ingress with a plain name", "a", ingress, "must be named NS--a"},
		{"an HTTPRoute under the rule", "NS--a", `relativeurl: /NS/a, routeConfig: {path: /NS, ` + gateway + `}`, ""},
		{"an HTTPRoute with a plain name", "a", `relativeurl: /NS/a, routeConfig: {path: /NS, ` + gateway + `}`, "must be named NS--a"},
		{"another's name without an Ingress", "other--a", `relativeurl: /NS/a`, "name the trigger NS--a"},
		{"the name of a namespace that starts alike", "NS--b--a", `relativeurl: /NS/a`, anothersName},
	})
	checkTriggers(t, cluster.Namespace(t, "with--dashes"), []triggerCase{
		{"its own name", "NS--a", ingress, ""},
		{"that of the namespace \"with\"", "with--a", `relativeurl: /NS/a`, anothersName},
	})
	checkTriggers(t, "default", []triggerCase{{"a tenant's name in a static namespace", "other--a", `relativeurl: /a`, anothersName}})
}

func TestHostsTLSAndAnnotationsNeedGrants(t *testing.T) {
	cluster.Use(t, standard)
	cases := []triggerCase{
		{"ingressconfig.host", "NS--a", ingress + `, ingressconfig: {host: shop.example.com, path: /}`, foreignHost},
		{"ingressconfig.tls", "NS--a", ingress + `, ingressconfig: {tls: shop-tls}`, tlsGrant},
		{"ingressconfig.annotations", "NS--a", ingress + `, ingressconfig: {annotations: {example.com/timeout: "5"}}`, annotatedGrant},
		{"routeConfig.hostnames", "NS--a", `relativeurl: /NS/a, routeConfig: {hostnames: [shop.example.com], ` + gateway + `}`, foreignHost},
		{"routeConfig.tls", "NS--a", `relativeurl: /NS/a, routeConfig: {provider: ingress, tls: shop-tls}`, tlsGrant},
		{"routeConfig.annotations", "NS--a", `relativeurl: /NS/a, routeConfig: {provider: ingress, annotations: {example.com/timeout: "5"}}`, annotatedGrant},
	}
	checkTriggers(t, cluster.Tenant(t), cases)

	for i := range cases {
		cases[i].refusal = ""
	}
	granted := cluster.Tenant(t, "fission.io/route-hosts=shop.example.com", tlsGrant+"=shop-tls", annotatedGrant+"=example.com/timeout")
	checkTriggers(t, granted, append(cases, []triggerCase{
		{"a second host", "NS--a", `relativeurl: /NS/a, routeConfig: {hostnames: [shop.example.com, bank.example.com], ` + gateway + `}`, foreignHost},
		{"a wildcard over the grant", "NS--a", ingress + `, ingressconfig: {host: "*.example.com", path: /}`, foreignHost},
		{"a certificate for another host", "NS--a", ingress + `, ingressconfig: {host: bank.example.com, tls: shop-tls}`, foreignHost},
		{"ingressconfig under a routeConfig", "NS--a", `relativeurl: /NS/a, routeConfig: {provider: ingress}, ingressconfig: {host: bank.example.com, path: /}`, foreignHost},
		{"another Secret", "NS--a", ingress + `, ingressconfig: {tls: bank-tls}`, tlsGrant},
		{"another annotation", "NS--a", ingress + `, ingressconfig: {annotations: {example.com/timeout: "5", example.com/snippet: x}}`, annotatedGrant},
		{"no host and another's path", "NS--a", ingress + `, ingressconfig: {host: "*", path: /other}`, onEveryHost},
		{"no host and a pattern", "NS--a", ingress + `, ingressconfig: {host: "*", path: "/NS/|/other"}`, onEveryHost},
		{"an HTTPRoute's default path", "NS--a", `host: shop.example.com, relativeurl: /NS/a, routeConfig: {` + gateway + `}`, onEveryHost},
	}...))
}

// exposures lists the two kinds that the router makes, with the trigger fields that ask for each.
var exposures = []struct{ kind, manifest, fields string }{
	{"Ingress", `{apiVersion: networking.k8s.io/v1, kind: Ingress, spec: {defaultBackend: {service: {name: router, port: {number: 80}}}}}`, `createingress: true`},
	{"HTTPRoute", `{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute}`, `routeConfig: {` + gateway + `}`},
}

func exposure(t *testing.T, manifest, name, triggerNamespace string) *unstructured.Unstructured {
	t.Helper()
	object := access.Object(t, "%s", manifest)
	object.SetNamespace(cluster.Release.Namespace)
	object.SetName(name)
	if triggerNamespace != "" {
		object.SetLabels(map[string]string{"triggerNamespace": triggerNamespace})
	}
	return object
}

func TestRouterWritesOnlyItsOwnNames(t *testing.T) {
	cluster.Use(t, standard)
	serveKind(t, "gateway.networking.k8s.io", "v1", "HTTPRoute")
	router := cluster.User(t, cluster.Account("fission-router"))
	const refusal = "the router may write only"
	for _, kind := range exposures {
		t.Run(kind.kind, func(t *testing.T) {
			own := create(t, router, exposure(t, kind.manifest, "shop--a", "shop"))
			own.SetAnnotations(map[string]string{"example.com/timeout": "5"})
			require.NoError(t, router.Update(t.Context(), own))
			require.NoError(t, router.Delete(t.Context(), own))

			access.Verdict(t, try(t, router, exposure(t, kind.manifest, "a", "shop")), refusal, "a tenant's plain name")
			access.Verdict(t, try(t, router, exposure(t, kind.manifest, "bank--a", "shop")), refusal, "another tenant's name")

			for _, name := range []string{"dashboard", "shop--dashboard"} {
				operators := create(t, cluster.Client, exposure(t, kind.manifest, name, ""))
				access.Verdict(t, router.Delete(t.Context(), operators), refusal, "deleting the operator's %s", name)
				operators.SetLabels(map[string]string{"triggerNamespace": "shop"})
				access.Verdict(t, router.Update(t.Context(), operators), refusal, "overwriting the operator's %s", name)
				require.NoError(t, cluster.Client.Delete(t.Context(), operators))
			}
		})
	}
}

func TestStaticTriggerKeepsItsIngressUntilItGoes(t *testing.T) {
	cluster.Use(t, standard)
	serveKind(t, "gateway.networking.k8s.io", "v1", "HTTPRoute")
	router := cluster.User(t, cluster.Account("fission-router"))
	for _, kind := range exposures {
		t.Run(kind.kind, func(t *testing.T) {
			owner := create(t, cluster.Client, trigger(t, "default", "hello", `relativeurl: /hello, `+kind.fields))
			made := create(t, router, exposure(t, kind.manifest, "hello", "default"))
			// This is the delete that the router sends for a tenant's trigger named "hello".
			access.AwaitRefusal(t, "still asks for this object", func() error { return router.Delete(t.Context(), made, client.DryRunAll) })
			require.NoError(t, cluster.Client.Delete(t.Context(), owner))
			tenants.Await(t, func() error { return router.Delete(t.Context(), made) })
		})
	}
}
