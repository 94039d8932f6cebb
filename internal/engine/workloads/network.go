package workloads

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

const (
	// announcer names the init container that has the kubelet report the pod's address before the fetcher starts.
	announcer = "fission-network"
	// networkSeconds is what the network plugin then gets to learn of that address.
	networkSeconds = 2
)

func hasName(name string) func(corev1.Container) bool {
	return func(container corev1.Container) bool { return container.Name == name }
}

// AwaitsNetwork says whether a pod has both parts of [AwaitNetwork].
func AwaitsNetwork(pod *corev1.PodSpec) bool {
	return slices.ContainsFunc(pod.InitContainers, hasName(announcer)) && pod.Containers[0].Lifecycle != nil && pod.Containers[0].Lifecycle.PostStart != nil
}

// AwaitNetwork delays the fetcher with what every cluster has, since its image holds no shell.
//
// The kubelet reports a pod's address only between two rounds of starting containers, and an init container makes a
// second round. In that one it starts the containers in their order, each after the hook of the one before.
func AwaitNetwork(pod *corev1.PodSpec) {
	index := slices.IndexFunc(pod.Containers, hasName(Fetcher))
	if index < 0 {
		return
	}
	fetcher := pod.Containers[index]
	pod.Containers = append(slices.Delete(pod.Containers, index, index+1), fetcher)
	if !slices.ContainsFunc(pod.InitContainers, hasName(announcer)) {
		pod.InitContainers = append(pod.InitContainers, corev1.Container{
			Name: announcer, Image: fetcher.Image, ImagePullPolicy: fetcher.ImagePullPolicy, Command: []string{"/fetcher", "-help"},
			Resources: fetcher.Resources, SecurityContext: fetcher.SecurityContext,
		})
	}
	first := &pod.Containers[0]
	if first.Lifecycle == nil {
		first.Lifecycle = &corev1.Lifecycle{}
	}
	if first.Lifecycle.PostStart == nil {
		first.Lifecycle.PostStart = &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: networkSeconds}}
		// Kubernetes refuses a sleep that is longer than the grace period.
		if grace := pod.TerminationGracePeriodSeconds; grace != nil && *grace < networkSeconds {
			pod.TerminationGracePeriodSeconds = new(int64(networkSeconds))
		}
	}
}
