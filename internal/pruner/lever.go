package pruner

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"github.com/go-logr/logr"
)

const (
	holdsPath          = "/v1/holds"
	namespaceParameter = "namespace"
)

// Handler serves the brake to a Lever. It asks for no credentials, so serve it on loopback only.
func (b *Brake) Handler(log logr.Logger) http.Handler {
	mux := http.NewServeMux()
	// An answer that cannot be written fails at its reader.
	mux.HandleFunc("GET "+holdsPath, func(writer http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(writer).Encode(b.Held())
	})
	mux.HandleFunc("DELETE "+holdsPath, func(writer http.ResponseWriter, request *http.Request) {
		namespaces := request.URL.Query()[namespaceParameter]
		released := b.Release(namespaces...)
		log.Info("released archives", "archives", len(released), "namespaces", namespaces)
		_ = json.NewEncoder(writer).Encode(released)
	})
	return mux
}

// Lever works the brake of a running pruner, whose Handler listens at this host and port.
type Lever string

// Held is Brake.Held.
func (l Lever) Held(ctx context.Context) ([]Hold, error) { return l.call(ctx, http.MethodGet, nil) }

// Release is Brake.Release.
func (l Lever) Release(ctx context.Context, namespaces ...string) ([]Hold, error) {
	return l.call(ctx, http.MethodDelete, url.Values{namespaceParameter: namespaces})
}

func (l Lever) call(ctx context.Context, method string, query url.Values) ([]Hold, error) {
	address := url.URL{Scheme: "http", Host: string(l), Path: holdsPath, RawQuery: query.Encode()}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: requestTimeout}).Do(request)
	if err != nil {
		return nil, fmt.Errorf("no pruner answers (run this in the pod of the Deployment archive-pruner): %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s: run this in the pod of the Deployment archive-pruner", l, response.Status)
	}
	var holds []Hold
	if err := json.NewDecoder(response.Body).Decode(&holds); err != nil {
		return nil, fmt.Errorf("reading the pruner's answer: %w", err)
	}
	return holds, nil
}
