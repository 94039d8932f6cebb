package lifecycle

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/pkg/nswatcher/janitor"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

func TestEachJanitorRunsByDefaultAndCanBeSwitchedOffAlone(t *testing.T) {
	watcher := startWatcher(t)
	namespace := newTenant(t, watcher)
	atWork := func(watcher *controlplane.Watcher) (names []string) {
		defer watcher.Kill()
		for _, part := range tenants.AwaitRecord(t, watcher, namespace, nswatcher.PhaseActive, "").Parts {
			if slices.Contains(janitor.Names(), part.Name) {
				names = append(names, part.Name)
			}
		}
		return names
	}
	require.ElementsMatch(t, janitor.Names(), atWork(watcher))
	for i := range janitor.Names() {
		others := slices.Delete(janitor.Names(), i, i+1)
		require.ElementsMatch(t, others, atWork(startWatcher(t, "--janitors="+strings.Join(others, ","))))
	}
}
