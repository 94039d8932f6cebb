package main

import (
	"encoding/json"
	"strings"
	"time"
)

// watchPace times a small fixed job twenty times a second, until the result is called to give the median. On
// shared cores the machine's own speed changes from minute to minute, and this shows by how much.
func watchPace() (stop func() time.Duration) {
	job := []byte("[" + strings.Repeat(`{"name":"pace","labels":{"a":"b","c":"d"}},`, 100) + "{}]")
	ticker, done, result := time.NewTicker(50*time.Millisecond), make(chan struct{}), make(chan time.Duration)
	go func() {
		defer ticker.Stop()
		var times []time.Duration
		for {
			began := time.Now()
			_ = json.Unmarshal(job, new(any))
			times = append(times, time.Since(began))
			select {
			case <-ticker.C:
			case <-done:
				result <- median(times)
				return
			}
		}
	}()
	return func() time.Duration {
		close(done)
		return <-result
	}
}
