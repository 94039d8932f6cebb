// Package pruner deletes the stored archives that no Package names.
//
// It replaces the engine's own pruner, which looks for Packages in the static namespaces only and
// so deletes the code of every tenant.
package pruner

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

const (
	// A Package can embed two archives of 256 KiB, so pages are small.
	packagesPerPage = 25
	requestTimeout  = 2 * time.Minute
)

// PackageLister lists the Packages of every namespace.
type PackageLister interface {
	List(ctx context.Context, options metav1.ListOptions) (*fissionv1.PackageList, error)
}

// Pruner deletes an archive when no Package named it on two passes in a row. The storage service
// reports no upload times, so the second pass is what protects an archive whose Package is still
// to be written. A Pruner is not safe for concurrent use.
type Pruner struct {
	Packages PackageLister
	Storage  *Storage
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
// that a dry run would have deleted. If a listing fails, it deletes nothing and the count of passes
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
	named, err := p.namedArchives(ctx)
	if err != nil {
		return nil, fmt.Errorf("nothing deleted: listing Packages: %w", err)
	}

	p.suspects = sets.New[string]()
	var pruned []string
	var failures []error
	for _, archive := range archives {
		if named.Has(archive.uuid) {
			continue
		}
		p.suspects.Insert(archive.id)
		if !earlier.Has(archive.id) {
			continue
		}
		if err := p.prune(ctx, archive.id); err != nil {
			failures = append(failures, err)
			continue
		}
		pruned = append(pruned, archive.id)
	}
	p.Log.Info("pass complete", "archives", len(archives), "unreferenced", p.suspects.Len(),
		"pruned", len(pruned), "otherFiles", foreign, "dryRun", p.DryRun)
	return pruned, errors.Join(failures...)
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

// namedArchives returns every UUID in the URL of any Package. One archive has many spellings (an
// absolute or relative id, a bucket's own URL), and the UUID is the part that they share.
func (p *Pruner) namedArchives(ctx context.Context) (sets.Set[string], error) {
	named := sets.New[string]()
	options := metav1.ListOptions{Limit: packagesPerPage}
	for {
		pageContext, cancel := context.WithTimeout(ctx, requestTimeout)
		page, err := p.Packages.List(pageContext, options)
		cancel()
		if err != nil {
			return nil, err
		}
		for i := range page.Items {
			named.Insert(uuidsIn(page.Items[i].Spec.Source.URL)...)
			named.Insert(uuidsIn(page.Items[i].Spec.Deployment.URL)...)
		}
		if page.Continue == "" {
			return named, nil
		}
		options.Continue = page.Continue
	}
}

const uuidPattern = `[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`

var anyUUID = regexp.MustCompile(uuidPattern)

// uuidsIn never fails, so that one tenant's malformed URL cannot stop pruning for everyone.
func uuidsIn(address string) []string {
	found := anyUUID.FindAllString(address, -1)
	if decoded, err := url.QueryUnescape(address); err == nil {
		found = append(found, anyUUID.FindAllString(decoded, -1)...)
	}
	return found
}
