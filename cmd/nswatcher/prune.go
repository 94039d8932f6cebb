package main

import (
	"fmt"
	"os"
	"time"

	fission "github.com/fission/fission/pkg/generated/clientset/versioned/typed/core/v1"
	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"example.com/fission-multitenant/internal/pruner"
)

const masterKeyVariable = "FISSION_INTERNAL_AUTH_SECRET"

func newPruneCommand() *cobra.Command {
	var (
		address, directory, kubeconfig string
		interval                       time.Duration
		dryRun                         bool
	)
	command := &cobra.Command{
		Use:   "prune",
		Short: "Keep deleting the stored archives that no Package names",
		Long: "Delete each archive that no Package in any namespace named on two passes in a row.\n" +
			"The master key comes from " + masterKeyVariable + ".",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if interval < time.Second {
				return fmt.Errorf("--interval is %s; it must be at least 1s, and longer than it takes to write a Package after its upload", interval)
			}
			storage, err := pruner.NewStorage(address, directory, []byte(os.Getenv(masterKeyVariable)))
			if err != nil {
				return fmt.Errorf("--storage-url: %w", err)
			}
			// Another cluster's Packages would make every archive look unused, so the current context is never tried.
			cluster, err := (&runOptions{kubeconfig: kubeconfig}).cluster()
			if err != nil {
				return fmt.Errorf("find the cluster (outside one, give --kubeconfig): %w", err)
			}
			client, err := fission.NewForConfig(cluster)
			if err != nil {
				return err
			}
			ctx := command.Context()
			(&pruner.Pruner{Packages: client.Packages(metav1.NamespaceAll), Storage: storage, DryRun: dryRun, Log: log.FromContext(ctx)}).Run(ctx, interval)
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&address, "storage-url", "", "address of the storage service (required)")
	flags.StringVar(&directory, "directory", pruner.LocalDirectory, "folder that holds the archives; for S3 the bucket's subdirectory, which may be empty")
	flags.DurationVar(&interval, "interval", time.Hour, "pause between passes, and so the least age of a deleted archive")
	flags.BoolVar(&dryRun, "dry-run", false, "log what would be deleted, and delete nothing")
	flags.StringVar(&kubeconfig, "kubeconfig", "", "kubeconfig file, when running outside the cluster")
	return command
}
