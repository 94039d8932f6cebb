package janitor

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	applycorev1 "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
)

const (
	ledgerName = "fission-suspended"
	ledgerKey  = "suspended.json"
)

// ledger says what was stopped in a namespace. It lives in a ConfigMap there, because the right to annotate
// a Deployment would also be the right to read that namespace's Secrets.
type ledger struct {
	Deployments   map[string]int32 `json:"deployments"`
	ScaledObjects []string         `json:"scaledObjects,omitempty"`
}

// The watcher may read ConfigMaps of this one name only, which a list shows by its field selector.
func ledgerOnly(options *metav1.ListOptions) { options.FieldSelector = "metadata.name=" + ledgerName }

func (c *crew) followLedgers() view {
	return c.followMetadata("the ConfigMaps "+ledgerName, corev1.SchemeGroupVersion.WithResource("configmaps"), ledgerOnly)
}

// readLedger returns an empty ledger where there is none.
func (c *crew) readLedger(ctx context.Context, namespace string) (ledger, error) {
	var options metav1.ListOptions
	ledgerOnly(&options)
	list, err := c.kube.CoreV1().ConfigMaps(namespace).List(ctx, options)
	if err != nil {
		return ledger{}, fmt.Errorf("reading ConfigMap %s: %w", ledgerName, err)
	}
	var stopped ledger
	for _, stored := range list.Items {
		if stored.Labels[nswatcher.OwnerLabel] != nswatcher.Owner {
			return ledger{}, fmt.Errorf("ConfigMap %s/%s was not made by the watcher, which needs that name to record replica counts; rename it", namespace, ledgerName)
		}
		if err := json.Unmarshal([]byte(stored.Data[ledgerKey]), &stopped); err != nil {
			return ledger{}, fmt.Errorf("ConfigMap %s/%s has a damaged %s; mend it, or delete it and scale the Deployments by hand: %w", namespace, ledgerName, ledgerKey, err)
		}
	}
	if stopped.Deployments == nil {
		stopped.Deployments = map[string]int32{}
	}
	return stopped, nil
}

func (c *crew) addToLedger(ctx context.Context, namespace string, deployments []appsv1.Deployment, scalers []string) error {
	stopped, err := c.readLedger(ctx, namespace)
	if err != nil {
		return err
	}
	for _, deployment := range deployments {
		stopped.Deployments[deployment.Name] = *deployment.Spec.Replicas
	}
	stopped.ScaledObjects = slices.Compact(slices.Sorted(slices.Values(append(stopped.ScaledObjects, scalers...))))
	text, err := json.Marshal(stopped)
	if err != nil {
		return err
	}
	_, err = c.kube.CoreV1().ConfigMaps(namespace).Apply(ctx,
		applycorev1.ConfigMap(ledgerName, namespace).
			WithLabels(map[string]string{nswatcher.OwnerLabel: nswatcher.Owner}).
			WithData(map[string]string{ledgerKey: string(text)}),
		metav1.ApplyOptions{FieldManager: nswatcher.Owner, Force: true})
	if err != nil {
		return fmt.Errorf("writing ConfigMap %s: %w", ledgerName, err)
	}
	return nil
}

func (c *crew) deleteLedger(ctx context.Context, namespace string) error {
	if err := c.kube.CoreV1().ConfigMaps(namespace).Delete(ctx, ledgerName, metav1.DeleteOptions{}); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("deleting ConfigMap %s: %w", ledgerName, err)
	}
	return nil
}
