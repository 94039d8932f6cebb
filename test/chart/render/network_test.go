package render_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/render"
)

// endpoint is a pod as NetworkPolicies see it.
type endpoint struct {
	namespace string
	served    bool
	labels    labels.Set
}

// reaches judges a connection by the rules for incoming traffic. TestSecurityNetwork has a real plugin do so.
func reaches(t *testing.T, policies []networkingv1.NetworkPolicy, from, to endpoint, port int32) bool {
	matches := func(selector *metav1.LabelSelector, set labels.Set) bool {
		parsed, err := metav1.LabelSelectorAsSelector(selector)
		require.NoError(t, err)
		return selector == nil || parsed.Matches(set)
	}
	home := labels.Set{corev1.LabelMetadataName: from.namespace}
	if from.served {
		home[nswatcher.ServedLabel] = "true"
	}
	admits := func(peer networkingv1.NetworkPolicyPeer) bool {
		if peer.IPBlock != nil {
			return !strings.HasPrefix(peer.IPBlock.CIDR, "169.254.7.127/") && !strings.HasSuffix(peer.IPBlock.CIDR, "/128")
		}
		return (peer.NamespaceSelector != nil || from.namespace == to.namespace) && matches(peer.NamespaceSelector, home) && matches(peer.PodSelector, from.labels)
	}
	isolated := false
	for _, policy := range policies {
		if policy.Namespace != to.namespace || !matches(&policy.Spec.PodSelector, to.labels) {
			continue
		}
		isolated = true
		for _, rule := range policy.Spec.Ingress {
			if (rule.From == nil || slices.ContainsFunc(rule.From, admits)) &&
				(rule.Ports == nil || slices.ContainsFunc(rule.Ports, func(open networkingv1.NetworkPolicyPort) bool { return open.Port.IntVal == port })) {
				return true
			}
		}
	}
	return !isolated
}

func podOf(t *testing.T, release render.Release, name string) endpoint {
	return endpoint{namespace: "fission", labels: release.Workload(t, name).Pod.Labels}
}

func TestATenantReachesOnlyThePortsThatServeIt(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, everythingTenants)
	policies := render.All[networkingv1.NetworkPolicy](t, release)
	function := endpoint{"shop", true, labels.Set{"executorType": "poolmgr"}}
	scraper := endpoint{namespace: "monitoring"}
	var open []string
	for _, workload := range release.Workloads(t) {
		pod := endpoint{namespace: "fission", labels: workload.Pod.Labels}
		// No container declares the first, and sidecars leave the others out.
		ports := []int32{1234, 6060, 8080, 8091, 8093}
		for _, container := range workload.Containers() {
			for _, port := range container.Ports {
				ports = append(ports, port.ContainerPort)
			}
		}
		for _, port := range slices.Compact(slices.Sorted(slices.Values(ports))) {
			if reaches(t, policies, function, pod, port) {
				open = append(open, fmt.Sprint(workload.Name, ":", port))
			}
		}
		assert.True(t, reaches(t, policies, scraper, pod, 8080), "a scraper to %s", workload.Name)
	}
	assert.ElementsMatch(t, []string{
		"router:8888", "router:8887", "router:8443", "storagesvc:8000", "webhook:9443", "webhook:4443", "mcp:8890",
	}, open)
	router := podOf(t, release, "router")
	assert.True(t, reaches(t, policies, scraper, router, 8081), "a scraper to the gateway")
	for _, port := range release.Workload(t, "router").Main().Ports[:2] {
		for _, from := range []endpoint{scraper, router, podOf(t, release, "timer")} {
			assert.False(t, reaches(t, policies, from, router, port.ContainerPort), "%v past the gateway, to port %d", from, port.ContainerPort)
		}
	}
	assert.True(t, reaches(t, policies, podOf(t, release, "logger"), podOf(t, release, "influxdb"), 8086))
	for _, theirs := range []labels.Set{nil, {"svc": "shop"}, {"svc": "shop", "app.kubernetes.io/instance": "fission"}} {
		assert.True(t, reaches(t, policies, function, endpoint{namespace: "fission", labels: theirs}, 80), "a user's pod %v beside the release", theirs)
	}

	release = render.Chart(t, render.Options{Set: withTenants + ",mcp.enabled=true,mcp.allowInsecure=true"})
	policies = render.All[networkingv1.NetworkPolicy](t, release)
	assert.False(t, reaches(t, policies, function, podOf(t, release, "mcp"), 8890), "a tenant to an MCP server that has no login")
	assert.True(t, reaches(t, policies, scraper, podOf(t, release, "mcp"), 8890))
}

