package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	fission "github.com/fission/fission/pkg/generated/clientset/versioned/typed/core/v1"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	core "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"example.com/fission-multitenant/internal/archives"
	"example.com/fission-multitenant/internal/archives/pruner"
	"example.com/fission-multitenant/internal/kube/server"
)

// archivesOptions are the flags of `archives`.
type archivesOptions struct {
	tenantFlags
	address, storageURL, directory string
	namespace                      string
	interval, retention            time.Duration
	prune, dryRun                  bool
}

func newArchivesCommand() *cobra.Command {
	var options archivesOptions
	command := &cobra.Command{
		Use:   "archives",
		Short: "Run beside the storage service: bound its uploads, keep each tenant's quota, and prune archives",
		Long: "Take the storage service's port, and delete each archive that no Package in any namespace has named for the retention time.\n" +
			"The master key comes from " + masterKeyVariable + ".",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return options.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringVar(&options.address, "address", ":8000", "where to take the calls to storage")
	flags.BoolVar(&options.prune, "prune", true, "delete archives that no Package names")
	flags.StringVar(&options.storageURL, "storage-url", "", "address of the storage service (required)")
	flags.StringVar(&options.directory, "directory", pruner.LocalDirectory, "folder that holds the archives; for S3 the bucket's subdirectory, which may be empty")
	flags.DurationVar(&options.interval, "interval", time.Hour, "pause between passes")
	flags.DurationVar(&options.retention, "retention", 7*24*time.Hour, "how long an archive that no Package names is kept, if that is longer than the interval")
	flags.StringVar(&options.namespace, "namespace", "", "the release's namespace, whose ConfigMaps keep the records over a restart (required)")
	flags.BoolVar(&options.dryRun, "dry-run", false, "log what would be deleted, and delete nothing")
	options.addFlags(flags)
	return command
}

func (o *archivesOptions) run(ctx context.Context) error {
	if o.interval < time.Second {
		return fmt.Errorf("--interval is %s; it must be at least 1s, and longer than it takes to write a Package after its upload", o.interval)
	}
	if o.retention < 0 {
		return fmt.Errorf("--retention is %s; it must not be negative", o.retention)
	}
	if o.namespace == "" {
		return errors.New("--namespace is empty; it must be the release's")
	}
	options := archives.Options{
		Release: o.namespace, Master: []byte(os.Getenv(masterKeyVariable)), OldMaster: []byte(os.Getenv(masterKeyVariable + "_OLD")),
		Grace: o.interval, Log: log.FromContext(ctx),
	}
	var err error
	if options.Storage, err = pruner.NewStorage(o.storageURL, o.directory, options.Master); err != nil {
		return fmt.Errorf("--storage-url: %w", err)
	}
	if options.Engine, err = parseURL("storage-url", o.storageURL); err != nil {
		return err
	}
	if options.API, err = o.client(); err != nil {
		return err
	}
	if options.Tenants, err = o.follow(ctx); err != nil {
		return err
	}
	cluster, err := o.cluster()
	if err != nil {
		return err
	}
	client, err := fission.NewForConfig(cluster)
	if err != nil {
		return err
	}
	coreClient, err := core.NewForConfig(cluster)
	if err != nil {
		return err
	}
	options.PackagesIn = func(namespace string) pruner.PackageLister { return client.Packages(namespace) }
	if o.prune {
		options.Pruner = &pruner.Pruner{
			Packages: client.Packages(metav1.NamespaceAll), Storage: options.Storage, ConfigMaps: coreClient.ConfigMaps(o.namespace),
			Interval: o.interval, Retention: o.retention, DryRun: o.dryRun, Clock: clock.RealClock{}, Log: options.Log,
		}
	}
	sidecar := archives.New(options)
	running, ctx := errgroup.WithContext(ctx)
	running.Go(func() error { return server.ServeSidecar(ctx, server.Handlers{o.address: sidecar}) })
	running.Go(func() error { return sidecar.Run(ctx) })
	return running.Wait()
}
