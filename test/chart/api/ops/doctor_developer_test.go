package ops

import (
	"strings"
	"testing"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/cli/doctor"
	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

// aggregateRoles does the work of the controller that fills view and edit.
func aggregateRoles(t *testing.T) {
	t.Helper()
	for _, name := range []string{"view", "edit"} {
		var parts rbacv1.ClusterRoleList
		require.NoError(t, rig.Client.List(t.Context(), &parts, client.MatchingLabels{"rbac.authorization.k8s.io/aggregate-to-" + name: "true"}))
		role := &rbacv1.ClusterRole{}
		require.NoError(t, rig.Client.Get(t.Context(), client.ObjectKey{Name: name}, role))
		role.Rules = nil
		for _, part := range parts.Items {
			role.Rules = append(role.Rules, part.Rules...)
		}
		require.NoError(t, rig.Client.Update(t.Context(), role))
	}
}

// member returns the doctor's arguments for an account that has one role in the namespace, and nothing else.
func member(t *testing.T, namespace, role string) string {
	t.Helper()
	rig.Create(t, &corev1.ServiceAccount{ObjectMeta: tenants.Named(namespace, role)}, &rbacv1.RoleBinding{
		ObjectMeta: tenants.Named(namespace, role), RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: role},
		Subjects: []rbacv1.Subject{{Kind: "ServiceAccount", Name: role}},
	})
	kubeconfig, err := rig.TokenKubeconfig(t.Context(), namespace, role)
	require.NoError(t, err)
	target := namespace + " --kubeconfig=" + kubeconfig
	eventually(t, func(c *await.Attempt) { assert.NotEmpty(c, run(t, "nswatcher doctor %s", target).stdout) })
	return target
}

func TestDoctorServesADeveloper(t *testing.T) {
	leader := startLeader(t, withoutJanitors)
	aggregateRoles(t)

	t.Run("a healthy tenant", func(t *testing.T) {
		tenant := leader.tenant(t)
		target := member(t, tenant, "edit")
		for _, guess := range []string{"", "-n fission", "-n " + tenant} {
			assert.Regexp(t, `^(ok .*\n){8}skipped +release +not checked, because this user may not read them: .*policies\n$`, mustRun(t, "nswatcher doctor %s %s", target, guess))
		}
		assert.Regexp(t, `\nskipped .*, secrets\n$`, mustRun(t, "nswatcher doctor %s", member(t, tenant, "view")))

		other := run(t, "nswatcher doctor %s", strings.Replace(target, tenant, "default", 1))
		assert.Equal(t, 1, other.code)
		assert.Contains(t, other.stderr, "may not read the namespace default")

		rig.AwaitEvent(t, tenant, nswatcher.ReasonOnboarded, "")
		require.NoError(t, rig.Client.DeleteAllOf(t.Context(), &corev1.Event{}, client.InNamespace(tenant)))
		assert.Regexp(t, `^ok +tenant .*Events expire`, mustRun(t, "nswatcher doctor %s", target))
	})
	t.Run("their own faults", func(t *testing.T) {
		tenant := leader.tenant(t)
		target, function := member(t, tenant, "edit"), live.NewFunction(tenant, "cart", fv1.ExecutorTypeNewdeploy, "echo")
		function.Function.Spec.Secrets = []fv1.SecretReference{{Namespace: tenant, Name: "db"}}
		rig.Create(t, function.Objects()...)
		diagnose(t, tenant, "triggers", doctor.Broken, "HTTPTrigger cart calls the Function cart, which cannot work")
		mend(t, target, "functions", "Function cart needs the Secret db")
		requireHealthy(t, target)

		rig.Create(t, &networkingv1.NetworkPolicy{ObjectMeta: tenants.Named(tenant, "closed"), Spec: networkingv1.NetworkPolicySpec{
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeEgress},
		}})
		for _, user := range []string{tenant, target} {
			diagnose(t, user, "network", doctor.Broken, "closed cuts function pods off from storage, the API server, DNS")
		}
	})
	t.Run("a failed tenant", func(t *testing.T) {
		tenant := leader.tenant(t)
		target := member(t, tenant, "edit")
		rig.LabelUnknownProfile(t, tenant, unknownProfile)
		assert.Contains(t, diagnose(t, target, "tenant", doctor.Broken, "the tenant has failed").Cause, "huge")
		rig.Label(t, tenant, smallProfile)
		requireHealthy(t, target)
	})
	t.Run("a tenant that never worked", func(t *testing.T) {
		diagnose(t, member(t, leader.failedTenant(t), "edit"), "tenant", doctor.Broken, "huge")
	})
	t.Run("no tenant", func(t *testing.T) {
		diagnose(t, member(t, rig.Namespace(t), "edit"), "tenant", doctor.Broken, "is no tenant")
	})
}
