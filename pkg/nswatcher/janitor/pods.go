package janitor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// shortGraceSeconds replaces the grace period of a departing tenant's pods. The engine makes a pod sleep
	// through the whole of its own, which the CLI sets to six minutes.
	shortGraceSeconds = 2
	// forceAfter is how long a pod may outstay the short grace period. A kubelet that has begun a long one
	// ignores a shorter one, and a lost node answers to neither.
	forceAfter = 2 * time.Second
	// recheck is the pause between looks at something that a janitor waits for.
	recheck = time.Second
)

var podResource = corev1.SchemeGroupVersion.WithResource("pods")

func (c *crew) functionPods() view {
	return c.followMetadata("function pods", podResource, labelled(functionSelector))
}

// enginePods returns a function that lists the function and builder pods of a namespace.
func (c *crew) enginePods() func(namespace string) []*entry {
	functions := c.functionPods()
	builders := c.followMetadata("builder pods", podResource, labelled(builderSelector))
	return func(namespace string) []*entry {
		return slices.Concat(functions.in(namespace), builders.in(namespace))
	}
}

// retire deletes pods. A nil grace period leaves them their own, so that calls in flight can finish.
func (c *crew) retire(ctx context.Context, pods []*entry, grace *int64, reason string) error {
	var failures []error
	for _, pod := range pods {
		failures = append(failures, c.deletePod(ctx, pod, grace, reason))
	}
	return errors.Join(failures...)
}

// evict takes pods one step towards being gone within seconds. The caller repeats it until they are.
func (c *crew) evict(ctx context.Context, pods []*entry, reason string) error {
	var failures []error
	for _, pod := range pods {
		if grace, due := nextGrace(pod, time.Now()); due {
			failures = append(failures, c.deletePod(ctx, pod, &grace, reason))
		}
	}
	return errors.Join(failures...)
}

// nextGrace gives the grace period with which to delete the pod now, if another deletion is due.
func nextGrace(pod *entry, now time.Time) (seconds int64, due bool) {
	granted := pod.DeletionGracePeriodSeconds
	if !pod.deleting || granted == nil || *granted > shortGraceSeconds {
		return shortGraceSeconds, true
	}
	return 0, *granted > 0 && now.After(pod.DeletionTimestamp.Add(forceAfter))
}

// outstaying counts the pods that evict can still do something about. The rest wait for a finalizer.
func outstaying(pods []*entry) int {
	count := 0
	for _, pod := range pods {
		if granted := pod.DeletionGracePeriodSeconds; granted == nil || *granted > 0 {
			count++
		}
	}
	return count
}

func (c *crew) deletePod(ctx context.Context, pod *entry, grace *int64, reason string) error {
	err := c.kube.CoreV1().Pods(pod.Namespace).Delete(ctx, pod.Name, metav1.DeleteOptions{
		GracePeriodSeconds: grace,
		Preconditions:      &metav1.Preconditions{UID: &pod.UID},
	})
	if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("deleting pod %s: %w", pod.Name, err)
	}
	c.Log.Info("deleted pod", "namespace", pod.Namespace, "pod", pod.Name, "reason", reason)
	return nil
}

// those returns the entries that match and are not being deleted already.
func those(entries []*entry, match func(*entry) bool) []*entry {
	var matching []*entry
	for _, e := range entries {
		if !e.deleting && match(e) {
			matching = append(matching, e)
		}
	}
	return matching
}
