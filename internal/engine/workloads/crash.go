package workloads

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
)

const (
	// CrashReason is the reason of the Event that tells of a crash.
	CrashReason = "FunctionCrashed"
	// CrashMemory is how long a crash is worth telling of once the function runs again.
	CrashMemory = 15 * time.Minute
	// EarlyEndsAnnotation counts how often a pool pod's runtime ended before the pod had any code to lose.
	EarlyEndsAnnotation = "fission.io/ends-in-pool"
	// Fetcher is the name of the engine's container that loads the code.
	Fetcher = "fetcher"
)

// Crash is the last end of a container that runs a function. It is zero if there is none.
type Crash struct {
	// Count is how often the pod's containers have ended, and At when they last did, in Unix seconds.
	Count, At int64
	// Cause is a clause for people.
	Cause string
	// Container is the one that ended, and Restarted says that it runs again, so that its last run has the previous log.
	Container string
	Restarted bool
	// Fatal says that the pod has to be replaced. The engine loads code once, so a restarted runtime is ready and
	// empty. A container function's image brings its code, but the kubelet restarts it at once only the first time,
	// and then after pauses that grow to five minutes, even if the crashes are ten minutes apart.
	Fatal bool
}

// IsWaiting is true of a pool's pod that no function has used. One that all functions share never leaves its pool.
func IsWaiting(pod *corev1.Pod) bool {
	return pod.Labels[fissionv1.EXECUTOR_TYPE] == string(fissionv1.ExecutorTypePoolmgr) &&
		!hasLeftPool(pod.Labels) && pod.Annotations[fissionv1.ANNOTATION_SVC_HOST] == ""
}

// CrashOf judges one of the executor's pods.
func CrashOf(pod *corev1.Pod) (crash Crash) {
	held := false
	for _, status := range pod.Status.ContainerStatuses {
		index := slices.IndexFunc(pod.Spec.Containers, func(container corev1.Container) bool { return container.Name == status.Name })
		end := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated)
		if index < 0 || end == nil && status.RestartCount == 0 || !runsFunction(pod, &pod.Spec.Containers[index]) {
			continue
		}
		// The kubelet counts an end only once it has started the container again.
		if crash.Count += int64(status.RestartCount); status.State.Running == nil && end != nil {
			crash.Count, held = crash.Count+1, held || status.RestartCount > 0
		}
		if end == nil {
			crash.Cause = cmp.Or(crash.Cause, "container "+status.Name+" was restarted")
		} else if at := max(0, end.FinishedAt.Unix()); at >= crash.At {
			crash.At, crash.Cause = at, causeOf(pod, &pod.Spec.Containers[index], end)
			crash.Container, crash.Restarted = status.Name, status.State.Running != nil
		}
	}
	// Text that is no number counts as no annotation.
	if early, _ := strconv.ParseInt(pod.Annotations[EarlyEndsAnnotation], 10, 64); crash.Count <= max(0, early) {
		return Crash{}
	}
	crash.Fatal = (held || pod.Labels[fissionv1.EXECUTOR_TYPE] != string(fissionv1.ExecutorTypeContainer)) && !IsWaiting(pod)
	return crash
}

// runsFunction leaves out the user's sidecars, whose restart loses no code.
func runsFunction(pod *corev1.Pod, container *corev1.Container) bool {
	switch executor := fissionv1.ExecutorType(pod.Labels[fissionv1.EXECUTOR_TYPE]); {
	case executor == fissionv1.ExecutorTypeContainer:
		return true
	case container.Name == Fetcher:
		// This one loads the code again at each start, which a runtime may refuse, and is then never ready.
		return executor == fissionv1.ExecutorTypeNewdeploy
	}
	return container.Name == pod.Labels[fissionv1.ENVIRONMENT_NAME] ||
		slices.ContainsFunc(container.Ports, func(port corev1.ContainerPort) bool { return port.Name == RuntimePort })
}

// RanOutOfMemory says whether that is why a container ended. A busy containerd can miss the kernel's notice, and then
// reports only the SIGKILL. The kubelet sends that too, but only to a pod that is being deleted or fails a probe.
func RanOutOfMemory(pod *corev1.Pod, name string, end *corev1.ContainerStateTerminated) bool {
	const killed = 137
	return end.Reason == "OOMKilled" || end.Reason == "Error" && end.ExitCode == killed && pod.DeletionTimestamp == nil && pod.Status.Reason == "" &&
		slices.ContainsFunc(pod.Spec.Containers, func(container corev1.Container) bool {
			return container.Name == name && container.LivenessProbe == nil && container.StartupProbe == nil && !container.Resources.Limits.Memory().IsZero()
		})
}

func causeOf(pod *corev1.Pod, container *corev1.Container, end *corev1.ContainerStateTerminated) string {
	switch limit := container.Resources.Limits.Memory(); {
	case !RanOutOfMemory(pod, container.Name, end):
		return fmt.Sprintf("container %s exited with status %d", container.Name, end.ExitCode)
	case limit.IsZero():
		return fmt.Sprintf("container %s ran out of memory (OOMKilled)", container.Name)
	default:
		return fmt.Sprintf("container %s ran out of memory (OOMKilled) at its limit of %s", container.Name, limit)
	}
}
