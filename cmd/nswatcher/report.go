package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/cli/output"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/status/statuscli"
)

type tabular interface{ Table(io.Writer) error }

// reportOnTenants makes a command print what read finds for the named tenant, or for all if tenant is empty.
func reportOnTenants(command *cobra.Command, read func(_ context.Context, _ kinds.Client, release, tenant string) (tabular, error)) *cobra.Command {
	var (
		connection statuscli.Flags
		format     output.Format
	)
	command.Args, command.ValidArgsFunction = namespaceArguments, completeTenant(&connection)
	command.RunE = func(command *cobra.Command, args []string) error {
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
		report, err := read(command.Context(), api, cluster.Namespace, tenant)
		if err != nil {
			return err
		}
		return format.Print(command.OutOrStdout(), report, report.Table)
	}
	command.Flags().SortFlags = false
	format.Add(command)
	addConnection(command, &connection)
	return command
}
