package janitor

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// pausedAnnotation makes KEDA hold a connector at that many replicas. A connector that went on running would
// take messages off its queue for a function that no longer answers.
const pausedAnnotation = "autoscaling.keda.sh/paused-replicas"

var scaledObjectResource = schema.GroupVersionResource{Group: "keda.sh", Version: "v1alpha1", Resource: "scaledobjects"}

// runningScalers names the engine's ScaledObjects that nobody has paused. Each is named after its trigger.
func (c *crew) runningScalers(ctx context.Context, namespace string) ([]string, error) {
	triggers, err := c.listFission(ctx, namespace, "messagequeuetriggers", 0)
	if err != nil {
		return nil, err
	}
	var running []string
	for _, trigger := range triggers {
		scaler, err := c.metadata.Resource(scaledObjectResource).Namespace(namespace).Get(ctx, trigger.Name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("reading ScaledObject %s: %w", trigger.Name, err)
		}
		owned := slices.ContainsFunc(scaler.OwnerReferences, func(owner metav1.OwnerReference) bool { return owner.UID == trigger.UID })
		if _, paused := scaler.Annotations[pausedAnnotation]; owned && !paused {
			running = append(running, scaler.Name)
		}
	}
	return running, nil
}

func (c *crew) pauseScaler(ctx context.Context, namespace, name string, pause bool) error {
	value := "null"
	if pause {
		value = `"0"`
	}
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:%s}}}`, pausedAnnotation, value)
	_, err := c.metadata.Resource(scaledObjectResource).Namespace(namespace).
		Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: nswatcher.Owner})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("annotating ScaledObject %s: %w", name, err)
	}
	return nil
}
