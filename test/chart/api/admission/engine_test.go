package admission_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/controlplane"
)

const (
	onlyFission  = "so only it may set, change or remove "
	whereItLeads = "only it may change where that leads"

	poolLabels     = "executorType: poolmgr, managed: 'true', environmentUid: some-uid"
	selecting      = "selector: {a: b}, ports: [{port: 80}]"
	alias          = "type: ExternalName, externalName: pay.bank.svc.cluster.local"
	functionsName  = "newdeploy-hello-shop-8c1d-0123456789ab"
	ofAReplicaSet  = "ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: a, uid: a, controller: true}]"
	anotherSetting = `{"metadata":{"labels":{"team":"a"},"annotations":{"example.com/note":"x"}}}`
)

// marks holds one set of labels for each way in which an object is taken for the engine's.
var marks = []string{
	poolLabels, "executorType: newdeploy", "executorType: container", "owner: buildermgr", "envResourceVersion: '900'",
	"fission.io/managed-by: fission", "application: fission-router", "application: fission-storage",
}

// editor returns a client that holds Kubernetes' own edit role in the namespace, and nothing else.
func editor(t *testing.T, namespace string) client.Client {
	t.Helper()
	return cluster.User(t, cluster.Bind(t, "edit", namespace, "create functions.fission.io"))
}

// engine returns a client for the executor or the builder manager, once its binding is in force in the tenant.
func engine(t *testing.T, account, tenant string) client.Client {
	t.Helper()
	cluster.AwaitRight(t, cluster.Account(account), "create services", tenant)
	return cluster.User(t, cluster.Account(account))
}

// controller returns a client for the account that one of Kubernetes' controllers has in a real cluster.
func controller(t *testing.T, name string) client.Client {
	t.Helper()
	return cluster.User(t, controlplane.ServiceAccount("kube-system", name+"-controller"))
}

// plainNamespace returns a namespace that is no tenant, and in which podSpec is admitted.
func plainNamespace(t *testing.T) string {
	t.Helper()
	name := cluster.Namespace(t, "plain")
	create(t, cluster.Client, access.Object(t, `{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %q, name: fission-fetcher}}`, name))
	return name
}

func pod(t *testing.T, namespace, name, metadata string) *unstructured.Unstructured {
	t.Helper()
	return access.Object(t, `{apiVersion: v1, kind: Pod, spec: %s, metadata: {namespace: %q, name: %q, %s}}`, podSpec, namespace, name, metadata)
}

func service(t *testing.T, namespace, name, labels, spec string) *unstructured.Unstructured {
	t.Helper()
	return access.Object(t, `{apiVersion: v1, kind: Service, metadata: {namespace: %q, name: %q, labels: {%s}}, spec: {%s}}`, namespace, name, labels, spec)
}

// workload returns an object of the kind that has the labels own, and whose pods have the labels pods.
func workload(t *testing.T, kind, namespace, own, pods string) *unstructured.Unstructured {
	t.Helper()
	template := fmt.Sprintf(`template: {metadata: {labels: {a: b, %s}}, spec: %s}`, pods, podSpec)
	once := fmt.Sprintf(`template: {metadata: {labels: {%s}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}`, pods)
	version, spec := "apps/v1", `selector: {matchLabels: {a: b}}, `+template
	switch kind {
	case "ReplicationController":
		version, spec = "v1", template
	case "Job":
		version, spec = "batch/v1", once
	case "CronJob":
		version, spec = "batch/v1", `schedule: "@daily", jobTemplate: {spec: {`+once+`}}`
	}
	return access.Object(t, `{apiVersion: %s, kind: %s, metadata: {namespace: %q, name: hello, labels: {%s}}, spec: {%s}}`, version, kind, namespace, own, spec)
}

