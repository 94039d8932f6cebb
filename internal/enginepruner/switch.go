// Package enginepruner decides whether the engine's own archive pruner may run, for a release that is rendered without
// a look at the cluster.
//
// That pruner reads the Packages of the static namespaces only, and so deletes the code of every former tenant. The
// storage service takes its PRUNE_ENABLED from a ConfigMap, and does not start until this package has written it.
package enginepruner

import (
	"context"
	"fmt"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/klog/v2"

	"example.com/fission-multitenant/internal/keep"
)

// The chart has these names too.
const (
	switchName    = "fission-engine-pruner"
	switchKey     = "PRUNE_ENABLED"
	watchersLease = "fission-nswatcher"
)

const (
	period      = 5 * time.Second
	passTimeout = time.Minute
	// No object has this resource version, so an apply that carries it can create but never overwrite. A plain create
	// would do the same, but RBAC cannot limit it by name.
	createOnly = "1"
)

// Switch keeps the ConfigMap that turns the engine's pruner on or off.
type Switch struct {
	Client kubernetes.Interface
	// Release and Namespace name the Helm release that may take the ConfigMap over.
	Release, Namespace string
}

// Run sets the switch now and every few seconds, until the context is done.
func (s Switch) Run(ctx context.Context) {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		pass, cancel := context.WithTimeout(ctx, passTimeout)
		defer cancel()
		if err := s.set(pass); err != nil && ctx.Err() == nil {
			klog.FromContext(ctx).Error(err, "The storage service cannot start without the ConfigMap "+switchName)
		}
	}, period)
}

// set turns the switch off if a watcher has ever run here. It turns it on only where there is no switch yet.
func (s Switch) set(ctx context.Context) error {
	configMaps := s.Client.CoreV1().ConfigMaps(s.Namespace)
	version, present := createOnly, ""
	switch live, err := configMaps.Get(ctx, switchName, metav1.GetOptions{}); {
	case err == nil:
		version, present = live.ResourceVersion, live.Data[switchKey]
	case !apierrors.IsNotFound(err):
		return fmt.Errorf("reading the ConfigMap %s: %w", switchName, err)
	}
	if present == "false" {
		return nil
	}

	// No tool made the Lease, so none prunes it: it outlasts the watcher and the last tenant.
	_, err := s.Client.CoordinationV1().Leases(s.Namespace).Get(ctx, watchersLease, metav1.GetOptions{})
	if err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("reading the Lease %s: %w", watchersLease, err)
	}
	// The engine takes any text that it cannot parse for "true", which is not what the author of "no" meant.
	wanted := strconv.FormatBool(apierrors.IsNotFound(err) && (version == createOnly || present == "true"))
	if wanted == present {
		return nil
	}

	// With Helm's marks and field manager, a later upgrade that renders the ConfigMap takes it over.
	configMap := corev1apply.ConfigMap(switchName, s.Namespace).
		WithResourceVersion(version).
		WithLabels(map[string]string{"app.kubernetes.io/managed-by": "Helm"}).
		WithAnnotations(map[string]string{"meta.helm.sh/release-name": s.Release, "meta.helm.sh/release-namespace": s.Namespace}).
		WithAnnotations(keep.Annotations()).
		WithData(map[string]string{switchKey: wanted})
	if _, err := configMaps.Apply(ctx, configMap, metav1.ApplyOptions{FieldManager: "helm", Force: true}); err != nil {
		return fmt.Errorf("writing the ConfigMap %s: %w", switchName, err)
	}
	klog.FromContext(ctx).Info("Set the switch of the engine's archive pruner", "configMap", switchName, switchKey, wanted)
	return nil
}
