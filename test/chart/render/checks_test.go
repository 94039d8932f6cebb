package render_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/render"
)

func TestANumberThatYAMLHasReadIsRefusedWhereTextIsMeant(t *testing.T) {
	t.Parallel()
	const complaint = " is text, but was read as a number"
	for _, helm4 := range []bool{false, true} {
		message := render.Refusal(t, render.Options{Helm4: helm4, Set: withTenants, Values: `
imageTag: 0123456
fetcher: {imageTag: 12e3}
kafka: {version: 3.0}
internalAuth: {secret: 0x1F}
nodeSelector: {version: 1.20}
additionalFissionNamespaces: [apps, 007]
multitenant: {profiles: {a: {imagePullSecrets: [010, {name: 011}]}}}
`})
		for _, path := range []string{
			"imageTag", "fetcher.imageTag", "kafka.version", "internalAuth.secret", "nodeSelector.version", "additionalFissionNamespaces[1]",
			"multitenant.profiles.a.imagePullSecrets[0]", "multitenant.profiles.a.imagePullSecrets[1].name",
		} {
			assert.Contains(t, message, "\n"+path+complaint)
		}
		typed := render.Chart(t, render.Options{Helm4: helm4, Set: withTenants + ",imageTag=123,fetcher.imageTag=0123456"}).Workload(t, "executor")
		assert.Equal(t, "ghcr.io/fission/fission-bundle:123", typed.Pod.Spec.Containers[0].Image)
		assert.Equal(t, "ghcr.io/fission/fetcher:0123456", typed.Env()["FETCHER_IMAGE"])
	}

	values, paths := map[string]any{}, []string{}
	for _, key := range chartKeys(t) {
		if len(key.Type) > 0 && key.Type[0] == "string" && slices.Contains(key.Type, "integer") {
			setValue(t, values, key.path, float64(7))
			paths = append(paths, key.path)
		}
	}
	require.Contains(t, paths, "persistence.s3.accessKeyId")
	text, err := json.Marshal(values)
	require.NoError(t, err)
	message := render.Refusal(t, render.Options{Values: string(text)})
	for _, path := range paths {
		assert.Contains(t, message, "\n"+path+complaint)
	}
}

func TestWhatIsLeftEmptyOpensNothing(t *testing.T) {
	t.Parallel()
	cases := [][2]string{
		{`null`, ""}, {`{egress: null}`, ".egress"}, {`{harden: null}`, ".harden"}, {`{runtimeClassName: null}`, ".runtimeClassName"},
		{`{egress: [null]}`, ".egress[0]"}, {`{egress: [{}]}`, ".egress[0]"},
		{`{egress: [{to: null}]}`, ".egress[0].to"}, {`{egress: [{to: []}]}`, ".egress[0].to"}, {`{egress: [{to: [null]}]}`, ".egress[0].to[0]"},
		{`{egress: [{ports: []}]}`, ".egress[0].ports"}, {`{egress: [{ports: [null]}]}`, ".egress[0].ports[0]"},
		{`{egress: [{ports: [{port: null}]}]}`, ".egress[0].ports[0].port"},
		{`{egress: [{to: [{namespaceSelector: {}, podSelector: null}]}]}`, ".egress[0].to[0].podSelector"},
		{`{egress: [{to: [{namespaceSelector: {matchLabels: {}}}]}]}`, ".egress[0].to[0].namespaceSelector.matchLabels"},
		{`{egress: [{to: [{podSelector: {matchLabels: {app: null}}}]}]}`, ".egress[0].to[0].podSelector.matchLabels.app"},
		{`{egress: [{to: [{ipBlock: {cidr: 0.0.0.0/0, except: null}}]}]}`, ".egress[0].to[0].ipBlock.except"},
		{`{resourceQuota: {hard: null}}`, ".resourceQuota.hard"}, {`{resourceQuota: {hard: {pods: null}}}`, ".resourceQuota.hard.pods"},
		{`{limitRange: {limits: [null]}}`, ".limitRange.limits[0]"},
	}
	paths := []string{"tolerations[0]", "tolerations[1].key", "imagePullSecrets[0]", "runtimePodSpec.podSpec.tolerations[0]"}
	var profiles []string
	for index, c := range cases {
		profiles = append(profiles, fmt.Sprintf("p%d: %s", index, c[0]))
		paths = append(paths, fmt.Sprintf("multitenant.profiles.p%d%s", index, c[1]))
	}
	for _, helm4 := range []bool{false, true} {
		message := render.Refusal(t, render.Options{Helm4: helm4, Set: withTenants, Values: `
tolerations: [null, {key: null, operator: Exists}]
imagePullSecrets: [{}]
runtimePodSpec: {podSpec: {tolerations: [null]}}
multitenant: {profiles: {` + strings.Join(profiles, ", ") + `}}`})
		for _, path := range paths {
			assert.Contains(t, message, "\n"+path+" ")
		}
	}

	// These say "all" or "none" in so many words.
	render.Chart(t, render.Options{Set: withTenants, Values: `
tolerations: [{operator: Exists}]
global: {anything: [null]}
multitenant:
  profiles:
    empty: {}
    closed: {egress: []}
    open: {egress: [{to: [{namespaceSelector: {}}, {ipBlock: {cidr: "::/0", except: []}}]}, {ports: [{protocol: UDP}, {port: 2nd-http}]}]}
`})
}

func TestOnlyFalseTurnsOffWhatKeepsDataSafe(t *testing.T) {
	t.Parallel()
	for _, unset := range []string{`null`, `""`} {
		values := strings.ReplaceAll(`{internalAuth: {enabled: X}, persistence: {enabled: X}, multitenant: {networkPolicy: {enabled: X}}}`, "X", unset)
		message := render.Refusal(t, render.Options{Values: values, Set: withTenants})
		for _, section := range []string{"internalAuth", "persistence", "networkPolicy"} {
			assert.Regexp(t, section+".*enabled", message)
		}
	}
}

func TestAProfileThatTheAPIServerWouldRefuseIsRefusedByName(t *testing.T) {
	t.Parallel()
	message := render.Refusal(t, render.Options{Set: withTenants, Values: `
multitenant:
  profiles:
    a:
      resourceQuota: {hard: {pods: -1}}
      limitRange: {limits: [{type: container}]}
      egress:
        - to: [{ipBlock: {cidr: 10.0.0.1, except: [10.0.0.256/32]}}, {podSelector: {matchExpressions: [{key: a, operator: in}]}}]
          ports: [{protocol: tcp}, {port: "443"}, {port: 0}]
`})
	for _, name := range []string{"hard.pods", "limits.0.type", "ipBlock.cidr", "except.0", "0.operator", "ports.0.protocol", "ports.1.port", "ports.2.port"} {
		assert.Regexp(t, name, message)
	}
}

func TestAPortThatItsPodUsesIsRefused(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, everythingTenants)
	for path, workload := range map[string]string{"router.internalPort": "router", "mcp.port": "mcp"} {
		pod := release.Workload(t, workload).Pod.Spec
		var taken []int32
		for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
			for _, port := range container.Ports {
				if port.Name != "internal" && port.Name != "mcp" {
					taken = append(taken, port.ContainerPort)
				}
			}
		}
		for _, port := range taken {
			options := everythingTenants
			options.Set += fmt.Sprintf(",%s=%d", path, port)
			assert.Contains(t, render.Refusal(t, options), fmt.Sprintf("%s is %d, which is taken", path, port))
		}
	}
	assert.Contains(t, render.Refusal(t, render.Options{Values: `router: {internalPort: "65536"}`}), "internalPort")
}
