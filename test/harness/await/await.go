// Package await repeats a check until it passes.
package await

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Patience is how long a wait lasts. It is long because a busy machine must not fail a correct run.
const Patience = 4 * time.Minute

// Every calls check, with the given pause, until it returns nil. After [Patience] it returns the last error.
func Every(ctx context.Context, pause time.Duration, check func() error) error {
	return repeat(ctx, check, func(time.Duration) time.Duration { return pause })
}

// Until is [Every] with a pause that grows with the check's cost, so that it does not starve what it waits for.
func Until(ctx context.Context, check func() error) error {
	return repeat(ctx, check, func(cost time.Duration) time.Duration { return 50*time.Millisecond + min(3*cost, 3*time.Second) })
}

func repeat(ctx context.Context, check func() error, pause func(cost time.Duration) time.Duration) error {
	deadline := time.Now().Add(Patience)
	for {
		started := time.Now()
		err := check()
		if err == nil {
			return nil
		}
		if started.After(deadline) {
			return fmt.Errorf("still after %s: %w", Patience, err)
		}
		select {
		case <-time.After(pause(time.Since(started))):
		case <-ctx.Done():
			return errors.Join(ctx.Err(), err)
		}
	}
}
