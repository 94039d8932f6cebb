package await

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Assertions waits until a check that is written with testify passes, and fails the test after [Patience].
// testify does the repeating, because it lets nothing else read what a CollectT has collected.
func Assertions(t testing.TB, check func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, Patience, 100*time.Millisecond)
}
