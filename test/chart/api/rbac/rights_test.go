package rbac_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/render"
	"example.com/fission-multitenant/test/harness/tenants"
)

// accounts returns the user names of all ServiceAccounts in the namespaces.
func accounts(t *testing.T, namespaces ...string) (users []string) {
	t.Helper()
	for _, namespace := range namespaces {
		var list corev1.ServiceAccountList
		require.NoError(t, cluster.Client.List(t.Context(), &list, client.InNamespace(namespace)))
		require.NotEmpty(t, list.Items, namespace)
		for _, account := range list.Items {
			users = append(users, controlplane.ServiceAccount(namespace, account.Name))
		}
	}
	return users
}

func TestEngineListsAndWatchesNamespaces(t *testing.T) {
	cluster.Use(t, features)
	for _, account := range []string{"fission-executor", "fission-router", "fission-buildermgr"} {
		user := cluster.User(t, cluster.Account(account))
		var namespaces corev1.NamespaceList
		tenants.Await(t, func() error { return user.List(t.Context(), &namespaces) })
		assert.NotEmpty(t, namespaces.Items)
		watch, err := user.Watch(t.Context(), &namespaces)
		require.NoError(t, err, account)
		assert.IsType(t, &corev1.Namespace{}, (<-watch.ResultChan()).Object)
		watch.Stop()
		holds(t, cluster.Account(account), []string{"get fissiontenants.fission.io", "watch fissiontenants.fission.io"}, "")
		lacks(t, cluster.Account(account), []string{"patch namespaces", "create fissiontenants.fission.io"}, "")
	}
	assert.True(t, apierrors.IsForbidden(cluster.User(t, cluster.Account("fission-doctor")).List(t.Context(), &corev1.NamespaceList{})))
}

func TestWritesAreBoundPerTenant(t *testing.T) {
	cluster.Use(t, features)
	tenant, plain := cluster.Tenant(t), cluster.Namespace(t, "plain")
	for account, rights := range map[string][]string{
		"fission-executor":     {"create deployments.apps", "patch pods", "get secrets", "update functions.fission.io"},
		"fission-buildermgr":   {"create deployments.apps", "update packages.fission.io"},
		"fission-keda":         {"create scaledobjects.keda.sh", "get secrets"},
		"fission-canaryconfig": {"update httptriggers.fission.io"},
		"fission-nswatcher":    {"delete pods"},
	} {
		holds(t, cluster.Account(account), rights, tenant, plain, "kube-system", cluster.Release.Namespace)
		holds(t, cluster.Account(account), rights, "default")
	}
	holds(t, cluster.Account("fission-nswatcher"), []string{"update deployments.apps/scale", "delete functions.fission.io"}, tenant, plain, "default")
	holds(t, cluster.Account("fission-router"), []string{"create ingresses.networking.k8s.io", "delete httproutes.gateway.networking.k8s.io"},
		cluster.Release.Namespace, tenant, "default")
}

func TestKubewatcherWatchesInTheClusterOrInTenantsAlone(t *testing.T) {
	kubewatcher, rights := cluster.Account("fission-kubewatcher"), []string{"watch pods", "watch jobs.batch"}
	cluster.Use(t, features)
	holds(t, kubewatcher, rights, "")
	lacks(t, kubewatcher, []string{"watch secrets", "watch configmaps", "delete pods"}, "")

	cluster.Use(t, "multitenant: {enabled: true, rbac: {kubewatcherScope: tenant}}")
	holds(t, kubewatcher, rights, cluster.Tenant(t), cluster.Namespace(t, "plain"), "kube-system", cluster.Release.Namespace)
	holds(t, kubewatcher, rights, "default")
}

func TestFunctionPodsReadOnlyTheirOwnNamespace(t *testing.T) {
	cluster.Use(t, features)
	tenant, other := cluster.Tenant(t), cluster.Tenant(t)
	for _, account := range []string{"fission-fetcher", "fission-builder"} {
		user := controlplane.ServiceAccount(tenant, account)
		holds(t, user, []string{"get packages.fission.io", "get secrets", "get configmaps"}, tenant, other, "default", cluster.Release.Namespace)
		lacks(t, user, []string{"list secrets", "update packages.fission.io", "create pods"}, tenant)
	}
}

