package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/cli/cliadapter"
)

// exitStatus ends the program with a status and no message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func newFissionCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "fission ARGS...",
		Short:              "Run the fission CLI inside one namespace, with no right but edit there",
		DisableFlagParsing: true,
		ValidArgsFunction: func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			ctx, cancel := context.WithTimeout(command.Context(), completionTime)
			defer cancel()
			words, files := cliadapter.Complete(ctx, args, typed)
			if files {
				return words, cobra.ShellCompDirectiveDefault
			}
			return words, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			status, err := cliadapter.Run(command.Context(), args)
			if err == nil && status != 0 {
				return exitStatus(status)
			}
			return err
		},
	}
}
