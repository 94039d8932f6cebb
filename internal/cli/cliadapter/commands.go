package cliadapter

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// defaultGracePeriod is the default of an Environment's grace period in its CRD, in seconds.
const defaultGracePeriod = "70"

// command is a command of the CLI that would do more, or less, than its flags say.
type command struct {
	// groups and verbs have the command's two words, each with its aliases.
	groups, verbs string
	resource      string
	// updates is false of a command that makes its object. Its flags are then only those that need care.
	updates bool
	flags   []flag
	own     []ownFlag
	needs   []need
	// run is set for a command of which the adapter does all or a part itself. It then has no resource.
	run func(*session, context.Context) (int, error)
	// complete returns flags that the CLI needs beyond those given, or refuses the command. An update writes only
	// what the user's own flags name, so these change nothing there. The stored object may not exist.
	complete func(given given, stored gjson.Result) ([]string, error)
	// crashesWithout is a map or a struct that the CLI writes into without a look at whether the object has it.
	crashesWithout string
}

var commands = []command{
	{groups: "environment env", verbs: "update", resource: "environments", updates: true, flags: environmentFlags, needs: environmentNeeds, crashesWithout: "spec.runtime.container"},
	{groups: "package pkg", verbs: "update", resource: "packages", updates: true, flags: packageFlags, own: waitFlags, needs: codeNeeds},
	{groups: "function fn", verbs: "update", resource: "functions", updates: true, flags: functionFlags, own: functionOwnFlags, needs: functionNeeds, complete: completeFunction},
	{groups: "function fn", verbs: "update-container updatec", resource: "functions", updates: true, flags: containerFlags, own: functionOwnFlags, complete: refuseSpec},
	{groups: "httptrigger ht route", verbs: "update", resource: "httptriggers", updates: true, flags: routeFlags, needs: routeNeeds, complete: completeRoute},
	{groups: "timetrigger tt timer", verbs: "update", resource: "timetriggers", updates: true, flags: timerFlags},
	{groups: "mqtrigger mqt", verbs: "update", resource: "messagequeuetriggers", updates: true, flags: queueFlags, needs: queueNeeds, complete: completeQueue, crashesWithout: "spec.metadata"},
	{groups: "canary canary-config", verbs: "update", resource: "canaryconfigs", updates: true, flags: canaryFlags},

	{groups: "environment env", verbs: "create", resource: "environments", flags: newEnvironmentFlags, needs: environmentNeeds, complete: completeEnvironment},
	{groups: "package pkg", verbs: "create", resource: "packages", flags: forCreate(packageFlags), own: waitFlags, needs: newCodeNeeds},
	{groups: "package pkg", verbs: "rebuild", resource: "packages", own: waitFlags},
	{groups: "function fn", verbs: "create", resource: "functions", flags: forCreate(functionFlags, value("url"), value("prefix"), value("method")), own: functionOwnFlags, needs: newFunctionNeeds},
	{groups: "function fn", verbs: "run-container runc", resource: "functions", flags: forCreate(nil, value("graceperiod"), value("command")), own: functionOwnFlags, needs: []need{printedVariables}, complete: completeGracePeriod},
	{groups: "httptrigger ht route", verbs: "create", resource: "httptriggers", flags: forCreate(routeFlags), needs: newRouteNeeds},
	{groups: "mqtrigger mqt", verbs: "create", resource: "messagequeuetriggers", flags: forCreate(queueFlags), needs: queueNeeds},

	{groups: "spec specs", verbs: "apply", flags: applyFlags, own: waitFlags, run: (*session).applySpecs},
	{groups: "spec specs", verbs: "validate list", flags: folderFlags, run: (*session).readSpecs},
	{groups: "spec specs", verbs: "destroy", flags: append([]flag{boolean("force")}, folderFlags...), own: destroyFlags, run: (*session).readSpecs},
	{groups: "function fn", verbs: "log logs", flags: logFlags, run: (*session).printLog},
	{groups: "tenant", verbs: "enable disable", run: (*session).adviseLabel},
}

func findCommand(group, verb string) *command {
	for index, c := range commands {
		if slices.Contains(strings.Fields(c.groups), group) && slices.Contains(strings.Fields(c.verbs), verb) {
			return &commands[index]
		}
	}
	return nil
}

