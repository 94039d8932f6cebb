package podrules

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
)

func TestHardeningSuitsTheOfficialImagesThatExpectRoot(t *testing.T) {
	harden := func(image string) corev1.PodSpec {
		text, pod := admit(t, "/harden/true", fmt.Sprintf(`{"metadata":{},"spec":{"containers":[{"name":"a","image":%q,"resources":{"limits":{"cpu":"1"}}}]}}`, image))
		again, _ := admit(t, "/harden/true", text)
		assert.JSONEq(t, text, again, "the API server may ask twice")
		return pod.Spec
	}
	mounts := func(container corev1.Container) (paths []string) {
		for _, mount := range container.VolumeMounts {
			paths = append(paths, mount.SubPath+":"+mount.MountPath)
		}
		return paths
	}
	assert.Equal(t, []string{"-i", "/home/fission/userfunc"}, harden("ghcr.io/fission/binary-env:1.32").Containers[0].Args)
	assert.Contains(t, mounts(harden("mirror:5000/dotnet8-env@sha256:00").Containers[0]), "function:/function")

	rust := harden("ghcr.io/fission/rust-builder")
	assert.Subset(t, mounts(rust.Containers[0]), []string{".image/fission:/usr/src/fission", ".image/cargo:/usr/local/cargo"})
	for script, spec := range map[string]corev1.PodSpec{"cp -Rp /usr/src/fission /usr/local/cargo /home/fission/.image": rust, "install-fission-java-core": harden("fission/jvm-jersey-builder-25:1")} {
		require.Len(t, spec.InitContainers, 1)
		first, main := spec.InitContainers[0], spec.Containers[0]
		assert.Contains(t, first.Command[2], script)
		assert.Equal(t, []string{":/home/fission"}, mounts(first), "it reads the image's own folders")
		assert.Equal(t, []any{main.Image, main.SecurityContext, main.Resources}, []any{first.Image, first.SecurityContext, first.Resources})
	}

	for _, image := range []string{"ghcr.io/fission/node-env", "example.com/my-binary-env", "example.com/rust-builder/other", "rust-builder:5000/other"} {
		spec := harden(image)
		assert.Empty(t, spec.InitContainers, image)
		assert.Empty(t, spec.Containers[0].Args, image)
	}
}
