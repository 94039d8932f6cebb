package await

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
)

// Attempt collects the failures of one try, in place of the test.
type Attempt struct{ failures error }

// Errorf records a failure.
func (a *Attempt) Errorf(format string, arguments ...any) {
	a.failures = errors.Join(a.failures, fmt.Errorf(format, arguments...))
}

// FailNow ends the try as a failed one.
func (a *Attempt) FailNow() { runtime.Goexit() }

// Assertions waits until a check that is written with testify passes, and fails the test after [Patience].
func Assertions(t testing.TB, check func(*Attempt)) {
	t.Helper()
	require.NoError(t, Until(context.Background(), func() error { return try(check) }))
}

func try(check func(*Attempt)) error {
	attempt, unfinished, ended := &Attempt{}, errors.New("the check was cut short"), make(chan struct{})
	go func() {
		defer close(ended)
		check(attempt)
		unfinished = nil
	}()
	<-ended
	return cmp.Or(attempt.failures, unfinished)
}
