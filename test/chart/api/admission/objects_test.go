package admission_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/test/harness/access"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/upstream"
)

// The least that each kind needs. A field that is given again replaces the first.
const (
	leastFunction    = `environment: {namespace: NS, name: a}, package: {packageref: {namespace: NS, name: a}}, `
	leastEnvironment = `version: 3, runtime: {image: a}, `
	leastRoute       = `functionref: {name: a}, methods: [GET], prefix: /NS/a, `
	leastTimer       = `functionref: {name: a}, cron: "@daily", `
	leastQueue       = `functionref: {name: a}, topic: a, `
	leastCanary      = `trigger: a, newfunction: a, oldfunction: b, `
	inContainer      = `environment: {namespace: ""}, package: {}, InvokeStrategy: {ExecutionStrategy: {ExecutorType: container}}, podspec: `
	weighted         = `functionref: {type: function-weights, functionweights: `
	greedy           = `{containers: [{name: hello, image: a, ports: [{containerPort: 80}], resources: {requests: {cpu: 2}, limits: {cpu: 1500m}}}]}`
)

// manifest returns an object named hello. NS in its spec is the namespace.
func manifest(t *testing.T, kind, namespace, spec string) *unstructured.Unstructured {
	t.Helper()
	return access.Object(t, `{apiVersion: fission.io/v1, kind: %s, metadata: {namespace: %s, name: hello}, spec: {%s}}`,
		kind, namespace, strings.ReplaceAll(spec, "NS", namespace))
}

// useEnginesCRDs puts the engine's own schemas in force, which earlier releases had, until restore or the test's end.
func useEnginesCRDs(t *testing.T) (restore func()) {
	ctx := context.WithoutCancel(t.Context())
	// The API server takes up a schema a moment later, so the engine's get a field by which to know them.
	install := func(name string, schema *apiextensionsv1.JSONSchemaProps, marked bool) (former *apiextensionsv1.JSONSchemaProps) {
		var crd apiextensionsv1.CustomResourceDefinition
		if marked {
			schema.Properties["marker"] = apiextensionsv1.JSONSchemaProps{Type: "integer"}
		}
		require.NoError(t, retry.RetryOnConflict(retry.DefaultRetry, func() error {
			require.NoError(t, cluster.Client.Get(ctx, client.ObjectKey{Name: name}, &crd))
			former, crd.Spec.Versions[0].Schema.OpenAPIV3Schema = crd.Spec.Versions[0].Schema.OpenAPIV3Schema, schema
			return cluster.Client.Update(ctx, &crd)
		}))
		probe := access.Object(t, `{apiVersion: fission.io/v1, kind: %s, metadata: {namespace: default, name: probe}, marker: text}`, crd.Spec.Names.Kind)
		require.NoError(t, await.Until(ctx, func() error {
			err := cluster.Client.Create(ctx, probe.DeepCopy(), client.DryRunAll)
			if strings.Contains(fmt.Sprint(err), "marker: Invalid value") != marked {
				return fmt.Errorf("%s has its former schema: %w", name, err)
			}
			return nil
		}))
		return former
	}
	ours := map[string]*apiextensionsv1.JSONSchemaProps{}
	folder := upstream.Find(t, "v1.27.0").CRDs
	for _, plural := range []string{"canaryconfigs", "environments", "functions", "httptriggers", "kuberneteswatchtriggers", "messagequeuetriggers", "timetriggers"} {
		text, err := os.ReadFile(filepath.Join(folder, "fission.io_"+plural+".yaml"))
		require.NoError(t, err)
		var crd apiextensionsv1.CustomResourceDefinition
		require.NoError(t, yaml.Unmarshal(text, &crd))
		ours[crd.Name] = install(crd.Name, crd.Spec.Versions[0].Schema.OpenAPIV3Schema, true)
	}
	restore = func() {
		for name, schema := range ours {
			install(name, schema, false)
		}
		clear(ours)
	}
	t.Cleanup(restore)
	return restore
}

