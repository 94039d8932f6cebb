package deployments

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"example.com/fission-multitenant/internal/engine/workloads"
)

const (
	// codeFolder is where the fetcher puts the code, and runtimePort where it has the runtime load it.
	codeFolder, runtimePort = "/userfunc", 8888
	codeVolume              = "oci-package-image"
	// defaultGrace is what the CRD writes into a podspec that gives no grace period.
	defaultGrace = fissionv1.DEFAULT_FUNCTION_TIMEOUT + 10
)

// Release is what the chart says of function pods.
type Release struct {
	// Pod has the fetcher and its volumes, Mounts what the runtime shares with it, and Patch the values' runtimePodSpec.
	Pod    corev1.PodSpec       `json:"pod"`
	Mounts []corev1.VolumeMount `json:"mounts"`
	Patch  corev1.PodSpec       `json:"patch"`
	// ImageVolumes has the kubelet pull a package that is an OCI image.
	ImageVolumes bool              `json:"imageVolumes"`
	PullPolicy   corev1.PullPolicy `json:"pullPolicy"`
	Istio        bool              `json:"istio"`
	Owners       bool              `json:"owners"`
}

// containerPod returns the pod of a container function.
func (r *Release) containerPod(function *fissionv1.Function) (pod corev1.PodTemplateSpec, _ error) {
	own := function.Spec.PodSpec
	if own == nil || len(own.Containers) != 1 || len(own.Containers[0].Ports) != 1 {
		return pod, errors.New("spec.podspec must hold one container, with one port")
	}
	runtime := corev1.Container{Name: own.Containers[0].Name, ImagePullPolicy: r.PullPolicy, Resources: function.Spec.Resources}
	for _, named := range function.Spec.ConfigMaps {
		runtime.EnvFrom = append(runtime.EnvFrom, corev1.EnvFromSource{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: named.Name}}})
	}
	for _, named := range function.Spec.Secrets {
		runtime.EnvFrom = append(runtime.EnvFrom, corev1.EnvFromSource{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: named.Name}}})
	}
	pod.Spec = layPod(corev1.PodSpec{Containers: []corev1.Container{runtime}}, *own)
	pod.Labels = labels.Merge(function.Labels, identity(function))
	if r.Istio {
		pod.Annotations = map[string]string{"sidecar.istio.io/inject": "false"}
	}

	// The Service finds the port by its name, so that two versions can listen on different ones.
	container := &pod.Spec.Containers[0]
	port := corev1.ContainerPort{Name: workloads.RuntimePort, ContainerPort: container.Ports[0].ContainerPort}
	if first := &container.Ports[0]; first.Name == "" {
		first.Name = port.Name
	} else if first.Name != port.Name {
		container.Ports = append(container.Ports, port)
	}
	// Without a probe the pod would get calls before it listens, and an image that never does would count as good.
	container.ReadinessProbe = cmp.Or(container.ReadinessProbe, &corev1.Probe{
		ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(port.ContainerPort)}}, PeriodSeconds: 1, FailureThreshold: 30,
	})
	drain(&pod.Spec, container.Name)
	return pod, fissionv1.ValidatePodSpecSafety("spec.podspec", own)
}

