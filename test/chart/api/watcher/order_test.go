package watcher

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/proxy"
	"example.com/fission-multitenant/test/harness/tenants"
)

func TestWaitingTenantsGoBeforeResyncsAndEvents(t *testing.T) {
	first := watch(t)
	known := newTenant(t)
	rig.AwaitEvent(t, known, nswatcher.ReasonOnboarded, "")
	first.Kill()
	rig.Delete(t, keys(known))
	var waiting []string
	for range 8 {
		waiting = append(waiting, rig.Namespace(t, tenants.Managed))
	}

	through := proxy.Start(t, rig.ControlPlane)
	rig.Watch(t, controlplane.WatcherOptions{Server: through.URL, Flags: []string{"--workers=1"}})
	rig.AwaitComplete(t, known)
	later := []string{"PATCH /api/v1/namespaces/" + known + "/secrets/" + keys(known).Name}
	for _, name := range waiting {
		rig.AwaitEvent(t, name, nswatcher.ReasonOnboarded, "")
		later = append(later, "POST /api/v1/namespaces/"+name+"/events")
	}

	writes := through.Writes()
	firstLater := slices.IndexFunc(writes, func(write string) bool { return slices.Contains(later, write) })
	require.Subset(t, writes, later)
	for _, name := range waiting {
		assert.Contains(t, writes[:firstLater], "PUT /apis/fission.io/v1/fissiontenants/"+name+"/status")
	}
}