func TestNoAccountReachesSecretsOutsideFissionsNamespaces(t *testing.T) {
	cluster.Use(t, features)
	plain, release := cluster.Namespace(t, "plain"), cluster.Release.Namespace
	// Whoever may run a pod, or take an account's token, may read Secrets too.
	ways := []string{"get secrets", "list secrets", "watch secrets", "delete secrets", "create pods", "patch pods", "create pods/exec",
		"create deployments.apps", "patch deployments.apps", "create serviceaccounts/token", "create rolebindings.rbac.authorization.k8s.io"}
	for _, user := range accounts(t, release, "default", cluster.Tenant(t)) {
		lacks(t, user, ways, plain, release)
		keeper := slices.Contains([]string{cluster.Account("fission-nswatcher"), cluster.Account("fission-secrets")}, user)
		assert.Equal(t, keeper, cluster.Can(t, user, "get secrets "+controlplane.MasterSecret, release), "%s and the master key", user)
	}
}

func TestWatcherReadsOnlyTheSecretsThatItWrites(t *testing.T) {
	cluster.Use(t, features)
	tenant, watcher := cluster.Tenant(t), cluster.Account("fission-nswatcher")
	holds(t, watcher, []string{"get secrets fission-internal-auth-keys", "watch secrets registry"}, tenant)
	lacks(t, watcher, []string{"get secrets database", "list secrets", "patch secrets " + controlplane.MasterSecret}, tenant, "default", cluster.Release.Namespace)
}

func TestNoRoleHasAWildcardOrAWayAroundRBAC(t *testing.T) {
	for _, values := range []string{features, ""} {
		release := render.Chart(t, render.Options{Values: values})
		rules := map[string][]rbacv1.PolicyRule{}
		for _, role := range render.All[rbacv1.ClusterRole](t, release) {
			rules[role.Name] = role.Rules
		}
		for _, role := range render.All[rbacv1.Role](t, release) {
			rules[role.Namespace+"/"+role.Name] = role.Rules
		}
		require.NotEmpty(t, rules)
		for role, list := range rules {
			for _, rule := range list {
				assert.NotContains(t, strings.Join(slices.Concat(rule.APIGroups, rule.Resources, rule.Verbs, rule.NonResourceURLs), " "), "*", role)
				assert.NotContains(t, rule.Verbs, "escalate", role)
				assert.NotContains(t, rule.Verbs, "impersonate", role)
				assert.False(t, slices.Contains(rule.Verbs, "bind") && len(rule.ResourceNames) == 0, "%s may bind any role", role)
			}
		}
	}
}

func TestToggleOffGrantsNothingBeyondStaticNamespaces(t *testing.T) {
	static := cluster.Namespace(t, "static")
	cluster.Use(t, "additionalFissionNamespaces: ["+static+"]")
	executor, labelled := cluster.Account("fission-executor"), cluster.Namespace(t, "labelled", "fission.io/managed=true")
	for _, right := range []string{"list namespaces", "list functions.fission.io"} {
		awaitLoss(t, executor, right, "")
	}
	for _, namespace := range []string{"default", static} {
		holds(t, executor, []string{"list functions.fission.io", "create deployments.apps", "watch secrets"}, namespace, labelled)
		holds(t, cluster.Account("fission-router"), []string{"watch httptriggers.fission.io"}, namespace)
		holds(t, controlplane.ServiceAccount(namespace, "fission-fetcher"), []string{"get packages.fission.io"}, namespace, labelled)
		holds(t, executor, provisioning, namespace, labelled)
		assert.NoError(t, provision(t, namespace))
	}
	assert.ErrorContains(t, provision(t, labelled), "forbidden")

	var bindings rbacv1.ClusterRoleBindingList
	require.NoError(t, cluster.Client.List(t.Context(), &bindings))
	require.NotEmpty(t, bindings.Items, "Kubernetes' own")
	for _, binding := range bindings.Items {
		for _, subject := range binding.Subjects {
			assert.NotEqual(t, cluster.Release.Namespace, subject.Namespace, binding.Name)
		}
	}
}
