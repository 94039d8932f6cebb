package deployments

import (
	"context"
	"fmt"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// tend hands a Deployment to the executor once it has a ready pod, and follows the Function's scale.
//
// The executor misses a change of scale that comes before it has found the Deployment, and starts no pod for a new minimum.
func (f *function) tend(ctx context.Context) error {
	if f.own == nil {
		return nil
	}
	have, scale := f.own.Value, fmt.Sprint(f.Value.MinScale, "-", f.Value.MaxScale)
	switch {
	case have.Unproven && have.Ready:
		return f.patchOwn(ctx, `{"metadata":{"resourceVersion":%s,"annotations":{%s:null}},"spec":{"strategy":%s}}`, workloads.UnprovenAnnotation, rolling(false))
	case have.Unproven || have.Notes.Scale == scale:
		return nil
	}
	var autoscaler autoscalingv2.HorizontalPodAutoscaler
	err := f.API.Get(ctx, client.ObjectKey{Namespace: f.Namespace, Name: f.own.Name}, &autoscaler)
	least := max(1, f.Value.MinScale)
	if spec, most := &autoscaler.Spec, max(least, f.Value.MaxScale); err == nil && (*spec.MinReplicas != least || spec.MaxReplicas != most) {
		spec.MinReplicas, spec.MaxReplicas = &least, most
		err = f.API.Update(ctx, &autoscaler)
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("changing the autoscaler: %w", err)
	}
	return f.patchOwn(ctx, `{"metadata":{"resourceVersion":%s,"annotations":{%s:%s}},"spec":{"replicas":%s}}`,
		workloads.ScaleAnnotation, scale, max(have.Replicas, f.Value.MinScale))
}

// patchOwn changes the very version of the Deployment that was judged, which is the patch's first argument.
func (f *function) patchOwn(ctx context.Context, format string, arguments ...any) error {
	changed, err := f.PatchObject(ctx, kinds.Deployment, f.Namespace, f.own.Name, format, append([]any{fmt.Sprint(f.own.Version)}, arguments...)...)
	if err == nil {
		f.Deployments.Remember(changed)
		f.own = f.Deployments.Entry(changed)
	}
	return err
}
