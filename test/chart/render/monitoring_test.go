package render_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/test/harness/render"
)

// Other tests run the files under files/monitoring. These show that the cluster gets the same.
func TestTheWatchersAlertsAndDashboardAreTheTestedFiles(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, everythingTenants)
	asJSON := func(name string) string {
		text, err := os.ReadFile(filepath.Join(render.ChartPath(), "files", "monitoring", name))
		require.NoError(t, err)
		text, err = yaml.YAMLToJSON(text)
		require.NoError(t, err)
		return string(text)
	}
	rule := parse[struct{ Spec json.RawMessage }](t, string(release.Find(t, "PrometheusRule", "fission-nswatcher").JSON))
	require.JSONEq(t, asJSON("alerts.yaml"), string(rule.Spec))
	rule = parse[struct{ Spec json.RawMessage }](t, string(release.Find(t, "PrometheusRule", "fission-usage").JSON))
	require.JSONEq(t, asJSON("usage.yaml"), string(rule.Spec))
	dashboards := render.Get[corev1.ConfigMap](t, release, "fission-tenants-dashboard").Data
	require.JSONEq(t, asJSON("dashboard.json"), dashboards["fission-tenants.json"])
	require.JSONEq(t, asJSON("calls-dashboard.json"), dashboards["fission-calls.json"])
	require.JSONEq(t, asJSON("usage-dashboard.json"), dashboards["fission-usage.json"])
}

func TestTheServiceMonitorsReachTheWatchersAndTheGatewaysMetrics(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, everythingTenants)
	for name, pod := range map[string]string{"nswatcher": "nswatcher", "gateway": "router"} {
		monitor := parse[struct {
			Spec struct {
				Selector  struct{ MatchLabels map[string]string }
				Endpoints []struct{ Port string }
			}
		}](t, string(release.Find(t, "ServiceMonitor", name+"-monitor").JSON))
		service, workload := render.Get[corev1.Service](t, release, name+"-metrics"), release.Workload(t, pod)
		require.Subset(t, service.Labels, monitor.Spec.Selector.MatchLabels)
		require.Subset(t, workload.Pod.Labels, service.Spec.Selector)
		port, containers := service.Spec.Ports[0], workload.Containers()
		require.Equal(t, port.Name, monitor.Spec.Endpoints[0].Port)
		own := containers[slices.IndexFunc(containers, func(container corev1.Container) bool { return container.Name == name })]
		require.Contains(t, own.Ports, corev1.ContainerPort{Name: port.TargetPort.StrVal, ContainerPort: port.Port})
	}
}
