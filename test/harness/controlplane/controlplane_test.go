package controlplane

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/await"
)

func TestRightsAndDataSurviveARestartOfTheAPIServer(t *testing.T) {
	ctx := t.Context()
	plane, err := Start(Options{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, plane.Stop()) })
	require.NoError(t, plane.AwaitPolicies(ctx))

	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "nobody", Namespace: "default"}}
	require.NoError(t, plane.Client.Create(ctx, account))
	config, err := plane.TokenConfig(ctx, "default", "nobody")
	require.NoError(t, err)
	nobody, err := plane.NewClient(config)
	require.NoError(t, err)

	require.NoError(t, plane.StopAPIServer())
	require.Error(t, plane.Client.List(ctx, &corev1.NamespaceList{}))
	require.NoError(t, plane.StartAPIServer())

	err = nobody.List(ctx, &corev1.NamespaceList{})
	require.True(t, apierrors.IsForbidden(err), "the token should still be valid and grant nothing: %v", err)
}

func TestServersEndWithATestThatCrashes(t *testing.T) {
	if os.Getenv("CONTROLPLANE_CRASH") != "" {
		plane, err := Start(Options{})
		require.NoError(t, err)
		panic("serving " + plane.plane.APIServer.HostPort() + " " + plane.plane.Etcd.URL.Host + " ")
	}
	crash := exec.Command(os.Args[0], "-test.run="+t.Name())
	crash.Env = append(os.Environ(), "CONTROLPLANE_CRASH=true", "TMPDIR="+t.TempDir())
	output, _ := crash.CombinedOutput()
	_, addresses, found := strings.Cut(string(output), "serving ")
	require.True(t, found, string(output))

	for _, address := range strings.Fields(addresses)[:2] {
		require.NoError(t, await.Until(t.Context(), func() error {
			connection, err := net.Dial("tcp", address)
			if err == nil {
				return errors.Join(fmt.Errorf("%s still answers", address), connection.Close())
			}
			return nil
		}))
	}
}
