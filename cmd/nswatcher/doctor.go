package main

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/cli/doctor"
	"example.com/fission-multitenant/internal/cli/output"
	"example.com/fission-multitenant/internal/status/statuscli"
)

type doctorOptions struct {
	connection   statuscli.Flags
	format       output.Format
	release, all bool
	rbac         bool
	wait         time.Duration
}

func newDoctorCommand() *cobra.Command {
	options := &doctorOptions{}
	command := &cobra.Command{
		Use:               "doctor [NAMESPACE | --all | --release]",
		Short:             "Find out why functions do not work in a namespace, and how to mend it",
		Example:           "  nswatcher doctor team-a\n  nswatcher doctor --all\n  nswatcher doctor --release --wait=2m",
		Args:              namespaceArguments,
		ValidArgsFunction: completeTenant(&options.connection),
		RunE:              options.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVarP(&options.all, "all", "A", false, "Give a line for the release and for each tenant")
	flags.BoolVar(&options.release, "release", false, "Check the control plane alone")
	flags.DurationVar(&options.wait, "wait", 0, "Check again for this long, until no link is broken")
	flags.BoolVar(&options.rbac, "missing-rbac", false, "Print the chart's roles and bindings that are not in force, for kubectl auth reconcile")
	for _, other := range []string{"release", "wait", "missing-rbac"} {
		command.MarkFlagsMutuallyExclusive("all", other)
	}
	options.format.Add(command)
	addConnection(command, &options.connection)
	return command
}

func (o *doctorOptions) run(command *cobra.Command, args []string) error {
	if o.wait < 0 {
		return fmt.Errorf("--wait is %s; it cannot be negative", o.wait)
	}
	if o.all {
		return o.examineAll(command, args)
	}
	ctx := command.Context()
	subject := func(cluster *statuscli.Cluster) (string, error) { return o.subject(cluster, args) }
	if o.rbac {
		cluster, err := o.connection.Connect(ctx)
		if err != nil {
			return err
		}
		name, err := subject(cluster)
		if err != nil {
			return err
		}
		return doctor.PrintMissingRBAC(ctx, cluster, name, command.OutOrStdout())
	}
	report, err := doctor.Await(ctx, &o.connection, subject, o.wait, func(err error) { command.PrintErrln("nswatcher: trying again:", err) })
	if err != nil {
		return err
	}
	return errors.Join(o.format.Print(command.OutOrStdout(), report, func(out io.Writer) error {
		_, err := io.WriteString(out, report.Text())
		return err
	}), report.Err())
}

func (o *doctorOptions) examineAll(command *cobra.Command, args []string) error {
	cluster, err := o.connection.Connect(command.Context())
	if err != nil {
		return err
	}
	if name, err := cluster.NamedTenant(args); err != nil {
		return err
	} else if name != "" {
		return fmt.Errorf("--all checks every tenant; leave out either that or the namespace %s", name)
	}
	overview, err := doctor.ExamineAll(command.Context(), cluster)
	if err != nil {
		return err
	}
	return errors.Join(o.format.Print(command.OutOrStdout(), overview, overview.Table), overview.Err())
}

// subject returns the namespace to examine, or "" for the release alone.
func (o *doctorOptions) subject(cluster *statuscli.Cluster, args []string) (string, error) {
	if !o.release {
		return cluster.Tenant(args)
	}
	name, err := cluster.NamedTenant(args)
	if name != "" {
		err = errors.New("name one namespace to check, as in `nswatcher doctor team-a`, or give --release")
	}
	return "", err
}
