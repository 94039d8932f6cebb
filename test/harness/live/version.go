package live

import (
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/kubernetes"
)

// DeletesPodsFirst says whether the rest of a deleted namespace stays until its pods have gone, as it does from Kubernetes 1.33.
func DeletesPodsFirst(t testing.TB, api kubernetes.Interface) bool {
	t.Helper()
	server, err := api.Discovery().ServerVersion()
	require.NoError(t, err)
	return version.MustParse(server.GitVersion).AtLeast(version.MajorMinor(1, 33))
}
