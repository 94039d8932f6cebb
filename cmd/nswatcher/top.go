package main

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/cli/top"
	"example.com/fission-multitenant/internal/kube/kinds"
)

func newTopCommand() *cobra.Command {
	return reportOnTenants(&cobra.Command{
		Use:     "top [NAMESPACE]",
		Short:   "Show each function's recent calls, errors by cause, cold starts and latency",
		Example: "  nswatcher top\n  nswatcher top shop -o json",
	}, func(ctx context.Context, api kinds.Client, _, tenant string) (tabular, error) {
		return top.Read(ctx, api, tenant)
	})
}
