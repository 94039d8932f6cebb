package pace_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/fission-multitenant/internal/gateway/pace"
)

func TestOnlyABusyNamespaceWaitsAndOnlyBesideANeighbourOnASlowRouter(t *testing.T) {
	p, now := pace.New(), time.Now()
	probes := func(times ...time.Duration) {
		for _, took := range times {
			p.Adjust(now, func() time.Duration { return took })
		}
	}
	// flood returns how long the last of a thousand calls at once must wait.
	flood := func() (wait time.Duration) {
		for range 1000 {
			wait = p.Turn("flood", 1000, now)
		}
		return wait
	}
	const slow, quick = time.Second, time.Millisecond

	flood()
	probes(slow, slow, slow)
	assert.Zero(t, flood(), "alone")

	p.Turn("quiet", 1, now)
	probes(quick, slow, quick, slow, quick)
	assert.Zero(t, flood(), "single slow probes")

	probes(slow, slow, slow, slow)
	assert.InDelta(t, 1000/pace.Floor, flood().Seconds(), 0.5, "a standing queue")
	for range 1000 {
		assert.Zero(t, p.Turn("quiet", pace.Few, now))
	}

	for range 500 {
		probes(quick)
	}
	assert.Zero(t, flood(), "the router has recovered")

	probes(slow, slow)
	assert.True(t, p.IsPacing())
	now = now.Add(time.Minute)
	flood()
	probes(slow)
	assert.Zero(t, flood(), "the neighbour has left")
}
