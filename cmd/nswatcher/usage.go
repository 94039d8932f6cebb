package main

import (
	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/cli/output"
	"example.com/fission-multitenant/internal/cli/usage"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/status/statuscli"
)

func newUsageCommand() *cobra.Command {
	var (
		connection statuscli.Flags
		format     output.Format
	)
	command := &cobra.Command{
		Use:               "usage [NAMESPACE]",
		Short:             "Show each tenant's functions, pods, requests and stored bytes against its quota, and whether it sleeps",
		Example:           "  nswatcher usage\n  nswatcher usage -n team-a -o json",
		Args:              namespaceArguments,
		ValidArgsFunction: completeTenant(&connection),
		RunE: func(command *cobra.Command, args []string) error {
			cluster, err := connection.Connect(command.Context())
			if err != nil {
				return err
			}
			tenant, err := cluster.TenantOrAll(command.Context(), args)
			if err != nil {
				return err
			}
			api, err := kinds.NewClient(cluster.Config)
			if err != nil {
				return err
			}
			report, err := usage.Read(command.Context(), api, cluster.Namespace, tenant)
			if err != nil {
				return err
			}
			return format.Print(command.OutOrStdout(), report, report.Table)
		},
	}
	command.Flags().SortFlags = false
	format.Add(command)
	addConnection(command, &connection)
	return command
}
