package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/pruner"
)

const (
	// chartBrakeAddress is the --brake-address that the chart gives the pruner.
	chartBrakeAddress = "127.0.0.1:8082"
	// noNamespace is shown for an archive that was not uploaded with a tenant's key. No namespace can have this name.
	noNamespace = "_"
)

func newHeldCommand() *cobra.Command {
	command := &cobra.Command{Use: "held", Short: "List the archives that the pruner in this pod holds", Args: cobra.NoArgs}
	address := command.Flags().String("brake-address", chartBrakeAddress, "where the pruner listens")
	command.RunE = func(command *cobra.Command, _ []string) error {
		holds, err := pruner.Lever(*address).Held(command.Context())
		if err != nil {
			return err
		}
		rows := []string{"NAMESPACE\tREASON\tARCHIVE"}
		for _, hold := range holds {
			rows = append(rows, fmt.Sprintf("%s\t%s\t%s", cmp.Or(hold.Namespace, noNamespace), hold.Reason, hold.ID))
		}
		table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 3, ' ', 0)
		if _, err := fmt.Fprintln(table, strings.Join(rows, "\n")); err != nil {
			return err
		}
		return table.Flush()
	}
	return command
}

func newReleaseCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "release [NAMESPACE...]",
		Short: "Let the pruner in this pod delete the archives that it holds now, of some namespaces or of all",
	}
	address := command.Flags().String("brake-address", chartBrakeAddress, "where the pruner listens")
	command.RunE = func(command *cobra.Command, arguments []string) error {
		// An unset shell variable must not pass for the archives that have no namespace.
		if slices.Contains(arguments, "") {
			return fmt.Errorf("a namespace is empty; for the archives that have none, give %s", noNamespace)
		}
		var namespaces []string
		for _, name := range arguments {
			if name == noNamespace {
				name = ""
			}
			namespaces = append(namespaces, name)
		}
		released, err := pruner.Lever(*address).Release(command.Context(), namespaces...)
		if err != nil {
			return err
		}
		if len(released) == 0 && len(arguments) > 0 {
			return fmt.Errorf("no archive of %s is held; `prune held` lists those that are", strings.Join(arguments, " or "))
		}
		_, err = fmt.Fprintf(command.OutOrStdout(), "Archives released: %d. The next pass deletes those that still have no Package.\n", len(released))
		return err
	}
	return command
}
