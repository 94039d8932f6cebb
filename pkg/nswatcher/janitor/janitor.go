// Package janitor holds the subscribers that make up for what the engine leaves undone in a tenant.
//
// Each janitor has a file of its own, which names the engine's defect, and can be switched off. While a
// tenant is served they decide from caches, and make no request unless there is something to do.
package janitor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	fission "github.com/fission/fission/pkg/generated/clientset/versioned/typed/core/v1"
	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"example.com/fission-multitenant/pkg/nswatcher"
)

var subscribers = map[string]func(*crew) error{
	"suspend":            subscribeSuspend,
	"stalePools":         subscribeStalePools,
	"environmentUpdates": subscribeEnvironmentUpdates,
	"keyRotation":        subscribeKeyRotation,
	"watchTriggers":      subscribeWatchTriggers,
	"muteTriggers":       subscribeMuteTriggers,
	"namespaceDeletion":  subscribeNamespaceDeletion,
}

// Names lists the janitors that [Options.Enabled] can name.
func Names() []string { return slices.Sorted(maps.Keys(subscribers)) }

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
		if subscribers[name] == nil {
			return fmt.Errorf("there is no janitor named %q; choose from %s", name, strings.Join(Names(), ", "))
		}
	}
	return nil
}

// crew is what the janitors share.
type crew struct {
	Options
	manager  *nswatcher.Manager
	kube     kubernetes.Interface
	metadata metadata.Interface
	fission  fission.CoreV1Interface
	// informers holds, by description, only the caches that an enabled janitor asked for.
	informers map[string]cache.SharedIndexInformer
	// filled is closed when every cache has had its first listing, and refused when one such listing has failed.
	filled, refused chan struct{}
	refusal         atomic.Pointer[error]
}

// Subscribe adds the janitors to a manager that has not started yet. It returns the function that keeps their
// caches, which must run beside the manager until its context is done.
func Subscribe(config *rest.Config, manager *nswatcher.Manager, options Options) (func(context.Context) error, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	c := &crew{
		Options: options, manager: manager, informers: map[string]cache.SharedIndexInformer{},
		filled: make(chan struct{}), refused: make(chan struct{}),
	}
	var err error
	if c.kube, err = kubernetes.NewForConfig(config); err != nil {
		return nil, err
	}
	if c.metadata, err = metadata.NewForConfig(config); err != nil {
		return nil, err
	}
	if c.fission, err = fission.NewForConfig(config); err != nil {
		return nil, err
	}
	for _, name := range Names() {
		if slices.Contains(options.Enabled, name) {
			err = errors.Join(err, subscribers[name](c))
		}
	}
	if options.Purge {
		err = errors.Join(err, subscribePurge(c))
	}
	return c.keepCaches, err
}

type action = func(context.Context, nswatcher.Tenant) error

// subscribe adds a part that works on tenants which the engine serves, and only from filled caches.
func (c *crew) subscribe(funcs nswatcher.Funcs, order nswatcher.Order) error {
	whenFilled := func(act action) action {
		if act == nil {
			return nil
		}
		return func(ctx context.Context, tenant nswatcher.Tenant) error {
			if err := c.awaitCaches(ctx); err != nil {
				return err
			}
			return act(ctx, tenant)
		}
	}
	funcs.OnAdd, funcs.OnRemove = whenFilled(funcs.OnAdd), whenFilled(funcs.OnRemove)
	order.Add = nswatcher.StepServe
	return c.manager.Subscribe(funcs, order)
}

// released reports that the watcher has no rights left in a namespace, because its offboarding has run to the end or
// it is being deleted. Removal steps still run there for as long as the kubewatcher's binding is held.
func (c *crew) released(ctx context.Context, tenant nswatcher.Tenant) (bool, error) {
	binding, err := c.kube.RbacV1().RoleBindings(tenant.Name).Get(ctx, nswatcher.Owner, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return true, nil
	}
	return err == nil && binding.Labels[nswatcher.OwnerLabel] != nswatcher.Owner, err
}

// The engine's labels on its pods, ReplicaSets and Deployments.
const (
	functionSelector = fissionv1.EXECUTOR_TYPE
	poolSelector     = fissionv1.EXECUTOR_TYPE + "=" + string(fissionv1.ExecutorTypePoolmgr)
	builderLabel     = "owner"
	builderValue     = "buildermgr"
	builderSelector  = builderLabel + "=" + builderValue
)
