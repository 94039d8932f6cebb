package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/functions/builds"
	"example.com/fission-multitenant/internal/functions/forward"
	"example.com/fission-multitenant/internal/kube/server"
)

func newBuildsCommand() *cobra.Command {
	var (
		options    sidecarFlags
		managerURL string
		workers    int
	)
	command := &cobra.Command{
		Use:   "builds",
		Short: "Run beside the builder manager: keep a builder for each Environment, and run each build in its turn and within its limit",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			manager, err := parseURL("builder-manager-url", managerURL)
			if err != nil {
				return err
			}
			if workers < 2 {
				return fmt.Errorf("--workers is %d; it must be at least 2", workers)
			}
			base, err := options.connect(command.Context(), manager, []string{builds.Remedy})
			if err != nil {
				return err
			}
			proxy := builds.Add(base, builds.Options{
				Master: []byte(os.Getenv(masterKeyVariable)), Workers: workers,
				Transport: forward.ToPods(proxyTransport()), WithoutCopies: slices.Contains(options.without, builds.Remedy),
			}).Before(forward.New(proxyTransport(), base.Log))
			return options.run(command.Context(), base, server.Handlers{options.forwardAddress: proxy})
		},
	}
	command.Flags().StringVar(&managerURL, "builder-manager-url", "http://127.0.0.1:8081", "where the builder manager answers /readyz, as it does only while it leads")
	command.Flags().IntVar(&workers, "workers", 1000, "the builder manager's BUILDERMGR_PACKAGE_CONCURRENCY")
	options.addFlags(command.Flags())
	return command
}
