package main

import (
	"github.com/spf13/pflag"

	"example.com/fission-multitenant/internal/engine/ownership"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/gateway/reporter"
	"example.com/fission-multitenant/internal/gateway/routes"
)

// routeFlags are the gateway's flags for public calls, and for what it tells tenants of them.
type routeFlags struct {
	rules                 ownership.Rules
	encodedPath           bool
	pod, releaseNamespace string
}

func (f *routeFlags) addFlags(flags *pflag.FlagSet) {
	f.rules.AddFlags(flags)
	flags.BoolVar(&f.encodedPath, "encoded-path", false, "whether the router matches paths as they were sent")
	flags.StringVar(&f.pod, "pod", "router", "this pod's name, by which a command knows that every replica has answered")
	flags.StringVar(&f.releaseNamespace, "release-namespace", "fission", "namespace of the Service router")
}

// steps returns the gateway's steps Routes and Guard.
func (f *routeFlags) steps(parts *gatewayParts) (route, guard call.Step, _ error) {
	f.rules.Static = parts.static
	if err := f.rules.Validate(); err != nil {
		return nil, nil, err
	}
	table := routes.Follow(parts.caches, routes.Config{
		Ownership: f.rules, EncodedPath: f.encodedPath, LoginPath: parts.options.LoginPath, Router: parts.options.Public, Functions: parts.functions,
		Refused: func(c call.Call, refused *refusal.Refusal) { parts.Counts.Refused(c, refused.Cause) },
	})
	go reporter.Follow(parts.caches, reporter.Config{
		API: parts.api, Pod: f.pod, ReleaseNamespace: f.releaseNamespace, Tenants: parts.options.Namespaces, Counts: parts.Counts, RoutesHeard: table.Heard,
	}).Run(parts.life)
	return table.Step, routes.GuardLoader, nil
}