func TestOnlyTheEngineMakesObjectsWithItsLabels(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	// A tenant can make an account with the executor's name, and act as it.
	namesake := binding(t, tenant, "namesake", "edit", "fission-executor", tenant)
	namesake.SetLabels(nil)
	create(t, cluster.Client, namesake)
	plain := plainNamespace(t)
	users := map[client.Client]string{
		editor(t, tenant): tenant, developer(t, tenant): tenant, editor(t, plain): plain,
		cluster.User(t, controlplane.ServiceAccount(tenant, "fission-executor")): tenant,
	}
	labelled := func(namespace, labels string) []*unstructured.Unstructured {
		return []*unstructured.Unstructured{
			service(t, namespace, "hello", labels, selecting), workload(t, "Deployment", namespace, labels, ""),
			pod(t, namespace, "hello", "labels: {"+labels+"}"), workload(t, "ReplicaSet", namespace, labels, ""),
		}
	}
	for user, namespace := range users {
		for _, labels := range marks {
			for _, object := range labelled(namespace, labels) {
				access.Verdict(t, try(t, user, object), onlyFission, "%s with %s", object.GetKind(), labels)
			}
		}
		for _, object := range labelled(namespace, "executorType: spark, owner: me, application: shop, managed: 'true'") {
			access.Verdict(t, try(t, user, object), "", "%s with labels that only look alike", object.GetKind())
		}
	}
	for _, user := range []client.Client{engine(t, "fission-executor", tenant), engine(t, "fission-buildermgr", tenant), cluster.Client} {
		for _, labels := range marks {
			for _, object := range labelled(tenant, labels)[:2] {
				access.Verdict(t, try(t, user, object), "", "%s with %s", object.GetKind(), labels)
			}
		}
	}
	access.Verdict(t, try(t, editor(t, "default"), service(t, "default", "hello", poolLabels, selecting)), "", "in a static namespace")
}

func TestOnlyTheEngineRelabelsItsPods(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	user, executor := editor(t, tenant), engine(t, "fission-executor", tenant)
	pooled := create(t, controller(t, "replicaset"), pod(t, tenant, "poolmgr-a", "labels: {"+poolLabels+"}, "+ofAReplicaSet))
	for field, keys := range map[string][]string{
		"labels": {"executorType", "environmentUid", "environmentName", "environmentNamespace", "functionUid", "functionName", "functionNamespace",
			"managed", "ociImageHash", "envName", "envNamespace", "fission.io/served", "fission.io/function-generation"},
		"annotations": {"svcHost", "functionResourceVersion", "executorInstanceId", "fission.io/auth-key-scheme"},
	} {
		for _, key := range keys {
			change := fmt.Sprintf(`{"metadata":{%q:{%q:"other"}}}`, field, key)
			access.Verdict(t, patch(t, user, pooled, change, client.DryRunAll), onlyFission+key)
			access.Verdict(t, patch(t, executor, pooled, change, client.DryRunAll), "", key)
		}
	}
	access.Verdict(t, patch(t, user, pooled, `{"metadata":{"labels":null}}`), onlyFission, "taking the labels off")
	access.Verdict(t, patch(t, user, pooled, anotherSetting), "")
	access.Verdict(t, patch(t, controller(t, "replicaset"), pooled, `{"metadata":{"ownerReferences":null}}`), "", "leaving the pool")
	access.Verdict(t, user.Delete(t.Context(), pooled), "")

	own := create(t, user, pod(t, tenant, "own", "labels: {managed: 'true', environmentUid: some-uid}"))
	access.Verdict(t, patch(t, user, own, `{"metadata":{"labels":{"executorType":"poolmgr"}}}`), onlyFission+"executorType", "joining a pool later")
	access.Verdict(t, patch(t, user, own, anotherSetting), "")
}

func TestNoControllerMakesTheEnginesPodsForATenant(t *testing.T) {
	cluster.Use(t, standard)
	tenant, plain := cluster.Tenant(t), plainNamespace(t)
	for _, namespace := range []string{tenant, plain} {
		user := editor(t, namespace)
		for _, kind := range []string{"Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "ReplicationController", "Job", "CronJob"} {
			for _, labels := range marks {
				access.Verdict(t, try(t, user, workload(t, kind, namespace, "", labels)), "in a pod template", "%s with %s", kind, labels)
			}
			own := create(t, user, workload(t, kind, namespace, "", "executorType: spark"))
			if kind != "Job" {
				change := `{"spec":{"template":{"metadata":{"labels":{"owner":"buildermgr"}}}}}`
				if kind == "CronJob" {
					change = `{"spec":{"jobTemplate":` + change + `}}`
				}
				access.Verdict(t, patch(t, user, own, change), "owner in a pod template", "changing a %s", kind)
			}
		}
	}

	pooled := func(labels, owner string) *unstructured.Unstructured {
		return pod(t, tenant, "hello", "labels: {"+poolLabels+", "+labels+"}, "+owner)
	}
	access.Verdict(t, try(t, controller(t, "replicaset"), pooled("environmentNamespace: "+tenant, ofAReplicaSet)), "")
	access.Verdict(t, try(t, controller(t, "replicaset"), pooled("environmentNamespace: bank", ofAReplicaSet)), "a pool in another namespace")
	access.Verdict(t, try(t, controller(t, "job"), pooled("", "ownerReferences: [{apiVersion: batch/v1, kind: Job, name: a, uid: a}]")), onlyFission)
	access.Verdict(t, try(t, editor(t, tenant), pooled("", ofAReplicaSet)), onlyFission, "a tenant that names an owner")
}

