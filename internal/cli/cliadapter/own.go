package cliadapter

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/fission-multitenant/internal/cli/deploy"
)

// ownFlag is a flag that the adapter acts on, and that the CLI is never shown.
type ownFlag struct {
	flag
	// argument and usage are for the help.
	argument, usage string
}

var (
	connectionFlags = []ownFlag{
		{value("kubeconfig"), "FILE", "The kubeconfig file, as for kubectl"},
		{value("context"), "NAME", "The kubeconfig's context, as for kubectl"},
	}
	waitFlags = []ownFlag{
		{boolean("no-wait"), "", "Do not wait until the change has been built and has loaded"},
		{value("wait-timeout"), "DURATION", "How long to wait for that, " + deploy.DefaultTimeout.String() + " unless given"},
	}
	variableFlags = []ownFlag{
		{value("env-var e", setVariables), "KEY=VALUE", "Set a variable of a newdeploy or container function; KEY- removes one"},
		{value("env-from-secret", takeVariables(fromSecret)), "NAME[/KEY[:VARIABLE]]", "Take variables from a whole Secret, or from one key; NAME- removes them"},
		{value("env-from-configmap", takeVariables(fromConfigMap)), "NAME[/KEY[:VARIABLE]]", "The same for a ConfigMap"},
	}
	functionOwnFlags = slices.Concat(waitFlags, variableFlags)
	destroyFlags     = []ownFlag{{boolean("force-namespace"), "", "Delete the objects in this namespace even if the specs name another"}}
)

func flagsOf(own []ownFlag) (flags []flag) {
	for _, f := range own {
		flags = append(flags, f.flag)
	}
	return flags
}

// without removes some flags and their values from the arguments. The others are known so that their values are left alone.
func without(args []string, removed, others []flag) (kept []string) {
	for index := 0; index < len(args); index++ {
		if args[index] == "--" {
			return append(kept, args[index:]...)
		}
		name, hasValue := flagName(args[index])
		known, end := slices.Concat(removed, others), index+1
		found := slices.IndexFunc(known, func(f flag) bool { return slices.Contains(strings.Fields(f.names), name) })
		if found >= 0 && !known[found].boolean && !hasValue {
			end = min(end+1, len(args))
		}
		if found < 0 || found >= len(removed) {
			kept = append(kept, args[index:end]...)
		}
		index = end - 1
	}
	return kept
}

// flagName returns the name of the flag that an argument is, or "", and whether the argument holds the value too.
func flagName(argument string) (name string, hasValue bool) {
	if long, is := strings.CutPrefix(argument, "--"); is {
		name, _, hasValue = strings.Cut(long, "=")
		return name, hasValue
	} else if len(argument) > 1 && argument[0] == '-' {
		return argument[1:2], len(argument) > 2
	}
	return "", false
}

// with adds flags to the arguments. The CLI takes nothing after "--" for a flag.
func with(args []string, extra ...string) []string {
	end := slices.Index(args, "--")
	if end < 0 {
		end = len(args)
	}
	return slices.Concat(args[:end], extra, args[end:])
}

// printOwnHelp goes on from the CLI's help.
func printOwnHelp(out io.Writer, own []ownFlag) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	// The writer holds back all text, and any error, until it is flushed.
	_, _ = fmt.Fprintln(table, "\nOptions that nswatcher adds:")
	for _, f := range own {
		_, _ = fmt.Fprintf(table, "  --%s %s\t%s\n", f.name(), f.argument, f.usage)
	}
	return table.Flush()
}
