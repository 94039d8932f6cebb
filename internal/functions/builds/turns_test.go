package builds

import (
	"context"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBusyNamespacesLeaveWorkersForOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := &turns{workers: 1000, lines: map[string]*line{}}
		var leaves []func()
		// flood returns how many builds of a namespace hold a worker, and how many of those run.
		flood := func(namespace string) (held, running int) {
			for ; ; held++ {
				await, leave, joined := all.join(namespace)
				if !joined {
					return held, running
				}
				ctx, cancel := context.WithTimeout(t.Context(), time.Second)
				if await(ctx) == nil {
					running++
				}
				cancel()
				leaves = append(leaves, leave)
			}
		}
		for i := range 20 {
			held, running := flood(strconv.Itoa(i))
			require.Equal(t, []int{lineLength, atOnce}, []int{held, running})
		}
		for i := range 400 {
			held, running := flood("late" + strconv.Itoa(i))
			require.Equal(t, []int{1, 1}, []int{held, running})
		}
		held, _ := flood("last")
		assert.Zero(t, held, "the rest is for Packages that need no build")
		for _, leave := range leaves {
			leave()
		}
		assert.Empty(t, all.lines)
		assert.Equal(t, lineLength, all.room("last"))
	})
}
