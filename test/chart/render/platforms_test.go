package render_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/render"
)

func TestAnEmptyValueMeansUnset(t *testing.T) {
	t.Parallel()
	// The engine takes an empty variable for an unset one. The fetcher's are inside an argument, with escaped quotes.
	variable := strings.ReplaceAll(`\{"name":"\w+","value":""\}`, `"`, `\\?"`)
	emptyVariable := regexp.MustCompile(variable + ",?|," + variable)
	for _, kinds := range [][]string{{"integer", "number"}, {"boolean"}} {
		var renders [2][]string
		for i, unset := range []any{nil, ""} {
			values := parse[map[string]any](t, render.Everything)
			for _, key := range chartKeys(t) {
				if len(key.Type) > 0 && slices.Contains(key.Type, "null") && (slices.Contains(kinds, key.Type[0]) || (key.Type[0] == "string" && key.Enum != nil)) {
					setValue(t, values, key.path, unset)
				}
			}
			text, err := json.Marshal(values)
			require.NoError(t, err)
			for _, object := range render.Chart(t, render.Options{Values: string(text), Set: withTenants}).Objects {
				// The doctor's list repeats the variables.
				if object.Name != "fission-doctor" {
					renders[i] = append(renders[i], emptyVariable.ReplaceAllString(string(object.JSON), ""))
				}
			}
		}
		require.Len(t, renders[1], len(renders[0]), kinds)
		for i := range renders[0] {
			assert.Equal(t, renders[0][i], renders[1][i], kinds)
		}
	}
	release := render.Chart(t, render.Options{Set: withTenants, Values: `authentication: {enabled: true, jwtExpiryTime: ""}`})
	assert.EqualValues(t, 120, features(t, release).AuthConfig.JWTExpiryTime)
}

func TestImagesOfAnotherEngineAreWarnedOf(t *testing.T) {
	t.Parallel()
	old := warnings(render.Chart(t, render.Options{Set: withTenants + ",imageTag=v1.22.0,fetcher.imageTag=1.13.1,preUpgradeChecks.imageTag=latest,repository=index.docker.io"}))
	for _, want := range []string{"WARNING: imageTag is v1.22.0", "fetcher.imageTag is 1.13.1", "preUpgradeChecks.imageTag is latest", "repository is index.docker.io"} {
		assert.Contains(t, old, want)
	}
	assert.Empty(t, warnings(render.Chart(t, render.Options{Set: withTenants + ",imageTag=v1.27.0-patched,fetcher.imageTag=mine"})))
}

func TestAnOlderSetOfCRDsIsNamedWithItsFix(t *testing.T) {
	t.Parallel()
	options := render.Options{Set: withTenants, APIVersions: "fission.io/v1/Function"}
	assert.Regexp(t, `lack fissiontenants.fission.io.*kubectl apply .* kustomize/crds`, render.Refusal(t, options))
	options.APIVersions += ",fission.io/v1/FissionTenant"
	assert.NotEmpty(t, render.Chart(t, options).Objects)
}

func TestS3StartsAtAmazonAndWarnsOfWhatTheEngineWouldDoUnasked(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string]struct{ endpoint, warning string }{
		`region: eu-west-1, existingSecret: keys`:       {"https://s3.eu-west-1.amazonaws.com", `^$`},
		`region: cn-north-1, secretAccessKey: key`:      {"https://s3.cn-north-1.amazonaws.com.cn", `^[^\n]*accessKeyId is not set.*cloud identity[^\n]*$`},
		`endPoint: "minio:9000", existingSecret: keys`:  {"https://minio:9000", `^$`},
		`endPoint: "[fd00::1]:90", existingSecret: key`: {"https://[fd00::1]:90", `^$`},
		`endPoint: "HTTPS://s3/", existingSecret: keys`: {"HTTPS://s3/", `^$`},
		`endPoint: "http://minio", existingSecret: key`: {"http://minio", `^$`},
	} {
		release := render.Chart(t, render.Options{Set: withTenants, Values: `persistence: {storageType: s3, s3: {bucketName: b, ` + settings + `}}`})
		requireEnv(t, release, "storagesvc", map[string]string{"STORAGE_S3_ENDPOINT": want.endpoint})
		assert.Regexp(t, want.warning, warnings(release), settings)
	}
}

