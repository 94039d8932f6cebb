package main

import (
	"github.com/spf13/pflag"

	"example.com/fission-multitenant/internal/gateway/call"
)

// routeFlags are the gateway's flags for public calls.
type routeFlags struct{}

func (f *routeFlags) addFlags(*pflag.FlagSet) {}

// steps returns the gateway's steps Routes and Guard.
func (f *routeFlags) steps(*gatewayParts) (routes, guard call.Step, _ error) {
	pass := func(next call.Handler) call.Handler { return next }
	return pass, pass, nil
}
