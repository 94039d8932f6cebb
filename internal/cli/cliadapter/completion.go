package cliadapter

import (
	"context"
	"io"
	"os/exec"
	"slices"
	"strings"

	"example.com/fission-multitenant/internal/cli/complete"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// kindsByWord has the kind that a group of commands works on, or that a flag names.
var kindsByWord = map[string]kinds.Kind{
	"function": kinds.Function, "fn": kinds.Function, "oldfunction": kinds.Function, "newfunction": kinds.Function,
	"environment": kinds.Environment, "env": kinds.Environment,
	"package": kinds.Package, "pkg": kinds.Package, "pkgname": kinds.Package,
	"httptrigger": kinds.HTTPTrigger, "ht": kinds.HTTPTrigger, "route": kinds.HTTPTrigger,
	"timetrigger": kinds.TimeTrigger, "tt": kinds.TimeTrigger, "timer": kinds.TimeTrigger,
	"mqtrigger": kinds.QueueTrigger, "mqt": kinds.QueueTrigger, "watch": kinds.WatchTrigger,
}

// Complete returns what a shell offers for the word that is being typed, and whether it may offer files instead.
func Complete(ctx context.Context, args []string, typed string) (words []string, files bool) {
	s := &session{invocation: parse(args)}
	name, hasValue := flagName(typed)
	if hasValue && strings.HasPrefix(typed, "--") {
		_, typed, _ = strings.Cut(typed, "=")
	} else if len(args) > 0 && name == "" {
		if name, hasValue = flagName(args[len(args)-1]); hasValue || slices.ContainsFunc(s.knownFlags(), func(f flag) bool { return f.boolean && f.name() == name }) {
			name = ""
		}
	} else {
		name = ""
	}
	if name == "name" && !strings.Contains("create run-container runc", s.verb) {
		name = s.group
	}
	kind, namesObject := kindsByWord[name]
	switch namesTenant := name == "namespace" || name == "n"; {
	case (namesTenant || namesObject) && s.connect(ctx) != nil:
		return nil, false
	case namesTenant:
		return complete.StartingWith(typed, complete.Tenants(ctx, s.client, s.tenant.namespace)), false
	case namesObject:
		return complete.StartingWith(typed, complete.Objects(ctx, s.client, kind, s.tenant.namespace)), false
	case name != "":
		return nil, true
	}
	command := exec.CommandContext(ctx, "fission", slices.Concat([]string{"__complete"}, without(args, flagsOf(s.ownFlags()), s.knownFlags()), []string{typed})...)
	command.Stderr = io.Discard
	answer, _ := command.Output()
	// The last line is for a shell.
	offers, _, _ := strings.Cut("\n"+string(answer), "\n:")
	words = strings.FieldsFunc(offers, func(letter rune) bool { return letter == '\n' })
	if strings.HasPrefix(typed, "-") {
		for _, f := range s.ownFlags() {
			words = append(words, "--"+f.name()+"\t"+f.usage)
		}
	}
	return complete.StartingWith(typed, words), false
}
