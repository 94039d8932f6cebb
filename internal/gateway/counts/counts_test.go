package counts

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/fission-multitenant/internal/gateway/call"
)

func TestABrokenCallWaitsForTheNewsOfAKill(t *testing.T) {
	for reportedAfter, want := range map[time.Duration]Outcome{
		-time.Minute: Error, -time.Second: OutOfMemory, time.Second: OutOfMemory, 20 * time.Second: OutOfMemory, time.Hour: Error,
	} {
		synctest.Test(t, func(t *testing.T) {
			reported := time.Now().Add(reportedAfter)
			table := New(Cluster{
				Serves:         func(string) bool { return true },
				HasFunction:    func(string, string) bool { return true },
				RanOutOfMemory: func(_, _ string, since time.Time) bool { return reported.After(since) && !reported.After(time.Now()) },
			})

			table.Broke(call.Call{Namespace: "shop", Function: "hello"}, time.Second)
			table.Broke(call.Call{Namespace: "shop", Function: "hello"}, time.Second)
			time.Sleep(time.Minute)

			var calls [outcomes]uint64
			calls[want] = 2
			assert.Equal(t, calls, table.In("shop")[0].Calls, "the kill was reported after %s", reportedAfter)
		})
	}
}
