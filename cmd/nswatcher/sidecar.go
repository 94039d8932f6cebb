package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"example.com/fission-multitenant/internal/functions/forward"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/server"
)

// sidecarFlags are those that the commands pools and builds share.
type sidecarFlags struct {
	tenantFlags
	forwardAddress string
	without        []string
}

func (f *sidecarFlags) addFlags(flags *pflag.FlagSet) {
	f.tenantFlags.addFlags(flags)
	flags.StringVar(&f.forwardAddress, "forward-address", "127.0.0.1:8092", "the HTTP proxy through which the engine calls pods; keep it on loopback")
	addWithoutFlag(flags, &f.without)
}

// connect returns the sidecar of an engine process. It waits for no answer of the API server.
func (f *sidecarFlags) connect(ctx context.Context, engine *url.URL, remedies []string) (*sidecar.Sidecar, error) {
	for _, name := range f.without {
		if !slices.Contains(remedies, name) {
			return nil, fmt.Errorf("--without or %s: there is no remedy named %q here; choose from %s", withoutVariable, name, strings.Join(remedies, ", "))
		}
	}
	namespaces, err := f.follow(ctx)
	if err != nil {
		return nil, err
	}
	api, err := f.client()
	if err != nil {
		return nil, err
	}
	return sidecar.New(api, namespaces, isReady(engine), log.FromContext(ctx)), nil
}

// run adds the forwarding proxy to handlers that have none. They listen while the caches fill, because Kubernetes starts
// the engine's process as soon as this one runs.
func (f *sidecarFlags) run(ctx context.Context, base *sidecar.Sidecar, handlers server.Handlers) error {
	if handlers[f.forwardAddress] == nil {
		handlers[f.forwardAddress] = forward.New(proxyTransport(), base.Log)
	}
	running, ctx := errgroup.WithContext(ctx)
	running.Go(func() error { return server.ServeSidecar(ctx, handlers) })
	running.Go(func() error { return base.Run(ctx) })
	return running.Wait()
}

// isReady asks the executor or the builder manager, each of which is ready only while it leads.
func isReady(engine *url.URL) func(context.Context) bool {
	return func(ctx context.Context) bool {
		ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		// The URL has been checked.
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, engine.JoinPath("readyz").String(), nil)
		response, err := http.DefaultClient.Do(request)
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}
}
