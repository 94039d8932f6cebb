package cliadapter

import (
	"cmp"
	"io"
	"os"
	"slices"

	"github.com/spf13/pflag"
)

// invocation is what the adapter must know of the CLI's arguments, which it passes on unchanged.
type invocation struct {
	namespace, context string
	createsFunction    bool
}

func parse(args []string) invocation {
	flags := pflag.NewFlagSet("fission", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.SetOutput(io.Discard)
	namespace := flags.StringP("namespace", "n", "", "")
	context := flags.String("kube-context", "", "")
	var deprecated string
	for _, name := range []string{"fnNamespace", "fns", "envNamespace", "envns", "pkgNamespace", "pkgns", "triggerNamespace", "triggerns", "canaryNamespace", "canaryns"} {
		flags.StringVar(&deprecated, name, "", "")
	}
	// These take free text, which may look like -n.
	flags.StringP("body", "b", "", "")
	flags.StringP("header", "H", "", "")
	flags.StringP("query", "q", "", "")
	flags.String("args", "", "")
	flags.BoolP("help", "h", false, "")
	// The CLI reports bad arguments itself.
	_ = flags.Parse(args)
	return invocation{
		namespace:       cmp.Or(*namespace, deprecated, os.Getenv("FISSION_DEFAULT_NAMESPACE")),
		context:         *context,
		createsFunction: slices.Contains([]string{"function", "fn"}, flags.Arg(0)) && flags.Arg(1) == "create",
	}
}
