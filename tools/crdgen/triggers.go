package main

import (
	"fmt"
	"maps"
)

// goDuration is the pattern of what time.ParseDuration reads, less its signs.
const goDuration = `(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|µs|ms|s|m|h))+`

var notEmpty = must(`self != ''`, "must not be empty")

// withReference adds what every trigger's functionref has.
func withReference(own fields) fields {
	maps.Copy(own, fields{"spec.functionref.type": {orElse(`"name"`)}, "spec.functionref.name": {orElse(`""`)}})
	return own
}

// oneFunction is for the triggers that know no weights. On meeting some the Kafka consumer exits, the kubewatcher calls
// nothing, and the timer and KEDA's manager put the name, which nothing has checked, into a path.
var oneFunction = mustUnless(`self.type == 'name'`, `oldSelf.type == self.type && oldSelf.name == self.name`,
	"this trigger calls one function; write {type: name, name: FUNCTION}")

func routeFields() fields {
	// A variable's pattern may hold braces of its own, as in {year:[0-9]{4}}.
	const variable = `[{][A-Za-z0-9_]+(:[^{}*+?]([^{}]|[{]([^{}]|[{][^{}]*[}])*[}])*)?[}]`
	template := []change{
		noLongerThan(4096),
		must(`self.matches('^([^{]|`+variable+`)*$')`, "write each variable as {name} or {name:pattern}, with a name of letters, digits and underscores"),
		// The answer is of no interest: matches fails, and says why, if it cannot compile the patterns.
		mustUnless(`!self.contains(':') || 'x'.matches('(x' + self.find('[{].*[}]') + ')') in [true, false]`, `self == oldSelf`,
			"a variable's pattern must be a regular expression"),
	}
	return withReference(fields{
		// A route with no method answers nothing. A default for either field would add to the methods in the other.
		"spec": {mustBecome(`self.?method.orValue('') != '' || size(self.?methods.orValue([])) > 0`, "spec.methods must name at least one method, as in [GET]")},
		// The engine's own rules fail on a missing relativeurl.
		"spec.relativeurl": append([]change{orElse(`""`)}, template...),
		"spec.prefix":      template,
		// The router panics on each call if there are no weights or their sum is negative.
		"spec.functionref": {
			mustBecome(`self.type != 'function-weights' || has(self.functionweights) && size(self.functionweights) > 0`,
				"functionweights must name at least one function"),
			mustBecome(`self.type != 'function-weights' || !has(self.functionweights) || size(self.functionweights) == 0 ||
				self.functionweights.exists(name, self.functionweights[name] > 0)`, "functionweights must give some function a weight above 0"),
		},
		"spec.functionref.functionweights.*": {atLeast(0)},
		// The router drops a route whose CORS settings it cannot read.
		"spec.corsConfig.allowOrigins.*": {matching(`^([*]|[A-Za-z][A-Za-z0-9+.-]*://[^/?#@\s]+)$`)},
		"spec.corsConfig.maxAge":         {noLongerThan(64), must(`self.matches('^(0|`+goDuration+`)?$')`, "write a time such as 10m")},
	})
}

func timerFields() fields {
	return withReference(fields{
		"spec.cron":        cron(),
		"spec.functionref": {oneFunction},
		"spec.method":      {must(`self.matches('^[A-Za-z]*$')`, "write an HTTP method, such as POST")},
		// The timer appends this to the function's name, so without a slash it would name another function.
		"spec.subpath": {noLongerThan(4096), must(`self.matches('^(/([^%?[:cntrl:]]|%[0-9A-Fa-f]{2})*)?([?][^[:cntrl:]]*)?$')`,
			"write a path that starts with /, and in which each % has two hexadecimal digits")},
	})
}

func watchFields() fields {
	return withReference(fields{
		"spec.functionref": {oneFunction},
		"spec.labelselector": {mustUnless(`size(self) == 0`, `size(oldSelf) > 0`,
			"Fission cannot filter a watch by labels; remove labelselector, and filter in the function")},
	})
}

// queueFields has the defaults of the engine's CLI. KEDA's manager panics on an edit if one of the four counts is missing.
func queueFields() fields {
	return withReference(fields{
		"spec": append([]change{
			mustBecome(`has(self.functionref)`, "spec.functionref must name the function to call"),
			mustBecome(`self.minReplicaCount <= self.maxReplicaCount`, "spec.minReplicaCount must not be above spec.maxReplicaCount"),
		}, lostEdits()...),
		"spec.functionref":      {oneFunction},
		"spec.topic":            {notEmpty},
		"spec.mqtkind":          {orElse(`"keda"`), must(`self in ['keda', 'fission']`, "write keda or fission")},
		"spec.messageQueueType": {orElse(`"kafka"`)},
		"spec.contentType":      {orElse(`"application/json"`)},
		// With a negative number the Kafka consumer commits each message without a call.
		"spec.maxRetries":      {atLeast(0)},
		"spec.pollingInterval": {orElse(`30`), atLeast(1)},
		"spec.cooldownPeriod":  {orElse(`300`), atLeast(0)},
		"spec.minReplicaCount": {orElse(`0`), atLeast(0)},
		"spec.maxReplicaCount": {orElse(`100`), atLeast(1)},
	})
}

// lostEdits refuses the edits that KEDA's manager drops. It copies only values that are not empty, onto the keys that
// it knows, and never makes the TriggerAuthentication for a secret that came later.
func lostEdits() (changes []change) {
	keep := func(edit, rule string) {
		changes = append(changes, must(`self.mqtkind != 'keda' || oldSelf.mqtkind != 'keda' || (`+rule+`)`,
			"Fission cannot "+edit+" in a KEDA trigger that exists; create a trigger of another name with the new spec, and delete this one"))
	}
	keep("change spec.messageQueueType", `self.messageQueueType == oldSelf.messageQueueType`)
	keep("add or remove a key of spec.metadata", `size(self.?metadata.orValue({})) == size(oldSelf.?metadata.orValue({})) &&
		(!has(self.metadata) || self.metadata.all(key, key in oldSelf.metadata))`)
	keep("add or remove spec.secret", `(self.?secret.orValue('') == '') == (oldSelf.?secret.orValue('') == '')`)
	for _, field := range []string{"respTopic", "errorTopic", "contentType"} {
		keep("clear spec."+field, fmt.Sprintf(`self.?%[1]s.orValue('') != '' || oldSelf.?%[1]s.orValue('') == ''`, field))
	}
	return changes
}

// canaryFields has the defaults of the engine's CLI. Without a step and a duration a canary never starts.
func canaryFields() fields {
	return fields{
		"spec":                  {mustBecome(`self.newfunction != self.oldfunction`, "spec.newfunction and spec.oldfunction must differ")},
		"spec.trigger":          {notEmpty},
		"spec.newfunction":      {notEmpty},
		"spec.oldfunction":      {notEmpty},
		"spec.weightincrement":  {orElse(`20`), between(1, 100)},
		"spec.failurethreshold": {orElse(`10`), between(0, 100)},
		"spec.failureType":      {orElse(`"status-code"`)},
		// Both Go and Prometheus must be able to read it.
		"spec.duration": {orElse(`"2m"`), noLongerThan(64), must(
			`self.matches('^([0-9]{1,6}h)?([0-9]{1,6}m)?([0-9]{1,6}s)?([0-9]{1,9}ms)?$') && self.matches('[1-9]')`,
			"write a time above 0 in whole units, such as 2m or 1m30s")},
	}
}
