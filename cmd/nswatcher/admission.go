package main

import (
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"example.com/fission-multitenant/internal/admission"
	"example.com/fission-multitenant/internal/admission/claims"
	"example.com/fission-multitenant/internal/engine/names"
)

func newAdmissionCommand() *cobra.Command {
	var (
		server  webhook.Options
		rules   claims.Rules
		tenants tenantFlags
	)
	command := &cobra.Command{
		Use:   "admission",
		Short: "Serve the webhooks that refuse overlapping routes, end canaries cleanly, harden pods and curb the executor",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			rules.Static = tenants.static
			if err := rules.Validate(); err != nil {
				return err
			}
			api, err := tenants.client()
			if err != nil {
				return err
			}
			register := claims.NewRegister(api.Watcher, rules)
			lingering, routes := admission.Linger(command.Context(), admission.Routes(register, api))
			server.WebhookMux = routes
			group, ctx := errgroup.WithContext(lingering)
			group.Go(func() error { return register.Run(ctx) })
			group.Go(func() error { return webhook.NewServer(server).Start(ctx) })
			return group.Wait()
		},
	}
	flags := command.Flags()
	flags.StringVar(&server.Host, "host", "", "address at which the API server calls; empty for all")
	flags.IntVar(&server.Port, "port", 4443, "port at which the API server calls")
	flags.StringVar(&server.CertDir, "certificates", "/certificates", "folder with tls.crt and tls.key, which may change")
	rules.AddFlags(flags)
	flags.StringVar(&rules.ReleaseNamespace, "release-namespace", "fission", "namespace of the Ingresses and HTTPRoutes that lead to the router")
	flags.StringSliceVar(&rules.Labels, "labels", []string{names.ManagedLabel}, "labels that make a namespace a tenant with the value true")
	tenants.addFlags(flags)
	return command
}
