package lifecycle

import (
	"context"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/proxy"
	"example.com/fission-multitenant/test/harness/tenants"
)

// laggard is a watch that falls silent without ending.
type laggard struct {
	http.ResponseWriter
	ctx    context.Context
	silent *atomic.Bool
}

func (l laggard) Write(data []byte) (int, error) {
	if l.silent.Load() {
		<-l.ctx.Done()
	}
	return l.ResponseWriter.Write(data)
}

func (l laggard) Unwrap() http.ResponseWriter { return l.ResponseWriter }

func TestPurgeSparesANamespaceWhoseLabelTheCacheHasMissed(t *testing.T) {
	var silent atomic.Bool
	through := proxy.Start(t, rig.ControlPlane)
	through.SetFault(func(writer http.ResponseWriter, request *http.Request, forward http.Handler) {
		if request.URL.Path == "/api/v1/namespaces" {
			writer = laggard{writer, request.Context(), &silent}
		}
		forward.ServeHTTP(writer, request)
	})
	watcher := rig.Watch(t, controlplane.WatcherOptions{Server: through.URL, Flags: []string{"--purge=true", "--removal-strategy=track-only"}})
	namespace := newTenant(t, watcher)
	objects, pool := function(namespace), deployment(namespace, "pool", idle, 3)
	rig.Create(t, append(objects, pool)...)
	rig.Label(t, namespace, tenants.Unmanaged)
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseRemoved, "still served")

	silent.Store(true)
	rig.Label(t, namespace, tenants.Managed)
	rig.Delete(t, tenants.Registration(namespace))
	tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "")
	requireAlive(t, objects...)
	require.Equal(t, []int32{3}, replicas(t, pool))
}
