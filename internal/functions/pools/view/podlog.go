package view

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"example.com/fission-multitenant/internal/engine/workloads"
)

const (
	podLogTimeout = 3 * time.Second
	podLogBytes   = 64 << 10
)

// PodLog returns some of a container's log, or nothing if that has none yet or its node does not answer in time.
func PodLog(ctx context.Context, logs corev1client.PodsGetter, namespace, pod string, options corev1.PodLogOptions) []byte {
	ctx, cancel := context.WithTimeout(ctx, podLogTimeout)
	defer cancel()
	options.LimitBytes = new(int64(podLogBytes))
	text, err := logs.Pods(namespace).GetLogs(pod, &options).DoRaw(ctx)
	if err != nil {
		return nil
	}
	return text
}

// CrashLog returns the last lines of the run that ended in a crash.
func CrashLog(ctx context.Context, logs corev1client.PodsGetter, namespace, pod string, crash workloads.Crash, lines int64) []byte {
	read := func(previous bool) []byte {
		return PodLog(ctx, logs, namespace, pod, corev1.PodLogOptions{Container: crash.Container, Previous: previous, TailLines: &lines})
	}
	log := read(crash.Restarted)
	// After a first crash the kubelet starts the container again at once, which the pod's status may not show yet.
	if crash.Count == 1 && !crash.Restarted {
		if earlier := read(true); len(earlier) > 0 {
			return earlier
		}
	}
	return log
}
