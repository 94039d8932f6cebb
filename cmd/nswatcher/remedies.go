package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"example.com/fission-multitenant/internal/kinds"
	"example.com/fission-multitenant/internal/remedy"
)

func newRemediesCommand() *cobra.Command {
	var (
		options remedy.Options
		tenants tenantFlags
	)
	command := &cobra.Command{
		Use:   "remedies",
		Short: "Keep the workloads of the executor or the builder manager in the same pod true to their Fission objects",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			cluster, err := (&runOptions{kubeconfig: tenants.kubeconfig}).cluster()
			if err != nil {
				return fmt.Errorf("find the cluster (outside one, give --kubeconfig): %w", err)
			}
			if options.API, err = kinds.NewClient(cluster); err != nil {
				return err
			}
			if options.Namespaces, err = tenants.follow(command.Context()); err != nil {
				return err
			}
			options.Static, options.Log = tenants.static, log.FromContext(command.Context())
			return remedy.Run(command.Context(), options)
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&options.Enabled, "enabled", nil, "remedies to run, from "+strings.Join(remedy.Names(), ", "))
	flags.BoolVar(&options.EngineFollowsSecrets, "engine-follows-secrets", false, "leave changed Secrets and ConfigMaps to an executor in cluster mode")
	tenants.addFlags(flags)
	return command
}
