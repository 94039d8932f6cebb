package main

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/cli/deploy"
	"example.com/fission-multitenant/internal/cli/output"
	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/status/statuscli"
)

type rollbackOptions struct {
	connection statuscli.Flags
	format     output.Format
	noWait     bool
	timeout    time.Duration
}

func newRollbackCommand() *cobra.Command {
	options := &rollbackOptions{}
	command := &cobra.Command{
		Use:   "rollback FUNCTION [VERSION | latest]",
		Short: "Have an earlier good version of a function serve, until the next deploy",
		Example: "  nswatcher rollback orders -n shop   # the last good version before the present one\n" +
			"  nswatcher rollback orders 7         # a version that `nswatcher history orders` lists\n" +
			"  nswatcher rollback orders latest    # the function as it is stored, which ends a rollback",
		Args:              functionArguments(2),
		ValidArgsFunction: completeObject(&options.connection, kinds.Function),
		RunE:              options.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&options.noWait, "no-wait", false, "Do not wait until the version has loaded")
	flags.DurationVar(&options.timeout, "wait-timeout", deploy.DefaultTimeout, "How long to wait for that")
	command.MarkFlagsMutuallyExclusive("no-wait", "wait-timeout")
	options.format.Add(command)
	addConnection(command, &options.connection)
	return command
}

// run prints one line, or as JSON or YAML the history that results.
func (o *rollbackOptions) run(command *cobra.Command, args []string) error {
	if o.timeout <= 0 {
		return fmt.Errorf("--wait-timeout is %s; it must be above zero", o.timeout)
	} else if o.noWait {
		o.timeout = 0
	}
	tenant, err := connectToTenant(command, &o.connection)
	if err != nil {
		return err
	}
	verdict, err := tenant.Rollback(command.Context(), args[0], versions.Request(append(args, string(versions.Previous))[1]), o.timeout)
	if err != nil {
		return err
	}
	history, err := tenant.History(command.Context(), args[0])
	if err != nil {
		return err
	}
	return o.format.Print(command.OutOrStdout(), history, func(out io.Writer) error {
		_, err := fmt.Fprintln(out, verdict)
		return err
	})
}
