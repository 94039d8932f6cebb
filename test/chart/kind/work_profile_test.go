//go:build e2e

package kind

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"
)

// processorTimes sums up, by program, what the machine's processors did. On Linux that includes the node and its pods.
type processorTimes map[string]time.Duration

type process struct {
	pid     int
	program string
}

func readProcesses(b *testing.B) map[process]time.Duration {
	all, err := procfs.AllProcs()
	require.NoError(b, err)
	used := map[process]time.Duration{}
	for _, one := range all {
		// A process that has ended meanwhile is counted with its parent.
		if stat, err := one.Stat(); err == nil {
			used[process{stat.PID, stat.Comm}] = time.Duration(int(stat.UTime+stat.STime)+stat.CUTime+stat.CSTime) * 10 * time.Millisecond
		}
	}
	return used
}

// during adds the time that each program uses while work runs.
func (p processorTimes) during(b *testing.B, work func()) {
	before := readProcesses(b)
	work()
	for process, used := range readProcesses(b) {
		p[process.program] += used - before[process]
	}
}

// compareProfiles prints each program that takes 3 ms of a sample or more on either side.
func compareProfiles(what string, ours, other processorTimes, samples int) {
	both := maps.Clone(other)
	maps.Copy(both, ours)
	for _, program := range slices.SortedFunc(maps.Keys(both), func(a, b string) int { return cmp.Compare(both[b], both[a]) }) {
		if have, against := ours[program].Milliseconds()/int64(samples), other[program].Milliseconds()/int64(samples); max(have, against) >= 3 {
			fmt.Printf("work: processor time %s, %s: %d ms against %d ms\n", what, program, have, against)
		}
	}
}
