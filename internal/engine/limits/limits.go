// Package limits says how much one namespace may ask of the processes that all share.
//
// The chart hands a [Table] to a sidecar in the flag --limits, and served.State has the [Limits] of each namespace.
package limits

import (
	"cmp"
	"time"
)

// Limits are those of one namespace. A field that is zero sets no limit. Each process counts for itself, so the limits
// on calls hold for each router pod.
type Limits struct {
	// CallsInFlight counts the calls that have begun and not ended, open WebSockets and waiting calls among them.
	CallsInFlight int
	// BytesInFlight counts the request bodies of those calls.
	BytesInFlight int64
	// WaitingCalls counts the calls that wait for a pod.
	WaitingCalls int
	// CallsPerSecond is the rate at which calls may begin.
	CallsPerSecond int
	// StoredBytes counts the namespace's archives in storage, uploaded or built.
	StoredBytes int64
	// BuildTime is how long one build may run.
	BuildTime time.Duration
}

// Table has the limits of every profile.
type Table struct {
	// Common holds where no profile says otherwise.
	Common Limits
	// Profiles has the whole limits of each profile that changes any.
	Profiles map[string]Limits
	// DefaultProfile is that of the tenants without the profile label.
	DefaultProfile string
}

// OfTenant returns a tenant's limits, given its profile label. A paused or unknown profile has the common ones.
func (t Table) OfTenant(label string) Limits {
	if own, changed := t.Profiles[cmp.Or(label, t.DefaultProfile)]; changed {
		return own
	}
	return t.Common
}

// OfStatic returns the limits of a static namespace. Its owners are trusted, so neither its rate nor its storage is
// rationed. Its callers are not, so the limits that keep a shared process alive hold there too.
func (t Table) OfStatic() Limits {
	static := t.Common
	static.CallsPerSecond, static.StoredBytes = 0, 0
	return static
}
