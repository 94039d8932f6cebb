// Command bench measures the watcher, upstream's tenant controller (the peer) and plain parallel writers (the
// floor) on one real API server. docs/performance.md gives the method.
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

// rounds is how often the contenders take turns. Shared cores change speed from minute to minute, so a single turn
// each would compare the minutes as much as the contenders.
const rounds = 3

type step func(context.Context) error

type bench struct {
	stage
	size   int
	quick  bool
	result result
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
	round := []step{b.measurePeer, b.installOurs, b.measureFloor, o.measure, o.verify}
	steps := slices.Concat(round, []step{o.measureRestart})
	if !b.quick {
		steps = slices.Concat(
			[]step{o.measureFewest},
			slices.Repeat(round, rounds),
			[]step{o.measureRestart, b.measureRest, o.measureAmongOthers, o.measureRollout, o.measureMost},
		)
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return b.result.print(os.Stdout, b.describe())
}

// compete is one contender's turn: one tenant at a time, and then each number of tenants at once, each from an empty
// cluster. It leaves the tenants of the last run in place, and the contender running.
func (b *bench) compete(ctx context.Context, who contender, into *score) error {
	progress("%s: one tenant at a time", who.name)
	running, err := b.fresh(ctx, who, singleSamples)
	if err != nil {
		return err
	}
	stopPace := watchPace()
	times, err := b.oneByOne(ctx, running, b.names[:singleSamples])
	into.single, into.singlePace = append(into.single, times...), append(into.singlePace, stopPace())
	if err == nil && !b.quick {
		err = b.addBurst(ctx, who, b.size/10, into)
	}
	if err != nil {
		return err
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
