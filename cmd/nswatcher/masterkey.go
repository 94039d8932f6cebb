package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/fission-multitenant/internal/cli/rotation"
	"example.com/fission-multitenant/internal/status/statuscli"
)

func newMasterKeyCommand() *cobra.Command {
	var (
		connection statuscli.Flags
		patience   time.Duration
	)
	run := func(do func(rotation.Release, context.Context) error) func(*cobra.Command, []string) error {
		return func(command *cobra.Command, _ []string) error {
			if patience <= 0 {
				return fmt.Errorf("--timeout is %s; it must be above zero", patience)
			}
			cluster, err := connection.Connect(command.Context())
			if err != nil {
				return err
			}
			if tenant, _ := cluster.NamedTenant(nil); tenant != "" {
				return fmt.Errorf("the master key is the whole release's, which is installed in %s; leave out --namespace=%s", cluster.Namespace, tenant)
			}
			api, err := rotation.NewClient(cluster.Config)
			if err != nil {
				return err
			}
			return do(rotation.Release{API: api, Namespace: cluster.Namespace, Patience: patience, Progress: command.OutOrStdout()}, command.Context())
		}
	}
	command := &cobra.Command{Use: "master-key", Short: "Change the master key while calls go on"}
	command.PersistentFlags().DurationVar(&patience, "timeout", 10*time.Minute, "How long to wait for the tenants' keys, and for each restart")
	addConnection(command, &connection)
	command.AddCommand(&cobra.Command{
		Use:   "rotate",
		Short: "Replace the master key with a random one, or finish a rotation that was interrupted",
		Args:  cobra.NoArgs,
		RunE:  run(rotation.Release.Rotate),
	}, &cobra.Command{
		Use:   "settle",
		Short: "Bring the keys in the master key's Secret to every pod that needs them, and wait until they have them",
		Args:  cobra.NoArgs,
		RunE:  run(rotation.Release.Settle),
	})
	return command
}
