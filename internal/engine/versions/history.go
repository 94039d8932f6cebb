package versions

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"example.com/fission-multitenant/internal/kube/watch"
)

// History has the versions of one function, newest first.
type History []Version

// Histories groups a namespace's cached versions by the UID of their Function.
func Histories(cache *watch.Cache[Version], namespace string) map[types.UID]History {
	all := map[types.UID]History{}
	for _, entry := range cache.In(namespace) {
		all[entry.Value.Function] = append(all[entry.Value.Function], entry.Value)
	}
	for _, history := range all {
		history.sort()
	}
	return all
}

// HistoryOf returns the cached versions of one function.
func HistoryOf(cache *watch.Cache[Version], namespace string, function types.UID) (history History) {
	for _, entry := range cache.In(namespace) {
		if entry.Value.Function == function {
			history = append(history, entry.Value)
		}
	}
	history.sort()
	return history
}

func (h History) sort() {
	slices.SortFunc(h, func(a, b Version) int { return cmp.Compare(b.Number, a.Number) })
}

func (h History) newest(match func(Version) bool) (Version, bool) {
	if index := slices.IndexFunc(h, match); index >= 0 {
		return h[index], true
	}
	return Version{}, false
}

// Serving returns the version that takes the calls. A version of another executor cannot, because the router goes by
// the live Function. With no good version, calls go to one that has not failed yet.
func (h History) Serving() (Version, bool) {
	for _, serves := range []func(Version) bool{
		func(v Version) bool { return v.Outcome == Good },
		func(v Version) bool { return v.Outcome == Untried },
		func(v Version) bool { return v.Outcome == Trying && v.Fault == "" },
	} {
		if v, found := h.newest(func(v Version) bool { return v.Executor == h[0].Executor && serves(v) }); found {
			return v, true
		}
	}
	return Version{}, false
}

// Candidate returns the version that is to be loaded apart from callers. Whoever does that gives it to [Store.Conclude]
// within [TryTime].
func (h History) Candidate() (Version, bool) {
	return h.newest(func(v Version) bool { return v.Outcome == Trying })
}

// Wanted returns the version that the user last asked for, by a deploy or a rollback. Its outcome is the verdict.
func (h History) Wanted() (Version, bool) {
	return h.newest(func(v Version) bool { return v.Reason != Refreshed })
}

// RollbackTarget returns the version with a number, or for 0 the last good one before the wanted one. So after a failed
// deploy that is the one which serves, and each further rollback goes one deploy further back.
func (h History) RollbackTarget(number int64) (Version, error) {
	wanted, found := h.Wanted()
	if !found {
		return Version{}, errors.New("the function has no versions yet")
	}
	usable := func(v Version) bool { return (v.Outcome == Good || v.Outcome == Untried) && v.isKept() }
	if number == 0 {
		earlier := slices.DeleteFunc(slices.Clone(h), func(v Version) bool {
			return !usable(v) || v.Origin >= wanted.Origin || v.Executor != wanted.Executor
		})
		if len(earlier) == 0 {
			return Version{}, fmt.Errorf("there is no good version before version %d", wanted.Origin)
		}
		return slices.MaxFunc(earlier, func(a, b Version) int { return cmp.Compare(a.Origin, b.Origin) }), nil
	}
	target, found := h.newest(func(v Version) bool { return v.Number == number })
	if !found {
		target, found = h.newest(func(v Version) bool { return v.Origin == number && usable(v) })
	}
	switch {
	case !found:
		return Version{}, fmt.Errorf("there is no version %d; the last %d are kept", number, Kept)
	case !target.isKept():
		return Version{}, fmt.Errorf("the code of version %d was not kept, because its copy was refused", number)
	case !usable(target):
		return Version{}, fmt.Errorf("version %d never served: its outcome is %q", number, target.Outcome)
	case target.Executor != wanted.Executor:
		return Version{}, fmt.Errorf("version %d ran under the executor %s, and the Function now has %s", number, target.Executor, wanted.Executor)
	default:
		return target, nil
	}
}

// Surplus returns the versions beyond [Kept]. First go those that a later one repeats, then the older ones that never
// served, and last the oldest. So neither daily new Secrets nor a run of failed deploys leaves nothing to go back to.
func (h History) Surplus() []Version {
	if len(h) <= Kept {
		return nil
	}
	serving, _ := h.Serving()
	wanted, _ := h.Wanted()
	var repeated, unserved, rest []Version
	for index, v := range slices.Backward(h) {
		switch {
		case index == 0 || v == serving || v == wanted:
		case slices.ContainsFunc(h[:index], func(later Version) bool { return later.Origin == v.Origin && later.Outcome == Good }):
			repeated = append(repeated, v)
		case v.Outcome != Good && v.Outcome != Untried && index >= Kept/2:
			unserved = append(unserved, v)
		default:
			rest = append(rest, v)
		}
	}
	return slices.Concat(repeated, unserved, rest)[:len(h)-Kept]
}
