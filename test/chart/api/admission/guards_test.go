package admission_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/controlplane"
)

const (
	keptInPlace    = "Fission keeps this object in place"
	administrators = "only someone who may create FissionTenants"
)

func function(t *testing.T, namespace, executor, fields string) *unstructured.Unstructured {
	t.Helper()
	return access.Object(t, `{apiVersion: fission.io/v1, kind: Function, metadata: {namespace: %[1]q, name: hello},
		spec: {environment: {namespace: %[1]q, name: hello}, package: {packageref: {namespace: %[1]q, name: hello}},
		InvokeStrategy: {StrategyType: execution, ExecutionStrategy: {ExecutorType: %s, MaxScale: 1}}, %s}}`, namespace, executor, fields)
}

// roleWith creates a ClusterRole with the rules and returns a client that has it in the whole cluster.
func roleWith(t *testing.T, right string, rules ...rbacv1.PolicyRule) client.Client {
	t.Helper()
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}, Rules: rules}
	require.NoError(t, cluster.Client.Create(t.Context(), role))
	return cluster.User(t, cluster.Bind(t, role.Name, "", right))
}

var createTenants = rbacv1.PolicyRule{APIGroups: []string{"fission.io"}, Resources: []string{"fissiontenants"}, Verbs: []string{"create"}}

func TestAContainerFunctionAndAQueueTriggerAreGuardedUnderTheEnginesCRDsToo(t *testing.T) {
	cluster.Use(t, standard)
	const containers = `containers: [{name: hello, image: hello}]`
	const refusal = "add spec.podspec.terminationGracePeriodSeconds"
	tenant := cluster.Tenant(t)
	user := developer(t, tenant)
	useEnginesCRDs(t)
	access.Verdict(t, try(t, user, function(t, tenant, "container", `podspec: {`+containers+`}`)), refusal)
	access.Verdict(t, try(t, user, function(t, tenant, "newdeploy", `podspec: {`+containers+`}`)), "", "another executor")
	access.Verdict(t, try(t, cluster.Client, function(t, "default", "container", `podspec: {`+containers+`}`)), "", "a static namespace")

	object := create(t, user, function(t, tenant, "container", `podspec: {terminationGracePeriodSeconds: 0, `+containers+`}`))
	access.Verdict(t, patch(t, user, object, `{"spec":{"podspec":{"terminationGracePeriodSeconds":null}}}`), refusal, "on update")

	const queue = `messageQueueType: kafka, mqtkind: fission, topic: orders, functionref: `
	access.Verdict(t, try(t, user, manifest(t, "MessageQueueTrigger", tenant, queue+`{type: name, name: hello}`)), "")
	access.Verdict(t, try(t, user, manifest(t, "MessageQueueTrigger", tenant, queue+`{type: function-weights, name: "", functionweights: {hello: 100}}`)), "calls one function")
}

func TestFunctionLabelsNameTheirOwnNamespace(t *testing.T) {
	cluster.Use(t, standard)
	tenant, plain := cluster.Tenant(t), cluster.Namespace(t, "plain")
	create(t, cluster.Client, access.Object(t, `{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %q, name: fission-fetcher}}`, plain))
	const refusal = "remove the label functionNamespace, or set it to "
	for _, fields := range []string{
		`apiVersion: v1, kind: Service, spec: {ports: [{port: 80}]}`,
		`apiVersion: v1, kind: Endpoints`,
		`apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4`,
		`apiVersion: v1, kind: Pod, spec: ` + podSpec,
		`apiVersion: apps/v1, kind: Deployment, spec: ` + deploymentSpec,
	} {
		labelled := func(namespace, labels string) *unstructured.Unstructured {
			return access.Object(t, `{metadata: {namespace: %q, name: hello, labels: {%s}}, %s}`, namespace, labels, fields)
		}
		const foreign = "functionName: pay, functionNamespace: bank"
		// The rule holds for every user, because the executor copies a Function's labels onto what it makes.
		for _, namespace := range []string{tenant, plain, "default"} {
			access.Verdict(t, try(t, cluster.Client, labelled(namespace, foreign)), refusal+namespace, fields)
		}
		access.Verdict(t, try(t, cluster.Client, labelled("default", "functionName: pay, functionNamespace: default")), "", "in a static namespace: %s", fields)
		access.Verdict(t, try(t, cluster.Client, labelled(tenant, "functionNamespace: bank")), "", "with one label alone: %s", fields)
		own := create(t, cluster.Client, labelled(tenant, "functionName: pay, functionNamespace: "+tenant))
		access.Verdict(t, patch(t, cluster.Client, own, `{"metadata":{"labels":{"functionNamespace":"bank"}}}`), refusal, "on update: %s", fields)
		access.Verdict(t, patch(t, cluster.Client, own, `{"metadata":{"labels":null}}`), "", "taking the labels off: %s", fields)
	}
}

