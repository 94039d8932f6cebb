package admission_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/access"
)

const (
	watchersLabel = `labels: {app.kubernetes.io/managed-by: fission-nswatcher}`
	keys          = "fission-internal-auth-keys"
	wrongPlace    = "the watcher may write only in tenants' namespaces"
	notItsOwn     = "only the objects that it made"
	restOfSpec    = "not change the rest of its spec"
	byRBAC        = "cannot"
	setMark       = `{"metadata":{"labels":{"fission.io/served":"true"}}}`
	besideLabel   = "only beside the managed label"
	nothingElse   = "may change nothing on a namespace but"
)

func secret(t *testing.T, namespace, name, kind string) *unstructured.Unstructured {
	t.Helper()
	return access.Object(t, `{apiVersion: v1, kind: Secret, type: %s, stringData: {.dockerconfigjson: "{}"},
		metadata: {namespace: %q, name: %s, annotations: {kubernetes.io/service-account.name: default}, `+watchersLabel+`}}`, kind, namespace, name)
}

func binding(t *testing.T, namespace, name, role, account, accountNamespace string) *unstructured.Unstructured {
	t.Helper()
	return access.Object(t, `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {namespace: %q, name: %s, `+watchersLabel+`},
		roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %s},
		subjects: [{kind: ServiceAccount, name: %s, namespace: %q}]}`, namespace, name, role, account, accountNamespace)
}

func tryAsWatcher(t *testing.T, object *unstructured.Unstructured) error {
	t.Helper()
	return access.Apply(t, watcher(t), object, client.DryRunAll)
}

func TestWatcherBindsEachRoleToItsOwnSubject(t *testing.T) {
	cluster.Use(t, standard)
	here, release := cluster.Namespace(t, "new", "fission.io/managed=true"), cluster.Release.Namespace
	const executor, fetcher, refusal = "fission-executor-tenant-workload", "fission-fetcher-tenant-workload", "only to the account that the blueprint names"
	extra := func(subject map[string]any) *unstructured.Unstructured {
		object := binding(t, here, "fission-fetcher", fetcher, "fission-fetcher", here)
		subjects, _ := object.Object["subjects"].([]any)
		object.Object["subjects"] = append(subjects, subject)
		return object
	}
	for what, c := range map[string]struct {
		object  *unstructured.Unstructured
		refusal string
	}{
		"the executor's":                    {binding(t, here, "fission-executor-workload", executor, "fission-executor", release), ""},
		"the fetcher's":                     {binding(t, here, "fission-fetcher", fetcher, "fission-fetcher", here), ""},
		"a role to itself":                  {binding(t, here, "fission-executor-workload", executor, "fission-nswatcher", release), refusal},
		"a role under another's name":       {binding(t, here, "fission-nswatcher", executor, "fission-nswatcher", release), refusal},
		"an executor of the tenant":         {binding(t, here, "fission-executor-workload", executor, "fission-executor", here), refusal},
		"another namespace's fetcher":       {binding(t, here, "fission-fetcher", fetcher, "fission-fetcher", "default"), refusal},
		"a group beside the right one":      {extra(map[string]any{"kind": "Group", "name": "system:authenticated"}), refusal},
		"the fetcher's role to an outsider": {binding(t, here, "fission-fetcher", fetcher, "fission-fetcher", release), refusal},
		"an account without a namespace":    {binding(t, here, "fission-executor-workload", executor, "fission-executor", ""), refusal},
		"a role outside the blueprint":      {binding(t, here, "fission-nswatcher", "cluster-admin", "fission-nswatcher", release), "not currently held"},
		"a name outside the blueprint":      {binding(t, here, "other", fetcher, "fission-fetcher", here), byRBAC},
		"a name that it may only remove":    {binding(t, here, "fission-fetcher-websocket", fetcher, "fission-fetcher", here), byRBAC},
	} {
		access.Verdict(t, tryAsWatcher(t, c.object), c.refusal, what)
	}
}

