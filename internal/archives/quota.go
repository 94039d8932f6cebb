package archives

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/archives/pruner"
	"example.com/fission-multitenant/internal/engine/refusal"
)

// maxArchives bounds a tenant's share of the record, which small archives would fill long before the quota.
const maxArchives = 10_000

// names has the UUIDs in a Package's two URLs. An ordinary URL has one.
type names [2]string

func (s *Sidecar) describePackage(object client.Object) (namespace string, named names) {
	whole := object.(*fissionv1.Package)
	for i, address := range []string{whole.Spec.Source.URL, whole.Spec.Deployment.URL} {
		if found := pruner.UUIDsIn(address); len(found) > 0 {
			named[i] = strings.Clone(found[0])
		}
	}
	s.markNamed(whole.Namespace, named)
	return whole.Namespace, named
}

func (s *Sidecar) markNamed(namespace string, named names) {
	for _, uuid := range named {
		s.record.with(namespace, uuid, func(e *entry) { e.wasNamed = true })
	}
}

// makeRoom says whether a tenant may store some more bytes. Replaced archives would lock out a team that deploys often,
// so the oldest of them go before their time. None goes unless the upload then fits.
func (s *Sidecar) makeRoom(ctx context.Context, namespace string, size int64) *refusal.Refusal {
	state, _ := s.Tenants.Lookup(namespace)
	quota, own := state.Limits.StoredBytes, s.record.own(namespace)
	bytes, count := sum(own), len(own)
	fits := func() bool { return bytes+size <= quota && count < maxArchives }
	if quota == 0 || fits() {
		return nil
	}
	named := sets.New[string]()
	for _, p := range s.packages.In(namespace) {
		named.Insert(p.Value[:]...)
	}
	spare := slices.DeleteFunc(slices.Clone(own), func(e entry) bool {
		return state.Paused || named.Has(e.uuid) || !e.wasNamed && time.Since(time.Unix(e.Since, 0)) < s.Grace
	})
	full := func() *refusal.Refusal {
		needed := bytes - sum(spare)
		if needed+size > quota {
			return refusal.New(http.StatusInsufficientStorage, refusal.Quota, "the storage quota of namespace %s is %s, of which %s are in use, and this archive has %s; "+
				"delete Packages or archives, or have an administrator raise storedBytes", namespace, mebibytes(quota), mebibytes(needed), mebibytes(size))
		} else if count-len(spare) >= maxArchives {
			return refusal.New(http.StatusInsufficientStorage, refusal.Quota, "namespace %s has %d archives in use, and its storage quota is %d", namespace, count-len(spare), maxArchives)
		}
		return nil
	}
	// An administrator who keeps every archive has taken on the replaced ones.
	if refused := full(); refused != nil || s.Pruner == nil || s.Pruner.DryRun {
		return refused
	}
	named, err := pruner.ListNamed(ctx, s.PackagesIn(namespace))
	if err != nil {
		return unavailable("listing the Packages, to make room in the storage quota: %v", err)
	}
	spare = slices.DeleteFunc(spare, func(e entry) bool { return named.Has(e.uuid) })
	if refused := full(); refused != nil {
		return refused
	}
	slices.SortFunc(spare, func(a, b entry) int { return cmp.Compare(a.Since, b.Since) })
	for _, e := range spare {
		archive := s.Storage.Of(namespace, e.uuid)
		if err := s.Storage.Delete(ctx, archive); err != nil {
			s.Log.Error(err, "a replaced archive could not be deleted", "id", archive.ID)
			return unavailable("a replaced archive could not be deleted, to make room in the storage quota")
		}
		s.Log.Info("deleted a replaced archive early, for its tenant's quota", "id", archive.ID)
		if bytes, count = bytes-e.Bytes, count-1; fits() {
			break
		}
	}
	return nil
}

func sum(entries []entry) (bytes int64) {
	for _, e := range entries {
		bytes += e.Bytes
	}
	return bytes
}
