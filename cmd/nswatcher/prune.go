package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"time"

	fission "github.com/fission/fission/pkg/generated/clientset/versioned/typed/core/v1"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"example.com/fission-multitenant/internal/pruner"
)

const masterKeyVariable = "FISSION_INTERNAL_AUTH_SECRET"

// pruneOptions are the flags of `prune`.
type pruneOptions struct {
	storageURL, directory, kubeconfig string
	metricsAddress, brakeAddress      string
	interval                          time.Duration
	dryRun                            bool
}

func newPruneCommand() *cobra.Command {
	var options pruneOptions
	command := &cobra.Command{
		Use:   "prune",
		Short: "Keep deleting the stored archives that no Package names",
		Long: "Delete each archive that no Package in any namespace named on two passes in a row, unless it looks as if\n" +
			"its Package were still to be restored. The master key comes from " + masterKeyVariable + ".",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return options.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringVar(&options.storageURL, "storage-url", "", "address of the storage service (required)")
	flags.StringVar(&options.directory, "directory", pruner.LocalDirectory, "folder that holds the archives; for S3 the bucket's subdirectory, which may be empty")
	flags.DurationVar(&options.interval, "interval", time.Hour, "pause between passes, and so the least age of a deleted archive")
	flags.BoolVar(&options.dryRun, "dry-run", false, "log what would be deleted, and delete nothing")
	flags.StringVar(&options.kubeconfig, "kubeconfig", "", "kubeconfig file, when running outside the cluster")
	flags.StringVar(&options.metricsAddress, "metrics-address", "", "address of /metrics; empty for none")
	flags.StringVar(&options.brakeAddress, "brake-address", "", "loopback address for the commands held and release; empty for none")
	command.AddCommand(newHeldCommand(), newReleaseCommand())
	return command
}

func (o *pruneOptions) run(ctx context.Context) error {
	if o.interval < time.Second {
		return fmt.Errorf("--interval is %s; it must be at least 1s, and longer than it takes to write a Package after its upload", o.interval)
	}
	if address, err := netip.ParseAddrPort(o.brakeAddress); o.brakeAddress != "" && (err != nil || !address.Addr().IsLoopback()) {
		return fmt.Errorf("--brake-address is %q; it must be a loopback address such as %s, because it asks for no credentials", o.brakeAddress, chartBrakeAddress)
	}
	storage, err := pruner.NewStorage(o.storageURL, o.directory, []byte(os.Getenv(masterKeyVariable)))
	if err != nil {
		return fmt.Errorf("--storage-url: %w", err)
	}
	// Another cluster's Packages would make every archive look unused, so the current context is never tried.
	cluster, err := (&runOptions{kubeconfig: o.kubeconfig}).cluster()
	if err != nil {
		return fmt.Errorf("find the cluster (outside one, give --kubeconfig): %w", err)
	}
	client, err := fission.NewForConfig(cluster)
	if err != nil {
		return err
	}

	logger, brake, registry := log.FromContext(ctx), &pruner.Brake{}, prometheus.NewRegistry()
	registry.MustRegister(brake)
	if err := serveBesideThePruner(ctx, o.metricsAddress, promhttp.HandlerFor(registry, promhttp.HandlerOpts{})); err != nil {
		return fmt.Errorf("--metrics-address: %w", err)
	}
	if err := serveBesideThePruner(ctx, o.brakeAddress, brake.Handler(logger)); err != nil {
		return fmt.Errorf("--brake-address: %w", err)
	}
	(&pruner.Pruner{Packages: client.Packages(metav1.NamespaceAll), Storage: storage, Brake: brake, DryRun: o.dryRun, Log: logger}).Run(ctx, o.interval)
	return nil
}

// serveBesideThePruner listens at an address, unless it is empty, and serves there until the context is done.
func serveBesideThePruner(ctx context.Context, address string, handler http.Handler) error {
	if address == "" {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	go func() {
		if err := server.Serve(listener); ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "no longer listening", "address", address)
		}
	}()
	return nil
}
