package janitor

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnUnknownJanitorIsRefusedWithTheKnownNames(t *testing.T) {
	require.NoError(t, Options{Enabled: Names()}.Validate())
	require.EqualError(t, Options{Enabled: []string{"suspend", "stalepools"}}.Validate(),
		`there is no janitor named "stalepools"; choose from keyRotation, muteTriggers, namespaceDeletion, stalePools, suspend, watchTriggers`)
}
