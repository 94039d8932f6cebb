// Package admission is the sidecar of the engine's webhook. It has the rules that an admission policy cannot hold:
// those that look at other objects, and those that change one.
package admission

import (
	"net/http"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"example.com/fission-multitenant/internal/admission/claims"
	"example.com/fission-multitenant/internal/admission/podrules"
)

// Routes returns the paths at which the API server and the kubelet call.
func Routes(register *claims.Register, api client.Reader) *http.ServeMux {
	routes := http.NewServeMux()
	for _, pattern := range podrules.Patterns {
		routes.Handle(pattern, podrules.Handler())
	}
	routes.Handle("/weights", &admission.Webhook{Handler: admission.HandlerFunc(dropZeroWeights)})
	routes.Handle("/route-keys", &admission.Webhook{Handler: admission.HandlerFunc(keepRouteKeys)})
	routes.Handle("/defaults", &admission.Webhook{Handler: admission.HandlerFunc(addDefault)})
	routes.Handle("/concurrency", &admission.Webhook{Handler: admission.HandlerFunc(enforceConcurrency)})
	routes.Handle("/executor", &admission.Webhook{Handler: admission.HandlerFunc(curbExecutor)})
	routes.Handle("/pools", &admission.Webhook{Handler: admission.HandlerFunc(steadyPool)})
	routes.Handle("/pool-deletions", &admission.Webhook{Handler: admission.HandlerFunc(environments{api}.sparePool)})
	routes.Handle("/pool-resources", &admission.Webhook{Handler: admission.HandlerFunc(environments{api}.checkResources)})
	routes.Handle("/claims", onceListed(register, &admission.Webhook{Handler: register}))
	routes.Handle("/readyz", onceListed(register, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})))
	routes.HandleFunc("/healthz", func(http.ResponseWriter, *http.Request) {})
	return routes
}

// onceListed fails a call that comes too early instead of refusing its object, so that the webhook's failurePolicy decides.
func onceListed(register *claims.Register, next http.Handler) http.Handler {
	return http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		if err := register.Usable(); err != nil {
			http.Error(answer, err.Error(), http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(answer, request)
	})
}
