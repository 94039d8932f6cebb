package main

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/pkg/nswatcher/janitor"
)

type janitors struct{ options janitor.Options }

func (j *janitors) addFlags(flags *pflag.FlagSet) {
	flags.StringSliceVar(&j.options.Enabled, "janitors", janitor.Names(), "janitors to run; empty for none")
	flags.BoolVar(&j.options.Purge, "purge", false, "delete a tenant's Fission objects, Functions and Packages included, when it is offboarded")
}

func (j *janitors) attach(ctx context.Context, host manager.Manager, watcher *nswatcher.Manager, config nswatcher.Config) error {
	j.options.ReleaseNamespace, j.options.Log = config.Namespace, log.FromContext(ctx).WithName("janitor")
	keepCaches, err := janitor.Subscribe(host.GetConfig(), watcher, j.options)
	if err != nil {
		return fmt.Errorf("--janitors: %w", err)
	}
	return host.Add(manager.RunnableFunc(keepCaches))
}
