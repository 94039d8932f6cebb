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
	program string
	used    time.Duration
}

// kernelThreads is the process that starts the kernel's own, which take the name of whatever they last did.
const kernelThreads = 2

func readProcesses(b *testing.B) map[int]process {
	all, err := procfs.AllProcs()
	require.NoError(b, err)
	byID := map[int]process{}
	for _, one := range all {
		// A process that has ended meanwhile is counted with its parent.
		stat, err := one.Stat()
		if err != nil {
			continue
		}
		if stat.PPID == kernelThreads {
			stat.Comm = "kernel"
		}
		byID[stat.PID] = process{stat.Comm, time.Duration(int(stat.UTime+stat.STime)+stat.CUTime+stat.CSTime) * 10 * time.Millisecond}
	}
	return byID
}

// during adds the time that each program uses while work runs.
func (p processorTimes) during(b *testing.B, work func()) {
	before := readProcesses(b)
	work()
	for id, after := range readProcesses(b) {
		p[after.program] += after.used - before[id].used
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
