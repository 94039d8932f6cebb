package routes

import (
	"net/http"
	"slices"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/utils/httpsecurity"
)

// corsOf returns the router's own middleware for a valid configuration.
func corsOf(config *fissionv1.HTTPTriggerCorsConfig, methods []string, wantsKey bool) func(http.Handler) http.Handler {
	list := httpsecurity.AllowlistConfig{
		AllowOrigins: config.AllowOrigins, AllowMethods: config.AllowMethods, AllowHeaders: slices.Clone(config.AllowHeaders),
		ExposeHeaders: config.ExposeHeaders, AllowCredentials: config.AllowCredentials,
	}
	if len(list.AllowMethods) == 0 {
		list.AllowMethods = methods
	}
	for _, header := range []string{"Authorization", keyHeader} {
		if wantsKey && !slices.Contains(list.AllowHeaders, header) {
			list.AllowHeaders = append(list.AllowHeaders, header)
		}
	}
	// Only an empty text fails here, which means no maximum age.
	list.MaxAge, _ = time.ParseDuration(config.MaxAge)
	return httpsecurity.CORSAllowlist(list)
}

func isPreflight(request *http.Request) bool {
	return request.Method == http.MethodOptions && request.Header.Get("Origin") != "" && request.Header.Get("Access-Control-Request-Method") != ""
}

// wantedMethod is that of a call, or of the call that a preflight asks about.
func wantedMethod(request *http.Request) string {
	if isPreflight(request) {
		return request.Header.Get("Access-Control-Request-Method")
	}
	return request.Method
}

// answerPreflight answers for the route that will get the call itself. In the router every CORS route of a path claims
// OPTIONS, and the oldest answers for all (pkg/router/routeshape.go). A browser sends no key or token with a preflight,
// and no function runs for one.
func (t *Table) answerPreflight(answer http.ResponseWriter, request *http.Request, first hit, hits []hit) {
	if meant, found := t.winner(hits, wantedMethod(request)); found && meant.cors != nil {
		first = meant
	}
	httpsecurity.SecurityHeaders(first.cors(http.NotFoundHandler())).ServeHTTP(answer, request)
}

// setCORSHeaders does for an answer what the router does for those of its public port.
func (r *route) setCORSHeaders(answer http.ResponseWriter, request *http.Request) {
	if r.cors != nil {
		r.cors(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(answer, request)
	}
}
