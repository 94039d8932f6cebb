// Command bench measures the watcher, upstream's tenant controller (the peer) and plain parallel writers (the
// floor) on one real API server. docs/explanation/performance.md gives the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"
)

func main() {
	var b bench
	flag.IntVar(&b.size, "tenants", 1000, "tenants in the main run; the others have a tenth and five times as many")
	flag.BoolVar(&b.quick, "quick", false, "take one round, and only the figures of the last line and the time for one tenant")
	flag.BoolVar(&b.sleepers, "sleepers", false, "with -quick, also measure the executor with a sleeping Environment in each tenant")
	flag.StringVar(&b.profiles, "profiles", "", "folder for a CPU profile of the API server in each burst")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := b.run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// These say how often the contenders take turns. Shared cores change speed from minute to minute, so a single turn
// each would compare the minutes as much as the contenders.
const (
	singleRounds = 7
	burstRounds  = 3
)

type step func(context.Context) error

// turn measures one contender, whose chart is installed.
type turn func(ctx context.Context, who contender, into *score) error

type bench struct {
	stage
	size            int
	quick, sleepers bool
	result          result
}

func (b *bench) run(ctx context.Context) (err error) {
	if b.size < 100 || b.size > 10000 {
		return fmt.Errorf("-tenants is %d; it must be from 100 to 10000", b.size)
	}
	if b.profiles != "" {
		if err := os.MkdirAll(b.profiles, 0o750); err != nil {
			return fmt.Errorf("-profiles: %w", err)
		}
	}
	progress("Starting the API server")
	if err := b.start(ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Stop()) }()
	b.result.size = b.size
	o := &ours{bench: b}
	singles, bursts := b.round(o, b.addSingles), append(b.round(o, b.addBursts), o.verify)
	steps := slices.Concat(singles, bursts, []step{o.measureRestart})
	if !b.quick {
		steps = slices.Concat(
			[]step{o.measureFewest},
			slices.Repeat(singles, singleRounds),
			slices.Repeat(bursts, burstRounds),
			[]step{o.measureRestart, b.measureRest, o.measureAmongOthers, o.measureRollout, o.measureSizes},
			[]step{func(ctx context.Context) error { return b.addBurst(ctx, o.contender(), b.size, &score{}) }},
		)
	}
	if b.sleepers || !b.quick {
		steps = append(steps, b.measureSleepers)
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return b.result.print(os.Stdout, b.describe())
}

// round gives each contender one turn. Ours is last, and is left running with its tenants.
func (b *bench) round(o *ours, take turn) []step {
	return []step{
		func(ctx context.Context) error { return b.measurePeer(ctx, take) },
		b.installOurs,
		func(ctx context.Context) error { return b.measureFloor(ctx, take) },
		func(ctx context.Context) error { return take(ctx, o.contender(), &b.result.ours) },
	}
}

// addSingles onboards one tenant at a time. The turn is short, so that the others' turns meet the same machine.
func (b *bench) addSingles(ctx context.Context, who contender, into *score) error {
	running, err := b.fresh(ctx, who, singleSamples)
	if err != nil {
		return err
	}
	stopPace := watchPace()
	times, err := b.oneByOne(ctx, running, b.names[:singleSamples])
	into.singles, into.singlePace = append(into.singles, times), append(into.singlePace, stopPace())
	if err == nil {
		progress("%s: one tenant at a time, %s", who.name, median(times).Round(100*time.Microsecond))
	}
	return err
}

// addBursts onboards each number of tenants at once, each from an empty cluster.
func (b *bench) addBursts(ctx context.Context, who contender, into *score) error {
	if !b.quick {
		if err := b.addBurst(ctx, who, b.size/10, into); err != nil {
			return err
		}
	}
	return b.addBurst(ctx, who, b.size, into)
}

func (b *bench) addBurst(ctx context.Context, who contender, size int, into *score) error {
	sample, err := b.burst(ctx, who, size)
	into.bursts = append(into.bursts, sample)
	return err
}

var started = time.Now()

func progress(format string, values ...any) {
	fmt.Fprintf(os.Stderr, "%5.0fs  %s\n", time.Since(started).Seconds(), fmt.Sprintf(format, values...))
}
