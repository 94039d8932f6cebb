package versioning

import (
	"fmt"
	"slices"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
)

// poolHasMoved says whether a version runs in a pod that its pool would no longer make.
func poolHasMoved(s *subject, v versions.Version) bool {
	return slices.ContainsFunc(s.pods, func(pod *workloads.Entry) bool {
		have := pod.Value
		return have.Specialized && !have.Draining && have.Generation == fmt.Sprint(v.Generation) && hasRolled(have, s.spares)
	})
}

// hasRolled waits until a pool has only pods of another template, so that a trial is sure to get one of those. A new
// fetcher, as an upgrade brings, is no reason to replace a pod that has its code.
func hasRolled(pod workloads.Workload, spares []*workloads.Entry) (rolled bool) {
	for _, spare := range spares {
		if spare := spare.Value; spare.Environment == pod.Environment && spare.PerImage == pod.PerImage {
			if spare.Template == pod.Template || spare.Runtime == pod.Runtime {
				return false
			}
			rolled = rolled || spare.Ready
		}
	}
	return rolled
}
