// Package podrules is the webhook that gives function, builder and connector pods what their tenant's profile asks for.
//
// It reads nothing from the cluster: the chart selects the pods, and puts each profile's settings in the path.
package podrules

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// Patterns are the paths at which [Handler] must be served.
var Patterns = []string{"/harden/{harden}", "/harden/{harden}/runtime-class/{class}"}

const (
	// user is the one that the engine's own images have.
	user = int64(10001)

	homeVolume, homePath = "fission-home", "/home/fission"
)

// Rules are a profile's settings.
type Rules struct {
	Harden       bool
	RuntimeClass string
}

// Handler answers the API server.
func Handler() http.Handler {
	return http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		rules := Rules{Harden: request.PathValue("harden") == "true", RuntimeClass: request.PathValue("class")}
		(&admission.Webhook{Handler: rules}).ServeHTTP(answer, request)
	})
}

// Handle returns the patch for one pod.
func (r Rules) Handle(_ context.Context, request admission.Request) admission.Response {
	var pod corev1.Pod
	if err := json.Unmarshal(request.Object.Raw, &pod); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	// Against the request's own text, the patch would remove each field that a newer Kubernetes has added. Pods always encode.
	before, _ := json.Marshal(pod)
	r.Apply(&pod)
	after, _ := json.Marshal(pod)
	return admission.PatchResponseFromRaw(before, after)
}

// Apply changes a pod. A second time it changes nothing.
func (r Rules) Apply(pod *corev1.Pod) {
	spec := &pod.Spec
	if r.RuntimeClass != "" && (spec.RuntimeClassName == nil || *spec.RuntimeClassName != r.RuntimeClass) {
		// The overhead is that of the class that the tenant chose. Kubernetes fills in the new one.
		spec.RuntimeClassName, spec.Overhead = &r.RuntimeClass, nil
	}
	if !r.Harden {
		return
	}
	// Only what is unset is filled in. Pod Security refuses what the tenant has set against it, and says why.
	security := cmp.Or(spec.SecurityContext, &corev1.PodSecurityContext{})
	security.RunAsNonRoot = cmp.Or(security.RunAsNonRoot, new(true))
	security.SeccompProfile = cmp.Or(security.SeccompProfile, &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault})
	spec.SecurityContext = security
	if !slices.ContainsFunc(spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == homeVolume }) {
		spec.Volumes = append(spec.Volumes, corev1.Volume{Name: homeVolume, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}})
	}
	for i := range spec.Containers {
		suitOfficialImage(spec, &spec.Containers[i])
	}
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			restrict(&containers[i], security)
			giveHome(&containers[i], pod.Labels["owner"] == "buildermgr")
		}
	}
}

func restrict(container *corev1.Container, pod *corev1.PodSecurityContext) {
	security := cmp.Or(container.SecurityContext, &corev1.SecurityContext{})
	security.AllowPrivilegeEscalation = cmp.Or(security.AllowPrivilegeEscalation, new(false))
	security.Capabilities = cmp.Or(security.Capabilities, &corev1.Capabilities{})
	if !slices.Contains(security.Capabilities.Drop, "ALL") {
		security.Capabilities.Drop = append(security.Capabilities.Drop, "ALL")
	}
	// Most runtime images run as root. Where the platform picks the user, as OpenShift does, it has done so by now.
	if security.RunAsUser == nil && pod.RunAsUser == nil {
		security.RunAsUser, security.RunAsGroup = new(user), cmp.Or(security.RunAsGroup, pod.RunAsGroup, new(user))
	}
	container.SecurityContext = security
}

// giveHome makes room for the caches of npm, pip, Maven and Go, because no image has a home for an arbitrary user.
func giveHome(container *corev1.Container, builds bool) {
	setDefault(container, "HOME", homePath)
	mount(container, corev1.VolumeMount{Name: homeVolume, MountPath: homePath})
	if builds {
		// Fission's Go builder links the source into $GOPATH/src, and does not make that folder.
		setDefault(container, "GOPATH", homePath)
		mount(container, corev1.VolumeMount{Name: homeVolume, MountPath: homePath + "/src", SubPath: "src"})
	}
}

func setDefault(container *corev1.Container, variable, value string) {
	if !slices.ContainsFunc(container.Env, func(own corev1.EnvVar) bool { return own.Name == variable }) {
		container.Env = append(container.Env, corev1.EnvVar{Name: variable, Value: value})
	}
}

// mount leaves a path alone at which the container has a volume of its own.
func mount(container *corev1.Container, mount corev1.VolumeMount) {
	if !slices.ContainsFunc(container.VolumeMounts, func(own corev1.VolumeMount) bool { return own.MountPath == mount.MountPath }) {
		container.VolumeMounts = append(container.VolumeMounts, mount)
	}
}
