package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/tenants"
	"example.com/fission-multitenant/test/harness/tool"
)

// writers is the number of parallel writers, for the floor and for the labels.
const writers = 16

// tenantKinds are the kinds of object that any contender makes in a tenant.
var tenantKinds = []client.Object{
	&corev1.ServiceAccount{}, &rbacv1.RoleBinding{}, &networkingv1.NetworkPolicy{}, &corev1.Secret{}, &corev1.Event{},
}

// stage is the one API server, and the namespaces that the contenders take in turn.
type stage struct {
	tenants.Rig
	names []string
	// used is how many of the namespaces may hold something.
	used    int
	running *running
	// profiles is the folder for the API server's CPU profiles, or empty.
	profiles string
}

// start installs our chart first, because the peer needs its CRDs, which outlast it.
func (s *stage) start(ctx context.Context) error {
	chart, err := ourChart()
	if err != nil {
		return err
	}
	return s.Start(ctx, controlplane.Options{Durable: true}, chart)
}

// replaceRelease clears the cluster and installs another chart, so that no contender pays for another's policies.
func (s *stage) replaceRelease(ctx context.Context, chart controlplane.Chart) (err error) {
	if err := errors.Join(s.clear(ctx), s.Release.Uninstall(ctx)); err != nil {
		return err
	}
	chart.TakeOwnership = true
	s.Release, err = s.Install(ctx, chart)
	return err
}

// ourChart has the values that the docs give for 1,000 tenants.
func ourChart(set ...string) (controlplane.Chart, error) {
	values, err := os.ReadFile(filepath.Join(tool.Root(), "examples", "1000-tenants.yaml"))
	return controlplane.Chart{Values: string(values), Set: set}, err
}

func (s *stage) installOurs(ctx context.Context) error {
	chart, err := ourChart()
	if err != nil {
		return err
	}
	return s.replaceRelease(ctx, chart)
}

func (s *stage) upgrade(ctx context.Context, set ...string) error {
	chart, err := ourChart(set...)
	if err != nil {
		return err
	}
	return s.Release.Upgrade(ctx, chart)
}

// each calls do for every name, from parallel writers.
func each(names []string, do func(name string) error) error {
	var group errgroup.Group
	group.SetLimit(writers)
	for _, name := range names {
		group.Go(func() error { return do(name) })
	}
	return group.Wait()
}

// reserve makes sure that the first count namespaces exist, and notes that they are about to be used.
func (s *stage) reserve(ctx context.Context, count int) error {
	s.used = max(s.used, count)
	have := len(s.names)
	for len(s.names) < count {
		s.names = append(s.names, fmt.Sprintf("tenant-%05d", len(s.names)))
	}
	return each(s.names[have:], func(name string) error {
		return s.Client.Create(ctx, &corev1.Namespace{ObjectMeta: tenants.Named("", name)})
	})
}

// clear stops the contender and deletes all that it made.
func (s *stage) clear(ctx context.Context) error {
	if s.running != nil && s.running.process != nil {
		if err := s.running.process.Stop(); err != nil {
			return err
		}
	}
	s.running = nil
	err := each(s.names[:s.used], func(name string) error {
		problems := []error{label.Set(ctx, s.Client, name, tenants.Unmanaged, nswatcher.EnabledLabel+"=", nswatcher.ServedLabel+"=")}
		for _, kind := range tenantKinds {
			problems = append(problems, s.Client.DeleteAllOf(ctx, kind, client.InNamespace(name)))
		}
		registration := tenants.Registration(name)
		if s.Client.Get(ctx, client.ObjectKeyFromObject(registration), registration) == nil && len(registration.Finalizers) > 0 {
			registration.Finalizers = nil
			problems = append(problems, s.Client.Update(ctx, registration))
		}
		return errors.Join(append(problems, client.IgnoreNotFound(s.Client.Delete(ctx, registration)))...)
	})
	s.used = 0
	return err
}

// countObjects returns how many objects a tenant has, with its FissionTenant.
func (s *stage) countObjects(ctx context.Context, name string) (int, error) {
	count := 1
	for _, kind := range tenantKinds {
		named, err := s.Client.GroupVersionKindFor(kind)
		if err != nil {
			return 0, err
		}
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(named)
		if err := s.Client.List(ctx, list, client.InNamespace(name)); err != nil {
			return 0, err
		}
		count += len(list.Items)
	}
	return count, nil
}
