package membership

import (
	"cmp"
	"context"

	"example.com/fission-multitenant/internal/engine/names"
)

// ProfileOf returns the profile that a namespace's labels name, and whether it is paused. A paused tenant keeps the
// guardrails of the profile that it had.
func ProfileOf(labels map[string]string) (profile string, paused bool) {
	if labels[names.ProfileLabel] == names.PausedProfile {
		return labels[names.PausedFromLabel], true
	}
	return cmp.Or(labels[names.ProfileLabel], labels[names.PausedFromLabel]), false
}

// FollowPause notes the profile of a tenant that has been paused, which is the last that it had, and tells namespace of
// it. If the pause ends with no other profile named, that one comes back. Otherwise taking the label off would leave an
// untrusted tenant without its sandbox.
func (n *Namespaces) FollowPause(ctx context.Context, namespace *Namespace, last string) error {
	switch {
	case namespace.Paused && namespace.pausedFrom == "" && last != "":
		namespace.Profile = last
		return n.setLabels(ctx, *namespace, map[string]string{names.PausedFromLabel: last})
	case namespace.Paused || namespace.pausedFrom == "":
		return nil
	}
	// The version keeps this from undoing a pause, or a choice of profile, that the cache does not show yet.
	cached, _ := n.Cache.Get(namespace.Name, namespace.Name)
	if cached.Value != *namespace {
		return nil
	}
	return n.setLabelsAt(ctx, *namespace, cached.Version, map[string]string{names.PausedFromLabel: "", names.ProfileLabel: namespace.Profile})
}
