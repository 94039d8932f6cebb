package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/cli/keys"
	"example.com/fission-multitenant/internal/cli/output"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/status/statuscli"
)

func newKeyCommand() *cobra.Command {
	var (
		connection statuscli.Flags
		format     output.Format
		name       string
		patience   time.Duration
	)
	parent := &cobra.Command{
		Use:     "key",
		Short:   "Make a route want a key, and list and revoke its keys",
		Example: "  nswatcher key create orders --name web -n shop\n  nswatcher key list orders\n  nswatcher key revoke orders web",
		// Without these two, a misspelt subcommand would print the help and succeed.
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	addConnection(parent, &connection)
	add := func(use, short string, arguments int, run func(*cobra.Command, keys.Route, []string) error) *cobra.Command {
		command := &cobra.Command{
			Use: use, Short: short, ValidArgsFunction: completeObject(&connection, kinds.HTTPTrigger),
			Args: func(command *cobra.Command, args []string) error {
				if len(args) != arguments {
					return fmt.Errorf("write %s %s", command.Parent().CommandPath(), use)
				}
				return nil
			},
			RunE: func(command *cobra.Command, args []string) error {
				cluster, err := connection.Connect(command.Context())
				if err != nil {
					return err
				}
				tenant, err := cluster.Tenant(nil)
				if err != nil {
					return err
				}
				api, err := kinds.NewClient(cluster.Config)
				if err != nil {
					return err
				}
				return run(command, keys.Route{API: api, ObjectKey: client.ObjectKey{Namespace: tenant, Name: args[0]}, Patience: patience}, args[1:])
			},
		}
		format.Add(command)
		parent.AddCommand(command)
		return command
	}
	show := func(command *cobra.Command, listing keys.Listing, err error) error {
		if err != nil {
			return err
		}
		return format.Print(command.OutOrStdout(), listing, listing.Table)
	}

	create := add("create ROUTE", "Print a new key, once; the route then refuses calls that have none of its keys", 1,
		func(command *cobra.Command, route keys.Route, _ []string) error {
			key, err := route.Create(command.Context(), name)
			if key == nil {
				return err
			}
			return errors.Join(format.Print(command.OutOrStdout(), key, key.Table), err)
		})
	create.Flags().StringVar(&name, "name", "", "Name by which the key is listed and revoked; one is made up if this is empty")
	add("list ROUTE", "Show the names of a route's keys", 1, func(command *cobra.Command, route keys.Route, _ []string) error {
		listing, err := route.List(command.Context())
		return show(command, listing, err)
	})
	revoke := add("revoke ROUTE NAME", "Take back a key, given by its name or its text; a route with none left refuses every call", 2,
		func(command *cobra.Command, route keys.Route, args []string) error {
			listing, err := route.Revoke(command.Context(), args[0])
			return show(command, listing, err)
		})
	open := add("open ROUTE", "Revoke all keys of a route, and let anyone call it", 1, func(command *cobra.Command, route keys.Route, _ []string) error {
		listing, err := route.Open(command.Context())
		return show(command, listing, err)
	})
	for _, command := range []*cobra.Command{create, revoke, open} {
		command.Flags().DurationVar(&patience, "timeout", time.Minute, "How long to wait until every router goes by the change")
	}
	return parent
}
