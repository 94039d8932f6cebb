package podrules

import (
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const (
	// preparer is the init container that gives a builder what its image keeps for root.
	preparer = "fission-prepare"
	// copies is where, in the home volume, the image's folders are that must be writable.
	copies = ".image"
)

// officialImage finds the name of one of Fission's environments, under any registry, version and tag.
var officialImage = regexp.MustCompile(`(?:^|/)(binary-env|dotnet8-env|rust-builder|jvm-builder|jvm-jersey-builder)(?:-[0-9.]+)?(?::[^/]*|@.*)?$`)

// suitOfficialImage lets those of Fission's own environments work that expect to be root.
func suitOfficialImage(spec *corev1.PodSpec, container *corev1.Container) {
	match := officialImage.FindStringSubmatch(container.Image)
	if match == nil {
		return
	}
	switch match[1] {
	case "binary-env":
		// Its server copies the function to /bin, unless this flag names another place.
		if len(container.Command)+len(container.Args) == 0 {
			container.Args = []string{"-i", homePath + "/userfunc"}
		}
	case "dotnet8-env":
		// It unpacks the function into this folder, which is empty in the image.
		mount(container, corev1.VolumeMount{Name: homeVolume, MountPath: "/function", SubPath: "function"})
	case "rust-builder":
		// It builds in its own workspace and registry, which hold the compiled dependencies. Cargo goes by their times.
		folders := []string{"/usr/src/fission", "/usr/local/cargo"}
		target := path.Join(homePath, copies)
		prepare(spec, container, "mkdir -p "+target+" && cp -Rp "+strings.Join(folders, " ")+" "+target)
		for _, folder := range folders {
			mount(container, corev1.VolumeMount{Name: homeVolume, MountPath: folder, SubPath: path.Join(copies, path.Base(folder))})
		}
	default:
		// Fission's Java library is published nowhere, and the image has it under /root. The image's script fetches and
		// installs it again. If that is not possible, a build that brings the library itself still works.
		setDefault(container, "MAVEN_OPTS", "-Duser.home="+homePath)
		prepare(spec, container, "MAVEN_OPTS=-Duser.home="+homePath+" timeout 300 install-fission-java-core || echo 'fission-java-core could not be installed'")
	}
}

// prepare has a script run in a container's image before that starts.
func prepare(spec *corev1.PodSpec, container *corev1.Container, script string) {
	if !slices.ContainsFunc(spec.InitContainers, func(other corev1.Container) bool { return other.Name == preparer }) {
		spec.InitContainers = append(spec.InitContainers, corev1.Container{
			Name: preparer, Image: container.Image, ImagePullPolicy: container.ImagePullPolicy, Command: []string{"sh", "-c", script},
			Env: slices.Clone(container.Env), Resources: container.Resources, SecurityContext: container.SecurityContext.DeepCopy(),
		})
	}
}
