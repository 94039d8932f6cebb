//go:build e2e

package kind

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"fmt"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// registryFiles returns, by path, what a web server needs to be a registry of the image code:1, which holds one script.
func registryFiles(t *testing.T, script string) map[string][]byte {
	var layer bytes.Buffer
	archive := tar.NewWriter(&layer)
	require.NoError(t, archive.WriteHeader(&tar.Header{Name: "main.sh", Mode: 0o644, Size: int64(len(script))}))
	_, err := archive.Write([]byte(script))
	require.NoError(t, err)
	require.NoError(t, archive.Close())

	files := map[string][]byte{"v2/index.html": []byte("{}")}
	blob := func(mediaType string, content []byte) string {
		sum := fmt.Sprintf("sha256:%x", sha256.Sum256(content))
		files["v2/code/blobs/"+sum] = content
		return fmt.Sprintf(`{"mediaType":"application/vnd.oci.image.%s","digest":%q,"size":%d}`, mediaType, sum, len(content))
	}
	config := fmt.Appendf(nil, `{"os":"linux","rootfs":{"type":"layers","diff_ids":["sha256:%x"]}}`, sha256.Sum256(layer.Bytes()))
	manifest := fmt.Appendf(nil, `{"schemaVersion":2,"config":%s,"layers":[%s]}`, blob("config.v1+json", config), blob("layer.v1.tar", layer.Bytes()))
	files["v2/code/manifests/1"] = manifest
	return files
}

// The registry is a sidecar of the pool's pods, because the fetcher accepts plain HTTP from its own loopback address.
func TestDailyAPoolFunctionRunsAnOCIPackage(parent *testing.T) {
	t := newTeam(parent, "oci")
	content := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: t.namespace, Name: "registry"}, BinaryData: map[string][]byte{}}
	volume := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: content.Name}}
	for path, file := range registryFiles(t.T, "echo from an image") {
		key := fmt.Sprint("file", len(volume.Items))
		content.BinaryData[key], volume.Items = file, append(volume.Items, corev1.KeyToPath{Key: key, Path: path})
	}
	function := live.NewFunction(t.namespace, "pulled", kindcluster.Poolmgr, "")
	function.Package.Spec.Deployment = fissionv1.Archive{Type: fissionv1.ArchiveTypeOCI, OCI: &fissionv1.OCIArchive{Image: "127.0.0.1:5000/code:1"}}
	function.Environment.Spec.Runtime.PodSpec = &corev1.PodSpec{
		Volumes: []corev1.Volume{{Name: "registry", VolumeSource: corev1.VolumeSource{ConfigMap: volume}}},
		Containers: []corev1.Container{{
			Name: "registry", Image: live.RuntimeImage, Command: []string{"/bin/httpd", "-f", "-p", "127.0.0.1:5000", "-h", "/registry"},
			VolumeMounts: []corev1.VolumeMount{{Name: "registry", MountPath: "/registry"}},
		}},
	}
	server, err := cluster.Kube.Discovery().ServerVersion()
	require.NoError(t, err)
	// Where image volumes are on, the kubelet pulls, and cannot reach this registry. With keeparchive the fetcher always pulls.
	if version.MustParse(server.GitVersion).AtLeast(version.MajorMinor(1, 35)) {
		function.Environment.Spec.KeepArchive = true
	}
	t.create(content)
	t.create(function.Objects()...)
	cluster.WaitForAnswer(t, function.Path(), "from an image")
}
