// Package janitor subscribes the parts that make up for what the engine leaves undone in a tenant.
//
// While a tenant is served they decide from caches, and make no request unless there is something to do.
package janitor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
	"example.com/fission-multitenant/internal/tenant/offboard"
	"example.com/fission-multitenant/internal/tenant/stalepods"
	"example.com/fission-multitenant/pkg/nswatcher"
)

// part is a janitor as the manager sees it.
type part struct {
	add, remove action
	step        nswatcher.RemoveStep
	static      bool
	// forget, if set, drops what the janitor remembers of a namespace whose offboarding has ended.
	forget func(namespace string)
	// holdKubewatcher, if set, gives the reason for which the kubewatcher's binding must outlast the tenant.
	holdKubewatcher func(ctx context.Context, namespace string) (string, error)
}

var janitors = map[string]func(offboard.Cluster) part{
	"stalePools": func(c offboard.Cluster) part { return part{add: forPods(stalepods.StalePools(c.Cluster))} },
	"keyRotation": func(c offboard.Cluster) part {
		return part{add: forPods(stalepods.KeyRotation(c.Cluster)), static: true}
	},
	"muteTriggers": func(c offboard.Cluster) part {
		janitor := offboard.NewMuteTriggers(c)
		return part{add: forOffboarding(janitor.Add), remove: forOffboarding(janitor.Remove), step: nswatcher.StepPurge, forget: janitor.Forget}
	},
	"suspend": func(c offboard.Cluster) part {
		janitor := offboard.NewSuspend(c)
		return part{add: forOffboarding(janitor.Add), remove: forOffboarding(janitor.Remove), step: nswatcher.StepDrain, forget: janitor.Forget}
	},
	"watchTriggers": func(c offboard.Cluster) part {
		janitor := offboard.NewWatchTriggers(c)
		return part{add: forOffboarding(janitor.Add), remove: forOffboarding(janitor.Remove), step: nswatcher.StepDrain, holdKubewatcher: janitor.Hold}
	},
	"namespaceDeletion": func(c offboard.Cluster) part {
		return part{remove: forOffboarding(offboard.NewNamespaceDeletion(c).Remove), step: nswatcher.StepDrain}
	},
}

// Names lists the janitors that [Options.Enabled] can name.
func Names() []string { return slices.Sorted(maps.Keys(janitors)) }

// Options chooses the janitors.
type Options struct {
	// Enabled holds some or all of [Names].
	Enabled []string
	// Purge makes offboarding delete the tenant's Fission objects, Functions and Packages included.
	Purge bool
	// ReleaseNamespace is where the control plane runs.
	ReleaseNamespace string
	Log              logr.Logger
}

// Validate refuses a name that is not a janitor's.
func (o Options) Validate() error {
	for _, name := range o.Enabled {
		if janitors[name] == nil {
			return fmt.Errorf("there is no janitor named %q; choose from %s", name, strings.Join(Names(), ", "))
		}
	}
	return nil
}

// Subscribe adds the janitors to a manager that has not started yet. It returns the function that keeps their
// caches, which must run beside the manager until its context is done.
func Subscribe(config *rest.Config, manager *nswatcher.Manager, options Options) (func(context.Context) error, error) {
	api, err := kinds.NewClient(config)
	if err := errors.Join(options.Validate(), err); err != nil {
		return nil, err
	}
	c := offboard.Cluster{
		Cluster: &workloads.Cluster{API: api, Caches: watch.Group{API: api.Watcher}, Wake: manager.Enqueue, Log: options.Log},
		Purges:  options.Purge, ReleaseNamespace: options.ReleaseNamespace,
	}
	afterListing := func(act action) func(context.Context, nswatcher.Tenant) error {
		if act == nil {
			return nil
		}
		return func(ctx context.Context, tenant nswatcher.Tenant) error {
			if err := c.Caches.Await(ctx); err != nil {
				return err
			}
			return act(ctx, managedTenant{manager, tenant})
		}
	}
	subscribe := func(name string, p part) {
		err = errors.Join(err, manager.Subscribe(nswatcher.Funcs{Part: name, OnAdd: afterListing(p.add), OnRemove: afterListing(p.remove)},
			nswatcher.Order{Add: nswatcher.StepServe, Remove: p.step, Static: p.static}))
		if p.forget != nil {
			// No janitor is called again once an offboarding has ended.
			manager.Observe(func(outcome nswatcher.Outcome) {
				if outcome.Record.Phase == nswatcher.PhaseRemoved {
					p.forget(outcome.Record.Name)
				}
			})
		}
		if p.holdKubewatcher != nil {
			manager.Retain("fission-kubewatcher", func(ctx context.Context, tenant nswatcher.Tenant) (string, error) {
				return p.holdKubewatcher(ctx, tenant.Name)
			})
		}
	}
	for _, name := range Names() {
		if slices.Contains(options.Enabled, name) {
			subscribe(name, janitors[name](c))
		}
	}
	if options.Purge {
		janitor := offboard.NewPurge(c)
		subscribe("purge", part{add: forOffboarding(janitor.Add), remove: forOffboarding(janitor.Remove), step: nswatcher.StepPurge, forget: janitor.Forget})
	}
	return c.Caches.Run, err
}
