package main

import (
	"net/http"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"example.com/fission-multitenant/internal/podrules"
)

func newPodRulesCommand() *cobra.Command {
	options := webhook.Options{WebhookMux: http.NewServeMux()}
	command := &cobra.Command{
		Use:   "pod-rules",
		Short: "Serve the webhook that hardens function and builder pods, and sets their runtime class",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			for _, pattern := range podrules.Patterns {
				options.WebhookMux.Handle(pattern, podrules.Handler())
			}
			options.WebhookMux.HandleFunc("/healthz", func(http.ResponseWriter, *http.Request) {})
			return webhook.NewServer(options).Start(command.Context())
		},
	}
	command.Flags().IntVar(&options.Port, "port", 9444, "port at which the API server calls")
	command.Flags().StringVar(&options.CertDir, "certificates", "/certificates", "folder with tls.crt and tls.key, which may change")
	return command
}
