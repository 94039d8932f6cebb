package janitor

import (
	"context"

	"example.com/fission-multitenant/internal/tenant/offboard"
	"example.com/fission-multitenant/internal/tenant/stalepods"
	"example.com/fission-multitenant/pkg/nswatcher"
)

// managedTenant is a tenant with the manager that reconciles it. It is the janitors' [offboard.Watcher].
type managedTenant struct {
	manager *nswatcher.Manager
	nswatcher.Tenant
}

func (t managedTenant) Confirm(ctx context.Context) error { return t.manager.Confirm(ctx, t.Tenant) }

func (t managedTenant) Recall(ctx context.Context) error { return t.manager.Recall(ctx, t.Tenant) }

func (t managedTenant) Unregister(ctx context.Context) error {
	return t.manager.Unregister(ctx, t.Tenant)
}

// action is one pass of a janitor over a tenant.
type action = func(context.Context, managedTenant) error

func forPods(act stalepods.Action) action {
	return func(ctx context.Context, t managedTenant) error {
		return act(ctx, stalepods.Tenant{Name: t.Name, KeysChanged: t.KeysChanged, AccountsChanged: t.AccountsChanged})
	}
}

func forOffboarding(act func(context.Context, offboard.Tenant) error) action {
	return func(ctx context.Context, t managedTenant) error {
		return act(ctx, offboard.Tenant{
			Name: t.Name, Registered: t.Registered, Terminating: t.Terminating, Gone: t.Gone, Suspended: t.Suspended, Paused: t.Paused, Watcher: t,
		})
	}
}
