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
	"syscall"
	"time"
)

func main() {
	var b bench
	flag.IntVar(&b.size, "tenants", 1000, "tenants in the main run; the others have a tenth and five times as many")
	flag.BoolVar(&b.quick, "quick", false, "take only the figures of the last line, and the time for one tenant")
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
	for _, step := range []func(context.Context) error{b.measurePeer, b.installOurs, b.measureFloor, b.measureOurs} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return b.result.print(os.Stdout, b.describe())
}

// compete measures one tenant at a time, and then each number of tenants at once, each from an empty cluster. It
// leaves the tenants of the last run in place, and the contender running.
func (b *bench) compete(ctx context.Context, who contender, into *score) (err error) {
	progress("%s: one tenant at a time", who.name)
	running, err := b.fresh(ctx, who, singleSamples)
	if err != nil {
		return err
	}
	stopPace := watchPace()
	into.single, err = b.oneByOne(ctx, running, b.names[:singleSamples])
	if into.singlePace = stopPace(); err != nil {
		return err
	}
	into.bursts = map[int]burst{}
	if small := b.size / 10; !b.quick {
		samples, err := repeat(shortSamples, func() (burst, error) { return b.burst(ctx, who, small) })
		if err != nil {
			return err
		}
		into.bursts[small] = medianBy(samples, func(sample burst) time.Duration { return sample.elapsed })
	}
	into.bursts[b.size], err = b.burst(ctx, who, b.size)
	return err
}

var started = time.Now()

func progress(format string, values ...any) {
	fmt.Fprintf(os.Stderr, "%5.0fs  %s\n", time.Since(started).Seconds(), fmt.Sprintf(format, values...))
}
