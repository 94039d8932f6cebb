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

func TestWithTenantsEveryComponentThatSignsCallsHasTheCallProxy(t *testing.T) {
	t.Parallel()
	var guarded []string
	for _, workload := range render.Chart(t, everythingTenants).Workloads(t) {
		env := workload.Env()
		_, signs := env["FISSION_INTERNAL_AUTH_SECRET"]
		if address := env["ROUTER_INTERNAL_URL"]; address != "" && signs {
			guarded = append(guarded, workload.Name)
			assert.True(t, slices.ContainsFunc(workload.Pod.Spec.InitContainers, func(sidecar corev1.Container) bool {
				return sidecar.Args[0] == "call-proxy" && slices.Contains(sidecar.Args, "--address="+strings.TrimPrefix(address, "http://"))
			}), workload.Name)
		}
	}
	assert.ElementsMatch(t, []string{"kubewatcher", "mcp", "mqtrigger-kafka", "timer"}, guarded)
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
