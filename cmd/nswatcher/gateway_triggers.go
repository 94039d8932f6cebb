package main

import (
	"github.com/spf13/pflag"

	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/gateway/resend"
	"example.com/fission-multitenant/internal/gateway/triggers"
)

// triggerFlags are the gateway's flags for the calls of triggers.
type triggerFlags struct{ successorURL string }

func (f *triggerFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&f.successorURL, "successor-url", "http://router-internal:8889", "the Service of the triggers' port, to which a stopping gateway sends the calls that still wait")
}

// step returns the gateway's step Triggers, and what to wait for after the last caller has its answer.
func (f *triggerFlags) step(p *gatewayParts) (_ call.Step, flush func(), _ error) {
	successor, err := parseURL("successor-url", f.successorURL)
	if err != nil {
		return nil, nil, err
	}
	held := triggers.New(p.stopping, triggers.Options{
		Caches: p.caches, API: p.api, Namespaces: p.options.Namespaces, Functions: p.functions,
		Successor: successor, Transport: resend.Signed(p.options.Master), Log: p.log,
	})
	go held.Run(p.life)
	return held.Step, held.Wait, nil
}