// refuseSpec answers two defects. `function update --spec` empties the function's file or adds a second Function to it,
// made from the cluster's object (pkg/fission-cli/cmd/function/update.go). `update-container --spec` writes to the cluster.
func refuseSpec(given given, _ gjson.Result) ([]string, error) {
	if given.on("spec") {
		return nil, errors.New("the CLI cannot update a spec without damage; edit the function's file in specs/ and run `fission spec apply`, or leave out --spec")
	}
	return nil, nil
}

func completeFunction(given given, stored gjson.Result) ([]string, error) {
	extra, err := refuseSpec(given, stored)
	if err != nil {
		return nil, err
	}
	// The CLI asks for --force whenever the Package is shared, even if the update leaves it alone.
	if !slices.ContainsFunc(packageFlags, func(f flag) bool { return given.has(f.name()) && (f.ofPackage != nil || f.name() == "force") }) {
		extra = append(extra, "--force")
	}
	// The CLI reads a feature's settings only beside its switch.
	for _, feature := range []struct {
		name, path string
		settings   []string
	}{
		{"streaming", "spec.streaming", []string{"streamingprotocol", "streamingidletimeout", "streamingmaxduration"}},
		{"expose-as-mcp", "spec.tool", []string{"tool-description", "tool-input-schema", "tool-name"}},
	} {
		if setting := slices.IndexFunc(feature.settings, given.has); setting >= 0 && !given.has(feature.name) {
			if stored.Exists() && !stored.Get(feature.path).Exists() {
				return nil, fmt.Errorf("--%s needs --%s, which is off for this function", feature.settings[setting], feature.name)
			}
			extra = append(extra, "--"+feature.name)
		}
	}
	return extra, nil
}

// completeRoute names the route's path and methods. The CLI takes them from its flags alone, and goes by them when it
// looks for a duplicate and fills in an Ingress (pkg/fission-cli/cmd/httptrigger/update.go).
func completeRoute(given given, stored gjson.Result) (extra []string, _ error) {
	if given.has("weight") && len(given["function"]) < 2 {
		return nil, errors.New("--weight needs both functions, as in --function a --weight 90 --function b --weight 10")
	}
	if !given.has("url") && !given.has("prefix") {
		if prefix := stored.Get("spec.prefix").Str; prefix != "" {
			extra = append(extra, "--prefix="+prefix)
		} else {
			extra = append(extra, "--url="+stored.Get("spec.relativeurl").Str)
		}
	}
	if !given.has("method") {
		for _, method := range stored.Get("spec.methods").Array() {
			extra = append(extra, "--method="+method.Str)
		}
	}
	return extra, nil
}

// completeQueue answers a slip in pkg/fission-cli/cmd/mqtrigger/update.go, which takes --topic for the trigger's kind
// when it checks --resptopic, and so refuses every response topic of a KEDA trigger whose queue is not Kafka.
func completeQueue(given given, stored gjson.Result) ([]string, error) {
	if given.has("resptopic") && !given.has("topic") && stored.Get("spec.mqtkind").Str == "keda" {
		return []string{"--topic=keda"}, nil
	}
	return nil, nil
}

// completeEnvironment leaves the grace period to the CRD, except in a spec. That would differ from its object at each
// `spec apply`. Nor can it hold a zero, which the CLI leaves out of the file and of what it applies.
func completeEnvironment(given given, stored gjson.Result) ([]string, error) {
	if !given.on("spec") && !given.on("dry") {
		return nil, nil
	}
	if given.zero("graceperiod") {
		return nil, errors.New("a spec cannot hold --graceperiod 0, and would get the default; give --graceperiod 1")
	}
	return completeGracePeriod(given, stored)
}

// completeGracePeriod gives a grace period. The CLI's own default fails a type assertion and becomes 0, with which a pod
// is killed in mid-call (pkg/fission-cli/cliwrapper/driver/cobra/cobra.go).
func completeGracePeriod(given given, _ gjson.Result) ([]string, error) {
	if given.has("graceperiod") {
		return nil, nil
	}
	return []string{"--graceperiod=" + defaultGracePeriod}, nil
}
