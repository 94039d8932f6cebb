// Package chart_test installs the chart on a real API server. Its tests run one by one, because a cluster
// holds one release with tenants at a time.
package chart_test

import (
	"context"
	"log"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/controlplane"
)

const (
	withTenants = "multitenant.enabled=true"
	patience    = 3 * time.Minute
)

var plane *controlplane.ControlPlane

func TestMain(m *testing.M) {
	var err error
	if plane, err = controlplane.Start(controlplane.Options{}); err != nil {
		log.Fatal(err)
	}
	code := m.Run()
	if err := plane.Stop(); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

// install takes over the CRDs that an earlier test's release left, and returns the release with a function
// that uninstalls it. That also happens when the test ends.
func install(t *testing.T, chart controlplane.Chart) (release *controlplane.Release, uninstall func()) {
	t.Helper()
	chart.TakeOwnership = true
	release, err := plane.Install(t.Context(), chart)
	require.NoError(t, err)
	uninstall = sync.OnceFunc(func() { require.NoError(t, release.Uninstall(context.WithoutCancel(t.Context()))) })
	t.Cleanup(uninstall)
	return release, uninstall
}

func createNamespace(t *testing.T, name string, labels map[string]string) {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}}
	require.NoError(t, client.IgnoreAlreadyExists(plane.Client.Create(t.Context(), namespace)))
}
