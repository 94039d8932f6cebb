package workloads

import (
	"encoding/json"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// tokenVolume starts the name of the volume that Kubernetes adds to a pod under a random name.
const tokenVolume = "kube-api-access-"

// runtimeOf is the same for all pods of a template, and stays so when only the fetcher changes.
func runtimeOf(spec corev1.PodSpec) string {
	spec = *spec.DeepCopy()
	spec.NodeName, spec.EphemeralContainers = "", nil
	spec.Containers = slices.DeleteFunc(spec.Containers, func(container corev1.Container) bool { return container.Name == Fetcher })
	spec.Volumes = slices.DeleteFunc(spec.Volumes, func(volume corev1.Volume) bool { return strings.HasPrefix(volume.Name, tokenVolume) })
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			containers[i].VolumeMounts = slices.DeleteFunc(containers[i].VolumeMounts, func(mount corev1.VolumeMount) bool { return strings.HasPrefix(mount.Name, tokenVolume) })
		}
	}
	hash := fnv.New64a()
	// API types always encode.
	_ = json.NewEncoder(hash).Encode(spec)
	return strconv.FormatUint(hash.Sum64(), 36)
}
