package ops

import (
	"bufio"
	"context"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/internal/status/statusapi"
	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

func names(list statusapi.List) (names []string) {
	for _, record := range list.Namespaces {
		names = append(names, record.Name)
	}
	return names
}

func TestStatusShowsEveryTenant(t *testing.T) {
	leader := startLeader(t)
	active, failed := leader.tenant(t, smallProfile), leader.failedTenant(t)

	t.Run("as a table", func(t *testing.T) {
		table := mustRun(t, "nswatcher status")
		assert.Regexp(t, `^NAME +PHASE +SOURCE +PROFILE +AGE +REASON\n`, table)
		assert.Regexp(t, `(?m)^default +active +static +- +\d\w+$`, table)
		assert.Regexp(t, `(?m)^`+active+` +active +label +small +\d\w+$`, table)
		assert.Regexp(t, `(?m)^`+failed+` +failed +label +huge +\d\w+ +profile: .*unknown profile "huge"`, table)
	})
	t.Run("as JSON and YAML that equal the API's answer", func(t *testing.T) {
		served, err := leader.Status(t.Context(), "/v1/namespaces")
		require.NoError(t, err)
		assert.JSONEq(t, string(served), mustRun(t, "nswatcher status -o json"))
		converted, err := yaml.YAMLToJSON([]byte(mustRun(t, "nswatcher status -o yaml")))
		require.NoError(t, err)
		assert.JSONEq(t, string(served), string(converted))
	})
	t.Run("by name, phase or source", func(t *testing.T) {
		list := func(arguments string) []string {
			return names(decode[statusapi.List](t, []byte(mustRun(t, "nswatcher status -o json %s", arguments))))
		}
		assert.Equal(t, []string{active}, list(active))
		assert.Equal(t, []string{"default"}, list("--source=static"))
		assert.Contains(t, list("--phase=failed"), failed)
		assert.NotContains(t, list("--phase=failed"), active)
	})
	t.Run("as a kubectl plugin", func(t *testing.T) {
		assert.Regexp(t, active+` +active`, mustRun(t, "kubectl nswatcher status %s", active))
		assert.Contains(t, mustRun(t, "kubectl nswatcher status --help"), "kubectl nswatcher status [NAMESPACE]")
	})
	t.Run("with kubectl's flags and a kubeconfig saved on Windows", func(t *testing.T) {
		clean, err := os.ReadFile(rig.Kubeconfig)
		require.NoError(t, err)
		path := t.TempDir() + "/config"
		require.NoError(t, os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(string(clean), "\n", "\r\n")), 0o600))
		assert.Contains(t, mustRun(t, "KUBECONFIG=/dev/null nswatcher status --kubeconfig=%q --context=test -n fission --request-timeout=2m", path), active)
	})
}

func TestBadInputGetsAnErrorThatNamesTheCause(t *testing.T) {
	startLeader(t)
	for line, message := range map[string]string{
		"nswatcher status nobody":                        "nobody is not a tenant; to see why, run: nswatcher doctor nobody",
		"nswatcher status Team_A":                        `"Team_A" cannot be a namespace`,
		"nswatcher status --phase=Failed":                "the phases are discovered, registering, active, failed, removing, removed",
		"nswatcher status default --phase=failed":        "not both",
		"nswatcher status -o xml":                        "the formats are table, json, yaml",
		"nswatcher status -n Team_A":                     `"Team_A" cannot be a namespace`,
		"nswatcher status --context=other":               `context "other" does not exist`,
		"nswatcher status --kubeconfig=/dev/null":        "no cluster is configured",
		"nswatcher doctor -n fission":                    "fission is the namespace that Fission is installed in, and no tenant",
		"nswatcher doctor -n default --release":          "name one namespace to check",
		"nswatcher master-key rotate -n default":         "the master key is the whole release's",
		"nswatcher doctor default --release":             "name one namespace to check",
		"nswatcher doctor default -o xml":                "the formats are table, json, yaml",
		"nswatcher doctor default --wait=-1s":            "cannot be negative",
		"nswatcher doctor default -n kube-system":        "the argument names the tenant default, and --namespace names kube-system",
		"nswatcher doctor default -n fission --as=bob":   "this user may not read the namespace default",
		"nswatcher doctor --release -n fission --as=bob": `User "bob" cannot get resource "configmaps"`,
	} {
		result := run(t, "%s", line)
		assert.Equal(t, 1, result.code, line)
		assert.Contains(t, result.stderr, message, line)
		assert.Empty(t, result.stdout, line)
	}
}

