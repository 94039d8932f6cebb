// Package secrets tests how a release gets its keys and its certificate, on a real API server. Each test has a
// release of its own, and `nswatcher secrets` runs with that release's account.
package secrets

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/certificates"
	"example.com/fission-multitenant/test/harness/controlplane"
)

const (
	master      = controlplane.MasterSecret
	certificate = "fission-webhook-certs"
	inCluster   = "secrets.inCluster=true"
	withLogin   = "authentication.enabled=true"
)

var plane *controlplane.ControlPlane

func TestMain(m *testing.M) {
	var err error
	if plane, err = controlplane.Start(controlplane.Options{}); err == nil {
		m.Run()
		err = plane.Stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// site is a release's namespace, and its static namespace.
type site struct {
	*testing.T
	namespace, static string
	release           *controlplane.Release
}

func newSite(t *testing.T, namespace string) *site {
	t.Parallel()
	return makeSite(t, namespace)
}

func makeSite(t *testing.T, namespace string) *site {
	s := &site{T: t, namespace: namespace, static: namespace + "-apps"}
	for _, name := range []string{s.namespace, s.static} {
		require.NoError(t, plane.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}))
	}
	return s
}

// in returns the site for use in a subtest. A maker started through it ends with that subtest.
func (s *site) in(t *testing.T) *site {
	inner := *s
	inner.T = t
	return &inner
}

// try installs or upgrades the release.
func (s *site) try(set ...string) (err error) {
	chart := controlplane.Chart{
		Namespace: s.namespace, NoMasterSecret: true,
		Set: append([]string{"crds.enabled=false", "defaultNamespace=" + s.static}, set...),
	}
	if s.release != nil {
		return s.release.Upgrade(s.Context(), chart)
	}
	s.release, err = plane.Install(s.Context(), chart)
	return err
}

func (s *site) helm(set ...string) {
	s.Helper()
	require.NoError(s, s.try(set...))
}

func (s *site) startMaker() *controlplane.SecretsMaker {
	s.Helper()
	maker, err := s.release.StartSecretsMaker(s.Context())
	require.NoError(s, err)
	s.Cleanup(func() {
		maker.Kill()
		if s.Failed() {
			s.Log(maker.Logs())
		}
	})
	return maker
}

func (s *site) readyMaker() *controlplane.SecretsMaker {
	s.Helper()
	maker := s.startMaker()
	require.NoError(s, maker.AwaitReady(s.Context()))
	return maker
}

func (s *site) read(t require.TestingT, namespace, name string) *corev1.Secret {
	var secret corev1.Secret
	require.NoError(t, plane.Client.Get(s.Context(), client.ObjectKey{Namespace: namespace, Name: name}, &secret))
	return &secret
}

func (s *site) secret(name string) *corev1.Secret { return s.read(s, s.namespace, name) }

// put makes a Secret of the release's namespace, or replaces its data.
func (s *site) put(name string, data map[string][]byte) *corev1.Secret {
	s.Helper()
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: name}}
	require.NoError(s, client.IgnoreNotFound(plane.Client.Get(s.Context(), client.ObjectKeyFromObject(secret), secret)))
	secret.Data = data
	if secret.UID == "" {
		require.NoError(s, plane.Client.Create(s.Context(), secret))
	} else {
		require.NoError(s, plane.Client.Update(s.Context(), secret))
	}
	return secret
}

func (s *site) trusted(secret *corev1.Secret) error {
	return certificates.Trusted(s.Context(), plane.Client, s.namespace, secret.Data)
}

func (s *site) eventually(check func(*await.Attempt)) {
	s.Helper()
	await.Assertions(s, check)
}

func (s *site) awaitProblem(maker *controlplane.SecretsMaker, text string) {
	s.Helper()
	s.eventually(func(c *await.Attempt) { assert.ErrorContains(c, maker.Ready(s.Context()), text) })
}
