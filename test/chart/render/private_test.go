package render_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/internal/gateway"
	"example.com/fission-multitenant/test/harness/render"
)

func TestKEDACallsThePrivatePortWhereItsCallsNeedSigning(t *testing.T) {
	t.Parallel()
	for set, address := range map[string]string{
		withTenants: "http://router-private.fission",
		withTenants + ",internalAuth.enabled=false": "http://router-internal.fission:8889",
		"internalAuth.enabled=false":                "http://router-internal.fission:8889",
	} {
		requireEnv(t, render.Chart(t, render.Options{Set: set}), "mqtrigger-keda", map[string]string{"ROUTER_INTERNAL_URL": address})
	}
}

func TestTheGatewayGetsTheLoginsPathAndRoomForItsBodies(t *testing.T) {
	t.Parallel()
	pod := render.Chart(t, render.Options{Set: withTenants + ",authentication.enabled=true,authentication.authUriPath=/sign/in"}).Workload(t, "router").Pod.Spec
	assert.Contains(t, pod.Containers[1].Args, "--login-path=/sign/in")
	index := slices.IndexFunc(pod.Volumes, func(volume corev1.Volume) bool { return volume.Name == "gateway-bodies" })
	limit := pod.Volumes[index].EmptyDir.SizeLimit
	require.NotNil(t, limit)
	assert.Greater(t, limit.Value(), int64(gateway.MaxSpooled), "the kubelet evicts a pod that passes the limit")
}
