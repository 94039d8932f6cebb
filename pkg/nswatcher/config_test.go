package nswatcher

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func goodConfig(t *testing.T) Config {
	t.Helper()
	parsed, err := ParseBlueprint([]byte(`parts: [{name: fetcher, objects: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: fetcher}}]}]`))
	require.NoError(t, err)
	return Config{
		Blueprint: parsed, Namespace: "fission", StaticNamespaces: []string{"default"}, RemovalStrategy: TrackOnly,
		Labels: []string{ManagedLabel}, MasterSecret: "master", Workers: 1, RemovedRetention: time.Hour,
	}
}

func TestBadConfigIsRefusedWithItsCause(t *testing.T) {
	require.NoError(t, goodConfig(t).Validate())
	for cause, spoil := range map[string]func(*Config){
		`release namespace "Fission"`: func(c *Config) { c.Namespace = "Fission" },
		`static namespace " a"`:       func(c *Config) { c.StaticNamespaces = []string{" a"} },
		`label key "a=true"`:          func(c *Config) { c.Labels = []string{"a=true"} },
		"no label key":                func(c *Config) { c.Labels = nil },
		"the watcher's own mark":      func(c *Config) { c.Labels = []string{ServedLabel} },
		`master Secret name "A"`:      func(c *Config) { c.MasterSecret = "A" },
		"no blueprint":                func(c *Config) { c.Blueprint = nil },
		"an object is empty":          func(c *Config) { c.Blueprint.Parts[0].Objects[0] = Object{} },
		`removal strategy "remove"`:   func(c *Config) { c.RemovalStrategy = "remove" },
		"workers is 0":                func(c *Config) { c.Workers = 0 },
		"workers is 257":              func(c *Config) { c.Workers = MaxWorkers + 1 },
		"negative":                    func(c *Config) { c.RemovedRetention = -time.Second },
	} {
		config := goodConfig(t)
		spoil(&config)
		assert.ErrorContains(t, config.Validate(), cause)
	}
}
