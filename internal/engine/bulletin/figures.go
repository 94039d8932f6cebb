package bulletin

import (
	"maps"
	"slices"
	"time"
)

// Slower is taken for the end of the last bucket, which has the calls of more than a minute.
const Slower = time.Hour

// The outcomes that are no failure of the function.
const succeeded, refused = "ok", "refused"

// Figures are the counts of one function's calls.
type Figures struct {
	// Outcomes has the calls by the label "outcome" of the gateway's metrics.
	Outcomes   map[string]uint64 `json:"outcomes,omitempty"`
	ColdStarts uint64            `json:"cold,omitempty"`
	// Latency has the calls that ran, by the milliseconds at which their bucket ends.
	Latency map[int64]uint64 `json:"ms,omitempty"`
	// Failing counts the calls that have failed since the last batch in which one succeeded. A refusal is neither.
	Failing uint64 `json:"failing,omitempty"`
	// FailedAt is when the last batch with a failure was added, in Unix seconds.
	FailedAt int64 `json:"failedAt,omitempty"`
}

// Calls is the number of all calls.
func (f Figures) Calls() uint64 { return total(f.Outcomes) }

// Plus returns the sum with later calls.
func (f Figures) Plus(later Figures) Figures {
	if later.Outcomes[succeeded] > 0 {
		f.Failing = 0
	}
	return Figures{
		Outcomes: sum(f.Outcomes, later.Outcomes), ColdStarts: f.ColdStarts + later.ColdStarts, Latency: sum(f.Latency, later.Latency),
		Failing: f.Failing + later.Failing, FailedAt: max(f.FailedAt, later.FailedAt),
	}
}

// addedAt notes the failures of a batch of calls, whose order is not known.
func (f Figures) addedAt(now time.Time) Figures {
	if failures := f.Calls() - f.Outcomes[succeeded] - f.Outcomes[refused]; failures > 0 {
		if f.FailedAt = now.Unix(); f.Outcomes[succeeded] == 0 {
			f.Failing = failures
		}
	}
	return f
}

// Since returns what a counter has gained. If it has started again from zero, that is all that it has.
func (f Figures) Since(earlier Figures) Figures {
	outcomes, outcomesGrew := gain(f.Outcomes, earlier.Outcomes)
	latency, latencyGrew := gain(f.Latency, earlier.Latency)
	if !outcomesGrew || !latencyGrew || f.ColdStarts < earlier.ColdStarts {
		return f
	}
	return Figures{Outcomes: outcomes, ColdStarts: f.ColdStarts - earlier.ColdStarts, Latency: latency}
}

// Within returns the end of the bucket by which a percentage of the calls had their answer, or 0 if none ran.
func (f Figures) Within(percent uint64) time.Duration {
	wanted, seen := total(f.Latency)*percent, uint64(0)
	for _, end := range slices.Sorted(maps.Keys(f.Latency)) {
		if seen += f.Latency[end]; seen > 0 && seen*100 >= wanted {
			return time.Duration(end) * time.Millisecond
		}
	}
	return 0
}

func total[K comparable](counts map[K]uint64) (all uint64) {
	for _, count := range counts {
		all += count
	}
	return all
}

func sum[K comparable](a, b map[K]uint64) map[K]uint64 {
	both := map[K]uint64{}
	maps.Copy(both, a)
	for key, count := range b {
		if count > 0 {
			both[key] += count
		}
	}
	return both
}

func gain[K comparable](now, earlier map[K]uint64) (map[K]uint64, bool) {
	gained := maps.Clone(now)
	for key, count := range earlier {
		if now[key] < count {
			return nil, false
		} else if count > 0 {
			gained[key] -= count
		}
	}
	return gained, true
}
