package main

import (
	"fmt"
	"strconv"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
)

// gracePeriod outlasts a call with the default time-out. A pod sleeps through all of it, so more would slow each drain.
var gracePeriod = orElse(strconv.Itoa(fissionv1.DEFAULT_FUNCTION_TIMEOUT + 10))

var image = must(`self.matches('^[!-~]+$')`, "name an image, with no spaces")

func functionFields() fields {
	const (
		strategy  = "spec.InvokeStrategy.ExecutionStrategy"
		container = "self.spec.InvokeStrategy.ExecutionStrategy.ExecutorType == 'container'"
		// The engine's own rule reports a container function with no podspec.
		other = "!(" + container + ") || !has(self.spec.podspec)"
	)
	return fields{
		// The executor merges the container into one that has the Function's name, and makes a Service for its one port.
		"": {
			mustBecome(other+` || size(self.spec.podspec.containers) == 1 && self.spec.podspec.containers[0].name == self.metadata.name`,
				"spec.podspec.containers of a container function must hold one container, whose name is the Function's"),
			mustBecome(other+` || size(self.spec.podspec.containers) != 1 || self.spec.podspec.containers[0].?image.orValue('') != ''`,
				"spec.podspec.containers[0].image must name an image"),
			mustBecome(other+` || size(self.spec.podspec.containers) != 1 || size(self.spec.podspec.containers[0].?ports.orValue([])) == 1`,
				"spec.podspec.containers[0].ports must hold the one port on which the function listens, such as {containerPort: 8888}"),
			mustBecome(container+` || has(self.spec.environment.name)`, "spec.environment.name must name the function's Environment"),
			mustBecome(container+` || self.spec.__package__.?packageref.?name.hasValue()`, "spec.package.packageref.name must name the function's Package"),
		},
		"spec.InvokeStrategy":              {orElse(`{}`)},
		"spec.InvokeStrategy.StrategyType": {orElse(`"execution"`)},
		strategy:                           {orElse(`{}`)},
		// The executor panics on each call of a function that has no type.
		strategy + ".ExecutorType":          {orElse(`"poolmgr"`), must(`self != ''`, "write poolmgr, newdeploy or container")},
		strategy + ".MinScale":              {atLeast(0)},
		strategy + ".MaxScale":              {orElse(`1`), atLeast(0)},
		strategy + ".SpecializationTimeout": {atLeast(0)},
		"spec.functionTimeout":              {atLeast(0)},
		"spec.idletimeout":                  {atLeast(0)},
		"spec.concurrency":                  {atLeast(0)},
		"spec.requestsPerPod":               {atLeast(0)},
		"spec.retainPods":                   {atLeast(0)},
		"spec.streaming.idleTimeoutSeconds": {atLeast(0)},
		"spec.streaming.maxDurationSeconds": {atLeast(0)},
		"spec.resources":                    resources(),
		// The executor panics if a container function's podspec has no grace period.
		"spec.podspec.terminationGracePeriodSeconds":      {gracePeriod, atLeast(0)},
		"spec.podspec.containers.*.ports.*.containerPort": {between(1, 65535)},
		// The MCP server panics on a schema of any other type.
		"spec.tool.inputSchema": {
			func(field *schema) {
				field.Type, field.Properties = "object", map[string]schema{"type": {Type: "string"}}
			},
			must(`has(self.type) && self.type == 'object'`, "a tool's arguments are an object; write type: object"),
		},
	}
}

// environmentFields leaves poolsize without a default. Go clients omit a size of 0, which is how an Environment for
// newdeploy functions does without a pool.
func environmentFields() fields {
	return fields{
		"spec.runtime.image":               {image},
		"spec.poolsize":                    {atLeast(0)},
		"spec.terminationGracePeriod":      {gracePeriod, atLeast(0)},
		"spec.resources":                   resources(),
		"spec.runtime.container.resources": resources(),
		"spec.builder.container.resources": resources(),
	}
}

// resources refuses amounts for which Kubernetes would refuse the engine's Deployment.
func resources() (changes []change) {
	for _, name := range []string{"cpu", "memory", "ephemeral-storage"} {
		absent := func(side string) string {
			return fmt.Sprintf("!has(self.%[1]s) || !('%[2]s' in self.%[1]s)", side, name)
		}
		// The API server cannot estimate the cost of quantity(string(amount)).
		amount := func(side string) string {
			return fmt.Sprintf("(type(%[1]s) == string ? quantity(%[1]s) : quantity('0').add(int(%[1]s)))", fmt.Sprintf("self.%s['%s']", side, name))
		}
		for _, side := range []string{"requests", "limits"} {
			changes = append(changes, mustBecome(fmt.Sprintf("%s || !%s.isLessThan(quantity('0'))", absent(side), amount(side)),
				fmt.Sprintf("%s.%s must not be negative", side, name)))
		}
		changes = append(changes, mustBecome(
			fmt.Sprintf("%s || %s || !%s.isGreaterThan(%s)", absent("requests"), absent("limits"), amount("requests"), amount("limits")),
			fmt.Sprintf("requests.%[1]s must not be above limits.%[1]s", name)))
	}
	return changes
}