func TestWatcherWritesOnlyInItsNamespaces(t *testing.T) {
	cluster.Use(t, standard)
	for namespace, refusal := range map[string]string{
		cluster.Namespace(t, "labelled", "fission.io/managed=true"): "",
		cluster.Namespace(t, "marked", "fission.io/served=true"):    "",
		cluster.Namespace(t, "plain"):                               wrongPlace,
		cluster.Namespace(t, "upstream", "fission.io/enabled=true"): wrongPlace,
		cluster.Namespace(t, "kube", "fission.io/managed=true"):     wrongPlace,
		cluster.Namespace(t, "kube", "fission.io/served=true"):      wrongPlace,
		cluster.Release.Namespace:                                   wrongPlace,
	} {
		for _, object := range append(cluster.Blueprint(t, namespace, "small"), secret(t, namespace, keys, "Opaque")) {
			access.Verdict(t, tryAsWatcher(t, object), refusal, "%s %s in %s", object.GetKind(), object.GetName(), namespace)
		}
	}
	access.Verdict(t, tryAsWatcher(t, secret(t, "default", keys, "Opaque")), "", "the keys of a static namespace")
	access.Verdict(t, tryAsWatcher(t, binding(t, "default", "fission-fetcher", "fission-fetcher-tenant-workload", "fission-fetcher", "default")), wrongPlace)
}

func TestWatcherTouchesOnlyItsOwnSecrets(t *testing.T) {
	cluster.Use(t, standard)
	tenant, user := cluster.Tenant(t), watcher(t)
	const token, wrongType = "kubernetes.io/service-account-token", "only an Opaque key Secret"
	access.Verdict(t, tryAsWatcher(t, secret(t, tenant, "registry", "kubernetes.io/dockerconfigjson")), "")
	access.Verdict(t, tryAsWatcher(t, secret(t, tenant, "registry", token)), wrongType)
	access.Verdict(t, tryAsWatcher(t, secret(t, tenant, keys, token)), wrongType)
	access.Verdict(t, tryAsWatcher(t, secret(t, tenant, "fission-internal-auth", "Opaque")), byRBAC, "the master key into a tenant")
	unlabelled := secret(t, tenant, keys, "Opaque")
	unlabelled.SetLabels(nil)
	access.Verdict(t, tryAsWatcher(t, unlabelled), "must label its objects")

	for _, name := range []string{"database", keys} {
		users := secret(t, tenant, name, "Opaque")
		users.SetLabels(nil)
		access.Verdict(t, user.Delete(t.Context(), create(t, cluster.Client, users)), notItsOwn, "deleting a user's %s", name)
	}
	access.Verdict(t, tryAsWatcher(t, secret(t, tenant, keys, "Opaque")), notItsOwn, "taking over a user's Secret")
	access.Verdict(t, user.Get(t.Context(), client.ObjectKey{Namespace: tenant, Name: "database"}, &corev1.Secret{}), byRBAC)
	access.Verdict(t, user.List(t.Context(), &corev1.SecretList{}, client.InNamespace(tenant)), byRBAC)
	access.Verdict(t, user.List(t.Context(), &corev1.SecretList{}, client.MatchingFields{"metadata.name": keys}), "")
	access.Verdict(t, user.Delete(t.Context(), create(t, cluster.Client, secret(t, tenant, "retired", "Opaque"))), "", "a copy that no profile names")
}

func TestWatcherRemovesOneConfigMap(t *testing.T) {
	cluster.Use(t, standard)
	const manifest = `{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %q, name: %s, %s}}`
	for _, c := range []struct{ name, labels, refusal string }{
		{"fission-suspended", watchersLabel, ""},
		{"fission-suspended", "", notItsOwn},
		{"settings", watchersLabel, byRBAC},
	} {
		object := create(t, cluster.Client, access.Object(t, manifest, cluster.Tenant(t), c.name, c.labels))
		access.Verdict(t, watcher(t).Delete(t.Context(), object), c.refusal, "%s with %q", c.name, c.labels)
	}
	access.Verdict(t, tryAsWatcher(t, access.Object(t, manifest, cluster.Tenant(t), "settings", watchersLabel)), byRBAC)
}

