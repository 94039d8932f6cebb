package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/cli/output"
	"example.com/fission-multitenant/internal/status/statusapi"
	"example.com/fission-multitenant/internal/status/statuscli"
)

type statusOptions struct {
	connection      statuscli.Flags
	format          output.Format
	phases, sources []string
	watch           bool
}

func newStatusCommand() *cobra.Command {
	options := &statusOptions{}
	command := &cobra.Command{
		Use:               "status [NAMESPACE]",
		Short:             "Show the state of every tenant, or of one",
		Example:           "  nswatcher status --phase=failed\n  nswatcher status team-a -o yaml\n  nswatcher status --watch",
		Args:              namespaceArguments,
		ValidArgsFunction: completeTenant(&options.connection),
		RunE:              options.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	options.format.Add(command)
	flags.BoolVarP(&options.watch, "watch", "w", false, "Go on printing changes")
	flags.StringSliceVar(&options.phases, "phase", nil, "Show only these phases")
	flags.StringSliceVar(&options.sources, "source", nil, "Show only these sources")
	addConnection(command, &options.connection)
	return command
}

func (o *statusOptions) run(command *cobra.Command, args []string) error {
	filter := url.Values{}
	for key, values := range map[string][]string{"phase": o.phases, "source": o.sources} {
		if len(values) > 0 {
			filter[key] = values
		}
	}
	if _, err := statusapi.ParseFilter(filter); err != nil {
		return err
	}

	ctx := command.Context()
	cluster, err := o.connection.Connect(ctx)
	if err != nil {
		return err
	}
	// A developer may not read the status, so the kubeconfig's namespace narrows nothing here.
	tenant, err := cluster.NamedTenant(args)
	if err != nil {
		return err
	} else if tenant != "" && len(filter) > 0 {
		return errors.New("give a namespace or a filter, not both")
	}
	client := &statuscli.Client{Cluster: cluster}
	defer client.Close()
	read := func(ctx context.Context) (statusapi.List, error) {
		if tenant != "" {
			return client.One(ctx, tenant)
		}
		return client.List(ctx, filter)
	}
	printer := &statuscli.Printer{Out: command.OutOrStdout(), Format: string(o.format), Notices: command.ErrOrStderr()}
	if o.watch {
		return statuscli.Watch(ctx, read, printer, command.ErrOrStderr())
	}
	status, err := read(ctx)
	if errors.Is(err, statuscli.ErrNoRecord) {
		return fmt.Errorf("%s is not a tenant; to see why, run: nswatcher doctor %[1]s", tenant)
	} else if err != nil {
		return err
	}
	return printer.Print(status)
}