func TestTenantRestartsButDoesNotTakeOverAPool(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	user := editor(t, tenant)
	pool := create(t, engine(t, "fission-executor", tenant), workload(t, "Deployment", tenant, poolLabels, poolLabels))
	set := create(t, controller(t, "deployment"), workload(t, "ReplicaSet", tenant, poolLabels, poolLabels))
	const unstoppable = "must be able to stop these pods"
	for change, refusal := range map[string]string{
		`{"spec":{"template":{"metadata":{"annotations":{"kubectl.kubernetes.io/restartedAt":"now"}}}}}`: "",
		`{"spec":{"replicas":2}}`: "",
		`{"spec":{"template":{"metadata":{"labels":{"environmentUid":"other"}}}}}`:  "environmentUid in a pod template",
		`{"spec":{"template":{"metadata":{"annotations":{"svcHost":"pay.bank"}}}}}`: "svcHost in a pod template",
		`{"metadata":{"labels":{"executorType":null}}}`:                             onlyFission + "executorType",
		`{"metadata":{"finalizers":["orphan"]}}`:                                    unstoppable,
	} {
		for _, object := range []*unstructured.Unstructured{pool, set} {
			access.Verdict(t, patch(t, user, object, change, client.DryRunAll), refusal, "%s on a %s", change, object.GetKind())
		}
	}
	access.Verdict(t, patch(t, user, pool, anotherSetting), "")
	access.Verdict(t, patch(t, user, set, anotherSetting), unstoppable)
	access.Verdict(t, patch(t, user, set, `{"metadata":{"ownerReferences":[{"apiVersion":"v1","kind":"ConfigMap","name":"a","uid":"a"}]}}`), unstoppable)

	orphan := client.PropagationPolicy(metav1.DeletePropagationOrphan)
	access.Verdict(t, user.Delete(t.Context(), pool, orphan), "without --cascade=orphan")
	access.Verdict(t, user.DeleteAllOf(t.Context(), pool, client.InNamespace(tenant), orphan), "without --cascade=orphan")
	access.Verdict(t, user.Delete(t.Context(), pool, client.PropagationPolicy(metav1.DeletePropagationForeground), client.DryRunAll), "")
	require.NoError(t, user.Delete(t.Context(), pool))
	access.Verdict(t, user.Delete(t.Context(), create(t, user, workload(t, "Deployment", tenant, "", "")), orphan), "", "the tenant's own")
}

func TestEngineLabelsAreNotCopiedFromUsersObjects(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	user := editor(t, tenant)
	environment := access.Object(t, `{apiVersion: fission.io/v1, kind: Environment, metadata: {namespace: %q, name: hello}, spec: {version: 3, runtime: {image: hello}}}`, tenant)
	for _, object := range []*unstructured.Unstructured{environment, function(t, tenant, "newdeploy", "")} {
		for key, value := range map[string]string{
			"executorType": "poolmgr", "environmentUid": "a", "environmentNamespace": "a", "functionUid": "a", "functionNamespace": "a", "application": "fission-storage",
		} {
			object.SetLabels(map[string]string{key: value})
			access.Verdict(t, try(t, user, object), "remove the label "+key, object.GetKind())
		}
		object.SetLabels(map[string]string{"application": "shop", "owner": "me", "managed": "true"})
		create(t, user, object)
		access.Verdict(t, patch(t, user, object, `{"metadata":{"labels":{"environmentUid":"a"}}}`), "remove the label environmentUid")
		access.Verdict(t, patch(t, user, object, `{"metadata":{"annotations":{"svcHost":"pay.bank"}}}`), "remove the annotation svcHost")
		access.Verdict(t, patch(t, user, object, anotherSetting), "")
	}
}