func TestWatcherAdoptsAndRepairs(t *testing.T) {
	cluster.Use(t, standard)
	namespace := cluster.Namespace(t, "moved", "fission.io/managed=true")
	ours := binding(t, namespace, "fission-fetcher", "fission-fetcher-tenant-workload", "fission-fetcher", namespace)
	for _, name := range []string{"fission-fetcher", "fission-fetcher-websocket"} {
		upstream := ours.DeepCopy()
		upstream.SetName(name)
		upstream.SetLabels(map[string]string{"app.kubernetes.io/managed-by": "fission-tenant-controller"})
		access.Verdict(t, watcher(t).Delete(t.Context(), create(t, cluster.Client, upstream), client.DryRunAll), "", name)
	}
	require.NoError(t, access.Apply(t, watcher(t), ours))
	require.NoError(t, patch(t, cluster.Client, ours, `{"metadata":{"labels":null}}`))
	assert.NoError(t, access.Apply(t, watcher(t), ours), "after its label was taken off")
}

func TestWatcherChangesOnlyItsLabelsOnNamespaces(t *testing.T) {
	cluster.Use(t, standard)
	labelled := cluster.Namespace(t, "labelled", "fission.io/managed=true", "team=a")
	marked, plain := cluster.Namespace(t, "marked", "fission.io/served=true"), cluster.Namespace(t, "plain")
	const level = `{"metadata":{"labels":{"pod-security.kubernetes.io/enforce":"baseline"}}}`
	for _, c := range []struct{ namespace, body, refusal string }{
		{labelled, setMark, ""},
		{labelled, level, ""},
		{marked, level, ""},
		{marked, `{"metadata":{"labels":{"fission.io/served":null}}}`, ""},
		{plain, setMark, besideLabel},
		{cluster.Namespace(t, "kube", "fission.io/managed=true"), setMark, besideLabel},
		{plain, `{"metadata":{"labels":{"fission.io/served":"true","fission.io/managed":"true"}}}`, nothingElse},
		{plain, level, "only on tenants' namespaces"},
		{"kube-system", level, "only on tenants' namespaces"},
		{labelled, `{"metadata":{"labels":{"team":null}}}`, nothingElse},
		{labelled, `{"metadata":{"labels":{"fission.io/profile":"small"}}}`, nothingElse},
		{labelled, `{"metadata":{"annotations":{"fission.io/route-prefixes":"/"}}}`, nothingElse},
		{labelled, `{"metadata":{"finalizers":["example.com/hold"]}}`, nothingElse},
		{labelled, `{"metadata":{"ownerReferences":[{"apiVersion":"v1","kind":"Node","name":"gone","uid":"1"}]}}`, nothingElse},
	} {
		access.Verdict(t, patch(t, watcher(t), namespaceNamed(c.namespace), c.body, client.DryRunAll), c.refusal, "%s on %s", c.body, c.namespace)
	}
	access.Verdict(t, watcher(t).Delete(t.Context(), namespaceNamed(labelled)), byRBAC)
}

