package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAKeyNeedsItsSectionsSwitchesAndItsOwnMarkers(t *testing.T) {
	keys, err := parseValues([]byte(`
# A mode.
mode: plain
queue: # +needs=mode=rich
  # A switch.
  enabled: false
  # A count.
  workers: 2 # +needs=!queue.host
  # A name.
  host: "" # +always
`))
	require.NoError(t, err)
	text, err := idleValues(keys)
	require.NoError(t, err)
	require.Equal(t, idleHeader+`queue.enabled: {"default":false,"needs":["mode=rich"]}
queue.workers: {"default":2,"needs":["mode=rich","queue.enabled","!queue.host"]}
`, string(text))
}

func TestAMistakeInTheValuesFileIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "the file is empty",
		"port: 80":                            "line 1: port needs a sentence above it",
		"# Labels.\nlabels: {}":               "line 2: labels needs a +type comment",
		"# A port.\nport: 80 # +tpye=Port":    "port has the unknown marker +tpye=Port",
		"# A port.\nport: 80 # +type=Harbour": `port: unknown type "Harbour"`,
		"# A port.\nport: 80 # +needs=server": "port needs server, which is not a key",
		"# A name.\nnats: old":                "nats is both current and retired",
	} {
		keys, err := parseValues([]byte(text))
		if err == nil {
			_, err = buildSchema(keys, map[string]string{"nats": "gone"})
		}
		if err == nil {
			_, err = idleValues(keys)
		}
		require.ErrorContains(t, err, want)
	}
}