func TestOnlyWhomRBACAllowsCanReadTheStatus(t *testing.T) {
	leader := startLeader(t)
	tenant := leader.tenant(t)
	grant := func(t *testing.T, user string, role rbacv1.RoleRef) {
		rig.Create(t, &rbacv1.RoleBinding{ObjectMeta: tenants.Named(rig.Release.Namespace, user), RoleRef: role, Subjects: []rbacv1.Subject{{Kind: "User", Name: user}}})
	}

	t.Run("a tenant's pod cannot", func(t *testing.T) {
		kubeconfig, err := rig.TokenKubeconfig(t.Context(), tenant, "fission-fetcher")
		require.NoError(t, err)
		result := run(t, "nswatcher status --kubeconfig=%s -n fission", kubeconfig)
		assert.Equal(t, 1, result.code)
		assert.Contains(t, result.stderr, "forbidden")
		assert.Empty(t, result.stdout)
	})
	t.Run("seeing the pods is not enough", func(t *testing.T) {
		rig.Create(t, &rbacv1.Role{ObjectMeta: tenants.Named(rig.Release.Namespace, "pods"), Rules: []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get", "list"}}}})
		grant(t, "viewer", rbacv1.RoleRef{Kind: "Role", Name: "pods"})
		eventually(t, func(c *await.Attempt) {
			result := run(t, "nswatcher status --as=viewer")
			assert.Contains(c, result.stderr, "pods/portforward")
			assert.Contains(c, result.stderr, "takes the ClusterRole fission-status-reader")
			assert.Empty(c, result.stdout)
		})
	})
	t.Run("the chart's reader role is", func(t *testing.T) {
		grant(t, "reader", rbacv1.RoleRef{Kind: "ClusterRole", Name: "fission-status-reader"})
		eventually(t, func(c *await.Attempt) { assert.Contains(c, run(t, "nswatcher status --as=reader").stdout, tenant) })
	})
	t.Run("the API refuses to listen where pods could reach it", func(t *testing.T) {
		open, err := rig.Release.StartWatcher(t.Context(), controlplane.WatcherOptions{Flags: []string{"--status-address=:0"}, NoWait: true})
		require.NoError(t, err)
		defer open.Kill()
		eventually(t, func(c *await.Attempt) { assert.Contains(c, open.Logs(), "is not a loopback address") })
		assert.Error(t, open.Wait())
	})
}

func TestWithTwoReplicasTheAnswerIsTheLeaders(t *testing.T) {
	leader := startLeader(t)
	tenant := leader.tenant(t)
	// The command tries the pods by name, so it meets this one first.
	standby := startReplica(t, "nswatcher-a")

	record, err := tenants.Record(t.Context(), standby.Watcher, tenant)
	require.NoError(t, err)
	assert.Equal(t, nswatcher.PhaseActive, record.Phase)
	_, err = tenants.Record(t.Context(), standby.Watcher, "nobody")
	assert.ErrorContains(t, err, http.StatusText(http.StatusNotFound))
	assert.Contains(t, mustRun(t, "nswatcher status"), tenant)

	metrics, err := standby.Metrics(t.Context())
	require.NoError(t, err)
	assert.Contains(t, string(metrics), "fission_nswatcher_leader 0")
	assert.NotContains(t, string(metrics), "fission_nswatcher_tenants")

	// Stopping leaves the leader's pod listed, as when its container has ended.
	require.NoError(t, leader.Stop())
	eventually(t, func(c *await.Attempt) {
		result := run(t, "nswatcher status")
		if result.code == 0 && !strings.Contains(result.stdout, tenant) {
			t.Errorf("an answer during the election lacks %s:\n%s", tenant, result.stdout)
		}
		assert.Zero(c, result.code, result.stderr)
	})
}

func TestWatchPrintsChangesAndOutlastsTheWatcher(t *testing.T) {
	first := startLeader(t)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	name := unique("later")
	watch := command(ctx, "exec nswatcher status --watch "+name+" 2>&1")
	pipe, err := watch.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, watch.Start())
	lines := bufio.NewScanner(pipe)
	expect := func(start, text string) {
		t.Helper()
		for lines.Scan() {
			if strings.HasPrefix(lines.Text(), start) && strings.Contains(lines.Text(), text) {
				return
			}
		}
		t.Fatalf("the watch ended before a line with %q and %q", start, text)
	}

	expect("NAME", "PHASE")
	namespace := &corev1.Namespace{ObjectMeta: tenants.Named("", name)}
	namespace.Labels = map[string]string{nswatcher.ManagedLabel: "true"}
	rig.Create(t, namespace)
	expect(name, "active")

	first.stop(t)
	expect("Lost the watcher", "no watcher pod")
	rig.LabelUnknownProfile(t, name, unknownProfile)
	startLeader(t)
	expect(name, "unknown profile")

	require.NoError(t, watch.Process.Signal(os.Interrupt))
	assert.NoError(t, watch.Wait())
}
