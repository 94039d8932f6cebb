package cliadapter

import (
	"slices"
	"strings"
)

// flag is a flag of one of the CLI's update commands, with the fields that it names.
type flag struct {
	// names has the flag's name and then its aliases, with spaces between them. A single letter is its short form.
	names   string
	boolean bool
	// own are the changes to the object that the command names, and ofPackage those to a Package.
	own, ofPackage []change
}

func (f flag) name() string { return strings.Fields(f.names)[0] }

func value(names string, own ...change) flag { return flag{names: names, own: own} }

func boolean(names string, own ...change) flag { return flag{names: names, boolean: true, own: own} }

const (
	strategy  = "spec.InvokeStrategy.ExecutionStrategy."
	container = "spec.podspec.containers.0."
)

// followPackage has a Function pick up a changed Package.
var followPackage = set("spec.package.packageref.resourceversion")

var workloadFlags = []flag{
	value("labels", keys("metadata.labels")),
	value("annotation", keys("metadata.annotations")),
	value("mincpu", set("spec.resources.requests.cpu")),
	value("maxcpu", set("spec.resources.limits.cpu")),
	value("minmemory", set("spec.resources.requests.memory")),
	value("maxmemory", set("spec.resources.limits.memory")),
}

var environmentFlags = slices.Concat(workloadFlags, []flag{
	value("image", set("spec.runtime.image")),
	value("builder", set("spec.builder.image")),
	value("buildcmd", set("spec.builder.command")),
	value("imagepullsecret", set("spec.imagepullsecret")),
	value("runtime-env", fill("spec.runtime.container"), entries("spec.runtime.container.env", variableName)),
	boolean("keeparchive", set("spec.keeparchive")),
	boolean("externalnetwork", set("spec.allowAccessToExternalNetwork")),
	poolSize, gracePeriod,
})

var (
	poolSize    = value("poolsize", count("spec.poolsize"))
	gracePeriod = value("graceperiod period", count("spec.terminationGracePeriod"))
)

var newEnvironmentFlags = forCreate(nil, poolSize, gracePeriod,
	value("version"), value("builder"), value("buildcmd"), value("runtime-env"), value("builder-env"))

// forCreate returns an update's flags without their changes, which would harm a new object, and adds others as they are.
func forCreate(ofUpdate []flag, others ...flag) (flags []flag) {
	for _, f := range ofUpdate {
		if f.name() != "spec" {
			flags = append(flags, flag{names: f.names, boolean: f.boolean})
		}
	}
	return slices.Concat(flags, others, []flag{boolean("spec"), boolean("dry")})
}

var packageFlags = []flag{
	{names: "env", own: []change{set("spec.environment.name")}, ofPackage: []change{set("spec.environment.name")}},
	{names: "buildcmd", ofPackage: []change{set("spec.buildcmd")}},
	{names: "code", ofPackage: []change{set("spec.deployment")}},
	{names: "deployarchive deploy", ofPackage: []change{set("spec.deployment")}},
	{names: "deploychecksum", ofPackage: []change{set("spec.deployment.checksum")}},
	{names: "sourcearchive source src", ofPackage: []change{set("spec.source")}},
	{names: "srcchecksum", ofPackage: []change{set("spec.source.checksum")}},
	// The pull secrets and the folder stay. The digest was the old image's.
	{names: "oci", ofPackage: []change{
		set("spec.deployment.type"), set("spec.deployment.oci.image"),
		drop("spec.deployment.oci.digest"), drop("spec.deployment.literal"), drop("spec.deployment.url"), drop("spec.deployment.checksum"),
	}},
	boolean("insecure"),
	boolean("force f"),
}

var anyFunctionFlags = slices.Concat(workloadFlags, []flag{
	// The CLI's help says that these two replace their lists.
	value("secret", set("spec.secrets")),
	value("configmap", set("spec.configmaps")),
	value("fntimeout ft", set("spec.functionTimeout")),
	value("idletimeout", set("spec.idletimeout")),
	value("minscale", set(strategy+"MinScale")),
	value("maxscale", set(strategy+"MaxScale")),
	value("targetcpu", entries(strategy+"hpaMetrics", metricName), drop(strategy+"TargetCPUPercent")),
	boolean("spec"),
})

