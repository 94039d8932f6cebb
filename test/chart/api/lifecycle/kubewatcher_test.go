package lifecycle

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
)

// The engine reopens about half of the watches that it has just stopped, so this many make sure of one.
const doomedWatches = 30

// emptyBesideTheKubewatcher runs the real kubewatcher, and takes a tenant's binding, if it has one, and then its watch triggers
// away, as the deletion of a namespace may.
func emptyBesideTheKubewatcher(t *testing.T) *controlplane.Process {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	watcher.Kill()
	var triggers []client.Object
	for i := range doomedWatches {
		triggers = append(triggers, watchTrigger(namespace))
		triggers[i].SetName(fmt.Sprint("doomed-", i))
	}
	rig.Create(t, triggers...)

	kubewatcher := runEngine(t, "kubewatcher", []string{"ROUTER_INTERNAL_URL=http://127.0.0.1:0"})
	eventually(t, func(c *await.Attempt) {
		assert.GreaterOrEqual(c, logged(kubewatcher, "listening to watch"), doomedWatches, kubewatcher.Logs())
	})

	require.NoError(t, client.IgnoreNotFound(rig.Client.Delete(t.Context(), binding(namespace, "fission-kubewatcher"))))
	rig.Delete(t, triggers...)
	return kubewatcher
}

func logged(kubewatcher *controlplane.Process, message string) (count int) {
	for line := range strings.Lines(kubewatcher.Logs()) {
		if strings.Contains(line, message) && strings.Contains(line, "doomed-") {
			count++
		}
	}
	return count
}

func TestTheKubewatcherOutlivesADeletedNamespace(t *testing.T) {
	watcher := startWatcher(t)
	earlier := newTenant(t, watcher)
	watcher.Kill()
	usual := controlplane.Chart{Set: append(slices.Clone(chart.Set), "multitenant.rbac.kubewatcherScope=cluster")}
	require.NoError(t, rig.Release.Upgrade(t.Context(), usual))
	t.Cleanup(func() { assert.NoError(t, rig.Release.Upgrade(withoutCancel(t), chart)) })
	// With rights in the whole cluster it needs no binding, and the one from before goes.
	watcher = startWatcher(t)
	awaitGone(t, binding(earlier, "fission-kubewatcher"))
	watcher.Kill()

	kubewatcher := emptyBesideTheKubewatcher(t)
	eventually(t, func(c *await.Attempt) { assert.Equal(c, doomedWatches, logged(kubewatcher, "removing watch")) })
	eventually(t, func(c *await.Attempt) {
		assert.Greater(c, logged(kubewatcher, "(re)starting watch"), doomedWatches, "no stopped watch was reopened, so none could be refused")
	})
	// A refused watch is tried again twice a second, until the process exits.
	time.Sleep(3 * time.Second)
	attempts := logged(kubewatcher, "(re)starting watch")
	select {
	case <-kubewatcher.Done():
		t.Fatalf("the kubewatcher has ended:\n%s", kubewatcher.Logs())
	case <-time.After(2 * time.Second):
		assert.Equal(t, attempts, logged(kubewatcher, "(re)starting watch"))
	}
}

// This shows the engine's defect. Once it fails, the kubewatcher needs no rights outside its tenants.
func TestTheKubewatcherExitsWithRightsInTenantsAlone(t *testing.T) {
	kubewatcher := emptyBesideTheKubewatcher(t)
	select {
	case <-kubewatcher.Done():
		assert.Positive(t, logged(kubewatcher, "failed to restart watch"))
	case <-time.After(await.Patience):
		t.Fatal("the kubewatcher still runs")
	}
}