func TestWatcherKeepsOneAnnotationOnNamespaces(t *testing.T) {
	cluster.Use(t, standard)
	annotations := func(entries string) string { return `{"metadata":{"annotations":{` + entries + `}}}` }
	annotated := func(labels ...string) string {
		name := cluster.Namespace(t, "annotated", labels...)
		require.NoError(t, patch(t, cluster.Client, namespaceNamed(name), annotations(`"fission.io/suspended":"old","team":"a"`)))
		return name
	}
	const set, remove, needsMark = `"fission.io/suspended":"new"`, `"fission.io/suspended":null`, "only on a namespace that has the mark"
	marked, markedBefore := cluster.Namespace(t, "marked", "fission.io/served=true"), annotated("fission.io/served=true")
	labelledBefore, plainBefore := annotated("fission.io/managed=true"), annotated()
	for _, c := range []struct{ namespace, body, refusal string }{
		{marked, annotations(set), ""},
		{markedBefore, annotations(set), ""},
		{markedBefore, annotations(remove), ""},
		{plainBefore, annotations(remove), ""},
		{labelledBefore, setMark, ""},
		{markedBefore, `{"metadata":{"labels":{"fission.io/served":null}}}`, ""},
		{markedBefore, `{"metadata":{"labels":{"fission.io/served":null},"annotations":{` + remove + `}}}`, ""},
		{cluster.Namespace(t, "plain"), annotations(set), needsMark},
		{cluster.Namespace(t, "unmarked", "fission.io/served=false"), annotations(set), needsMark},
		{"kube-system", annotations(`"fission.io/suspended":""`), needsMark},
		{labelledBefore, annotations(set), needsMark},
		{plainBefore, annotations(set), needsMark},
		{marked, annotations(set + `,"fission.io/suspended-too":"new"`), nothingElse},
		{markedBefore, annotations(set + `,"team":"b"`), nothingElse},
		{markedBefore, annotations(`"team":null`), nothingElse},
		{plainBefore, `{"metadata":{"annotations":null}}`, nothingElse},
	} {
		access.Verdict(t, patch(t, watcher(t), namespaceNamed(c.namespace), c.body, client.DryRunAll), c.refusal, "%s on %s", c.body, c.namespace)
	}
}

func TestWatcherCleansUpWithoutTheLabelAndWhileTerminating(t *testing.T) {
	cluster.Use(t, standard)
	for _, terminating := range []bool{false, true} {
		tenant := cluster.Tenant(t)
		// A finalizer keeps each object there for the watcher, whatever the namespace controller has done by then.
		for _, object := range cluster.Blueprint(t, tenant) {
			require.NoError(t, patch(t, cluster.Client, object, `{"metadata":{"finalizers":["example.com/hold"]}}`))
		}
		require.NoError(t, patch(t, cluster.Client, namespaceNamed(tenant), `{"metadata":{"labels":{"fission.io/managed":null}}}`))
		if terminating {
			require.NoError(t, cluster.Client.Delete(t.Context(), namespaceNamed(tenant)))
		}
		for _, object := range cluster.Blueprint(t, tenant) {
			assert.NoError(t, watcher(t).Delete(t.Context(), object), "%s, terminating: %t", object.GetName(), terminating)
		}
		assert.NoError(t, patch(t, watcher(t), namespaceNamed(tenant), `{"metadata":{"labels":{"fission.io/served":null}}}`))
	}
}

func TestWatcherWritesOnlyItsOwnRecords(t *testing.T) {
	cluster.Use(t, standard)
	tenant, plain := cluster.Tenant(t), cluster.Namespace(t, "plain")
	const (
		event         = `{apiVersion: v1, kind: Event, metadata: {namespace: %[1]q, name: note}, involvedObject: {namespace: %[1]q, kind: %s, name: any}}`
		lease         = `{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {namespace: %q, name: %s}}`
		fissionTenant = `{apiVersion: fission.io/v1, kind: FissionTenant, metadata: {name: %q}, spec: {namespace: %q}}`
	)
	for _, c := range []struct {
		object  *unstructured.Unstructured
		refusal string
	}{
		{access.Object(t, event, tenant, "Namespace"), ""},
		{access.Object(t, event, "default", "Namespace"), ""},
		{access.Object(t, event, plain, "Namespace"), "may write Events only"},
		{access.Object(t, event, cluster.Namespace(t, "labelled", "fission.io/managed=true"), "Namespace"), ""},
		{access.Object(t, event, "default", "Pod"), "may write Events only"},
		{access.Object(t, event, tenant, "Pod"), "may write Events only"},
		{access.Object(t, lease, cluster.Release.Namespace, "fission-nswatcher"), ""},
		{access.Object(t, lease, cluster.Release.Namespace, "fission-executor"), "only the Lease fission-nswatcher"},
		{access.Object(t, fissionTenant, tenant, tenant), ""},
		{access.Object(t, fissionTenant, tenant, plain), "only under its own name"},
		{access.Object(t, fissionTenant, "kube-system", "kube-system"), "never a reserved or static one"},
	} {
		access.Verdict(t, try(t, watcher(t), c.object), c.refusal, "%v", c.object.Object)
	}
}

