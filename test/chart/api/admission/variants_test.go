package admission_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/access"
)

func TestHostOwnership(t *testing.T) {
	cluster.Use(t, hostsAndDynamic)
	cases := []triggerCase{
		{"its own host", "hello", `host: NS.fn.example.com, relativeurl: /hello`, ""},
		{"a host below it", "hello", `host: api.NS.fn.example.com, prefix: /hello`, ""},
		{"no host", "hello", `relativeurl: /NS/hello`, "write spec.host: NS.fn.example.com"},
		{"another's host", "hello", `host: other.fn.example.com, relativeurl: /hello`, "write NS.fn.example.com"},
		{"a host that only ends alike", "hello", `host: myNS.fn.example.com, relativeurl: /hello`, notOwnHost},
		{"a host that only starts alike", "hello", `host: NS.fn.example.com.example.org, relativeurl: /hello`, notOwnHost},
		{"an Ingress for its host", "NS--hello", `host: NS.fn.example.com, relativeurl: /hello, createingress: true`, ""},
		{"an Ingress for all hosts", "NS--hello", `host: NS.fn.example.com, relativeurl: /hello, createingress: true, ingressconfig: {host: "*", path: /NS}`, onEveryHost},
	}
	// The same names and paths are admitted in both, each on its own host.
	checkTriggers(t, cluster.Tenant(t), cases)
	checkTriggers(t, cluster.Namespace(t, "plain"), cases)
	checkTriggers(t, cluster.Tenant(t, "fission.io/route-prefixes=/", "fission.io/route-hosts=shop.example.com"),
		append([]triggerCase{{"a granted host", "a", `host: shop.example.com, relativeurl: /hello`, ""}}, routerPaths...))
	checkTriggers(t, cluster.Tenant(t, "fission.io/route-prefixes=/status"), []triggerCase{
		{"no host under a granted prefix", "a", `relativeurl: /status/a`, ""},
		{"no host beside it", "a", `relativeurl: /NS/a`, "write spec.host"},
	})
}

func TestDynamicModeAcceptsUpstreamsLabel(t *testing.T) {
	cluster.Use(t, hostsAndDynamic)
	enabled, plain := cluster.Namespace(t, "enabled", "fission.io/enabled=true"), cluster.Namespace(t, "plain")
	assert.Empty(t, warningsIn(t, enabled))
	access.Verdict(t, tryAsWatcher(t, secret(t, enabled, keys, "Opaque")), "")
	access.Verdict(t, patch(t, watcher(t), namespaceNamed(enabled), setMark), "")
	access.Verdict(t, patch(t, watcher(t), namespaceNamed(plain), setMark), besideLabel)
}

func TestAReleaseNamespaceThatIsNamedAsStaticGetsNothing(t *testing.T) {
	cluster.Use(t, hostsAndDynamic)
	release := cluster.Release.Namespace
	access.Verdict(t, tryAsWatcher(t, secret(t, release, keys, "Opaque")), wrongPlace)
	access.Verdict(t, tryAsWatcher(t, secret(t, "fission-static", keys, "Opaque")), "")
	access.Verdict(t, tryAsWatcher(t, binding(t, release, "fission-nswatcher", "fission-nswatcher-tenant-workload", "fission-nswatcher", release)), wrongPlace)
}

func TestDefaultNamespaceIsForAdministratorsUnlessStatic(t *testing.T) {
	cluster.Use(t, hostsAndDynamic)
	const timeTrigger = `{apiVersion: fission.io/v1, kind: TimeTrigger, metadata: {namespace: %q, name: tick},
		spec: {cron: "@every 1m", subpath: /pay, functionref: {type: name, name: bank}}}`
	for namespace, refusal := range map[string]string{"default": "can reach into other tenants", cluster.Tenant(t): ""} {
		for user, refusal := range map[client.Client]string{developer(t, namespace): refusal, cluster.Client: ""} {
			access.Verdict(t, try(t, user, function(t, namespace, "poolmgr", "")), refusal)
			access.Verdict(t, try(t, user, access.Object(t, timeTrigger, namespace)), refusal)
		}
	}
}

