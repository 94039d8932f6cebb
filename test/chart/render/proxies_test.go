package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"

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