func TestOnlyTheEngineSaysWhereItsServicesLead(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	user, executor := editor(t, tenant), engine(t, "fission-executor", tenant)
	for _, made := range []*unstructured.Unstructured{
		create(t, executor, service(t, tenant, functionsName, "executorType: newdeploy", selecting)),
		create(t, executor, service(t, tenant, "fn-hello-0a1b2c3d", "executorType: poolmgr, fission.io/managed-by: fission", selecting)),
		create(t, engine(t, "fission-buildermgr", tenant), service(t, tenant, "hello-900", "owner: buildermgr", selecting)),
	} {
		for _, spec := range []string{
			`{"type":"ExternalName","externalName":"pay.bank.svc.cluster.local"}`, `{"selector":null}`, `{"selector":{"a":"c"}}`,
			`{"externalIPs":["192.0.2.1"]}`, `{"ports":[{"port":81}]}`,
		} {
			// Several policies refuse some of these, and the API server reports one.
			assert.Regexp(t, whereItLeads+"|Service of this name|spec.externalIPs", patch(t, user, made, `{"spec":`+spec+`}`), "%s on %s", spec, made.GetName())
		}
		access.Verdict(t, patch(t, executor, made, `{"spec":{"selector":{"a":"c"}}}`), "")
		access.Verdict(t, patch(t, user, made, `{"metadata":{"labels":null}}`), onlyFission)
		access.Verdict(t, patch(t, user, made, anotherSetting), "")
		access.Verdict(t, user.Delete(t.Context(), made), "")
	}
}

func TestNoServiceStandsInForTheEngines(t *testing.T) {
	cluster.Use(t, standard)
	tenant, plain := cluster.Tenant(t), cluster.Namespace(t, "plain")
	user, outsider := editor(t, tenant), editor(t, plain)
	const reserved, builders, external = "give your Service another name", "needs a selector and cannot be an ExternalName", "spec.externalIPs could take traffic"
	for _, c := range []struct{ name, spec, inTenant, elsewhere string }{
		{functionsName, alias, reserved, reserved},
		{"container-hello-shop-8c1d-0123456789ab", selecting, reserved, reserved},
		{"container-registry", alias, "", ""},
		{"hello-900", alias, builders, ""},
		{"hello-900", "ports: [{port: 8001}]", builders, ""},
		{"postgres-5432", selecting, "", ""},
		{"database-1", alias, "", ""},
		{"database", "ports: [{port: 80}]", "", ""},
		{"istio-hello-" + tenant, alias, "", ""},
		{"shop", selecting + ", externalIPs: [192.0.2.1]", external, ""},
		{"shop", selecting + ", type: LoadBalancer", "", ""},
	} {
		access.Verdict(t, try(t, user, service(t, tenant, c.name, "", c.spec)), c.inTenant, "%s with %s", c.name, c.spec)
		access.Verdict(t, try(t, outsider, service(t, plain, c.name, "", c.spec)), c.elsewhere, "%s with %s outside a tenant", c.name, c.spec)
		access.Verdict(t, try(t, cluster.Client, service(t, tenant, c.name, "", c.spec)), "", "%s with %s by an administrator", c.name, c.spec)
	}
	own := create(t, user, service(t, tenant, "hello-900", "", selecting))
	access.Verdict(t, patch(t, user, own, `{"spec":{"selector":null}}`), builders)
	granted := create(t, cluster.Client, service(t, tenant, "shop", "", selecting+", externalIPs: [192.0.2.1]"))
	access.Verdict(t, patch(t, user, granted, `{"spec":{"ports":[{"port":81}]}}`), "", "beside an address that an administrator gave")
	access.Verdict(t, patch(t, user, granted, `{"spec":{"externalIPs":["192.0.2.1","192.0.2.2"]}}`), external)
}