func TestPodSecurityFloorCannotBeLowered(t *testing.T) {
	cluster.Use(t, hostsAndDynamic)
	const level = "pod-security.kubernetes.io/enforce"
	tenant, plain := cluster.Tenant(t, level+"=baseline"), cluster.Namespace(t, "plain", level+"=baseline")
	for namespace, refusal := range map[string]string{tenant: administrators, plain: ""} {
		// Bound in one namespace, this role lets its holder change that Namespace object.
		owner := cluster.User(t, cluster.Bind(t, "cluster-admin", namespace, "patch namespaces"))
		for labels, refusal := range map[string]string{
			`"` + level + `":"privileged"`: refusal, `"` + level + `":null`: refusal, `"` + level + `-version":"v1.0"`: refusal, `"` + level + `":"restricted"`: "",
		} {
			access.Verdict(t, patch(t, owner, namespaceNamed(namespace), `{"metadata":{"labels":{`+labels+`}}}`, client.DryRunAll), refusal, labels)
		}
	}
}

func TestNoServiceStandsInForOneOfIstios(t *testing.T) {
	cluster.Use(t, hostsAndDynamic)
	tenant := cluster.Tenant(t)
	user := editor(t, tenant)
	access.Verdict(t, try(t, user, service(t, tenant, "istio-hello-"+tenant, "", alias)), "or start with istio-")
	access.Verdict(t, try(t, user, service(t, tenant, "istio-gateway", "", alias)), "")
}

func TestSharedOwnership(t *testing.T) {
	cluster.Use(t, sharedAndCluster)
	const login = "could hide the router's login"
	checkTriggers(t, cluster.Tenant(t), append([]triggerCase{
		{"any path", "a", `relativeurl: /hello`, ""},
		{"any host", "a", `host: bank.example.com, prefix: /hello`, ""},
		{"an Ingress on any path", "NS--a", `relativeurl: /hello, createingress: true`, ""},
		{"an Ingress with a plain name", "a", ingress, "must be named NS--a"},
		{"an Ingress on an ungranted host", "NS--a", ingress + `, host: bank.example.com`, foreignHost},
		{"a login that was moved", "a", `relativeurl: "/api/it's \"login\""`, login},
		{"a prefix above it", "a", `prefix: /api`, login},
		{"a variable above it", "a", `relativeurl: "/api/{any}"`, login},
		{"a path beside it", "a", `prefix: /api/it`, ""},
	}, routerPaths...))
}

func TestClusterModeAcceptsAllButReservedNamespaces(t *testing.T) {
	cluster.Use(t, sharedAndCluster)
	plain, optedOut := cluster.Namespace(t, "plain"), cluster.Namespace(t, "out", "fission.io/enabled=false")
	assert.Empty(t, warningsIn(t, plain))
	assert.Contains(t, warningsIn(t, optedOut), "fission.io/enabled-")
	access.Verdict(t, tryAsWatcher(t, secret(t, plain, keys, "Opaque")), "")
	access.Verdict(t, patch(t, watcher(t), namespaceNamed(plain), setMark), "")
	for _, namespace := range []string{optedOut, "kube-system", cluster.Release.Namespace} {
		access.Verdict(t, tryAsWatcher(t, secret(t, namespace, keys, "Opaque")), wrongPlace, namespace)
		access.Verdict(t, patch(t, watcher(t), namespaceNamed(namespace), setMark), besideLabel, namespace)
	}
}

