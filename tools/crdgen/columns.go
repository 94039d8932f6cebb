package main

import apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

type column = apiextensionsv1.CustomResourceColumnDefinition

func text(name, path string) column { return column{Name: name, Type: "string", JSONPath: path} }

// wide is a column of `kubectl get -o wide`.
func wide(c column) column {
	c.Priority = 1
	return c
}

func condition(name, field string) string {
	return `.status.conditions[?(@.type=="` + name + `")].` + field
}

// The gateway writes the condition LastRun.
var (
	age     = column{Name: "Age", Type: "date", JSONPath: ".metadata.creationTimestamp"}
	called  = text("Function", ".spec.functionref.name")
	lastRun = column{Name: "Last run", Type: "date", JSONPath: condition("LastRun", "lastTransitionTime")}
	result  = text("Result", condition("LastRun", "reason"))
)

// columns has what `kubectl get` shows of each kind, in the place of the engine's choice.
var columns = map[string][]column{
	"Environment": {
		text("Image", ".spec.runtime.image"), {Name: "Pool", Type: "integer", JSONPath: ".spec.poolsize"}, wide(text("Builder", ".spec.builder.image")), age,
	},
	"Function": {
		text("Executor", ".spec.InvokeStrategy.ExecutionStrategy.ExecutorType"), text("Environment", ".spec.environment.name"),
		text("Package", ".spec.package.packageref.name"), wide(text("Entry point", ".spec.package.functionName")),
		wide(text("Image", ".spec.podspec.containers[0].image")), age,
	},
	"HTTPTrigger": {
		text("Methods", ".spec.methods"), text("URL", ".spec.relativeurl"), text("Prefix", ".spec.prefix"), called,
		text("Ready", condition("Ready", "status")), wide(text("Host", ".spec.host")), wide(text("Weights", ".spec.functionref.functionweights")), age,
	},
	"MessageQueueTrigger": {text("Queue", ".spec.messageQueueType"), text("Topic", ".spec.topic"), called, lastRun, result, age},
	"Package": {
		text("Environment", ".spec.environment.name"), text("Build", ".status.buildstatus"),
		{Name: "Updated", Type: "date", JSONPath: ".status.lastUpdateTimestamp"}, age,
	},
	"TimeTrigger": {text("Cron", ".spec.cron"), called, lastRun, result, age},
}
