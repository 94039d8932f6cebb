package faults

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

func TestRandomRunsAgreeWithThePlainModel(t *testing.T) {
	w := newWorld(t, 25)
	watcher := rig.Watch(t, controlplane.WatcherOptions{})
	for range 4 {
		for range 80 {
			name := w.names[w.random.IntN(len(w.names))]
			_, exists := w.wanted[name]
			switch roll := w.random.IntN(10); {
			case !exists:
				w.create(name)
			case roll < 4:
				w.want(name, true)
			case roll < 6:
				w.want(name, false)
			case roll < 8:
				rig.Label(t, name, w.randomProfile())
			case roll < 9:
				w.destroy(name)
			default:
				w.destroy(name)
				w.create(name)
				w.want(name, true)
			}
		}
		w.verify(watcher)
	}
}

// destroy deletes a namespace as Kubernetes' namespace controller would, but without its pause of five seconds,
// so that the name can be used again while the watcher is still at work on it.
func (w *world) destroy(name string) {
	namespace := &corev1.Namespace{ObjectMeta: tenants.Named("", name)}
	rig.Delete(w.T, namespace)
	// Admission learns of the deletion through a cache, so for a moment it still takes writes.
	tenants.Await(w.T, func() error {
		if rig.Client.Create(w.Context(), &corev1.ConfigMap{ObjectMeta: tenants.Named(name, "probe")}, client.DryRunAll) == nil {
			return errors.New("the namespace still takes new objects")
		}
		return nil
	})
	tenants.Await(w.T, func() error { return empty(w.Context(), name) })
	require.NoError(w, finalize(w.Context(), namespace))
	delete(w.wanted, name)
}

// empty deletes the objects of a namespace, and returns an error if it found any.
func empty(ctx context.Context, namespace string) error {
	var found error
	for _, list := range []client.ObjectList{
		&corev1.ServiceAccountList{}, &corev1.SecretList{}, &rbacv1.RoleBindingList{},
		&networkingv1.NetworkPolicyList{}, &corev1.ResourceQuotaList{}, &corev1.LimitRangeList{},
	} {
		err := errors.Join(rig.Client.List(ctx, list, client.InNamespace(namespace)), meta.EachListItem(list, func(item runtime.Object) error {
			found = errors.New("the namespace is not empty")
			return client.IgnoreNotFound(rig.Client.Delete(ctx, item.(client.Object)))
		}))
		if err != nil {
			return err
		}
	}
	return found
}

// finalize lets a namespace go that is being deleted.
func finalize(ctx context.Context, namespace *corev1.Namespace) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		if err := rig.Client.Get(ctx, client.ObjectKeyFromObject(namespace), namespace); err != nil {
			return err
		}
		namespace.Spec.Finalizers = nil
		return rig.Client.SubResource("finalize").Update(ctx, namespace)
	})
}
