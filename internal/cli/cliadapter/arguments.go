package cliadapter

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"example.com/fission-multitenant/internal/cli/specs"
)

// invocation is what the adapter must know of the CLI's arguments.
type invocation struct {
	namespace, context string
	createsFunction    bool
	group, verb        string
	// applied has the specs of `spec apply`, once they have been read.
	applied *specs.Folder
	given   given
	// command is nil unless it is one of [commands], and edit unless that writes one object.
	command *command
	edit    *edit
}

// given holds the values of the flags that the user gave, under each flag's first name.
type given map[string][]string

func (g given) has(name string) bool { return len(g[name]) > 0 }

// last returns the value that counts for a flag that takes one.
func (g given) last(name string) string {
	if !g.has(name) {
		return ""
	}
	return g[name][len(g[name])-1]
}

func (g given) on(name string) bool {
	on, _ := strconv.ParseBool(g.last(name))
	return on
}

func (g given) zero(name string) bool {
	number, err := strconv.ParseInt(g.last(name), 0, 64)
	return err == nil && number == 0
}

var commonFlags = []flag{
	value("namespace n"), value("kube-context"), value("verbosity v"), value("name"), boolean("help h"),
	value("fnNamespace fns envNamespace envns pkgNamespace pkgns triggerNamespace triggerns canaryNamespace canaryns"),
}

// freeTextFlags take text that may look like -n.
var freeTextFlags = []flag{value("body b"), value("header H"), value("query q"), value("args")}

func parse(args []string) (asked invocation) {
	// The CLI reports bad arguments itself.
	_, words, _ := read(args, slices.Concat(freeTextFlags, flagsOf(connectionFlags)), true)
	asked.group, asked.verb, asked.command = words[0], words[1], findCommand(words[0], words[1])
	known := slices.Concat(asked.knownFlags(), flagsOf(asked.ownFlags()))
	asked.given, _, _ = read(args, known, true)
	if asked.command != nil && asked.command.resource != "" {
		_, _, unread := read(args, known, !asked.command.updates)
		asked.edit = &edit{command: asked.command, given: asked.given, unread: unread}
	}
	asked.namespace = cmp.Or(asked.given.last("namespace"), asked.given.last("fnNamespace"), os.Getenv("FISSION_DEFAULT_NAMESPACE"))
	asked.context = cmp.Or(asked.given.last("kube-context"), asked.given.last("context"))
	asked.createsFunction = slices.Contains([]string{"function", "fn"}, asked.group) && asked.verb == "create"
	return asked
}

// knownFlags are those of the CLI's that the adapter reads or steps over.
func (i invocation) knownFlags() []flag {
	switch {
	case i.command == nil:
		return freeTextFlags
	case i.command.updates:
		return i.command.flags
	}
	return slices.Concat(i.command.flags, freeTextFlags)
}

func (i invocation) ownFlags() []ownFlag {
	if i.command == nil {
		return connectionFlags
	}
	return slices.Concat(i.command.own, connectionFlags)
}

// read returns the values of the common and the known flags, and the first two words.
func read(args []string, known []flag, skipUnknown bool) (given, [2]string, error) {
	parser, values := pflag.NewFlagSet("fission", pflag.ContinueOnError), given{}
	parser.ParseErrorsAllowlist.UnknownFlags = skipUnknown
	parser.SetOutput(io.Discard)
	for _, f := range slices.Concat(commonFlags, known) {
		for _, name := range strings.Fields(f.names) {
			short := ""
			if len(name) == 1 {
				short = name
			}
			parser.FuncP(name, short, "", func(text string) error {
				values[f.name()] = append(values[f.name()], text)
				return nil
			})
			if f.boolean {
				parser.Lookup(name).NoOptDefVal = "true"
			}
		}
	}
	err := parser.Parse(args)
	return values, [2]string{parser.Arg(0), parser.Arg(1)}, err
}
