package doctor

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/status/statuscli"
)

func TestAWaitTriesAFailingClusterAgainButNotABadKubeconfig(t *testing.T) {
	failing := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, _ *http.Request) { answer.WriteHeader(http.StatusInternalServerError) }))
	t.Cleanup(failing.Close)
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	const text = `{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: %q}}]}`
	require.NoError(t, os.WriteFile(kubeconfig, fmt.Appendf(nil, text, failing.URL), 0o600))

	triesAgain := func(kubeconfig string, wait time.Duration) (noticed bool) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		_, err := Await(ctx, &statuscli.Flags{Kubeconfig: kubeconfig}, func(*statuscli.Cluster) (string, error) { return "", nil }, wait, func(error) {
			noticed = true
			stop()
		})
		require.Error(t, err)
		return noticed
	}
	require.True(t, triesAgain(kubeconfig, time.Hour))
	require.False(t, triesAgain(kubeconfig, 0))
	require.False(t, triesAgain(kubeconfig+".missing", time.Hour))
}
