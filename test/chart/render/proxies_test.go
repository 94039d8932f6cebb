package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/fission-multitenant/test/harness/render"
)

func TestWithTenantsEveryComponentThatSignsCallsSendsThemToTheGateway(t *testing.T) {
	t.Parallel()
	const gateway = "http://router-internal.fission:8889"
	var callers []string
	for _, workload := range render.Chart(t, everythingTenants).Workloads(t) {
		env := workload.Env()
		_, signs := env["FISSION_INTERNAL_AUTH_SECRET"]
		address := env["ROUTER_INTERNAL_URL"]
		if address == "" || !signs {
			continue
		}
		callers = append(callers, workload.Name)
		if workload.Name != "mqtrigger-kafka" {
			assert.Equal(t, gateway, address, workload.Name)
			continue
		}
		sidecar := workload.Pod.Spec.InitContainers[0]
		assert.Subset(t, sidecar.Args, []string{"redeliver", "--address=" + strings.TrimPrefix(address, "http://"), "--router-url=" + gateway})
		assert.NotNil(t, sidecar.StartupProbe, "a consumer that started first would commit the messages that it cannot send")
		assert.Contains(t, sidecar.Args, "--health-address=:"+workload.Main().Lifecycle.PreStop.HTTPGet.Port.String())
	}
	assert.ElementsMatch(t, []string{"kubewatcher", "mcp", "mqtrigger-kafka", "timer"}, callers)
}

// Before 1.33, Kubernetes looks for a named port in a pod's ordinary containers alone.
func TestNoServiceNamesASidecarsPort(t *testing.T) {
	t.Parallel()
	release, checked := render.Chart(t, everythingTenants), 0
	for _, service := range render.All[corev1.Service](t, release) {
		for _, workload := range release.Workloads(t) {
			if !labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(workload.Pod.Labels)) {
				continue
			}
			for _, sidecar := range workload.Pod.Spec.InitContainers {
				for _, port := range sidecar.Ports {
					checked++
					assert.False(t, slices.ContainsFunc(service.Spec.Ports, func(exposed corev1.ServicePort) bool {
						return port.Name != "" && exposed.TargetPort.StrVal == port.Name
					}), "Service %s names the port %s", service.Name, port.Name)
				}
			}
		}
	}
	assert.Positive(t, checked)
}
