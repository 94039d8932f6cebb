// Package pruner deletes the stored archives that no Package has named for a retention time.
//
// It replaces the engine's own pruner, which looks for Packages in the static namespaces only and
// so deletes the code of every tenant.
package pruner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/clock"
)

const (
	requestTimeout = 2 * time.Minute
	// retryAfter is the longest pause after a pass that could not list.
	retryAfter = time.Minute
)

var errNoPass = errors.New("nothing deleted")

// Pruner deletes an archive when every pass of a whole retention time has found it without a Package. The storage
// service reports no times, so the pruner keeps a record of its own. A Pruner is not safe for concurrent use.
type Pruner struct {
	Packages   PackageLister
	Storage    *Storage
	ConfigMaps ConfigMaps
	// Interval is the pause between passes. An archive is kept that long even if Retention is shorter, so that
	// an upload has time to get its Package.
	Interval, Retention time.Duration
	// DryRun logs each archive that is due, and deletes none.
	DryRun bool
	Clock  clock.PassiveClock
	Log    logr.Logger

	// record is nil until the stored one has been read.
	record *record
}

// Run makes a pass now, and another each time that the interval has gone by since the last one ended.
// It returns when the context is done.
func (p *Pruner) Run(ctx context.Context) {
	for {
		_, err := p.Pass(ctx)
		if err != nil && ctx.Err() == nil {
			p.Log.Error(err, "pass failed")
		}
		pause := p.Interval
		if errors.Is(err, errNoPass) {
			pause = min(pause, retryAfter)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// Pass compares the archives with the Packages once. It returns the archives that it deleted, or
// that a dry run would have deleted. If a listing fails, it deletes no more.
func (p *Pruner) Pass(ctx context.Context) ([]string, error) {
	if p.record == nil {
		stored, err := loadRecord(ctx, p.ConfigMaps)
		if errors.Is(err, errDamaged) {
			p.Log.Error(err, "the retention time starts again for every archive", "configMap", RecordName)
		} else if err != nil {
			return nil, fmt.Errorf("%w: reading the ConfigMap %s: %w", errNoPass, RecordName, err)
		}
		p.record = &stored
	}
	// Archives come first: in the other order, an archive and Package made between the two
	// listings would look like an orphan.
	archives, foreign, err := p.Storage.List(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w: listing archives: %w", errNoPass, err)
	}
	named, err := ListNamed(ctx, p.Packages)
	if err != nil {
		return nil, fmt.Errorf("%w: listing Packages: %w", errNoPass, err)
	}

	due := p.review(archives, named)
	unreferenced := len(p.record.UnnamedSince)
	// The pod may be stopped during a long run of deletions, so the record is stored before it too.
	saveErr := p.record.save(ctx, p.ConfigMaps)
	pruned, err := p.pruneIfStillUnnamed(ctx, due)
	if len(due) > 0 {
		saveErr = p.record.save(ctx, p.ConfigMaps)
	}
	p.Log.Info("pass complete", "archives", len(archives), "unreferenced", unreferenced,
		"pruned", len(pruned), "otherFiles", foreign, "dryRun", p.DryRun)
	return pruned, errors.Join(err, saveErr)
}

// review brings the record up to date with one pass, and returns the archives whose time is up.
func (p *Pruner) review(archives []Archive, named sets.Set[string]) (due []Archive) {
	now, earlier := p.Clock.Now(), p.record.UnnamedSince
	// While nobody looked, an archive may have got a Package and lost it again. A record from a backup, and a clock that
	// was set, show as such a gap too.
	allowedDelay := min(max(p.Retention, time.Minute), time.Hour)
	if last := time.Unix(p.record.LastPass, 0); len(earlier) > 0 && now.Sub(last).Abs()-p.Interval > allowedDelay {
		p.Log.Info("the retention time starts again for every archive, because passes were missed", "lastPass", last)
		earlier = nil
	}

	p.record = &record{LastPass: now.Unix(), UnnamedSince: map[string]int64{}}
	kept := max(p.Retention, p.Interval)
	for _, archive := range archives {
		if named.Has(archive.UUID) {
			continue
		}
		since, known := earlier[archive.UUID]
		if !known {
			// Rounding down would shorten the retention time.
			since = now.Add(time.Second - 1).Unix()
			p.Log.Info("no Package names archive", "id", archive.ID, "keptUntil", time.Unix(since, 0).Add(kept))
		}
		p.record.UnnamedSince[archive.UUID] = since
		if now.Sub(time.Unix(since, 0)) >= kept {
			due = append(due, archive)
		}
	}
	return due
}

// pruneIfStillUnnamed lists the Packages again before it deletes, and each time that it has spent as long on deleting
// as that listing took. A long run of deletions thus never goes by old Packages, and takes about twice its time.
func (p *Pruner) pruneIfStillUnnamed(ctx context.Context, due []Archive) (pruned []string, _ error) {
	var failures []error
	var stale time.Time
	for _, archive := range due {
		if start := time.Now(); !start.Before(stale) {
			named, err := ListNamed(ctx, p.Packages)
			if err != nil {
				return pruned, errors.Join(append(failures, fmt.Errorf("no more deleted: listing Packages: %w", err))...)
			}
			stale = time.Now().Add(time.Since(start))
			for uuid := range named {
				delete(p.record.UnnamedSince, uuid)
			}
		}
		if _, unnamed := p.record.UnnamedSince[archive.UUID]; !unnamed {
			continue
		}
		if err := p.prune(ctx, archive); err != nil {
			failures = append(failures, err)
			continue
		}
		pruned = append(pruned, archive.ID)
	}
	return pruned, errors.Join(failures...)
}

func (p *Pruner) prune(ctx context.Context, archive Archive) error {
	if p.DryRun {
		p.Log.Info("would delete archive", "id", archive.ID)
		return nil
	}
	if err := p.Storage.Delete(ctx, archive); err != nil {
		return fmt.Errorf("deleting archive %s: %w", archive.ID, err)
	}
	// If the file is put back from a backup, it gets a retention time of its own.
	delete(p.record.UnnamedSince, archive.UUID)
	p.Log.Info("deleted archive", "id", archive.ID)
	return nil
}