var functionFlags = slices.Concat(anyFunctionFlags, packageFlags, []flag{
	value("entrypoint entry", set("spec.package.functionName")),
	// A Package's code runs only in the Package's Environment.
	value("pkgname pkg", set("spec.package.packageref"), set("spec.environment")),
	// A function that leaves the pool needs a scale.
	value("executortype", fill(strategy+"MinScale"), fill(strategy+"MaxScale"), leaveExecutor, set(strategy+"ExecutorType")),
	value("specializationtimeout st", set(strategy+"SpecializationTimeout")),
	value("concurrency con", set("spec.concurrency")),
	value("requestsperpod rpp", set("spec.requestsPerPod")),
	value("retainpods", set("spec.retainPods")),
	boolean("onceonly yolo", set("spec.onceOnly")),
	boolean("streaming", fill("spec.streaming")),
	value("streamingprotocol", set("spec.streaming.protocol")),
	value("streamingidletimeout", set("spec.streaming.idleTimeoutSeconds")),
	value("streamingmaxduration", set("spec.streaming.maxDurationSeconds")),
	boolean("expose-as-mcp", fill("spec.tool")),
	value("tool-description", set("spec.tool.description")),
	value("tool-input-schema", set("spec.tool.inputSchema")),
	value("tool-name", set("spec.tool.toolName")),
})

var containerFlags = slices.Concat(anyFunctionFlags, []flag{
	value("image", set(container+"image")),
	value("port", fill(container+"ports"), set(container+"ports.0.containerPort")),
	value("command", set(container+"command")),
	value("args", set(container+"args")),
})

var routeFlags = []flag{
	// A route has a path or a prefix, so each takes the other's place.
	value("url", set("spec.relativeurl"), set("spec.prefix"), drop("spec.keepPrefix")),
	value("prefix", set("spec.relativeurl"), set("spec.prefix")),
	boolean("keepprefix", set("spec.keepPrefix")),
	value("method", set("spec.methods"), drop("spec.method")),
	value("function", set("spec.functionref.type"), set("spec.functionref.name"), set("spec.functionref.functionweights")),
	value("weight"),
	value("host", set("spec.host")),
	boolean("createingress", set("spec.createingress")),
	value("ingressrule", set("spec.ingressconfig.host"), set("spec.ingressconfig.path")),
	value("ingressannotation", keys("spec.ingressconfig.annotations")),
	value("ingresstls", set("spec.ingressconfig.tls")),
	value("route-provider", fill("spec.routeConfig"), set("spec.routeConfig.provider")),
	value("route-host", set("spec.routeConfig.hostnames")),
	value("route-path", set("spec.routeConfig.path")),
	value("route-annotation", keys("spec.routeConfig.annotations")),
	value("route-tls", set("spec.routeConfig.tls")),
	value("gateway", set("spec.routeConfig.gateway.parentRefs")),
}

var timerFlags = []flag{
	value("function", set("spec.functionref.name")),
	value("cron", set("spec.cron")),
	value("method", set("spec.method")),
	value("subpath", set("spec.subpath")),
}

var queueFlags = []flag{
	value("function", set("spec.functionref.name")),
	value("topic", set("spec.topic")),
	value("resptopic", set("spec.respTopic")),
	value("errortopic", set("spec.errorTopic")),
	value("maxretries", set("spec.maxRetries")),
	value("contenttype c", set("spec.contentType")),
	value("pollinginterval", set("spec.pollingInterval")),
	value("cooldownperiod", set("spec.cooldownPeriod")),
	value("minreplicacount", set("spec.minReplicaCount")),
	value("maxreplicacount", set("spec.maxReplicaCount")),
	value("metadata", keys("spec.metadata")),
	value("secret", set("spec.secret")),
	value("mqtkind", set("spec.mqtkind")),
}

var canaryFlags = []flag{
	value("increment-step step", set("spec.weightincrement")),
	value("increment-interval internal", set("spec.duration")),
	value("failure-threshold threshold", set("spec.failurethreshold")),
}
