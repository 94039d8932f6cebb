package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

type restart struct {
	elapsed time.Duration
	writes  int
	peakMiB float64
}

type restarts []restart

// worst has the writes of all the restarts together, the longest time and the highest peak.
func (all restarts) worst() (worst restart) {
	for _, one := range all {
		worst = restart{max(worst.elapsed, one.elapsed), worst.writes + one.writes, max(worst.peakMiB, one.peakMiB)}
	}
	return worst
}

func (all restarts) String() string {
	worst, usual := all.worst(), medianBy(all, func(one restart) float64 { return one.peakMiB })
	return fmt.Sprintf("%d writes besides the Lease, status complete in at most %.2f s, peak %.1f MiB in the median and %.1f at most",
		worst.writes, worst.elapsed.Seconds(), usual.peakMiB, worst.peakMiB)
}

type result struct {
	size                  int
	ours, peer, floor     score
	restarts, amongOthers restarts
	restRate              float64
	restMemory            []footprint
	sleepersRate          float64
	sleepersMemory        []footprint
	// bySize has our bursts of each size, taken close together.
	bySize score
	// fewest is a burst of a hundredth of the size, for its memory.
	fewest        burst
	rollout       time.Duration
	duringRollout []time.Duration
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
	memory := func(all []footprint) {
		for _, used := range all {
			line("    %s: %.0f MiB of its own at rest; peak %.0f MiB with the program's pages", used.name, used.privateMiB, used.peakMiB)
		}
	}
	line("\nOurs, with %d tenants", r.size)
	line("  %d restarts: %s", len(r.restarts), r.restarts)
	if len(r.duringRollout) > 0 {
		line("  The same among %d Secrets and as many RoleBindings of others: %s", 10*r.size, r.amongOthers)
		line("  API requests at rest, whole install: %.1f a second", r.restRate)
		memory(r.restMemory)
		line("  New tenant while a blueprint change rolls out for %.1f s: Ready in %.0f ms, the slowest of %d",
			r.rollout.Seconds(), milliseconds(slices.Max(r.duringRollout)), len(r.duringRollout))
		line("  Peak memory with %d tenants: %.1f MiB", r.size/100, r.fewest.peakMiB)
		r.compareSizes(&text)
	}
	if r.sleepersMemory != nil {
		line("  API requests with a sleeping Environment in each: %.1f a second", r.sleepersRate)
		memory(r.sleepersMemory)
	}
	line("\nHardware: %s", hardware)

	ours, restarted := r.ours.at(r.size), slices.Concat(r.restarts, r.amongOthers).worst()
	round := func(value float64) float64 { return math.Round(value*100) / 100 }
	err := json.NewEncoder(&text).Encode(lastLine{
		Tenants:       r.size,
		PeerOverOurs:  round(r.peer.at(r.size).elapsed.Seconds() / ours.elapsed.Seconds()),
		OursOverFloor: round(ours.elapsed.Seconds() / r.floor.at(r.size).elapsed.Seconds()),
		PeakMiB:       round(max(ours.peakMiB, restarted.peakMiB)),
		RestartWrites: restarted.writes,
	})
	if err == nil {
		_, err = io.WriteString(output, text.String())
	}
	return err
}

// compare writes the table of the three contenders. A figure that was not taken is a dash.
func (r result) compare(text *strings.Builder) {
	rows := []string{"\tours\tpeer\tplain writers\tpeer/ours\tours/plain"}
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
	row("One tenant, median, ms", func(s score) float64 { return milliseconds(median(slices.Concat(s.singles...))) })
	if len(r.ours.singles) > 1 {
		for i := range r.ours.singles {
			row(fmt.Sprintf("One tenant in round %d, ms", i+1), func(s score) float64 { return milliseconds(median(s.singles[i])) })
		}
	}
	for _, size := range r.ours.sizes() {
		row(fmt.Sprintf("%d at once, s", size), func(s score) float64 { return s.at(size).elapsed.Seconds() })
	}
	if samples := r.ours.samples(r.size); len(samples) > 1 {
		for i := range samples {
			row(fmt.Sprintf("%d at once in round %d, s", r.size, i+1), func(s score) float64 { return s.samples(r.size)[i].elapsed.Seconds() })
		}
	}
	row("Objects per tenant", func(s score) float64 { return float64(s.at(r.size).objects) })
	row("Writes per tenant", func(s score) float64 { return s.at(r.size).writes })
	row("At 1: a fixed job meanwhile, µs", func(s score) float64 { return 1000 * milliseconds(median(s.singlePace)) })
	for _, size := range r.ours.sizes() {
		row(fmt.Sprintf("At %d: API server's CPU per tenant, ms", size), func(s score) float64 { return milliseconds(s.at(size).serverCPU) })
		row(fmt.Sprintf("At %d: own CPU per tenant, ms", size), func(s score) float64 { return milliseconds(s.at(size).ownCPU) })
		row(fmt.Sprintf("At %d: peak memory, MiB", size), func(s score) float64 { return s.at(size).peakMiB })
		row(fmt.Sprintf("At %d: a fixed job meanwhile, µs", size), func(s score) float64 { return 1000 * milliseconds(s.at(size).pace) })
	}
	writeTable(text, rows)
}

// compareSizes writes the table of our figures for each number of tenants.
func (r result) compareSizes(text *strings.Builder) {
	sizes, heading := r.bySize.sizes(), "Ours, by the number at once"
	for _, size := range sizes {
		heading += fmt.Sprintf("\t%d", size)
	}
	rows := []string{heading + "\tmost/least"}
	row := func(name string, figure func(burst) float64) {
		var values []float64
		for _, size := range sizes {
			value := figure(r.bySize.at(size))
			values, name = append(values, value), name+fmt.Sprintf("\t%.1f", value)
		}
		rows = append(rows, fmt.Sprintf("%s\t%.2f", name, slices.Max(values)/slices.Min(values)))
	}
	perTenant := func(b burst) float64 { return milliseconds(b.elapsed) / float64(b.size) }
	row("Time per tenant, ms", perTenant)
	row("A fixed job meanwhile, µs", func(b burst) float64 { return 1000 * milliseconds(b.pace) })
	row("Time per tenant in fixed jobs", func(b burst) float64 { return perTenant(b) / milliseconds(b.pace) })
	row("API server's CPU per tenant, ms", func(b burst) float64 { return milliseconds(b.serverCPU) })
	row("Own CPU per tenant, ms", func(b burst) float64 { return milliseconds(b.ownCPU) })
	row("Peak memory, MiB", func(b burst) float64 { return b.peakMiB })
	text.WriteString("\n")
	writeTable(text, rows)
}

func writeTable(text *strings.Builder, rows []string) {
	// Neither a tabwriter nor the builder behind it can fail.
	table := tabwriter.NewWriter(text, 0, 0, 3, ' ', 0)
	_, _ = io.WriteString(table, strings.Join(rows, "\n")+"\n")
	_ = table.Flush()
}

func milliseconds(duration time.Duration) float64 { return duration.Seconds() * 1000 }
