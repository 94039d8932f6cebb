package gateway

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// largeHeap is the live heap from which garbage may add only tightPercent to it. Go lets a heap double, which
	// under a flood is most of the pod's memory. A fixed limit would have a large cluster's gateway collect without end.
	largeHeap                  = 96 << 20
	usualPercent, tightPercent = 100, 20
)

// KeepHeapSmall tunes the process's garbage collector until the context ends.
func KeepHeapSmall(ctx context.Context) {
	live, percent := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, usualPercent
	ticks := time.NewTicker(100 * time.Millisecond)
	defer ticks.Stop()
	for {
		select {
		case <-ticks.C:
		case <-ctx.Done():
			return
		}
		metrics.Read(live)
		wanted := usualPercent
		if live[0].Value.Uint64() > largeHeap {
			wanted = tightPercent
		}
		// Each change stops the world.
		if wanted != percent {
			percent = wanted
			debug.SetGCPercent(percent)
		}
	}
}
