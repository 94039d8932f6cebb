package pruner

import (
	"context"
	"net/url"
	"regexp"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// A Package can embed two archives of 256 KiB, so pages are small.
	packagesPerPage = 25
	// The archives that a Package left behind longer ago than this have been pruned, so its changes explain none.
	recently = 24 * time.Hour
)

// PackageLister lists the Packages of every namespace.
type PackageLister interface {
	List(ctx context.Context, options metav1.ListOptions) (*fissionv1.PackageList, error)
}

// references is one listing of the Packages, each known as "namespace/name".
type references struct {
	// namedBy maps every UUID in the URL of any Package to such a Package. One archive has many spellings (an
	// absolute or relative id, a bucket's own URL), and the UUID is the part that they share.
	namedBy map[string]string
	// updates has every Package, with the number of times that its spec was changed, or zero unless it was written recently.
	updates map[string]int64
}

func (r references) name(archive archive) bool {
	_, named := r.namedBy[archive.uuid]
	return named
}

// listReferences asks for no resource version, so that the API server answers with the present state.
func listReferences(ctx context.Context, packages PackageLister) (references, error) {
	found := references{namedBy: map[string]string{}, updates: map[string]int64{}}
	options := metav1.ListOptions{Limit: packagesPerPage}
	for {
		pageContext, cancel := context.WithTimeout(ctx, requestTimeout)
		page, err := packages.List(pageContext, options)
		cancel()
		if err != nil {
			return references{}, err
		}
		for i := range page.Items {
			item := &page.Items[i]
			key := item.Namespace + "/" + item.Name
			found.updates[key] = updatesOf(item)
			for _, uuid := range append(uuidsIn(item.Spec.Source.URL), uuidsIn(item.Spec.Deployment.URL)...) {
				found.namedBy[uuid] = key
			}
		}
		if page.Continue == "" {
			return found, nil
		}
		options.Continue = page.Continue
	}
}

func updatesOf(item *fissionv1.Package) int64 {
	for _, write := range item.ManagedFields {
		if write.Time != nil && time.Since(write.Time.Time) < recently {
			return max(item.Generation-1, 0)
		}
	}
	return 0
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
