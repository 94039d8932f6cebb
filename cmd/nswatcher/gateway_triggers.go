package main

import (
	"github.com/spf13/pflag"

	"example.com/fission-multitenant/internal/gateway/call"
)

// triggerFlags are the gateway's flags for the calls of triggers.
type triggerFlags struct{}

func (f *triggerFlags) addFlags(*pflag.FlagSet) {}

// step returns the gateway's step Triggers, and what to wait for after the last caller has its answer.
func (f *triggerFlags) step(*gatewayParts) (_ call.Step, flush func(), _ error) {
	return func(next call.Handler) call.Handler { return next }, func() {}, nil
}