func TestOnlyThePlatformWritesAFunctionsEndpoints(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	// A cluster that was first installed before Kubernetes 1.22 still lets editors write Endpoints.
	user := cluster.User(t, cluster.Bind(t, "cluster-admin", tenant, "create endpoints"))
	for account, kind := range map[string]struct{ fields, change string }{
		"endpoint":      {`apiVersion: v1, kind: Endpoints`, `{"subsets":[{"addresses":[{"ip":"192.0.2.1"}]}]}`},
		"endpointslice": {`apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4`, `{"endpoints":[{"addresses":["192.0.2.1"]}]}`},
	} {
		labelled := func(labels string) *unstructured.Unstructured {
			return access.Object(t, `{metadata: {namespace: %q, name: hello, labels: {%s}}, %s}`, tenant, labels, kind.fields)
		}
		access.Verdict(t, try(t, user, labelled("")), "", kind.fields)
		access.Verdict(t, try(t, user, labelled("fission.io/managed-by: fission")), onlyFission, kind.fields)
		made := create(t, controller(t, account), labelled("fission.io/managed-by: fission"))
		access.Verdict(t, patch(t, user, made, kind.change), whereItLeads, kind.fields)
		require.NoError(t, json.Unmarshal([]byte(kind.change), &made.Object))
		access.Verdict(t, controller(t, account).Update(t.Context(), made), "", kind.fields)
	}
}

func TestBuiltInRolesWriteNoAddressOrStatus(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	user := cluster.Bind(t, "admin", tenant, "create functions.fission.io")
	assert.True(t, cluster.Can(t, user, "update packages.fission.io/status", tenant))
	for _, resource := range []string{
		"endpointslices.discovery.k8s.io", "pods/status", "pods/binding", "services/status", "deployments.apps/status", "replicasets.apps/status",
		"functions.fission.io/status", "httptriggers.fission.io/status", "namespaces",
	} {
		for _, verb := range []string{"create", "update", "patch"} {
			assert.False(t, cluster.Can(t, user, verb+" "+resource, tenant), "%s %s", verb, resource)
		}
	}
}

func TestConnectionEventsComeFromTheirOwnPod(t *testing.T) {
	cluster.Use(t, standard)
	tenant := cluster.Tenant(t)
	user := editor(t, tenant)
	own := create(t, controller(t, "replicaset"), pod(t, tenant, "poolmgr-own", "labels: {"+poolLabels+"}, "+ofAReplicaSet))
	token, err := cluster.Clientset.CoreV1().ServiceAccounts(tenant).CreateToken(t.Context(), "fission-fetcher", &authenticationv1.TokenRequest{
		Spec: authenticationv1.TokenRequestSpec{BoundObjectRef: &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: "Pod", Name: own.GetName()}},
	}, metav1.CreateOptions{})
	require.NoError(t, err)
	config := rest.AnonymousClientConfig(cluster.Config)
	config.BearerToken = token.Status.Token
	fetcher, err := cluster.NewClient(config)
	require.NoError(t, err)

	event := func(pod, reason string) *unstructured.Unstructured {
		return access.Object(t, `{apiVersion: v1, kind: Event, metadata: {namespace: %[1]q, name: %s.1}, type: Normal, reason: %s,
			involvedObject: {kind: Pod, namespace: %[1]q, name: poolmgr-own}}`, tenant, pod, reason)
	}
	const refusal = "only that pod's fetcher may write one"
	for _, reason := range []string{"WsConnectionStarted", "NoActiveConnections"} {
		access.Verdict(t, try(t, fetcher, event("poolmgr-own", reason)), "")
		access.Verdict(t, try(t, fetcher, event("poolmgr-bank", reason)), refusal, "another pod's name")
		access.Verdict(t, try(t, cluster.User(t, controlplane.ServiceAccount(tenant, "fission-fetcher")), event("poolmgr-own", reason)), refusal, "from no pod")
		access.Verdict(t, try(t, user, event("poolmgr-bank", reason)), refusal)
	}
	access.Verdict(t, patch(t, user, create(t, user, event("poolmgr-bank", "Deployed")), `{"reason":"NoActiveConnections"}`), refusal, "on update")
	access.Verdict(t, try(t, cluster.User(t, cluster.Bind(t, "cluster-admin", tenant, "create events.events.k8s.io")), access.Object(t, `{apiVersion: events.k8s.io/v1, kind: Event,
		metadata: {namespace: %[1]q, name: poolmgr-bank.2}, type: Normal, reason: NoActiveConnections, regarding: {kind: Pod, namespace: %[1]q}, action: a,
		eventTime: "2026-01-01T00:00:00.000000Z", reportingController: example.com/a, reportingInstance: a}`, tenant)), refusal, "through the other API group")

	access.Verdict(t, try(t, user, pod(t, tenant, "poolmgr-bank", "")), "does not start with poolmgr-")
	access.Verdict(t, try(t, user, pod(t, tenant, "pool-bank", "")), "")
}
