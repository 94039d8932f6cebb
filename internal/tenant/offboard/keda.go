package offboard

import (
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
)

// pausedAnnotation makes KEDA hold a connector at that many replicas. A connector that went on running would
// take messages off its queue for a function that no longer answers.
const pausedAnnotation = "autoscaling.keda.sh/paused-replicas"

// connectorLabel has, on a connector's pod, the name of its trigger.
const connectorLabel = "app"

const annotationPatch = `{"metadata":{"annotations":{%s:%s}}}`

// runningScalers names the engine's ScaledObjects that nobody has paused.
func (c Cluster) runningScalers(ctx context.Context, namespace string) ([]string, error) {
	running, _, err := c.scalers(ctx, namespace)
	return running, err
}

// scalers also names those that are held at no pods. Each is named after its trigger.
func (c Cluster) scalers(ctx context.Context, namespace string) (running, stopped []string, err error) {
	triggers, err := c.List(ctx, namespace, kinds.QueueTrigger)
	for _, trigger := range triggers {
		scaler := kinds.ScaledObject.Named(namespace, trigger.Name)
		if err := c.API.Get(ctx, client.ObjectKeyFromObject(scaler), scaler); client.IgnoreNotFound(err) != nil {
			return nil, nil, fmt.Errorf("reading ScaledObject %s: %w", trigger.Name, err)
		}
		owned := slices.ContainsFunc(scaler.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return owner.UID == trigger.UID })
		if replicas, paused := scaler.GetAnnotations()[pausedAnnotation]; owned && !paused {
			running = append(running, trigger.Name)
		} else if owned && replicas == "0" {
			stopped = append(stopped, trigger.Name)
		}
	}
	return running, stopped, err
}

// stopConnectors pauses a tenant's scalers, and waits for their connectors to end. [Suspend] lets them go on.
func (c Cluster) stopConnectors(ctx context.Context, tenant Tenant) error {
	running, stopped, err := c.scalers(ctx, tenant.Name)
	if err != nil || len(running)+len(stopped) == 0 {
		return err
	}
	if len(running) > 0 {
		if err := c.addToLedger(ctx, tenant.Name, nil, running); err != nil {
			return err
		}
	}
	for _, name := range running {
		err = errors.Join(err, c.holdScaler(ctx, tenant.Name, name, "0"))
	}
	pods, problem := c.List(ctx, tenant.Name, kinds.Pod, client.HasLabels{connectorLabel})
	if err = errors.Join(err, problem); err == nil && slices.ContainsFunc(pods, func(pod metav1.PartialObjectMetadata) bool {
		return slices.Contains(running, pod.Labels[connectorLabel]) || slices.Contains(stopped, pod.Labels[connectorLabel])
	}) {
		return task.Pending{Reason: "waiting for KEDA to stop the connectors", After: workloads.Recheck}
	}
	return err
}

// holdScaler takes "0" to pause a ScaledObject, and nil to let it go on.
func (c Cluster) holdScaler(ctx context.Context, namespace, name string, replicas any) error {
	return c.Patch(ctx, kinds.ScaledObject, namespace, name, annotationPatch, pausedAnnotation, replicas)
}
