package janitor

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
)

var noon = time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC)

func made(name string, second int, f facts) *entry {
	return &entry{
		ObjectMeta: metav1.ObjectMeta{Name: name, CreationTimestamp: metav1.NewTime(noon.Add(time.Duration(second) * time.Second))},
		facts:      f,
	}
}

func names(entries []*entry) []string {
	var list []string
	for _, e := range entries {
		list = append(list, e.Name)
	}
	return list
}

func TestAnUnknownJanitorIsRefusedWithTheKnownNames(t *testing.T) {
	require.NoError(t, Options{Enabled: Names()}.Validate())
	require.EqualError(t, Options{Enabled: []string{"suspend", "stalepools"}}.Validate(),
		`there is no janitor named "stalepools"; choose from environmentUpdates, keyRotation, muteTriggers, namespaceDeletion, stalePools, suspend, watchTriggers`)
}

func TestWhatAPreviousExecutorLeftIsStale(t *testing.T) {
	pool := func(name, environment, executor string, second int) *entry {
		return made(name, second, facts{environment: environment, executor: executor, claimed: int64(100 + second)})
	}
	perImage := func(name, executor string, claimed int64) *entry {
		return made(name, 0, facts{environment: "node", executor: executor, perImage: true, claimed: claimed})
	}
	pod := func(name, environment, executor string) *entry {
		return made(name, 0, facts{environment: environment, executor: executor, specialized: true})
	}
	for _, test := range []struct {
		name                  string
		pools, pods           []*entry
		stalePools, stalePods []string
	}{
		{
			name:  "no restart",
			pools: []*entry{pool("pool", "node", "a", 0)},
			pods:  []*entry{pod("busy", "node", "a"), made("idle", 0, facts{environment: "node", executor: "z"})},
		},
		{
			name:      "the new executor claimed the pool",
			pools:     []*entry{pool("pool", "node", "b", 0)},
			pods:      []*entry{pod("old", "node", "a"), pod("new", "node", "b")},
			stalePods: []string{"old"},
		},
		{
			name:       "an edited Environment gained a second pool",
			pools:      []*entry{pool("first", "node", "a", 0), pool("second", "node", "b", 9)},
			pods:       []*entry{pod("old", "node", "a"), pod("new", "node", "b")},
			stalePools: []string{"first"}, stalePods: []string{"old"},
		},
		{
			name:  "the new executor has yet to reach one Environment",
			pools: []*entry{pool("waiting", "node", "a", 0), pool("claimed", "python", "b", 9)},
			pods:  []*entry{pod("old", "node", "a")},
		},
		{
			name:  "two pools from the same second cannot be told apart",
			pools: []*entry{pool("first", "node", "a", 0), pool("second", "node", "b", 0)},
		},
		{
			name:       "a per-image pool that nobody claimed",
			pools:      []*entry{pool("main", "node", "b", 9), perImage("image", "a", 101)},
			pods:       []*entry{pod("old", "node", "a")},
			stalePools: []string{"image"}, stalePods: []string{"old"},
		},
		{
			name:  "a per-image pool claimed before the main one",
			pools: []*entry{pool("main", "node", "a", 0), perImage("image", "b", 109)},
			pods:  []*entry{pod("new", "node", "b")},
		},
		{
			name:      "the Environment is gone",
			pods:      []*entry{pod("orphan", "node", "a"), pod("not the executor's", "node", "")},
			stalePods: []string{"orphan"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			pools, pods := findStale(test.pools, test.pods)
			require.Equal(t, test.stalePools, names(pools))
			require.Equal(t, test.stalePods, names(pods))
		})
	}
}

func TestAPodIsOutdatedOnlyWhenNoReplicaSetRunsItsTemplate(t *testing.T) {
	set := func(environment, template string, scaledDown bool) *entry {
		return made("set", 0, facts{environment: environment, template: template, scaledDown: scaledDown})
	}
	pod := func(name, template string) *entry {
		return made(name, 0, facts{environment: "node", template: template, specialized: true})
	}
	sets := []*entry{
		set("node", "old", true), set("node", "new", false), set("python", "foreign", true),
		set("node", "twice", true), set("node", "twice", false),
	}
	pods := []*entry{
		pod("old", "old"), pod("new", "new"), pod("foreign", "foreign"), pod("twice", "twice"), pod("unseen", "unseen"),
		made("idle", 0, facts{environment: "node", template: "old"}),
		made("going", 0, facts{environment: "node", template: "old", specialized: true, deleting: true}),
	}
	require.Equal(t, []string{"old"}, names(findOutdated(sets, pods)))
}

func TestOnlyPodsThatStillNeedCredentialsAreReplaced(t *testing.T) {
	pods := []*entry{
		made("idle", 0, facts{pooled: true}),
		made("builder", 0, facts{builder: true}),
		made("specialized", 0, facts{pooled: true, specialized: true}),
		made("newdeploy", 0, facts{}),
		made("same second", 5, facts{pooled: true}),
		made("later", 6, facts{pooled: true}),
	}
	changed := noon.Add(5*time.Second + 300*time.Millisecond)
	for name, test := range map[string]struct {
		tenant nswatcher.Tenant
		want   []string
	}{
		"nothing changed":   {nswatcher.Tenant{}, nil},
		"onboarding":        {nswatcher.Tenant{AccountsChanged: noon}, nil},
		"rotation":          {nswatcher.Tenant{AccountsChanged: noon, KeysChanged: changed}, []string{"idle", "builder", "same second"}},
		"recreated account": {nswatcher.Tenant{AccountsChanged: changed, KeysChanged: noon}, []string{"idle", "builder"}},
	} {
		t.Run(name, func(t *testing.T) {
			require.Equal(t, test.want, names(findOvertaken(pods, credentialsSince(test.tenant))))
		})
	}
}

func TestEvictionShortensTheGracePeriodAndThenForces(t *testing.T) {
	going := func(grace int64, deadline time.Duration) *entry {
		pod := made("pod", 0, facts{deleting: true})
		pod.DeletionGracePeriodSeconds, pod.DeletionTimestamp = &grace, new(metav1.NewTime(noon.Add(deadline)))
		return pod
	}
	for name, test := range map[string]struct {
		pod         *entry
		grace       int64
		due, awaits bool
	}{
		"running":             {made("pod", 0, facts{}), shortGraceSeconds, true, true},
		"long grace period":   {going(360, time.Minute), shortGraceSeconds, true, true},
		"short grace period":  {going(shortGraceSeconds, 0), 0, false, true},
		"overdue":             {going(shortGraceSeconds, -time.Minute), 0, true, true},
		"held by a finalizer": {going(0, -time.Minute), 0, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			grace, due := nextGrace(test.pod, noon)
			require.Equal(t, test.due, due)
			require.Equal(t, test.grace, grace)
			require.Equal(t, test.awaits, outstaying([]*entry{test.pod}) == 1)
		})
	}
}