func TestToolNamesStartWithTheNamespace(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	user := developer(t, tenant)
	access.Verdict(t, try(t, user, function(t, tenant, "poolmgr", `tool: {description: x}`)), "")
	access.Verdict(t, try(t, user, function(t, tenant, "poolmgr", `tool: {description: x, toolName: `+tenant+`_search}`)), "")
	access.Verdict(t, try(t, user, function(t, tenant, "poolmgr", `tool: {description: x, toolName: bank-pay}`)), "start it with "+tenant+"_")
}

func TestOnlyClusterAdministratorsChangeBlueprintObjects(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	objects := append(cluster.Blueprint(t, tenant, "small"), secret(t, tenant, "fission-internal-auth-keys", "Opaque"))
	everything := rbacv1.PolicyRule{APIGroups: []string{"", "rbac.authorization.k8s.io", "networking.k8s.io"}, Resources: []string{"*"}, Verbs: []string{"*"}}
	// This user has more than a namespace's admin, who lacks the right to write quotas, so RBAC refuses nothing.
	owner := roleWith(t, "delete secrets", everything)
	administrator := roleWith(t, "delete secrets", everything, createTenants)
	const edit = `{"metadata":{"annotations":{"example.com/note":"x"}}}`
	for _, object := range objects {
		name := object.GetKind() + " " + object.GetName()
		require.NoError(t, access.Apply(t, watcher(t), object), name)
		access.Verdict(t, patch(t, owner, object, edit), keptInPlace, "editing %s", name)
		access.Verdict(t, patch(t, owner, object, `{"metadata":{"labels":null}}`), keptInPlace, "unlabelling %s", name)
		access.Verdict(t, owner.Delete(t.Context(), object), keptInPlace, "deleting %s", name)
		access.Verdict(t, patch(t, administrator, object, edit, client.DryRunAll), "", "editing %s", name)
		access.Verdict(t, administrator.Delete(t.Context(), object, client.DryRunAll), "", "deleting %s", name)
	}
}

func TestTenantAdminKeepsItsOwnObjects(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	user := developer(t, tenant)
	kubewatcher := binding(t, tenant, "fission-kubewatcher", "view", "fission-kubewatcher", cluster.Release.Namespace)
	// The watcher makes this one where the kubewatcher has no rights in the whole cluster.
	create(t, cluster.Client, kubewatcher.DeepCopy())
	access.Verdict(t, user.Delete(t.Context(), kubewatcher), keptInPlace)
	access.Verdict(t, user.DeleteAllOf(t.Context(), &corev1.ServiceAccount{}, client.InNamespace(tenant)), keptInPlace)

	own := binding(t, tenant, "colleague", "view", "default", tenant)
	access.Verdict(t, try(t, user, own.DeepCopy()), keptInPlace, "with the watcher's label")
	own.SetLabels(nil)
	require.NoError(t, user.Delete(t.Context(), create(t, user, own)))

	require.NoError(t, cluster.Client.Delete(t.Context(), kubewatcher))
	kubewatcher.SetLabels(nil)
	access.Verdict(t, try(t, user, kubewatcher), keptInPlace, "a stand-in for the kubewatcher's binding")
}

func TestPlatformControllersDeleteBlueprintObjects(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	// The controller manager here runs as an administrator, so the accounts that it has in a real cluster are tried one by one.
	for _, account := range []string{"namespace-controller", "generic-garbage-collector"} {
		controller := cluster.User(t, controlplane.ServiceAccount("kube-system", account))
		for _, object := range cluster.Blueprint(t, tenant) {
			access.Verdict(t, controller.Delete(t.Context(), object, client.DryRunAll), "", "%s deleting %s", account, object.GetName())
		}
	}
}

