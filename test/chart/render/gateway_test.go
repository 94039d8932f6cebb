package render_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/test/harness/render"
)

func TestTheRouterSurvivesAnEvictionAndNoBudgetForbidsOne(t *testing.T) {
	t.Parallel()
	for set, want := range map[string]struct {
		replicas int32
		budget   bool
	}{
		"":                                 {1, false},
		withTenants:                        {2, true},
		withTenants + ",router.replicas=1": {1, false},
		withTenants + ",router.podDisruptionBudget.enabled=false": {2, false},
	} {
		release := render.Chart(t, render.Options{Set: set})
		assert.Equal(t, &want.replicas, render.Get[appsv1.Deployment](t, release, "router").Spec.Replicas, set)
		assert.Equal(t, want.budget, slices.Contains(release.Names("PodDisruptionBudget"), "router"), set)
		for _, spread := range release.Workload(t, "router").Pod.Spec.TopologySpreadConstraints {
			assert.Equal(t, corev1.ScheduleAnyway, spread.WhenUnsatisfiable, "one node must do")
		}
	}
	everywhere := render.Chart(t, render.Options{Set: withTenants + ",router.deployAsDaemonSet=true"})
	assert.Equal(t, 1, render.Get[appsv1.DaemonSet](t, everywhere, "router").Spec.UpdateStrategy.RollingUpdate.MaxSurge.IntValue())
}

func TestEveryServiceOfTheRouterLeadsToTheGateway(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, render.Options{Set: withTenants + ",router.internalPort=9000"})
	pod := release.Workload(t, "router").Pod.Spec
	require.Equal(t, "gateway", pod.Containers[1].Name)
	for _, name := range []string{"router", "router-internal", "router-private"} {
		service := render.Get[corev1.Service](t, release, name)
		assert.Subset(t, release.Workload(t, "router").Pod.Labels, service.Spec.Selector, name)
		for _, port := range service.Spec.Ports {
			assert.True(t, slices.ContainsFunc(pod.Containers[1].Ports, func(own corev1.ContainerPort) bool {
				return own.Name == port.TargetPort.StrVal || own.ContainerPort == port.TargetPort.IntVal
			}), "%s, port %s", name, port.Name)
		}
	}
	assert.Equal(t, "/drained", pod.Containers[0].Lifecycle.PreStop.HTTPGet.Path)
	assert.Greater(t, *pod.TerminationGracePeriodSeconds, int64(120), "a cold start and a call, each of the default time-out")
}

// On GKE that group is every Google account, and a cluster can forbid bindings to it.
func TestNothingIsBoundToEveryoneWhoHasSignedIn(t *testing.T) {
	t.Parallel()
	assert.NotContains(t, render.Chart(t, everythingTenants).Text, "system:authenticated")
}
