package stalepods

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/engine/workloads"
)

type facts = workloads.Facts

var noon = time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC)

func made(name string, second int, f facts) *object {
	f.Created = noon.Unix() + int64(second)
	return &object{Name: name, Value: f}
}

func names(entries []*object) []string {
	var list []string
	for _, e := range entries {
		list = append(list, e.Name)
	}
	return list
}

func TestWhatAPreviousExecutorLeftIsStale(t *testing.T) {
	pool := func(name, environment, executor string, second int) *object {
		return made(name, second, facts{Environment: environment, Executor: executor, Claimed: int64(100 + second)})
	}
	perImage := func(name, executor string, claimed int64) *object {
		return made(name, 0, facts{Environment: "node", Executor: executor, PerImage: true, Claimed: claimed})
	}
	for _, test := range []struct {
		name       string
		pools      []*object
		stalePools []string
	}{
		{
			name:  "no restart",
			pools: []*object{pool("pool", "node", "a", 0)},
		},
		{
			name:  "the new executor claimed the pool",
			pools: []*object{pool("pool", "node", "b", 0)},
		},
		{
			name:       "an edited Environment gained a second pool",
			pools:      []*object{pool("first", "node", "a", 0), pool("second", "node", "b", 9)},
			stalePools: []string{"first"},
		},
		{
			name:  "the new executor has yet to reach one Environment",
			pools: []*object{pool("waiting", "node", "a", 0), pool("claimed", "python", "b", 9)},
		},
		{
			name:  "two pools from the same second cannot be told apart",
			pools: []*object{pool("first", "node", "a", 0), pool("second", "node", "b", 0)},
		},
		{
			name:       "a per-image pool that nobody claimed",
			pools:      []*object{pool("main", "node", "b", 9), perImage("image", "a", 101)},
			stalePools: []string{"image"},
		},
		{
			name:  "a per-image pool claimed before the main one",
			pools: []*object{pool("main", "node", "a", 0), perImage("image", "b", 109)},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			require.Equal(t, test.stalePools, names(findStale(test.pools)))
		})
	}
}

func TestOnlyPodsThatStillNeedCredentialsAreReplaced(t *testing.T) {
	pods := []*object{
		made("idle", 0, facts{Pooled: true}),
		made("builder", 0, facts{Builder: true}),
		made("specialized", 0, facts{Pooled: true, Specialized: true}),
		made("newdeploy", 0, facts{}),
		made("same second", 5, facts{Pooled: true}),
		made("later", 6, facts{Pooled: true}),
	}
	changed := noon.Add(5*time.Second + 300*time.Millisecond)
	for name, test := range map[string]struct {
		tenant Tenant
		want   []string
	}{
		"nothing changed":   {Tenant{}, nil},
		"onboarding":        {Tenant{AccountsChanged: noon}, nil},
		"rotation":          {Tenant{AccountsChanged: noon, KeysChanged: changed}, []string{"idle", "builder", "same second"}},
		"recreated account": {Tenant{AccountsChanged: changed, KeysChanged: noon}, []string{"idle", "builder"}},
	} {
		t.Run(name, func(t *testing.T) {
			require.Equal(t, test.want, names(findOvertaken(pods, credentialsSince(test.tenant))))
		})
	}
}
