package render_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	rbacv1 "k8s.io/api/rbac/v1"

	"example.com/fission-multitenant/test/harness/render"
)

func mayHold(t *testing.T, release render.Release, lease string) bool {
	return slices.ContainsFunc(render.All[rbacv1.Role](t, release), func(role rbacv1.Role) bool {
		return slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool {
			return slices.Contains(rule.ResourceNames, lease) && slices.Contains(rule.Verbs, "update")
		})
	})
}

func TestMoreThanOneReplicaElectsALeader(t *testing.T) {
	t.Parallel()
	components := []struct{ key, deployment, lease string }{
		{"executor", "executor", "fission-executor"},
		{"buildermgr", "buildermgr", "fission-buildermgr"},
		{"timer", "timer", "fission-timer"},
		{"kubewatcher", "kubewatcher", "fission-kubewatcher"},
		{"mqt_keda", "mqtrigger-keda", "fission-mqt-keda-scaler"},
		{"kafka", "mqtrigger-kafka", "fission-mqtrigger"},
		{"canaryDeployment", "canaryconfig", "fission-canaryconfig"},
	}
	for _, toggle := range []string{withTenants, "multitenant.enabled=false"} {
		one := toggle + ",kafka.enabled=true,canaryDeployment.enabled=true"
		two := one
		for _, component := range components {
			two += "," + component.key + ".replicas=2"
		}
		single, double := render.Chart(t, render.Options{Set: one}), render.Chart(t, render.Options{Set: two})
		for _, component := range components {
			// A rollout runs two pods of these at once, and both would call functions.
			always := toggle == withTenants && slices.Contains([]string{"timer", "kubewatcher", "kafka"}, component.key)
			requireEnv(t, single, component.deployment, map[string]string{"LEADER_ELECTION_ENABLED": strconv.FormatBool(always)})
			assert.Equal(t, always, mayHold(t, single, component.lease), component.lease)
			requireEnv(t, double, component.deployment, map[string]string{"LEADER_ELECTION_ENABLED": "true"})
			assert.True(t, mayHold(t, double, component.lease), "nobody may hold the Lease %s", component.lease)
		}
		assert.Equal(t, "/healthz", double.Workload(t, "buildermgr").Main().ReadinessProbe.HTTPGet.Path, "a standby must not hold up a rollout")
	}
}
