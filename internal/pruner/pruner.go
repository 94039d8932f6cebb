// Package pruner deletes the stored archives that no Package names.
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
)

const (
	requestTimeout = 2 * time.Minute
	// A restore can hold the archives of a thousand namespaces, which would not fit a line of the log.
	namespacesLogged = 20
)

// Pruner deletes an archive when no Package named it on two passes in a row. The storage service
// reports no upload times, so the second pass is what protects an archive whose Package is still
// to be written. A Pruner is not safe for concurrent use.
type Pruner struct {
	Packages PackageLister
	Storage  *Storage
	// Brake holds the archives whose Packages may be still to come. Without one, nothing is held.
	Brake *Brake
	// DryRun logs each archive that is due, and deletes none.
	DryRun bool
	Log    logr.Logger

	suspects sets.Set[string]
}

// Run makes a pass now, and another each time that interval has gone by since the last one ended.
// It returns when the context is done.
func (p *Pruner) Run(ctx context.Context, interval time.Duration) {
	for {
		if _, err := p.Pass(ctx); err != nil && ctx.Err() == nil {
			p.Log.Error(err, "pass failed")
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
	}
}

// Pass compares the archives with the Packages once. It returns the archives that it deleted, or
// that a dry run would have deleted. If a listing fails, it deletes no more and the count of passes
// starts again.
func (p *Pruner) Pass(ctx context.Context) ([]string, error) {
	earlier := p.suspects
	p.suspects = nil

	// Archives come first: in the other order, an archive and Package made between the two
	// listings would look like an orphan.
	archives, foreign, err := p.Storage.list(ctx)
	if err != nil {
		return nil, fmt.Errorf("nothing deleted: listing archives: %w", err)
	}
	packages, err := listReferences(ctx, p.Packages)
	if err != nil {
		return nil, fmt.Errorf("nothing deleted: listing Packages: %w", err)
	}
	held := p.applyBrake(archives, packages)

	p.suspects = sets.New[string]()
	var due []archive
	for _, archive := range archives {
		if packages.name(archive) {
			continue
		}
		p.suspects.Insert(archive.id)
		if earlier.Has(archive.id) && !held.Has(archive.id) {
			due = append(due, archive)
		}
	}
	unreferenced := p.suspects.Len()
	pruned, err := p.pruneIfStillUnnamed(ctx, due)
	p.Log.Info("pass complete", "archives", len(archives), "unreferenced", unreferenced, "held", held.Len(),
		"pruned", len(pruned), "otherFiles", foreign, "dryRun", p.DryRun)
	return pruned, err
}

// applyBrake returns the ids of the archives that are held, and logs why.
func (p *Pruner) applyBrake(archives []archive, packages references) sets.Set[string] {
	held := sets.New[string]()
	if p.Brake == nil {
		return held
	}
	counts, namespaces := map[Reason]int{}, map[Reason]sets.Set[string]{}
	for _, hold := range p.Brake.review(archives, packages) {
		held.Insert(hold.ID)
		if counts[hold.Reason]++; counts[hold.Reason] == 1 {
			namespaces[hold.Reason] = sets.New[string]()
		}
		namespaces[hold.Reason].Insert(hold.Namespace)
	}
	for reason, count := range counts {
		names := sets.List(namespaces[reason])
		p.Log.Error(errors.New(explanations[reason]), "holding archives, as a restore may be under way",
			"archives", count, "reason", reason, "namespaces", names[:min(len(names), namespacesLogged)],
			"next", "restore their Packages, or run `/nswatcher prune release` in this pod to have them deleted")
	}
	return held
}

// pruneIfStillUnnamed lists the Packages again before it deletes, and each time that it has spent as long on deleting
// as that listing took. A long run of deletions thus never goes by old Packages, and takes about twice its time.
func (p *Pruner) pruneIfStillUnnamed(ctx context.Context, due []archive) (pruned []string, _ error) {
	var failures []error
	var packages references
	var stale time.Time
	for _, archive := range due {
		if start := time.Now(); !start.Before(stale) {
			var err error
			if packages, err = listReferences(ctx, p.Packages); err != nil {
				p.suspects = nil
				return pruned, errors.Join(append(failures, fmt.Errorf("no more deleted: listing Packages: %w", err))...)
			}
			stale = time.Now().Add(time.Since(start))
			// A Package that comes this late may be the first of many, so the brake must see it before any more go.
			if late := namedAmong(due, packages); len(late) > 0 {
				p.suspects.Delete(late...)
				p.Log.Info("no more deleted on this pass: an archive that was due has got a Package", "id", late[0])
				break
			}
		}
		if err := p.prune(ctx, archive.id); err != nil {
			failures = append(failures, err)
			continue
		}
		pruned = append(pruned, archive.id)
	}
	return pruned, errors.Join(failures...)
}

func namedAmong(archives []archive, packages references) (ids []string) {
	for _, archive := range archives {
		if packages.name(archive) {
			ids = append(ids, archive.id)
		}
	}
	return ids
}

func (p *Pruner) prune(ctx context.Context, id string) error {
	if p.DryRun {
		p.Log.Info("would delete archive", "id", id)
		return nil
	}
	if err := p.Storage.delete(ctx, id); err != nil {
		return fmt.Errorf("deleting archive %s: %w", id, err)
	}
	p.Log.Info("deleted archive", "id", id)
	return nil
}
