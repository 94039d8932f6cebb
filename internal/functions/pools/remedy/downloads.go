package remedy

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/forward"
	"example.com/fission-multitenant/internal/functions/pools/view"
)

const (
	// loadTime is what a pod gets to become ready before its log is read, and the least time between two readings.
	loadTime = 2 * time.Second
	// retryPause spares a storage service that is down, whose every new pod would fail too.
	retryPause = 5 * time.Second
	// verdictMemory is how long a pod's failed load is remembered, so that its log is not read again and again.
	verdictMemory = 10 * time.Minute
)

// failedDownloads replaces a newdeploy pod whose fetcher got no answer from storage.
//
// The fetcher downloads in its first milliseconds and never tries again. A network plugin that rejects a pod until it
// knows its address, as kube-router does, would refuse each successor too, so their fetchers are made to start later.
func (c *cluster) failedDownloads(ctx context.Context, namespace string) (problems error) {
	for _, p := range workloads.Matching(c.Pods, namespace, func(w workloads.Workload) bool {
		return !w.Pooled && !w.Boxed && !w.Ready && w.Started != 0
	}) {
		if c.HasLasted(loadTime, namespace, "unready", p.UID) && c.missedStorage(ctx, p) {
			problems = errors.Join(problems, c.downloadAgain(ctx, p))
		}
	}
	return problems
}

// missedStorage reads the fetcher's log, since nothing else tells a failed download from a slow load.
func (c *cluster) missedStorage(ctx context.Context, p *workloads.Entry) bool {
	key := "missed storage " + string(p.UID)
	if verdict, known := c.Noticed.Get(key); known {
		return verdict.(bool)
	}
	c.Noticed.Set(key, false, loadTime)
	log := view.PodLog(ctx, c.options.Logs, p.Namespace, p.Name, corev1.PodLogOptions{Container: workloads.Fetcher})
	_, cause, final := bytes.Cut(log, []byte(workloads.FetcherGaveUp))
	missed := final && forward.StorageIsAway.Match(cause)
	if final {
		c.Noticed.Set(key, missed, verdictMemory)
	}
	return missed
}

func (c *cluster) downloadAgain(ctx context.Context, p *workloads.Entry) error {
	const reason = "its fetcher got no answer from storage"
	var pod corev1.Pod
	if err := c.API.Get(ctx, client.ObjectKey{Namespace: p.Namespace, Name: p.Name}, &pod); err != nil {
		return client.IgnoreNotFound(err)
	}
	if workloads.AwaitsNetwork(&pod.Spec) {
		if !c.HasLasted(retryPause, p.Namespace, "retry", p.UID) {
			return nil
		}
		_, err := c.endPod(ctx, p, deadGraceSeconds, reason)
		return err
	}
	for _, cached := range workloads.Matching(c.Deployments, p.Namespace, func(w workloads.Workload) bool {
		return w.Function == p.Value.Function && w.TrialOf == p.Value.TrialOf
	}) {
		var deployment appsv1.Deployment
		if err := c.API.Get(ctx, client.ObjectKey{Namespace: cached.Namespace, Name: cached.Name}, &deployment); err != nil {
			return client.IgnoreNotFound(err)
		}
		// Otherwise the Deployment is rolling already, which takes this pod away.
		if before := deployment.DeepCopy(); !workloads.AwaitsNetwork(&before.Spec.Template.Spec) {
			c.Log.Info("rolling a Deployment", "namespace", p.Namespace, "name", deployment.Name, "reason", reason)
			workloads.AwaitNetwork(&deployment.Spec.Template.Spec)
			if err := c.API.Patch(ctx, &deployment, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
				return fmt.Errorf("changing Deployment %s: %w", deployment.Name, err)
			}
		}
	}
	return nil
}
