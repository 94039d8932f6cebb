package view

import (
	"bytes"
	"cmp"
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"example.com/fission-multitenant/internal/engine/workloads"
)

const (
	// A log that is polled gets podLogTimeout. One that is about to go with its pod has no second chance.
	podLogTimeout, lastLogTimeout = 3 * time.Second, 10 * time.Second
	podLogBytes                   = 256 << 10
)

// logIsGone begins what the kubelet sends, with status 200, for a container that it has removed.
var logIsGone = []byte("unable to retrieve container logs for ")

// PodLog returns some of a container's log, or nothing if that has none yet or its node does not answer in time.
func PodLog(ctx context.Context, logs corev1client.PodsGetter, namespace, pod string, options corev1.PodLogOptions) []byte {
	ctx, cancel := context.WithTimeout(ctx, podLogTimeout)
	defer cancel()
	return readLog(ctx, logs.Pods(namespace), pod, options)
}

func readLog(ctx context.Context, pods corev1client.PodInterface, pod string, options corev1.PodLogOptions) []byte {
	options.LimitBytes = new(int64(podLogBytes))
	text, err := pods.GetLogs(pod, &options).DoRaw(ctx)
	if err != nil || bytes.HasPrefix(text, logIsGone) {
		return nil
	}
	return text
}

// CrashLog returns the last lines of the run that ended in a crash, or of the present run if none has.
func CrashLog(ctx context.Context, logs corev1client.PodsGetter, namespace, pod string, crash workloads.Crash, lines int64) string {
	ctx, cancel := context.WithTimeout(ctx, lastLogTimeout)
	defer cancel()
	read := func(previous bool) string {
		return string(readLog(ctx, logs.Pods(namespace), pod, corev1.PodLogOptions{Container: crash.Container, Previous: previous, TailLines: &lines}))
	}
	log := read(crash.Restarted)
	switch {
	// After a first crash the kubelet starts the container again at once, which the pod's status may not show yet.
	case crash.Count <= 1 && !crash.Restarted:
		return cmp.Or(read(true), log)
	// The kubelet keeps one ended run only, so another crash removes the one that the status has shown.
	case log == "":
		return read(!crash.Restarted)
	}
	return log
}

// RuntimeLog is the [CrashLog] of a function's pod, which need not have crashed.
func RuntimeLog(ctx context.Context, logs corev1client.PodsGetter, pod *corev1.Pod, lines int64) string {
	crash := workloads.CrashOf(pod)
	// The engine puts the runtime first.
	crash.Container = cmp.Or(crash.Container, pod.Spec.Containers[0].Name)
	return CrashLog(ctx, logs, pod.Namespace, pod.Name, crash, lines)
}
