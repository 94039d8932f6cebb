package await

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestATryFailsWithItsCheck(t *testing.T) {
	require.NoError(t, try(func(a *Attempt) { assert.Empty(a, "") }))
	require.ErrorContains(t, try(func(a *Attempt) { assert.Empty(a, "first") }), "first")
	require.ErrorContains(t, try(func(a *Attempt) { require.Empty(a, "second") }), "second")
	require.ErrorContains(t, try((*Attempt).FailNow), "cut short")
}
