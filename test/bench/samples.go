package main

import (
	"cmp"
	"slices"
)

func median[T cmp.Ordered](values []T) T {
	return medianBy(values, func(value T) T { return value })
}

// medianBy returns the sample whose figure is the median.
func medianBy[T any, F cmp.Ordered](samples []T, figure func(T) F) T {
	return slices.SortedFunc(slices.Values(samples), func(a, b T) int { return cmp.Compare(figure(a), figure(b)) })[len(samples)/2]
}

func repeat[T any](count int, measure func() (T, error)) (samples []T, err error) {
	for range count {
		sample, err := measure()
		if err != nil {
			return nil, err
		}
		samples = append(samples, sample)
	}
	return samples, nil
}