func TestEveryKindHasSoundDefaults(t *testing.T) {
	cluster.Use(t, standard)
	namespace := cluster.Tenant(t)
	user := editor(t, namespace)
	const (
		pool   = `InvokeStrategy: {StrategyType: execution, ExecutionStrategy: {ExecutorType: poolmgr, MaxScale: 1}}`
		byName = `functionref: {type: name, name: a}, `
		ported = `containers: [{name: hello, image: a, ports: [{containerPort: 80, protocol: TCP}]}]`
	)
	for _, c := range []struct{ kind, spec, added string }{
		{"Function", leastFunction, pool},
		{"Function", leastFunction + `InvokeStrategy: {}, `, pool},
		{"Function", leastFunction + `InvokeStrategy: {ExecutionStrategy: {ExecutorType: newdeploy}}, `, strings.Replace(pool, "poolmgr", "newdeploy", 1)},
		{"Function", inContainer + `{` + ported + `}, `, strings.Replace(pool, "poolmgr", "container", 1) + `, podspec: {terminationGracePeriodSeconds: 70, ` + ported + `}`},
		{"Environment", leastEnvironment, `terminationGracePeriod: 70`},
		{"Environment", leastEnvironment + `terminationGracePeriod: 0, `, ``},
		{"Package", `environment: {namespace: NS}, `, ``},
		{"HTTPTrigger", leastRoute, byName + `relativeurl: ""`},
		{"HTTPTrigger", leastRoute + weighted + `{a: 1, b: 2}}, `, `relativeurl: "", functionref: {type: function-weights, name: "", functionweights: {a: 1, b: 2}}`},
		{"TimeTrigger", leastTimer, byName + `method: POST, subpath: /`},
		{"KubernetesWatchTrigger", `functionref: {name: a}, namespace: NS, type: pod, `, byName},
		{"MessageQueueTrigger", leastQueue, byName + `mqtkind: keda, messageQueueType: kafka, contentType: application/json,
			pollingInterval: 30, cooldownPeriod: 300, minReplicaCount: 0, maxReplicaCount: 100`},
		{"CanaryConfig", leastCanary, `duration: 2m, weightincrement: 20, failurethreshold: 10, failureType: status-code`},
	} {
		object := manifest(t, c.kind, namespace, c.spec)
		if !assert.NoError(t, access.Apply(t, user, object), c.spec) {
			continue
		}
		stored := read(t, object)
		assert.Equal(t, manifest(t, c.kind, namespace, c.spec+c.added).Object["spec"], stored.Object["spec"])
		require.NoError(t, access.Apply(t, user, object))
		assert.Equal(t, stored.GetResourceVersion(), read(t, object).GetResourceVersion(), "applying the %s again writes nothing", c.kind)
		require.NoError(t, user.Delete(t.Context(), object))
	}
}

func read(t *testing.T, object *unstructured.Unstructured) *unstructured.Unstructured {
	t.Helper()
	stored := object.DeepCopy()
	require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(object), stored))
	return stored
}