// runtimePod returns the pod of a newdeploy function. The layers are the release's, the Environment's and the Function's.
func (r *Release) runtimePod(function *fissionv1.Function, environment *fissionv1.Environment, image *fissionv1.OCIArchive) (pod corev1.PodTemplateSpec, _ error) {
	from := environment.Spec
	custom := *cmp.Or(from.Runtime.Container, &corev1.Container{})
	custom.Name = cmp.Or(custom.Name, environment.Name)
	only := func(container corev1.Container) corev1.PodSpec {
		return corev1.PodSpec{Containers: []corev1.Container{container}}
	}
	spec := only(corev1.Container{
		Name: custom.Name, Image: from.Runtime.Image, ImagePullPolicy: r.PullPolicy, Resources: from.Resources, VolumeMounts: r.Mounts,
		Ports: []corev1.ContainerPort{{Name: workloads.RuntimePort, ContainerPort: runtimePort}},
	})
	spec.TerminationGracePeriodSeconds = &from.TerminationGracePeriod
	if from.ImagePullSecret != "" {
		spec.ImagePullSecrets = []corev1.LocalObjectReference{{Name: from.ImagePullSecret}}
	}
	own := cmp.Or(function.Spec.PodSpec, &corev1.PodSpec{}).DeepCopy()
	if grace := own.TerminationGracePeriodSeconds; grace != nil && *grace == int64(defaultGrace) {
		own.TerminationGracePeriodSeconds = nil
	}
	for i := range own.Containers {
		if own.Containers[i].Name == function.Name {
			own.Containers[i].Name = custom.Name
		}
	}
	for _, layer := range []corev1.PodSpec{
		r.Pod, only(custom), r.Patch, *cmp.Or(from.Runtime.PodSpec, &corev1.PodSpec{}),
		only(corev1.Container{Name: custom.Name, Resources: withoutZeros(function.Spec.Resources)}), *own,
	} {
		spec = layPod(spec, layer)
	}
	// The account reads the namespace's Secrets, so only the fetcher gets its token.
	spec.ServiceAccountName, spec.DeprecatedServiceAccount, spec.AutomountServiceAccountToken = fissionv1.FissionFetcherSA, "", new(false)

	file := codeFile(function, environment)
	for i := range spec.Containers {
		container := &spec.Containers[i]
		if container.Name == workloads.Fetcher {
			container.Command = append(container.Command, "-specialize-on-startup", "-specialize-request", loadRequest(function, environment, file), codeFolder)
		}
		if image != nil && (i == 0 || container.Name == workloads.Fetcher) {
			container.VolumeMounts = append(container.VolumeMounts,
				corev1.VolumeMount{Name: codeVolume, MountPath: path.Join(codeFolder, file), SubPath: strings.Trim(image.SubPath, "/"), ReadOnly: true})
		}
	}
	if image != nil {
		source := &corev1.ImageVolumeSource{Reference: image.Image, PullPolicy: corev1.PullIfNotPresent}
		if image.Digest != "" && !strings.Contains(image.Image, "@") {
			source.Reference += "@" + image.Digest
		}
		spec = layPod(spec, corev1.PodSpec{ImagePullSecrets: image.ImagePullSecrets, Volumes: []corev1.Volume{{Name: codeVolume, VolumeSource: corev1.VolumeSource{Image: source}}}})
	}
	drain(&spec, custom.Name, workloads.Fetcher)

	pod.Spec, pod.Annotations = spec, maps.Clone(environment.Annotations)
	delete(pod.Annotations, corev1.LastAppliedConfigAnnotation)
	if r.Istio && from.AllowAccessToExternalNetwork {
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, "sidecar.istio.io/inject", "false")
	}
	pod.Labels = labels.Merge(labels.Merge(environment.Labels, function.Labels), labels.Merge(identity(function), labels.Set{
		fissionv1.ENVIRONMENT_NAME: environment.Name, fissionv1.ENVIRONMENT_NAMESPACE: environment.Namespace, fissionv1.ENVIRONMENT_UID: string(environment.UID),
	}))
	return pod, errors.Join(
		fissionv1.ValidatePodSpecSafety("spec.podspec", own), fissionv1.ValidatePodSpecSafety("the Environment's spec.runtime.podspec", from.Runtime.PodSpec),
		fissionv1.ValidateContainerSafety("the Environment's spec.runtime.container", &custom))
}

// identity has the labels that never change in the life of a function's Deployment.
func identity(function *fissionv1.Function) labels.Set {
	return labels.Set{
		fissionv1.EXECUTOR_TYPE: string(function.Spec.InvokeStrategy.ExecutionStrategy.ExecutorType), fissionv1.FUNCTION_UID: string(function.UID),
		fissionv1.FUNCTION_NAME: function.Name, fissionv1.FUNCTION_NAMESPACE: function.Namespace,
	}
}

// withoutZeros leaves the Environment's amount in force where Fission's CLI has written a zero for a flag that was not given.
func withoutZeros(given corev1.ResourceRequirements) corev1.ResourceRequirements {
	given = *given.DeepCopy()
	for _, amounts := range []corev1.ResourceList{given.Requests, given.Limits} {
		for name, amount := range amounts {
			if amount.IsZero() {
				delete(amounts, name)
			}
		}
	}
	return given
}

// drain keeps some containers answering through the grace period, since a runtime may drop its calls at the signal.
func drain(pod *corev1.PodSpec, names ...string) {
	for i := range pod.Containers {
		if container, grace := &pod.Containers[i], pod.TerminationGracePeriodSeconds; grace != nil && *grace > 0 && slices.Contains(names, container.Name) {
			container.Lifecycle = cmp.Or(container.Lifecycle, &corev1.Lifecycle{})
			container.Lifecycle.PreStop = cmp.Or(container.Lifecycle.PreStop, &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: *grace}})
		}
	}
}

// codeFile is the name under which an Environment's runtime expects the code.
func codeFile(function *fissionv1.Function, environment *fissionv1.Environment) string {
	switch {
	case environment.Spec.Version < 2:
		return "user"
	case environment.Spec.AllowedFunctionsPerContainer == fissionv1.AllowedFunctionsPerContainerInfinite:
		return string(function.UID)
	}
	return "deployarchive"
}

// loadRequest tells the fetcher what to load. Its own types are in a package that would bring a registry's client along.
func loadRequest(function *fissionv1.Function, environment *fissionv1.Environment, file string) string {
	spec := function.Spec
	// API types always encode.
	text, _ := json.Marshal(map[string]map[string]any{
		"FetchReq": {
			"fetchType": fissionv1.FETCH_DEPLOYMENT, "filename": file, "keeparchive": environment.Spec.KeepArchive,
			"package":    metav1.ObjectMeta{Namespace: function.Namespace, Name: spec.Package.PackageRef.Name},
			"secretList": spec.Secrets, "configMapList": spec.ConfigMaps,
		},
		"LoadReq": {
			"filepath": path.Join(codeFolder, file), "functionName": spec.Package.FunctionName, "envVersion": environment.Spec.Version,
			"FunctionMetadata": metav1.ObjectMeta{Namespace: function.Namespace, Name: function.Name, UID: function.UID, Labels: function.Labels},
		},
	})
	// The kubelet would expand $(NAME) in an entry point.
	return strings.ReplaceAll(string(text), "$", "$$")
}
