package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/cli/complete"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/status/statuscli"
)

// completionTime is how long a key press may wait for the cluster.
const completionTime = 3 * time.Second

// addConnection gives a command and its subcommands kubectl's connection flags, with tenants offered for --namespace.
func addConnection(command *cobra.Command, connection *statuscli.Flags) {
	command.PersistentFlags().SortFlags = false
	connection.Add(command.PersistentFlags())
	// This fails only for a flag that is not defined.
	_ = command.RegisterFlagCompletionFunc("namespace", offer(connection, complete.Tenants))
}

// completeTenant offers the tenants as a command's first argument.
func completeTenant(connection *statuscli.Flags) cobra.CompletionFunc {
	return firstArgument(offer(connection, complete.Tenants))
}

// completeObject offers the tenant's objects of a kind as a command's first argument.
func completeObject(connection *statuscli.Flags, kind kinds.Kind) cobra.CompletionFunc {
	return firstArgument(offer(connection, func(ctx context.Context, api client.Reader, tenant string) []string {
		return complete.Objects(ctx, api, kind, tenant)
	}))
}

func firstArgument(next cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return next(command, args, typed)
	}
}

// offer reports no error, because a shell would print it into the line that is being typed.
func offer(connection *statuscli.Flags, list func(ctx context.Context, api client.Reader, tenant string) []string) cobra.CompletionFunc {
	return func(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(command.Context(), completionTime)
		defer cancel()
		cluster, err := connection.Connect(ctx)
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		api, err := kinds.NewClient(cluster.Config)
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		tenant, _ := cluster.Tenant(nil)
		return complete.StartingWith(typed, list(ctx, api, tenant)), cobra.ShellCompDirectiveNoFileComp
	}
}

// namespaceArguments admits one argument at most, which must be fit for a namespace.
func namespaceArguments(command *cobra.Command, args []string) error {
	if len(args) == 1 {
		return statuscli.CheckNamespace(args[0])
	}
	return cobra.MaximumNArgs(1)(command, args)
}