// faults are admitted by the engine's own CRDs.
var faults = []struct{ kind, spec, refusal string }{
	{"Function", leastFunction + `functionTimeout: -1`, "spec.functionTimeout"},
	{"Function", leastFunction + `functionTimeout: 9999999999999`, "spec.functionTimeout"},
	{"Function", leastFunction + `idletimeout: -1`, "spec.idletimeout"},
	{"Function", leastFunction + `concurrency: -1`, "spec.concurrency"},
	{"Function", leastFunction + `requestsPerPod: -1`, "spec.requestsPerPod"},
	{"Function", leastFunction + `retainPods: -1`, "spec.retainPods"},
	{"Function", leastFunction + `InvokeStrategy: {ExecutionStrategy: {ExecutorType: ""}}`, "ExecutionStrategy.ExecutorType"},
	{"Function", leastFunction + `InvokeStrategy: {ExecutionStrategy: {ExecutorType: newdeploy, MaxScale: 4294967296}}`, "ExecutionStrategy.MaxScale"},
	{"Function", leastFunction + `resources: {requests: {cpu: 2}, limits: {cpu: 1500m}}`, "spec.resources: Invalid value"},
	{"Function", leastFunction + `resources: {requests: {memory: 1Gi}, limits: {memory: 1G}}`, "requests.memory must not be above limits.memory"},
	{"Function", leastFunction + `resources: {limits: {cpu: -1}}`, "limits.cpu must not be negative"},
	{"Function", leastFunction + `package: {}`, "spec.package.packageref.name"},
	{"Function", leastFunction + `environment: {namespace: NS}`, "spec.environment.name"},
	{"Function", leastFunction + `tool: {description: a, inputSchema: {type: string}}`, "spec.tool.inputSchema"},
	{"Function", inContainer + `{containers: []}`, "must hold one container"},
	{"Function", inContainer + `{containers: [{name: other, image: a, ports: [{containerPort: 80}]}]}`, "whose name is the Function's"},
	{"Function", inContainer + `{containers: [{name: hello, image: "", ports: [{containerPort: 80}]}]}`, "containers[0].image"},
	{"Function", inContainer + `{containers: [{name: hello, image: a}]}`, "containers[0].ports"},
	{"Function", inContainer + `{containers: [{name: hello, image: a, ports: [{containerPort: 0}]}]}`, "containerPort"},
	{"Function", inContainer + `{terminationGracePeriodSeconds: -1, containers: [{name: hello, image: a, ports: [{containerPort: 80}]}]}`, "terminationGracePeriodSeconds"},
	{"Environment", leastEnvironment + `runtime: {image: ""}`, "spec.runtime.image"},
	{"Environment", leastEnvironment + `runtime: {image: "a "}`, "spec.runtime.image"},
	{"Environment", leastEnvironment + `poolsize: 4294967295`, "spec.poolsize"},
	{"Environment", leastEnvironment + `resources: {requests: {cpu: 200m}, limits: {cpu: 100m}}`, "requests.cpu must not be above limits.cpu"},
	{"Environment", leastEnvironment + `builder: {container: {name: a, resources: {requests: {cpu: 2}, limits: {cpu: 1}}}}`, "spec.builder.container.resources"},
	{"Environment", leastEnvironment + `runtime: {image: a, podspec: ` + greedy + `}`, "in the podspec's container hello"},
	{"Function", inContainer + greedy, "in the podspec's container hello"},
	{"HTTPTrigger", leastRoute + weighted + `{}, name: ""}`, "functionweights must name"},
	{"HTTPTrigger", leastRoute + `functionref: {type: function-weights, name: ""}`, "functionweights must name"},
	{"HTTPTrigger", leastRoute + weighted + `null, name: ""}`, "functionweights must name"},
	{"HTTPTrigger", leastRoute + weighted + `{a: 0, b: 0}, name: ""}`, "a weight above 0"},
	{"HTTPTrigger", leastRoute + weighted + `{a: -5, b: 1}, name: ""}`, "spec.functionref.functionweights.a"},
	{"HTTPTrigger", leastRoute + `methods: []`, "spec.methods"},
	{"HTTPTrigger", leastRoute + `prefix: "/NS/{a"`, "spec.prefix"},
	{"HTTPTrigger", leastRoute + `relativeurl: "/NS/{}"`, "spec.relativeurl"},
	{"HTTPTrigger", leastRoute + `relativeurl: "/NS/{user-id}"`, "spec.relativeurl"},
	{"HTTPTrigger", leastRoute + `relativeurl: "/NS/{a:*}"`, "spec.relativeurl"},
	{"HTTPTrigger", leastRoute + `relativeurl: "/NS/{a:[0-9}"`, "must be a regular expression"},
	{"HTTPTrigger", leastRoute + `corsConfig: {allowOrigins: ["https://example.com/"]}`, "spec.corsConfig.allowOrigins"},
	{"HTTPTrigger", leastRoute + `corsConfig: {maxAge: "600"}`, "spec.corsConfig.maxAge"},
	{"TimeTrigger", leastTimer + `cron: "TZ=UTC"`, "spec.cron"},
	{"TimeTrigger", leastTimer + `cron: "TZ=Mars/Olympus @daily"`, "spec.cron"},
	{"TimeTrigger", leastTimer + `cron: "61 * * * *"`, "spec.cron"},
	{"TimeTrigger", leastTimer + `subpath: nk/pay`, "spec.subpath"},
	{"TimeTrigger", leastTimer + `subpath: /100%`, "spec.subpath"},
	{"TimeTrigger", leastTimer + `method: "GET /"`, "spec.method"},
	{"TimeTrigger", leastTimer + `functionref: {type: function-weights, name: bank/pay}`, "calls one function"},
	{"KubernetesWatchTrigger", `namespace: NS, type: pod, ` + weighted + `{a: 1}, name: ""}`, "calls one function"},
	{"MessageQueueTrigger", `topic: a`, "spec.functionref"},
	{"MessageQueueTrigger", leastQueue + weighted + `{a: 1}, name: ""}`, "calls one function"},
	{"MessageQueueTrigger", leastQueue + `topic: ""`, "spec.topic"},
	{"MessageQueueTrigger", leastQueue + `mqtkind: KEDA`, "spec.mqtkind"},
	{"MessageQueueTrigger", leastQueue + `maxRetries: -1`, "spec.maxRetries"},
	{"MessageQueueTrigger", leastQueue + `pollingInterval: -1`, "spec.pollingInterval"},
	{"MessageQueueTrigger", leastQueue + `maxReplicaCount: 0`, "spec.maxReplicaCount"},
	{"MessageQueueTrigger", leastQueue + `minReplicaCount: 101`, "spec.minReplicaCount must not be above"},
	{"CanaryConfig", leastCanary + `duration: soon`, "spec.duration"},
	{"CanaryConfig", leastCanary + `duration: 0s`, "spec.duration"},
	{"CanaryConfig", leastCanary + `duration: 1.5m`, "spec.duration"},
	{"CanaryConfig", leastCanary + `weightincrement: 0`, "spec.weightincrement"},
	{"CanaryConfig", leastCanary + `failurethreshold: -1`, "spec.failurethreshold"},
	{"CanaryConfig", leastCanary + `oldfunction: a`, "must differ"},
}