// The engine would take most of these for plain HTTP.
func TestAMistypedS3SchemeIsRefused(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"htps://minio", "s3://minio", "://minio", "https:/minio", "https:minio", " https://minio", "https://"} {
		options := render.Options{Values: `persistence: {storageType: s3, s3: {bucketName: b, endPoint: "` + address + `"}}`}
		assert.Contains(t, render.Refusal(t, options), "persistence.s3.endPoint must be", address)
	}
}

func TestTheStorageServiceLetsGoOfAVolumeThatOneNodeHolds(t *testing.T) {
	t.Parallel()
	for set, want := range map[string]appsv1.DeploymentStrategyType{
		"persistence.accessMode=ReadWriteOnce":                   "Recreate",
		"persistence.existingClaim=mine":                         "Recreate",
		"persistence.accessMode=ReadWriteMany":                   "RollingUpdate",
		"storagesvc.deploymentStrategy.rollingUpdate.maxSurge=0": "RollingUpdate",
	} {
		strategy := render.Get[appsv1.Deployment](t, render.Chart(t, render.Options{Set: withTenants + "," + set}), "storagesvc").Spec.Strategy
		assert.Equal(t, want, strategy.Type, set)
		assert.Equal(t, want == "Recreate", strategy.RollingUpdate == nil, set)
	}
}

func blueprintOf(t *testing.T, release render.Release) *nswatcher.Blueprint {
	blueprint, err := nswatcher.ParseBlueprint([]byte(render.Get[corev1.ConfigMap](t, release, "fission-blueprint").Data["blueprint.yaml"]))
	require.NoError(t, err)
	return blueprint
}

func TestEveryPolicyLetsIstiosAmbientModeThrough(t *testing.T) {
	t.Parallel()
	options := everythingTenants
	options.Set += ",networkPolicy.istioAmbient=true"
	release := render.Chart(t, options)
	policies, blueprint := render.All[networkingv1.NetworkPolicy](t, release), blueprintOf(t, release)
	for _, object := range slices.Concat(blueprint.Parts[len(blueprint.Parts)-1].Objects, blueprint.Profiles["untrusted"].Objects) {
		if policy, ok := object.Object.(*networkingv1.NetworkPolicy); ok {
			policies = append(policies, *policy)
		}
	}
	require.Greater(t, len(policies), 8)
	for _, policy := range policies {
		if policy.Spec.Ingress == nil {
			assert.Contains(t, policy.String(), "15008", policy.Name)
			continue
		}
		assert.Contains(t, policy.String(), "169.254.7.127/32", policy.Name)
		// The API server, which alone calls the webhook, is never in the mesh.
		assert.Equal(t, policy.Name != "webhook-server-allow-apiserver", slices.ContainsFunc(policy.Spec.Ingress, func(rule networkingv1.NetworkPolicyIngressRule) bool {
			return (rule.Ports == nil && rule.From[0].IPBlock == nil) ||
				slices.ContainsFunc(rule.Ports, func(port networkingv1.NetworkPolicyPort) bool { return port.Port.IntVal == 15008 })
		}), policy.Name)
	}
	assert.NotContains(t, render.Chart(t, everythingTenants).Text, "15008")
}

func TestNoRoleOrBindingIsCopiedIntoChildNamespaces(t *testing.T) {
	t.Parallel()
	for _, object := range render.Chart(t, everythingTenants).Objects {
		if (object.Kind == "Role" || object.Kind == "RoleBinding") && !object.IsHook() {
			assert.Equal(t, "true", object.Annotations["propagate.hnc.x-k8s.io/none"], object.ID())
		}
	}
}