func TestToggleOffKeepsOnlyThePoliciesOfItsOwnNamespaces(t *testing.T) {
	cluster.Use(t, "")
	var policies admissionv1.ValidatingAdmissionPolicyList
	var bindings admissionv1.ValidatingAdmissionPolicyBindingList
	require.NoError(t, cluster.Client.List(t.Context(), &policies))
	require.NoError(t, cluster.Client.List(t.Context(), &bindings))
	var names []string
	for _, policy := range policies.Items {
		names = append(names, policy.Name)
	}
	assert.ElementsMatch(t, []string{
		"fission-derived-names-fission", "fission-queue-triggers-fission", "fission-references-fission", "fission-resources-fission", "fission-route-keys-fission", "fission-weights-fission",
	}, names)
	assert.Len(t, bindings.Items, len(names))
	for _, binding := range bindings.Items {
		assert.Equal(t, []string{"default"}, binding.Spec.MatchResources.NamespaceSelector.MatchExpressions[0].Values, binding.Name)
	}
	assert.NoError(t, try(t, cluster.Client, trigger(t, cluster.Namespace(t, "plain"), "other--a", `relativeurl: /hello`)))
	keyed := trigger(t, "default", "keyed", `relativeurl: /keyed`)
	keyed.SetAnnotations(map[string]string{"fission.io/api-keys": ""})
	access.AwaitRefusal(t, "nothing checks a route's keys", func() error { return try(t, cluster.Client, keyed) })
}

func TestObjectsFromBeforeThePoliciesCanGo(t *testing.T) {
	cluster.Use(t, "")
	namespace := cluster.Namespace(t, "old", "fission.io/served=true")
	create(t, cluster.Client, access.Object(t, `{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %q, name: fission-fetcher}}`, namespace))
	objects := []*unstructured.Unstructured{
		trigger(t, namespace, "other--a", `host: bank.example.com, relativeurl: "/{any}", createingress: true`),
		function(t, namespace, "poolmgr", `tool: {description: x, toolName: bank_pay}`),
		access.Object(t, `{apiVersion: v1, kind: Endpoints, metadata: {namespace: %q, name: a, labels: {functionName: pay, functionNamespace: bank}}}`, namespace),
	}
	for _, object := range objects {
		object.SetFinalizers([]string{"example.com/hold"})
		create(t, cluster.Client, object.DeepCopy())
	}

	environment := access.Object(t, `{apiVersion: fission.io/v1, kind: Environment,
		metadata: {namespace: %q, name: hello, labels: {environmentUid: other}}, spec: {version: 3, runtime: {image: hello}}}`, namespace)
	editorsObjects := []*unstructured.Unstructured{
		environment,
		pod(t, namespace, "poolmgr-a", "labels: {"+poolLabels+", environmentNamespace: bank}"),
		workload(t, "Deployment", namespace, poolLabels, poolLabels), workload(t, "ReplicaSet", namespace, poolLabels, poolLabels), workload(t, "CronJob", namespace, "", poolLabels),
		service(t, namespace, functionsName, "executorType: newdeploy", alias), service(t, namespace, "hello-900", "", alias),
		service(t, namespace, "shop", "", selecting+", externalIPs: [192.0.2.1]"),
	}
	for _, object := range editorsObjects {
		object.SetFinalizers([]string{"example.com/hold"})
		create(t, cluster.Client, object.DeepCopy())
	}

	cluster.Use(t, standard)
	user := editor(t, namespace)
	for _, object := range editorsObjects {
		require.NoError(t, patch(t, user, object, `{"metadata":{"annotations":{"example.com/note":"x"}}}`), object.GetKind())
		require.NoError(t, user.Delete(t.Context(), object), object.GetKind())
		require.NoError(t, patch(t, user, object, `{"metadata":{"finalizers":null}}`), object.GetKind())
		access.Verdict(t, try(t, user, object), "denied request", "making the %s again", object.GetKind())
	}
	for _, object := range objects {
		require.NoError(t, cluster.Client.Delete(t.Context(), object), object.GetKind())
		require.NoError(t, patch(t, cluster.Client, object, `{"metadata":{"finalizers":null}}`), object.GetKind())
		access.Verdict(t, try(t, cluster.Client, object), "denied request", "making the %s again", object.GetKind())
	}
}
