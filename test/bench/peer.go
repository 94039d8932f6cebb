package main

import (
	"context"
	"fmt"
	"strings"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/tool"
	"example.com/fission-multitenant/test/harness/upstream"
)

// measurePeer runs upstream's controller as ours is run: with the account, rights, admission policy and variables
// that its own chart gives it.
func (b *bench) measurePeer(ctx context.Context, take turn) error {
	program, err := tool.Path("fission-bundle")
	if err != nil {
		return err
	}
	official, err := upstream.Download("v1.27.0")
	if err != nil {
		return err
	}
	if err := b.replaceRelease(ctx, controlplane.Chart{Path: official.Chart, Set: []string{"tenancy.mode=dynamic"}}); err != nil {
		return err
	}
	args, env, kubeconfig, err := b.Release.Component(ctx, "tenantcontroller")
	if err != nil {
		return err
	}
	env = append(env, "KUBECONFIG="+kubeconfig, "FISSION_INTERNAL_AUTH_SECRET="+masterKey)
	start := func(ctx context.Context) (*running, error) {
		process, err := b.StartProcess(program, args, env)
		if err != nil {
			return nil, err
		}
		err = await.Until(ctx, func() error {
			// It has two controllers and no probe.
			if logs := process.Logs(); strings.Count(logs, "Starting workers") < 2 {
				return fmt.Errorf("the peer has not started:\n%s", logs)
			}
			return nil
		})
		return &running{process: process, label: b.labeller(nswatcher.EnabledLabel + "=true")}, err
	}
	return take(ctx, contender{"peer", start}, &b.result.peer)
}

const masterKey = "a master key that only the benchmark uses"

func (s *stage) labeller(pair string) func(context.Context, string) error {
	return func(ctx context.Context, name string) error { return label.Set(ctx, s.Client, name, pair) }
}
