package main

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/cli/usage"
	"example.com/fission-multitenant/internal/kube/kinds"
)

func newUsageCommand() *cobra.Command {
	return reportOnTenants(&cobra.Command{
		Use:     "usage [NAMESPACE]",
		Short:   "Show each tenant's functions, pods, requests and stored bytes against its quota, and whether it sleeps",
		Example: "  nswatcher usage\n  nswatcher usage -n team-a -o json",
	}, func(ctx context.Context, api kinds.Client, release, tenant string) (tabular, error) {
		return usage.Read(ctx, api, release, tenant)
	})
}