func TestTenancyLabelsTakeTheRightToCreateTenants(t *testing.T) {
	cluster.Use(t, standard)
	namespaces := rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"namespaces", "namespaces/status"}, Verbs: []string{"create", "patch"}}
	owner := roleWith(t, "patch namespaces", namespaces)
	administrator := roleWith(t, "patch namespaces", namespaces, createTenants)
	for key, field := range map[string]string{
		"fission.io/managed": "labels", "fission.io/enabled": "labels", "fission.io/served": "labels", "fission.io/profile": "labels",
		"fission.io/route-prefixes": "annotations", "fission.io/route-hosts": "annotations", tlsGrant: "annotations", annotatedGrant: "annotations",
		"fission.io/suspended": "annotations", "fission.io/default-profile": "labels",
	} {
		first, second := `"true"`, `"other"`
		if key == "fission.io/profile" {
			first, second = `"small"`, `"sealed"`
		}
		set := func(value string) string { return fmt.Sprintf(`{"metadata":{%q:{%q:%s}}}`, field, key, value) }
		without, with := namespaceNamed(cluster.Namespace(t, "plain")), namespaceNamed(cluster.Namespace(t, "marked"))
		require.NoError(t, patch(t, cluster.Client, with, set(first)))
		fresh := access.Object(t, `{apiVersion: v1, kind: Namespace, metadata: {name: fresh, %s: {%s: %s}}}`, field, key, first)
		for user, refusal := range map[client.Client]string{owner: administrators + " can set, change or remove " + key, administrator: ""} {
			access.Verdict(t, try(t, user, fresh.DeepCopy()), refusal, "creating with %s", key)
			access.Verdict(t, patch(t, user, without, set(first), client.DryRunAll), refusal, "setting %s", key)
			access.Verdict(t, patch(t, user, with, set(second), client.DryRunAll), refusal, "changing %s", key)
			access.Verdict(t, patch(t, user, with, set(`null`), client.DryRunAll), refusal, "removing %s", key)
			err := user.Status().Patch(t.Context(), without.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(set(first))), client.DryRunAll)
			access.Verdict(t, err, refusal, "setting %s through the status", key)
		}
		access.Verdict(t, patch(t, owner, with, `{"metadata":{"labels":{"team":"a"}}}`), "", "another label beside %s", key)
	}
	access.Verdict(t, try(t, owner, namespaceNamed("fresh")), "", "a namespace without them")

	const lower = `{"metadata":{"labels":{"pod-security.kubernetes.io/enforce":"privileged"}}}`
	access.Verdict(t, patch(t, owner, namespaceNamed(cluster.Tenant(t, "fission.io/profile=small")), lower), administrators, "under a profile")
	access.Verdict(t, patch(t, owner, namespaceNamed(cluster.Tenant(t)), lower), administrators, "without a profile")
}

type warnings []string

func (w *warnings) HandleWarningHeader(_ int, _, text string) { *w = append(*w, text) }

// warningsIn creates an Environment in the namespace, which must succeed, and returns the warnings.
func warningsIn(t *testing.T, namespace string) string {
	t.Helper()
	var seen warnings
	config := cluster.ConfigAs("someone", "system:masters")
	config.WarningHandler = &seen
	user, err := cluster.NewClient(config)
	require.NoError(t, err)
	require.NoError(t, try(t, user, access.Object(t, `{apiVersion: fission.io/v1, kind: Environment,
		metadata: {namespace: %q, name: hello}, spec: {version: 3, runtime: {image: hello}}}`, namespace)))
	if len(seen) == 0 {
		return ""
	}
	return fmt.Sprint(seen)
}

func TestUnmanagedNamespaceGetsAWarning(t *testing.T) {
	cluster.Use(t, standard)
	for _, marks := range [][]string{nil, {"fission.io/managed=True"}, {"fission.io/enabled=true"}} {
		namespace := cluster.Namespace(t, "plain", marks...)
		assert.Contains(t, warningsIn(t, namespace), "kubectl label namespace "+namespace+" --overwrite fission.io/managed=true")
	}
	assert.Contains(t, warningsIn(t, "kube-system"), "reserved")
	assert.Empty(t, warningsIn(t, "default"), "static")
	assert.Empty(t, warningsIn(t, cluster.Namespace(t, "new", "fission.io/managed=true")), "labelled a moment ago")
	assert.Empty(t, warningsIn(t, cluster.Namespace(t, "tracked", "fission.io/served=true")), "still served")
}

func TestBuiltInRolesGainFissionKinds(t *testing.T) {
	cluster.Use(t, standard)
	tenant, other := cluster.Tenant(t), cluster.Tenant(t)
	for role, writes := range map[string]bool{"admin": true, "edit": true, "view": false} {
		user := cluster.Bind(t, role, tenant, map[bool]string{true: "create", false: "list"}[writes]+" functions.fission.io")
		cluster.AwaitRight(t, user, "list functions.fission.io", tenant)
		for _, kind := range []string{"canaryconfigs", "environments", "functions", "httptriggers", "kuberneteswatchtriggers", "messagequeuetriggers", "packages", "timetriggers"} {
			assert.True(t, cluster.Can(t, user, "watch "+kind+".fission.io", tenant), "%s reads %s", role, kind)
			assert.Equal(t, writes, cluster.Can(t, user, "delete "+kind+".fission.io", tenant), "%s writes %s", role, kind)
		}
		err := try(t, cluster.User(t, user), function(t, other, "poolmgr", ""))
		assert.True(t, apierrors.IsForbidden(err), "%s in another tenant: %v", role, err)
	}
	everywhere := cluster.Bind(t, "admin", "", "create functions.fission.io")
	assert.False(t, cluster.Can(t, everywhere, "create fissiontenants.fission.io", ""))
}
