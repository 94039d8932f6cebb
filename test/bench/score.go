package main

import (
	"slices"
	"time"
)

// score holds one contender's samples from all rounds.
type score struct {
	// singles has the times for one tenant, by round.
	singles    [][]time.Duration
	singlePace []time.Duration
	bursts     []burst
}

func (s score) sizes() (sizes []int) {
	for _, sample := range s.bursts {
		sizes = append(sizes, sample.size)
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// samples returns the bursts of one size, a round each.
func (s score) samples(size int) []burst {
	return slices.DeleteFunc(slices.Clone(s.bursts), func(sample burst) bool { return sample.size != size })
}

// at returns the mean of the bursts of one size, with the highest peak and the median pace. It is zero if the size
// was not measured.
func (s score) at(size int) (mean burst) {
	samples := s.samples(size)
	if len(samples) == 0 {
		return burst{}
	}
	mean.size = size
	mean.pace = medianBy(samples, func(sample burst) time.Duration { return sample.pace }).pace
	count := time.Duration(len(samples))
	for _, sample := range samples {
		mean.elapsed += sample.elapsed / count
		mean.serverCPU += sample.serverCPU / count
		mean.ownCPU += sample.ownCPU / count
		mean.writes += sample.writes / float64(len(samples))
		mean.objects, mean.peakMiB = max(mean.objects, sample.objects), max(mean.peakMiB, sample.peakMiB)
	}
	return mean
}
