package main

import (
	"net/http"
	"os"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"example.com/fission-multitenant/internal/engine/relay"
	"example.com/fission-multitenant/internal/gateway/redelivery"
	"example.com/fission-multitenant/internal/gateway/resend"
	"example.com/fission-multitenant/internal/kube/server"
)

func newRedeliverCommand() *cobra.Command {
	var address, routerURL, healthAddress, consumerURL string
	command := &cobra.Command{
		Use:   "redeliver",
		Short: "Run beside the Kafka consumer: send a message again until its function has run, and answer the liveness probe",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			router, err := parseURL("router-url", routerURL)
			if err != nil {
				return err
			}
			consumer, err := parseURL("consumer-url", consumerURL)
			if err != nil {
				return err
			}
			keeper := &redelivery.Keeper{Next: resend.Signed([]byte(os.Getenv(masterKeyVariable))), Log: log.FromContext(command.Context())}
			health := http.NewServeMux()
			health.Handle("GET /healthz", keeper.Liveness(http.DefaultTransport, consumer.JoinPath("metrics").String()))
			health.HandleFunc("GET /drain", keeper.Drain)
			return server.ServeSidecar(command.Context(), server.Handlers{address: relay.New(router, keeper, keeper.Log), healthAddress: health})
		},
	}
	flags := command.Flags()
	flags.StringVar(&address, "address", "127.0.0.1:8092", "where the consumer calls; keep it on loopback")
	flags.StringVar(&routerURL, "router-url", "", "the gateway's internal port (required)")
	flags.StringVar(&consumerURL, "consumer-url", "http://127.0.0.1:8080", "the consumer's metrics port")
	flags.StringVar(&healthAddress, "health-address", ":8093", "where the consumer's liveness probe and preStop hook are answered")
	return command
}
