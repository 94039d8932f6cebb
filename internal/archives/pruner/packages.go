package pruner

import (
	"context"
	"net/url"
	"regexp"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

// A Package can embed two archives of 256 KiB, so pages are small.
const packagesPerPage = 25

// PackageLister lists the Packages of every namespace.
type PackageLister interface {
	List(ctx context.Context, options metav1.ListOptions) (*fissionv1.PackageList, error)
}

// ListNamed returns every UUID in the URL of any Package. One archive has many spellings (an absolute or relative id,
// a bucket's own URL), and the UUID is the part that they share. It asks for no resource version, so that the API
// server answers with the present state.
func ListNamed(ctx context.Context, packages PackageLister) (sets.Set[string], error) {
	named := sets.New[string]()
	options := metav1.ListOptions{Limit: packagesPerPage}
	for {
		pageContext, cancel := context.WithTimeout(ctx, requestTimeout)
		page, err := packages.List(pageContext, options)
		cancel()
		if err != nil {
			return nil, err
		}
		for i := range page.Items {
			spec := &page.Items[i].Spec
			named.Insert(UUIDsIn(spec.Source.URL)...).Insert(UUIDsIn(spec.Deployment.URL)...)
		}
		if page.Continue == "" {
			return named, nil
		}
		options.Continue = page.Continue
	}
}

const uuidPattern = `[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`

var anyUUID = regexp.MustCompile(uuidPattern)

// UUIDsIn never fails, so that one tenant's malformed URL cannot stop pruning for everyone.
func UUIDsIn(address string) []string {
	found := anyUUID.FindAllString(address, -1)
	if decoded, err := url.QueryUnescape(address); err == nil {
		found = append(found, anyUUID.FindAllString(decoded, -1)...)
	}
	return found
}
