package cliadapter

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// setting is what a command's flags are judged against: the others, and the stored object if there is one.
type setting struct {
	given
	stored gjson.Result
}

// need is a condition without which the CLI takes some flags and they have no effect.
type need struct {
	// flags has their names, with spaces between them.
	flags string
	met   func(setting) bool
	// otherwise goes on from the flag's name.
	otherwise string
}

func refuseIdleFlags(needs []need, s setting) error {
	for _, n := range needs {
		flags := strings.Fields(n.flags)
		// A flag that turns its setting off is never idle.
		index := slices.IndexFunc(flags, func(name string) bool { return s.has(name) && s.last(name) != "false" })
		if index >= 0 && !n.met(s) {
			return fmt.Errorf("--%s %s", flags[index], n.otherwise)
		}
	}
	return nil
}

// beside is the need of flags that count only with one of some others.
func beside(flags string, others ...string) need {
	return need{flags, func(s setting) bool {
		return slices.ContainsFunc(others, func(other string) bool { return s.has(other) && s.last(other) != "false" })
	}, "has no effect without --" + strings.Join(others, " or --")}
}

// apart is the need of flags that another one overrides.
func apart(flags, other string) need {
	return need{flags, func(s setting) bool { return !s.has(other) }, "has no effect beside --" + other + "; give one of them"}
}

// pairs is the need of a flag of which the CLI drops every value that lacks an equals sign.
func pairs(flag string) need {
	return need{flag, func(s setting) bool {
		return !slices.ContainsFunc(s.given[flag], func(text string) bool { return strings.Index(text, "=") < 1 })
	}, "takes KEY=VALUE"}
}

// pooled says whether the function will run in a pool.
func (s setting) pooled() bool {
	return cmp.Or(s.last("executortype"), s.stored.Get(strategy+"ExecutorType").Str, "poolmgr") == "poolmgr"
}

const variables = "env-var env-from-secret env-from-configmap"

var (
	codeNeeds = []need{apart("deployarchive", "code")}

	newCodeNeeds = slices.Concat(codeNeeds, []need{
		beside("srcchecksum", "sourcearchive"), beside("deploychecksum", "deployarchive", "code"),
	})

	printedVariables = need{variables, func(s setting) bool { return !s.on("dry") }, "cannot be shown by --dry; write the spec with --spec"}

	functionNeeds = slices.Concat(codeNeeds, []need{
		{variables, func(s setting) bool { return !s.pooled() },
			"cannot reach a pool function, whose pods are shared. Give --executortype newdeploy for pods of its own, " +
				"or --secret or --configmap for files that it reads. A variable for the whole pool belongs in the Environment's spec.runtime.container.env"},
		{"mincpu maxcpu minmemory maxmemory", func(s setting) bool { return !s.pooled() },
			"has no effect on a pool function, whose pods are shared. Give --executortype newdeploy for pods of its own, or set it on the Environment"},
		{"concurrency requestsperpod retainpods onceonly", setting.pooled,
			"has an effect only on a pool function; others scale by --minscale, --maxscale and --targetcpu"},
	})

	newFunctionNeeds = slices.Concat(functionNeeds, newCodeNeeds, []need{
		printedVariables,
		apart("code deployarchive sourcearchive oci buildcmd", "pkgname"),
		beside("streamingprotocol streamingidletimeout streamingmaxduration", "streaming"),
		beside("tool-description tool-input-schema tool-name", "expose-as-mcp"),
		beside("method", "url", "prefix"), apart("url", "prefix"),
		{"url prefix", func(s setting) bool { return !s.on("spec") && !s.on("dry") }, "makes no route in a spec; write one with `fission route create`"},
	})

	environmentNeeds = []need{
		pairs("runtime-env"), pairs("builder-env"),
		{"buildcmd builder-env", func(s setting) bool { return s.has("builder") || s.stored.Get("spec.builder.image").Str != "" }, "has no effect without --builder"},
		{"poolsize", func(s setting) bool { return s.version() >= 3 || s.last("poolsize") == "3" }, "has no effect in an Environment below version 3, whose pool always has 3 pods"},
		{"builder", func(s setting) bool { return s.version() >= 2 || s.last("builder") == "" }, "has no effect in an Environment of version 1, which builds nothing"},
	}

	routeNeeds = []need{apart("url", "prefix")}

	newRouteNeeds = slices.Concat(routeNeeds, []need{
		beside("keepprefix", "prefix"),
		beside("route-host route-path route-annotation route-tls gateway", "route-provider"),
		beside("ingressrule ingressannotation ingresstls", "createingress"),
		{"weight", func(s setting) bool { return len(s.given["function"]) > 1 }, "needs both functions, as in --function a --weight 90 --function b --weight 10"},
	})

	queueNeeds = []need{
		pairs("metadata"),
		{"pollinginterval cooldownperiod minreplicacount maxreplicacount metadata secret",
			func(s setting) bool {
				return cmp.Or(s.last("mqtkind"), s.stored.Get("spec.mqtkind").Str, "keda") == "keda"
			}, "has an effect only with --mqtkind keda"},
	}
)

// version returns the Environment's version, which is 3 unless it is given or stored.
func (s setting) version() int {
	version, _ := strconv.Atoi(cmp.Or(s.last("version"), s.stored.Get("spec.version").Raw, "3"))
	return version
}