func TestAnObjectThatCouldOnlyFailIsRefusedWithoutTenantsToo(t *testing.T) {
	cluster.Use(t, "")
	for _, c := range faults {
		access.Verdict(t, try(t, cluster.Client, manifest(t, c.kind, "default", c.spec)), c.refusal, c.spec)
	}
	for _, c := range []struct{ kind, spec, refusal string }{
		{"Function", leastFunction + `InvokeStrategy: {ExecutionStrategy: {ExecutorType: newdeploy, MinScale: 2}}`, "maximum scale"},
		{"Function", leastFunction + `environment: {namespace: "", name: a}`, "set spec.environment.namespace to default"},
		{"Function", leastFunction + `resources: {requests: {cpu: 1, memory: 1G}, limits: {cpu: 1000m, memory: 1Gi}}`, ""},
		{"Function", leastFunction + `resources: {requests: {cpu: "0.5"}, limits: {memory: 1000000}}`, ""},
		{"Function", leastFunction + `tool: {description: a, inputSchema: {type: object, required: [a]}}`, ""},
		{"Function", inContainer + strings.Replace(greedy, "1500m", "2000m", 1), ""},
		{"HTTPTrigger", leastRoute + `methods: [], method: POST`, ""},
		{"HTTPTrigger", leastRoute + `prefix: "/c++/{name}/{year:[0-9]{4}}/{sort:(asc|desc)}/{rest:.*}"`, ""},
		{"HTTPTrigger", leastRoute + `corsConfig: {allowOrigins: ["*", "https://example.com:8443"], maxAge: 1h30m}`, ""},
		{"TimeTrigger", leastTimer + `subpath: "/a%20b?share=5%"`, ""},
		{"CanaryConfig", leastCanary + `duration: 1m30s`, ""},
	} {
		access.Verdict(t, try(t, cluster.Client, manifest(t, c.kind, "default", c.spec)), c.refusal, c.spec)
	}
}

