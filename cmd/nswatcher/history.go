package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/cli/deploy"
	"example.com/fission-multitenant/internal/cli/output"
	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/status/statuscli"
)

func newHistoryCommand() *cobra.Command {
	var (
		connection statuscli.Flags
		format     output.Format
	)
	command := &cobra.Command{
		Use:               "history FUNCTION",
		Short:             fmt.Sprintf("Show a function's last %d versions, and which one serves", versions.Kept),
		Example:           "  nswatcher history orders -n shop",
		Args:              functionArguments(1),
		ValidArgsFunction: completeObject(&connection, kinds.Function),
		RunE: func(command *cobra.Command, args []string) error {
			tenant, err := connectToTenant(command, &connection)
			if err != nil {
				return err
			}
			history, err := tenant.History(command.Context(), args[0])
			if err != nil {
				return err
			}
			return format.Print(command.OutOrStdout(), history, history.Table)
		},
	}
	format.Add(command)
	addConnection(command, &connection)
	return command
}

// functionArguments admits a function's name, and more arguments up to a number.
func functionArguments(most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 0 || args[0] == "" {
			return fmt.Errorf("name a function, as in `nswatcher %s orders`", command.Name())
		}
		return cobra.MaximumNArgs(most)(command, args)
	}
}

func connectToTenant(command *cobra.Command, connection *statuscli.Flags) (deploy.Tenant, error) {
	cluster, err := connection.Connect(command.Context())
	if err != nil {
		return deploy.Tenant{}, err
	}
	name, err := cluster.Tenant(nil)
	if err != nil {
		return deploy.Tenant{}, err
	}
	api, err := kinds.NewClient(cluster.Config)
	return deploy.Tenant{API: api, Name: name, Out: command.OutOrStdout(), Progress: command.ErrOrStderr()}, err
}