func TestEachSwitchClosesItsPods(t *testing.T) {
	t.Parallel()
	const static, controlPlane, tenant, metrics = "static pods", "the control plane", "tenants' pods", "metrics"
	const unguarded = withTenants + ",multitenant.networkPolicy.enabled=false"
	for set, want := range map[string][]string{
		"":                            {static},
		"networkPolicy.enabled=true":  {static, controlPlane},
		"networkPolicy.enabled=false": nil,
		withTenants:                   {static, controlPlane, tenant, metrics},
		withTenants + ",networkPolicy.enabled=false": {static, controlPlane, tenant, metrics},
		unguarded: nil,
		unguarded + ",networkPolicy.enabled=true": {static, controlPlane},
	} {
		release := render.Chart(t, render.Options{Set: set})
		policies := render.All[networkingv1.NetworkPolicy](t, release)
		if slices.Contains(release.Names("ConfigMap"), "fission-blueprint") {
			for _, part := range renderedBlueprint(t, release).Parts {
				for _, object := range part.Objects {
					if policy, ok := object.In("shop").(*networkingv1.NetworkPolicy); ok {
						policies = append(policies, *policy)
					}
				}
			}
		}
		router, function, builder := podOf(t, release, "router"), labels.Set{"executorType": "poolmgr"}, labels.Set{"owner": "buildermgr"}
		stranger := endpoint{"blog", true, router.labels}
		for what, ports := range map[string]map[int32]endpoint{
			static:       {8888: {"default", false, function}, 8001: {"default", false, builder}},
			tenant:       {8888: {"shop", true, function}, 8001: {"shop", true, builder}},
			controlPlane: {8889: router, 8888: podOf(t, release, "executor"), 8000: podOf(t, release, "storagesvc"), 6060: podOf(t, release, "webhook")},
			metrics:      {8080: router, 8081: podOf(t, release, "buildermgr")},
		} {
			for port, pod := range ports {
				assert.Equal(t, !slices.Contains(want, what), reaches(t, policies, stranger, pod, port), "%q: %s, port %d", set, what, port)
			}
		}
		assert.True(t, reaches(t, policies, router, endpoint{"default", false, function}, 8888), set)
		assert.True(t, reaches(t, policies, podOf(t, release, "executor"), endpoint{"default", false, function}, 8000), set)
		assert.True(t, reaches(t, policies, podOf(t, release, "buildermgr"), endpoint{"default", false, builder}, 8001), set)
		assert.Equal(t, want == nil, len(policies) == 0, set)
		assert.Equal(t, slices.Contains(want, tenant), strings.Contains(release.Text, "--network-check-ports"), set)
	}
}

func TestTheDefaultWithoutTenantsLetsAmbientModeAndConnectorsThrough(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, plain)
	policies := render.All[networkingv1.NetworkPolicy](t, release)
	require.NotEmpty(t, policies)
	for _, policy := range policies {
		assert.Contains(t, policy.String(), "169.254.7.127/32", policy.Name)
	}
	assert.True(t, reaches(t, policies, podOf(t, release, "buildermgr"), endpoint{"default", false, labels.Set{"owner": "buildermgr"}}, 15008))
	assert.True(t, reaches(t, policies, podOf(t, release, "router"), endpoint{"default", false, labels.Set{"executorType": "newdeploy"}}, 15008))
	assert.True(t, reaches(t, policies, endpoint{"default", false, labels.Set{"app": "orders"}}, podOf(t, release, "router"), 8889))
}

func TestTheWatcherChecksAPortThatIsClosedToIt(t *testing.T) {
	t.Parallel()
	for _, set := range []string{"networkPolicy.istioAmbient=true,pprof.enabled=true", "internalAuth.enabled=false,defaultNamespace=fission"} {
		release := render.Chart(t, render.Options{Set: withTenants + ",router.internalPort=9000," + set})
		policies, watcher := render.All[networkingv1.NetworkPolicy](t, release), release.Workload(t, "nswatcher")
		assert.Contains(t, watcher.Main().Args, "--network-check-ports=8888,9000", set)
		assert.True(t, reaches(t, policies, podOf(t, release, "nswatcher"), podOf(t, release, "router"), 8888), set)
		assert.False(t, reaches(t, policies, podOf(t, release, "nswatcher"), podOf(t, release, "router"), 9000), set)

		// Status readers reach every port of this pod, so it has no sidecar and no profiles.
		assert.Subset(t, watcher.Pod.Labels, map[string]string{"istio.io/dataplane-mode": "none", "sidecar.istio.io/inject": "false"}, set)
		assert.Len(t, watcher.Containers(), 1, set)
		assert.NotContains(t, strings.Join(watcher.Main().Args, " "), "pprof", set)
	}
}