func TestAScheduleIsAdmittedIfTheTimerCanReadIt(t *testing.T) {
	schedules := []string{
		"", " ", "TZ=", "TZ=UTC", "CRON_TZ=UTC", "TZ=UTC\t@daily", "TZ=UTC ", "TZ=UTC @daily", "CRON_TZ=Europe/Paris 0 9 * * *", "TZ=Etc/GMT-5 0 9 * * *",
		"TZ=Mars/Olympus 0 9 * * *", "TZ=+02:00 0 9 * * *", "tz=UTC @daily", "@hourly", "@Daily", "@reboot", "@every", "@every 5", "@every 1d",
		"@every 1h30m", "@every 1.5s", "TZ=UTC @every 90s", "@every 9999999h", "* * * *", "* * * * *", " *  *\t* * * ", "* * * * * *", "* * * * * * *",
		"*/0 * * * *", "*/15 0-6/2 1,15 * ?", "5/10 * * * *", "1-2-3 * * * *", "1/2/3 * * * *", "-1 * * * *", "00 09 01 01 00", "0 0 L * *", "0 0 * * 1#2",
		"0 0 * JAN-Mar MON-fri", "0 0 * * fri-sun", "0 0 * * 5-sun", "0 0 * dec-jan *", "0 0 * dec-nov *", "0 0 * 12-nov *", "0 0 * oct-9 *", "0 0 * 3-dec *",
		"0 0 * mon *", "0 0 30 2 *", "1,9-08 * * * *",
	}
	numbers := []int{0, 1, 6, 7, 9, 10, 12, 13, 23, 24, 31, 32, 59, 60}
	for _, number := range numbers {
		for place := range 6 {
			schedules = append(schedules, strings.Repeat("* ", place)+fmt.Sprint(number)+strings.Repeat(" *", 5-place))
		}
		for _, end := range numbers {
			schedules = append(schedules, fmt.Sprintf("%d-%d * * * *", number, end))
		}
	}
	for _, schedule := range schedules {
		readable := func() bool {
			defer func() { _ = recover() }()
			return fissionv1.IsValidCronSpec(schedule) == nil
		}()
		err := try(t, cluster.Client, manifest(t, "TimeTrigger", "kube-public", leastTimer+fmt.Sprintf("cron: %q", schedule)))
		access.Verdict(t, err, map[bool]string{false: "spec.cron"}[readable], "%q", schedule)
	}
	// The timer reads these, but would search five years of seconds for the first, and fire the second every second.
	for _, schedule := range []string{", * * * * *", "@every 0s"} {
		access.Verdict(t, try(t, cluster.Client, manifest(t, "TimeTrigger", "kube-public", leastTimer+fmt.Sprintf("cron: %q", schedule))), "spec.cron", schedule)
	}
}

