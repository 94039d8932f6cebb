package view

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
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
