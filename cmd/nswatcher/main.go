// Command nswatcher onboards labelled namespaces as Fission tenants, and shows how they are doing.
package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"
)

// version is set by the linker.
var version = "development"

func main() {
	logger := logr.FromSlogHandler(slog.NewJSONHandler(os.Stderr, nil))
	log.SetLogger(logger)
	klog.SetLogger(logger)
	if err := newRootCommand().ExecuteContext(log.IntoContext(signals.SetupSignalHandler(), logger)); err != nil {
		if status, ok := errors.AsType[exitStatus](err); ok {
			os.Exit(int(status))
		}
		fmt.Fprintln(os.Stderr, "nswatcher:", err)
		os.Exit(1)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "nswatcher",
		Short:         "Onboard labelled namespaces as Fission tenants, and show how they are doing",
		Version:       version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl-") {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl nswatcher"}
	}
	// kubectl asks a link of this name what to offer for the plugin.
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl_complete-") {
		root.SetArgs(append([]string{cobra.ShellCompRequestCmd}, os.Args[1:]...))
	}
	addGroup(root, &cobra.Group{ID: "people", Title: "Commands for administrators and developers:"},
		newStatusCommand(), newDoctorCommand(), newUsageCommand(), newTopCommand(), newKeyCommand(), newFissionCommand(), newHistoryCommand(), newRollbackCommand(), newMasterKeyCommand())
	addGroup(root, &cobra.Group{ID: "processes", Title: "Processes that the chart runs in the cluster:"},
		newRunCommand(), newPoolsCommand(), newBuildsCommand(),
		newRedeliverCommand(), newLivenessCommand(), newGatewayCommand(), newAdmissionCommand(),
		newArchivesCommand(), newSecretsCommand(), newCheckReleaseNamespaceCommand())
	root.SetHelpCommandGroupID("people")
	root.SetCompletionCommandGroupID("people")
	return root
}

func addGroup(root *cobra.Command, group *cobra.Group, commands ...*cobra.Command) {
	root.AddGroup(group)
	for _, command := range commands {
		command.GroupID = group.ID
	}
	root.AddCommand(commands...)
}
