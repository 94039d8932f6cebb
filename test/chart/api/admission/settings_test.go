package admission_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/access"
)

func TestASettingThatNothingWouldReadIsRefusedInATenant(t *testing.T) {
	cluster.Use(t, standard)
	namespace := cluster.Tenant(t)
	user := developer(t, namespace)
	const (
		variable = `podspec: {containers: [{name: %s, env: [{name: A, value: b}]}]}`
		deployed = leastFunction + `InvokeStrategy: {ExecutionStrategy: {ExecutorType: newdeploy, MaxScale: 3}}, `
	)
	for _, c := range []struct{ kind, spec, refusal string }{
		{"Function", leastFunction + fmt.Sprintf(variable, "hello"), "spec.runtime.podspec of the Environment"},
		{"Function", leastFunction + `InvokeStrategy: {ExecutionStrategy: {MinScale: 1}}`, "use spec.retainPods"},
		{"Function", leastFunction + `InvokeStrategy: {ExecutionStrategy: {MaxScale: 2}}`, "use spec.retainPods"},
		{"Function", leastFunction + `concurrency: 1, requestsPerPod: 5, retainPods: 1, onceOnly: true`, ""},
		{"Function", deployed + `concurrency: 500, requestsPerPod: 1`, ""},
		{"Function", deployed + `concurrency: 3`, ""},
		{"Function", deployed + `concurrency: 2`, "set MaxScale instead"},
		{"Function", deployed + `requestsPerPod: 2`, "only a pool function"},
		{"Function", deployed + `retainPods: 1`, "only a pool function"},
		{"Function", deployed + `onceOnly: true`, "only a pool function"},
		{"Function", deployed + fmt.Sprintf(variable, "hello"), ""},
		{"Function", deployed + fmt.Sprintf(variable, "a"), ""},
		{"Function", deployed + fmt.Sprintf(variable, "runtime"), "the Function's name"},
		{"Function", deployed + `podspec: {containers: [{name: helper, image: b}]}`, ""},
		{"Environment", leastEnvironment + `allowedFunctionsPerContainer: single`, ""},
		{"Environment", leastEnvironment + `allowedFunctionsPerContainer: infinite`, "spec.requestsPerPod"},
		{"Environment", `version: 3, runtime: {image: a, ` + fmt.Sprintf(variable, "hello") + `}`, ""},
		{"Environment", `version: 3, runtime: {image: a, ` + fmt.Sprintf(variable, "runtime") + `}`, "the Environment's name"},
		{"Environment", leastEnvironment + `builder: {image: b, ` + fmt.Sprintf(variable, "builder") + `}`, ""},
		{"Environment", leastEnvironment + `builder: {image: b, ` + fmt.Sprintf(variable, "hello") + `}`, "the name builder"},
		{"Environment", `version: 2, runtime: {image: a}, poolsize: 3`, ""},
		{"Environment", `version: 2, runtime: {image: a}, poolsize: 1`, "always has three pods"},
		{"Environment", `version: 1, runtime: {image: a}, builder: {image: b}`, "gets no builder"},
		{"Environment", leastEnvironment + `allowAccessToExternalNetwork: true`, "does not use Istio"},
		{"HTTPTrigger", leastRoute + `keepPrefix: true`, ""},
		{"HTTPTrigger", `functionref: {name: a}, methods: [GET], relativeurl: /NS/a, keepPrefix: true`, "without spec.prefix"},
		{"MessageQueueTrigger", leastQueue + `mqtkind: fission`, ""},
		{"MessageQueueTrigger", leastQueue + `mqtkind: fission, metadata: {lagThreshold: "5"}`, "write mqtkind keda"},
		{"KubernetesWatchTrigger", `functionref: {name: a}, namespace: NS, type: pod, labelselector: {}`, ""},
		{"KubernetesWatchTrigger", `functionref: {name: a}, namespace: NS, type: pod, labelselector: {app: web}`, "cannot filter a watch by labels"},
	} {
		access.Verdict(t, try(t, user, manifest(t, c.kind, namespace, c.spec)), c.refusal, c.spec)
	}
}

func TestTheCodeOfAVersionNeverChanges(t *testing.T) {
	cluster.Use(t, standard)
	namespace := cluster.Tenant(t)
	user := developer(t, namespace)
	code := manifest(t, "Package", namespace, `environment: {namespace: NS, name: a}, deployment: {type: literal, literal: YQ==}`)
	code.SetLabels(map[string]string{"fission.io/version-code": "true"})
	create(t, cluster.Client, code)
	access.Verdict(t, patch(t, user, code, `{"spec":{"deployment":{"literal":"Yg=="}}}`), "never changes")
	assert.NoError(t, patch(t, user, code, `{"metadata":{"annotations":{"a":"b"}},"spec":{"source":{"checksum":{}}}}`))
	require.NoError(t, user.Delete(t.Context(), code))
}
