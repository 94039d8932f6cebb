package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// score is what one contender achieved.
type score struct {
	single []time.Duration
	bursts map[int]burst
}

type restart struct {
	elapsed time.Duration
	writes  int
	peakMiB float64
}

type result struct {
	size                 int
	ours, peer, floor    score
	restart, amongOthers restart
	restRate             float64
	rollout              time.Duration
	duringRollout        []time.Duration
}

// lastLine is the JSON that ends the output. Its names are fixed.
type lastLine struct {
	Tenants       int     `json:"tenants"`
	PeerOverOurs  float64 `json:"peer_over_ours"`
	OursOverFloor float64 `json:"ours_over_floor"`
	PeakMiB       float64 `json:"peak_mib"`
	RestartWrites int     `json:"restart_writes"`
}

func (r result) print(output io.Writer, hardware string) error {
	var text strings.Builder
	r.compare(&text)
	line := func(format string, values ...any) { fmt.Fprintf(&text, format+"\n", values...) }
	line("\nOurs, with %d tenants", r.size)
	line("  Restart: %d writes besides the Lease, status complete in %.2f s, peak %.1f MiB", r.restart.writes, r.restart.elapsed.Seconds(), r.restart.peakMiB)
	if len(r.duringRollout) > 0 {
		line("  The same among %d Secrets and as many RoleBindings of others: %d writes, %.2f s, peak %.1f MiB",
			10*r.size, r.amongOthers.writes, r.amongOthers.elapsed.Seconds(), r.amongOthers.peakMiB)
		line("  API requests at rest, whole install: %.1f a second", r.restRate)
		line("  New tenant while a blueprint change rolls out for %.1f s: Ready in %.0f ms, the slowest of %d",
			r.rollout.Seconds(), milliseconds(slices.Max(r.duringRollout)), len(r.duringRollout))
		var perTenant []float64
		for _, size := range slices.Sorted(maps.Keys(r.ours.bursts)) {
			perTenant = append(perTenant, milliseconds(r.ours.bursts[size].elapsed)/float64(size))
		}
		line("  Time per tenant at each size: %.1f ms, within %.2f times", perTenant, slices.Max(perTenant)/slices.Min(perTenant))
	}
	line("\nHardware: %s", hardware)

	ours := r.ours.bursts[r.size]
	round := func(value float64) float64 { return math.Round(value*100) / 100 }
	err := json.NewEncoder(&text).Encode(lastLine{
		Tenants:       r.size,
		PeerOverOurs:  round(r.peer.bursts[r.size].elapsed.Seconds() / ours.elapsed.Seconds()),
		OursOverFloor: round(ours.elapsed.Seconds() / r.floor.bursts[r.size].elapsed.Seconds()),
		PeakMiB:       round(max(ours.peakMiB, r.restart.peakMiB, r.amongOthers.peakMiB)),
		RestartWrites: r.restart.writes,
	})
	if err == nil {
		_, err = io.WriteString(output, text.String())
	}
	return err
}

// compare writes the table of the three contenders. A figure that was not taken is a dash.
func (r result) compare(text *strings.Builder) {
	rows := []string{"\tours\tpeer\tfloor\tpeer/ours\tours/floor"}
	row := func(name string, figure func(score) float64) {
		ours, peer, floor := figure(r.ours), figure(r.peer), figure(r.floor)
		for i, value := range []float64{ours, peer, floor, peer / ours, ours / floor} {
			switch {
			case value == 0 || math.IsInf(value, 0) || math.IsNaN(value):
				name += "\t-"
			case i < 3:
				name += fmt.Sprintf("\t%.1f", value)
			default:
				name += fmt.Sprintf("\t%.2f", value)
			}
		}
		rows = append(rows, name)
	}
	row("One tenant, median, ms", func(s score) float64 { return milliseconds(slices.Sorted(slices.Values(s.single))[len(s.single)/2]) })
	for _, size := range slices.Sorted(maps.Keys(r.ours.bursts)) {
		row(fmt.Sprintf("%d at once, s", size), func(s score) float64 { return s.bursts[size].elapsed.Seconds() })
	}
	row("Objects per tenant", func(s score) float64 { return float64(s.bursts[r.size].objects) })
	row("Writes per tenant", func(s score) float64 { return s.bursts[r.size].writes })
	for _, size := range slices.Sorted(maps.Keys(r.ours.bursts)) {
		row(fmt.Sprintf("At %d: API server's CPU per tenant, ms", size), func(s score) float64 { return milliseconds(s.bursts[size].serverCPU) })
		row(fmt.Sprintf("At %d: own CPU per tenant, ms", size), func(s score) float64 { return milliseconds(s.bursts[size].ownCPU) })
		row(fmt.Sprintf("At %d: peak memory, MiB", size), func(s score) float64 { return s.bursts[size].peakMiB })
	}

	// Neither a tabwriter nor the builder behind it can fail.
	table := tabwriter.NewWriter(text, 0, 0, 3, ' ', 0)
	_, _ = io.WriteString(table, strings.Join(rows, "\n")+"\n")
	_ = table.Flush()
}

func milliseconds(duration time.Duration) float64 { return duration.Seconds() * 1000 }