func TestObjectsFromBeforeTheRulesKeepTheirGenerationAndCanGo(t *testing.T) {
	cluster.Use(t, "")
	namespace := cluster.Namespace(t, "old")
	restore := useEnginesCRDs(t)
	var objects []*unstructured.Unstructured
	for index, c := range faults {
		// The engine's CRDs want more spelled out.
		spec := strings.Replace(c.spec, "functionref: {name: a}", "functionref: {type: name, name: a}", 1)
		spec = strings.Replace(spec, "ExecutorType: container", "ExecutorType: container, MaxScale: 1", 1)
		object := manifest(t, c.kind, namespace, map[string]string{"Function": `InvokeStrategy: {}, `, "HTTPTrigger": `relativeurl: "", `}[c.kind]+spec)
		object.SetName(fmt.Sprint("old-", index))
		object.SetFinalizers([]string{"example.com/hold"})
		require.NoError(t, cluster.Client.Create(t.Context(), object.DeepCopy()), c.spec)
		objects = append(objects, object)
	}
	restore()
	cluster.Use(t, standard)

	for index, object := range objects {
		what := faults[index].spec
		assert.NoError(t, patch(t, cluster.Client, object, `{"metadata":{"labels":{"team":"a"}}}`), what)
		assert.NoError(t, cluster.Client.Status().Update(t.Context(), read(t, object)), what)
		assert.EqualValues(t, 1, read(t, object).GetGeneration(), what)
		require.NoError(t, cluster.Client.Delete(t.Context(), object), what)
		assert.NoError(t, patch(t, cluster.Client, object, `{"metadata":{"finalizers":null}}`, client.DryRunAll), what)
		if object.GetKind() == "Function" {
			// The executor takes its finalizer off in this way, and writes back every empty field.
			var typed fissionv1.Function
			require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(object), &typed))
			typed.Finalizers = nil
			assert.NoError(t, cluster.Client.Update(t.Context(), &typed), what)
		}
		assert.NoError(t, client.IgnoreNotFound(patch(t, cluster.Client, object, `{"metadata":{"finalizers":null}}`)), what)
	}
}

func TestAnEditThatKEDAsManagerWouldDropIsRefused(t *testing.T) {
	cluster.Use(t, standard)
	namespace := cluster.Tenant(t)
	user := editor(t, namespace)
	full := create(t, user, manifest(t, "MessageQueueTrigger", namespace, leastQueue+`metadata: {host: a}, secret: a, respTopic: a, errorTopic: a`))
	for edit, refusal := range map[string]string{
		`"metadata":{"host":"b"},"secret":"b","respTopic":"b","topic":"b","pollingInterval":5,"functionref":{"name":"b"}`: "",
		`"mqtkind":"fission","metadata":null,"secret":null`:                                                               "",
		`"metadata":{"port":"1"}`:             "add or remove a key of spec.metadata",
		`"metadata":{"host":null,"port":"1"}`: "add or remove a key of spec.metadata",
		`"metadata":null`:                     "create a trigger of another name",
		`"secret":null`:                       "add or remove spec.secret",
		`"respTopic":""`:                      "clear spec.respTopic",
		`"errorTopic":null`:                   "clear spec.errorTopic",
		`"contentType":""`:                    "clear spec.contentType",
		`"messageQueueType":"redis"`:          "change spec.messageQueueType",
	} {
		access.Verdict(t, patch(t, user, full, `{"spec":{`+edit+`}}`, client.DryRunAll), refusal, edit)
	}
	require.NoError(t, user.Delete(t.Context(), full))
	bare := create(t, user, manifest(t, "MessageQueueTrigger", namespace, leastQueue))
	access.Verdict(t, patch(t, user, bare, `{"spec":{"secret":"a"}}`), "add or remove spec.secret")
	access.Verdict(t, patch(t, user, bare, `{"spec":{"metadata":{"host":"a"}}}`), "add or remove a key of spec.metadata")
	access.Verdict(t, patch(t, user, bare, `{"spec":{"respTopic":"a","errorTopic":"","metadata":{}}}`), "")
}

