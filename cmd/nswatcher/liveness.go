package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"

	"github.com/prometheus/procfs"
	"github.com/spf13/cobra"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coordinationclient "k8s.io/client-go/kubernetes/typed/coordination/v1"

	"example.com/fission-multitenant/internal/kube/server"
	"example.com/fission-multitenant/internal/release/liveness"
)

type livenessOptions struct {
	clusterFlags
	port             uint16
	apiServer, lease string
}

func newLivenessCommand() *cobra.Command {
	options := &livenessOptions{}
	command := &cobra.Command{
		Use:   "liveness",
		Short: "Answer the liveness probe of an engine component in the same pod that has no port of its own",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			judge := options.byConnections
			if options.lease != "" {
				judge = options.byLease
			}
			handler, err := judge()
			if err != nil {
				return err
			}
			return server.ServeSidecar(command.Context(), server.Handlers{fmt.Sprintf(":%d", options.port): handler})
		},
	}
	flags := command.Flags()
	flags.Uint16Var(&options.port, "port", 8091, "port on which the probe is answered")
	flags.StringVar(&options.lease, "lease", "", "the Lease for which the component competes, as NAMESPACE/NAME")
	flags.StringVar(&options.apiServer, "api-server", "", "the API server as host:port, for a component that has no Lease")
	options.addFlags(flags)
	return command
}

func (o *livenessOptions) byConnections() (http.Handler, error) {
	if _, _, err := net.SplitHostPort(o.apiServer); err != nil {
		return nil, fmt.Errorf("--api-server must be host:port: %w", err)
	}
	proc, err := procfs.NewDefaultFS()
	return liveness.Handler(proc, o.apiServer), err
}

func (o *livenessOptions) byLease() (http.Handler, error) {
	namespace, name, _ := strings.Cut(o.lease, "/")
	if namespace == "" || name == "" {
		return nil, fmt.Errorf("--lease is %q; it must have the form NAMESPACE/NAME", o.lease)
	}
	cluster, err := o.cluster()
	if err != nil {
		return nil, err
	}
	client, err := coordinationclient.NewForConfig(cluster)
	if err != nil {
		return nil, err
	}
	pod, err := os.Hostname()
	return &liveness.Election{Pod: pod, Read: func(ctx context.Context) (*coordinationv1.Lease, error) {
		return client.Leases(namespace).Get(ctx, name, metav1.GetOptions{})
	}}, err
}