func TestWatcherRemovesOnlyFissionsWorkloads(t *testing.T) {
	cluster.Use(t, standard)
	serveKind(t, "keda.sh", "v1alpha1", "ScaledObject")
	tenant, user := cluster.Tenant(t), watcher(t)
	const (
		pod        = `{apiVersion: v1, kind: Pod, metadata: {namespace: %q, generateName: a-, labels: {%s}}, spec: ` + podSpec + `}`
		deployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: %q, generateName: a-, labels: {%s}}, spec: ` + deploymentSpec + `}`
	)
	for labels, refusal := range map[string]string{"executorType: poolmgr": "", "owner: buildermgr": "", "app: database": "that Fission made"} {
		for _, manifest := range []string{pod, deployment} {
			object := create(t, cluster.Client, access.Object(t, manifest, tenant, labels))
			access.Verdict(t, user.Delete(t.Context(), object), refusal, "%s with %s", object.GetKind(), labels)
		}
	}

	pool := create(t, cluster.Client, access.Object(t, deployment, tenant, "executorType: poolmgr"))
	typed := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: pool.GetName()}}
	access.Verdict(t, user.SubResource("scale").Update(t.Context(), typed, client.WithSubResourceBody(&autoscalingv1.Scale{})), "")
	access.Verdict(t, patch(t, user, pool, `{"spec":{"replicas":0}}`), byRBAC, "patching a Deployment would open the namespace's Secrets")

	scaled := create(t, cluster.Client, access.Object(t, `{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {namespace: %q, name: a}, spec: {a: b}}`, tenant))
	access.Verdict(t, patch(t, user, scaled, `{"metadata":{"annotations":{"autoscaling.keda.sh/paused-replicas":"0"}}}`), "")
	access.Verdict(t, patch(t, user, scaled, `{"spec":{"a":"c"}}`), restOfSpec)
}

func TestWatcherOnlySilencesTriggers(t *testing.T) {
	cluster.Use(t, standard)
	tenant, user := cluster.Tenant(t), watcher(t)
	const manifest = `{apiVersion: fission.io/v1, kind: %s, metadata: {namespace: %q, name: a}, spec: {functionref: {type: name, name: a}, %s}}`
	timer := create(t, cluster.Client, access.Object(t, manifest, "TimeTrigger", tenant, `cron: "@daily"`))
	watch := create(t, cluster.Client, access.Object(t, manifest, "KubernetesWatchTrigger", tenant, `type: pod, namespace: `+tenant))
	access.Verdict(t, patch(t, user, timer, `{"metadata":{"labels":{"fission.io/muted":"true"}},"spec":{"cron":"0 0 30 2 *"}}`), "")
	access.Verdict(t, patch(t, user, timer, `{"spec":{"functionref":{"name":"b"}}}`), restOfSpec)
	access.Verdict(t, patch(t, user, watch, `{"spec":{"functionref":{"name":"b"}}}`), "")
	access.Verdict(t, patch(t, user, watch, `{"spec":{"type":"service"}}`), restOfSpec)
}

func TestWatcherPortForwardsOnlyToItsOwnPods(t *testing.T) {
	cluster.Use(t, standard)
	user, err := kubernetes.NewForConfig(cluster.ConfigAs(cluster.Account("fission-nswatcher")))
	require.NoError(t, err)
	// Neither pod exists, which the API server finds out only after admission.
	for pod, answer := range map[string]string{"nswatcher-abc": "not found", "executor-abc": "only to its own pods"} {
		request := user.CoreV1().RESTClient().Post().Namespace(cluster.Release.Namespace).Resource("pods").Name(pod).SubResource("portforward")
		assert.ErrorContains(t, request.Do(t.Context()).Error(), answer)
	}
}