func TestAQueueTriggerThatNothingWouldDeliverIsRefused(t *testing.T) {
	cluster.Use(t, standard)
	old := create(t, cluster.Client, manifest(t, "MessageQueueTrigger", "default", leastQueue))
	for _, c := range []struct{ values, keda, fission string }{
		{"{mqt_keda: {enabled: false}, kafka: {enabled: true}}", "set mqt_keda.enabled=true, or write spec.mqtkind: fission", ""},
		{"internalAuth: {enabled: false}", "", "set kafka.enabled=true"},
		{"{internalAuth: {enabled: false}, networkPolicy: {enabled: true}}", "leave networkPolicy.enabled unset", "set kafka.enabled=true"},
		{"", "set multitenant.enabled=true or internalAuth.enabled=false", "set kafka.enabled=true"},
	} {
		cluster.Use(t, c.values)
		for kind, refusal := range map[string]string{"keda": c.keda, "fission": c.fission} {
			object := manifest(t, "MessageQueueTrigger", "default", leastQueue+"mqtkind: "+kind)
			object.SetName("new")
			access.Verdict(t, try(t, cluster.Client, object.DeepCopy()), refusal, c.values)
			object.SetNamespace("kube-public")
			access.Verdict(t, try(t, cluster.Client, object), "", "where another release may serve")
		}
		access.Verdict(t, patch(t, cluster.Client, old, `{"spec":{"topic":"b"}}`, client.DryRunAll), "", "a trigger that was there")
		access.Verdict(t, patch(t, cluster.Client, old, `{"spec":{"mqtkind":"fission"}}`, client.DryRunAll), c.fission, "a change of kind")
	}
	require.NoError(t, cluster.Client.Delete(t.Context(), old))

	cluster.Use(t, "{multitenant: {enabled: true}, internalAuth: {enabled: false}}")
	for namespace, refusal := range map[string]string{"default": "", cluster.Namespace(t, "team"): "set internalAuth.enabled=true"} {
		access.Verdict(t, try(t, cluster.Client, manifest(t, "MessageQueueTrigger", namespace, leastQueue)), refusal, namespace)
	}
}

func TestNothingInDefaultTakesATenantsName(t *testing.T) {
	cluster.Use(t, standard)
	named := func(name, fields string) *unstructured.Unstructured {
		object := function(t, "default", "poolmgr", fields)
		object.SetName(name)
		return object
	}
	timer := func(function string) *unstructured.Unstructured {
		return manifest(t, "TimeTrigger", "default", leastTimer+`subpath: /pay, functionref: {name: `+function+`}`)
	}
	later := cluster.Namespace(t, "later")
	old := create(t, cluster.Client, named(later, ""))
	require.NoError(t, patch(t, cluster.Client, namespaceNamed(later), `{"metadata":{"labels":{"fission.io/managed":"true","fission.io/served":"true"}}}`))
	tenant := cluster.Tenant(t)
	refusal := "named " + tenant + ` in "default"`
	access.AwaitRefusal(t, refusal, func() error { return try(t, cluster.Client, named(tenant, "")) })
	for _, user := range []client.Client{editor(t, "default"), cluster.Client} {
		access.Verdict(t, try(t, user, named(tenant, "")), refusal)
		access.Verdict(t, try(t, user, timer(tenant)), refusal)
		access.Verdict(t, try(t, user, named("report", `tool: {description: a, toolName: `+tenant+`_pay}`)), "belong to that tenant")
		labelled := named("report", "")
		labelled.SetLabels(map[string]string{"functionNamespace": tenant})
		access.Verdict(t, try(t, user, labelled), "remove the label functionNamespace")

		access.Verdict(t, try(t, user, named("report", `tool: {description: a, toolName: search}`)), "")
		access.Verdict(t, try(t, user, timer("report")), "")
	}
	namesake := function(t, later, "poolmgr", "")
	namesake.SetName(tenant)
	access.Verdict(t, try(t, cluster.Client, namesake), "", "in another namespace")
	access.Verdict(t, patch(t, cluster.Client, old, `{"metadata":{"labels":{"team":"a"}}}`), "", "a Function that was there first")
	require.NoError(t, cluster.Client.Delete(t.Context(), old))
}
