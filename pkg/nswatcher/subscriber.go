package nswatcher

import (
	"context"
	"time"

	"example.com/fission-multitenant/internal/kube/task"
)

// Tenant is a namespace as a subscriber sees it.
type Tenant struct {
	// Name is the namespace's name.
	Name    string
	Source  Source
	Profile string
	// Paused says that its label names the built-in profile "paused". Profile is then the one that it had before.
	Paused bool
	// Registered says whether a FissionTenant names the namespace, so that the engine hears what happens in it.
	Registered bool
	// Terminating is true once the namespace is being deleted, and stays true when it is Gone.
	Terminating bool
	Gone        bool
	// Suspended says whether the namespace's annotation fission.io/suspended names workloads that were stopped.
	Suspended bool
	// KeysChanged is when a new master key last changed the tenant's keys, or zero. Pods that started
	// earlier hold the old keys.
	KeysChanged time.Time
	// AccountsChanged is when the newest of the blueprint's ServiceAccounts was made, or zero. Pods that
	// started earlier may hold a token that the API server no longer accepts.
	AccountsChanged time.Time

	pass *pass
}

// Subscriber keeps one part of every tenant.
//
// Its methods run at every reconcile, at start-up too, so each must be idempotent and should make no request
// when there is nothing to do. Calls for one namespace never overlap; calls for different ones do. An error
// fails the part and is retried with backoff, unless it comes from [Pending].
type Subscriber interface {
	// Name is the name of the part.
	Name() string
	// Add is called for a wanted namespace whose part is not active.
	Add(ctx context.Context, tenant Tenant) error
	// Resync is called for a wanted namespace whose part is active.
	Resync(ctx context.Context, tenant Tenant) error
	// Remove is called for a namespace that is being offboarded or deleted.
	Remove(ctx context.Context, tenant Tenant) error
}

// Funcs makes a [Subscriber] of functions. A nil OnResync falls back to OnAdd; any other nil does nothing.
type Funcs struct {
	Part                      string
	OnAdd, OnResync, OnRemove func(ctx context.Context, tenant Tenant) error
}

// Name returns Part.
func (f Funcs) Name() string { return f.Part }

// Add calls OnAdd.
func (f Funcs) Add(ctx context.Context, tenant Tenant) error {
	if f.OnAdd == nil {
		return nil
	}
	return f.OnAdd(ctx, tenant)
}

// Resync calls OnResync, or else OnAdd.
func (f Funcs) Resync(ctx context.Context, tenant Tenant) error {
	if f.OnResync == nil {
		return f.Add(ctx, tenant)
	}
	return f.OnResync(ctx, tenant)
}

// Remove calls OnRemove.
func (f Funcs) Remove(ctx context.Context, tenant Tenant) error {
	if f.OnRemove == nil {
		return nil
	}
	return f.OnRemove(ctx, tenant)
}

// AddStep says when a subscriber's Add and Resync run. The subscribers of one step run side by side.
type AddStep int

// The steps of onboarding, in order.
const (
	stepMark AddStep = iota - 2
	stepProfile
	// StepProvision makes what functions need. The tenant is registered only once all of it is there.
	StepProvision
	// StepRegister makes the FissionTenant.
	StepRegister
	// StepServe is for work on a tenant that the engine serves.
	StepServe
)

// RemoveStep says when a subscriber's Remove runs. A step starts only when the one before it is complete.
type RemoveStep int

// The steps of offboarding, in order.
const (
	// StepPurge runs while the engine still hears the namespace and has all its rights there.
	StepPurge RemoveStep = iota
	// StepRevoke takes away the rights with which the engine would start pods again.
	StepRevoke
	// StepDrain stops the tenant's workloads. The watcher still has its own binding.
	StepDrain
	// StepRelease deletes the rest of the blueprint and the keys.
	StepRelease
	// StepUnregister deletes the FissionTenant.
	StepUnregister
	stepUnmark
)

// Order places a subscriber among the others.
type Order struct {
	Add    AddStep
	Remove RemoveStep
	// Static asks for Add and Resync in static namespaces too.
	Static bool
}

// Pending is the error of a subscriber that waits for something. The part does not fail, the record's message
// gives the reason, later steps of a removal wait, and the namespace is reconciled again after the delay at
// the latest.
func Pending(reason string, after time.Duration) error {
	return task.Pending{Reason: reason, After: after}
}

// Hold gives the reason for which a RoleBinding must outlast its tenant, or "" when it may go.
type Hold func(ctx context.Context, tenant Tenant) (reason string, err error)
