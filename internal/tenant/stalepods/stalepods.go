// Package stalepods has the janitors that make up for what the engine leaves undone in a tenant that it serves.
// They decide from caches, and make no request unless there is something to do.
package stalepods

import (
	"context"
	"time"

	"example.com/fission-multitenant/internal/engine/workloads"
)

type (
	// Action is one pass of a janitor over a tenant.
	Action = func(context.Context, Tenant) error
	object = workloads.Object
)

// Tenant is a namespace as one reconcile sees it.
type Tenant struct {
	Name string
	// KeysChanged is when its keys last changed, and AccountsChanged when its newest ServiceAccount was made. Either may be zero.
	KeysChanged, AccountsChanged time.Time
}
