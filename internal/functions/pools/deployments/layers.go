package deployments

import (
	"encoding/json"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
)

// layPod returns a pod with another laid over it. Lists are joined, and an entry of the upper one replaces its namesake.
func layPod(under, over corev1.PodSpec) corev1.PodSpec {
	pod := layFields(under, over)
	pod.Containers, pod.InitContainers = layContainers(under.Containers, over.Containers), layContainers(under.InitContainers, over.InitContainers)
	pod.Volumes = join(under.Volumes, over.Volumes, func(volume corev1.Volume) string { return volume.Name })
	pod.ImagePullSecrets = join(under.ImagePullSecrets, over.ImagePullSecrets, func(secret corev1.LocalObjectReference) string { return secret.Name })
	pod.Tolerations, pod.HostAliases = slices.Concat(under.Tolerations, over.Tolerations), slices.Concat(under.HostAliases, over.HostAliases)
	return *pod.DeepCopy()
}

// layContainers keeps the order, since another one would start new pods.
func layContainers(under, over []corev1.Container) []corev1.Container {
	all := slices.Clone(under)
	for _, upper := range over {
		index := slices.IndexFunc(all, func(lower corev1.Container) bool { return lower.Name == upper.Name })
		if index < 0 {
			all = append(all, upper)
			continue
		}
		lower := all[index]
		both := layFields(lower, upper)
		both.Env = join(lower.Env, upper.Env, func(variable corev1.EnvVar) string { return variable.Name })
		both.EnvFrom = slices.Concat(lower.EnvFrom, upper.EnvFrom)
		both.VolumeMounts = join(lower.VolumeMounts, upper.VolumeMounts, func(mount corev1.VolumeMount) string { return mount.MountPath })
		both.Ports = join(lower.Ports, upper.Ports, func(port corev1.ContainerPort) corev1.ContainerPort {
			return corev1.ContainerPort{Name: port.Name, ContainerPort: port.ContainerPort}
		})
		all[index] = both
	}
	return all
}

// layFields gives each field that the upper value sets that value, at any depth.
func layFields[T any](under, over T) (both T) {
	// API types always encode, and the merge of two of them decodes.
	lower, _ := json.Marshal(under)
	upper, _ := json.Marshal(over)
	merged, _ := jsonpatch.MergePatch(lower, upper)
	_ = json.Unmarshal(merged, &both)
	return both
}

func join[T any, K comparable](under, over []T, key func(T) K) []T {
	kept := slices.DeleteFunc(slices.Clone(under), func(lower T) bool {
		return slices.ContainsFunc(over, func(upper T) bool { return key(upper) == key(lower) })
	})
	return append(kept, over...)
}
