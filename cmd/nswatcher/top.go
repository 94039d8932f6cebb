package main

import (
	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/cli/output"
	"example.com/fission-multitenant/internal/cli/top"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/status/statuscli"
)

func newTopCommand() *cobra.Command {
	var (
		connection statuscli.Flags
		format     output.Format
	)
	command := &cobra.Command{
		Use:               "top [NAMESPACE]",
		Short:             "Show each function's recent calls, errors by cause, cold starts and latency",
		Example:           "  nswatcher top\n  nswatcher top shop -o json",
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
			report, err := top.Read(command.Context(), api, tenant)
			if err != nil {
				return err
			}
			return format.Print(command.OutOrStdout(), report, report.Table)
		},
	}
	format.Add(command)
	addConnection(command, &connection)
	return command
}
