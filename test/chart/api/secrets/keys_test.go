package secrets

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/render"
)

func TestSecretsAreMadeInTheCluster(t *testing.T) {
	s := newSite(t, "made")
	s.helm(inCluster, withLogin, "influxdb.enabled=true", "authentication.authUsername=a$(b)")
	require.NotContains(t, s.release.Helm.Manifest, "\nkind: Secret\n")

	// Two pods overlap when a node is lost, and both must end up with the same keys.
	first, second := s.startMaker(), s.startMaker()
	require.NoError(t, first.AwaitReady(t.Context()))
	require.NoError(t, second.AwaitReady(t.Context()))
	require.NoError(t, second.Stop())
	made := map[string]*corev1.Secret{}
	for _, name := range []string{master, certificate, "router", "influxdb"} {
		made[name] = s.secret(name)
	}

	t.Run("the keys are long and differ", func(t *testing.T) {
		seen := map[string]bool{}
		for _, key := range [][]byte{
			made[master].Data["secret"], made["router"].Data["password"], made["router"].Data["jwtSigningKey"], made["influxdb"].Data["password"],
		} {
			assert.GreaterOrEqual(t, len(key), 32)
			seen[string(key)] = true
		}
		assert.Len(t, seen, 4)
		assert.Equal(t, "a$(b)", string(made["router"].Data["username"]))
	})

	t.Run("every tool is asked to keep them", func(t *testing.T) {
		for name, secret := range made {
			assert.Subset(t, secret.Annotations, render.Kept(), name)
		}
	})

	t.Run("the webhooks trust the certificate", func(t *testing.T) {
		s.in(t).eventually(func(c *await.Attempt) { assert.NoError(c, s.trusted(made[certificate])) })
	})

	t.Run("the static namespace has the master key", func(t *testing.T) {
		assert.Equal(t, made[master].Data, s.read(t, s.static, master).Data)
	})

	t.Run("a restart writes nothing", func(t *testing.T) {
		require.NoError(t, first.Stop())
		s.readyMaker()
		for name, before := range made {
			assert.Equal(t, before.ResourceVersion, s.secret(name).ResourceVersion, name)
		}
	})

	t.Run("a deleted key returns with the bytes that the pods hold", func(t *testing.T) {
		for _, name := range []string{master, "router"} {
			require.NoError(t, plane.Client.Delete(t.Context(), made[name]))
			s.in(t).eventually(func(c *await.Attempt) { assert.Equal(c, made[name].Data, s.read(c, s.namespace, name).Data) })
		}
	})

	t.Run("the copy follows a rotation to its end", func(t *testing.T) {
		for _, data := range []map[string][]byte{
			{"secret": []byte("new"), "oldSecret": made[master].Data["secret"]},
			{"secret": []byte("new")},
		} {
			s.in(t).put(master, data)
			s.in(t).eventually(func(c *await.Attempt) { assert.Equal(c, data, s.read(c, s.static, master).Data) })
		}
	})

	t.Run("its account reaches nothing else", func(t *testing.T) {
		maker, err := plane.As(controlplane.ServiceAccount(s.namespace, "fission-secrets"))
		require.NoError(t, err)
		ctx := t.Context()
		require.NoError(t, maker.Get(ctx, client.ObjectKeyFromObject(made[master]), &corev1.Secret{}))
		for what, err := range map[string]error{
			"read another Secret": maker.Get(ctx, client.ObjectKey{Namespace: s.namespace, Name: "other"}, &corev1.Secret{}),
			"list Secrets":        maker.List(ctx, &corev1.SecretList{}, client.InNamespace(s.namespace)),
			"make another Secret": maker.Apply(ctx, corev1apply.Secret("other", s.namespace), client.FieldOwner("test")),
			"read a master key":   maker.Get(ctx, client.ObjectKey{Namespace: "default", Name: master}, &corev1.Secret{}),
			"read other webhooks": maker.Get(ctx, client.ObjectKey{Name: "other"}, &admissionv1.MutatingWebhookConfiguration{}),
		} {
			assert.True(t, apierrors.IsForbidden(err), "%s: %v", what, err)
		}
	})
}

func TestTurningTenantsOnTakesTheCopyAway(t *testing.T) {
	// This test is serial, because the admission policies of tenancy hold for the whole cluster.
	s := makeSite(t, "toggled")
	s.helm(inCluster)
	require.NoError(t, s.readyMaker().Stop())
	key := s.read(t, s.static, master).Data

	s.helm("multitenant.enabled=true")
	s.readyMaker()
	err := plane.Client.Get(t.Context(), client.ObjectKey{Namespace: s.static, Name: master}, &corev1.Secret{})
	assert.True(t, apierrors.IsNotFound(err), "%v", err)
	assert.Equal(t, key, s.secret(master).Data)
	require.NoError(t, s.release.Uninstall(t.Context()))
}

func TestUsersOwnSecretsAreCheckedAndNeverWritten(t *testing.T) {
	s := newSite(t, "own")
	s.helm(inCluster, "internalAuth.existingSecret=my-key")
	maker := s.startMaker()
	s.awaitProblem(maker, "the Secret own/my-key does not exist")
	s.eventually(func(c *await.Attempt) { assert.NoError(c, s.trusted(s.read(c, s.namespace, certificate))) })

	s.put("my-key", map[string][]byte{"secret": []byte(" \n")})
	s.awaitProblem(maker, `the key "secret" of the Secret own/my-key is empty`)

	mine := s.put("my-key", map[string][]byte{"secret": []byte("chosen")})
	require.NoError(t, maker.AwaitReady(t.Context()))
	assert.Equal(t, mine.ResourceVersion, s.secret("my-key").ResourceVersion)
	assert.Equal(t, mine.Data, s.read(t, s.static, master).Data)
}

func TestSomeoneElsesSecretIsLeftAlone(t *testing.T) {
	s := newSite(t, "taken")
	unrelated := s.put("router", map[string][]byte{"config": []byte("of another program")})
	foreign := &corev1.Secret{}
	foreign.Namespace, foreign.Name, foreign.StringData = s.static, master, map[string]string{"secret": "theirs"}
	foreign.Annotations = map[string]string{"meta.helm.sh/release-name": "other", "meta.helm.sh/release-namespace": "elsewhere"}
	require.NoError(t, plane.Client.Create(t.Context(), foreign))

	s.helm(inCluster, withLogin)
	maker := s.startMaker()
	s.awaitProblem(maker, "the Secret taken/router holds other data")
	s.awaitProblem(maker, "belongs to the release other in elsewhere")
	assert.Equal(t, unrelated.ResourceVersion, s.secret("router").ResourceVersion)
	assert.Equal(t, foreign.ResourceVersion, s.read(t, s.static, master).ResourceVersion)
}

func TestHelmMadeKeysLast(t *testing.T) {
	s := newSite(t, "lasting")
	s.helm(withLogin)
	key, login := s.secret(master).Data, s.secret("router").Data
	require.GreaterOrEqual(t, len(key["secret"]), 32)
	assert.Equal(t, key, s.read(t, s.static, master).Data)

	require.NoError(t, s.release.Uninstall(t.Context()))
	err := plane.Client.Get(t.Context(), client.ObjectKey{Namespace: s.static, Name: master}, &corev1.Secret{})
	assert.True(t, apierrors.IsNotFound(err), "the copy must go with the release: %v", err)
	s.release = nil
	s.helm(withLogin)
	assert.Equal(t, key, s.secret(master).Data)
	assert.Equal(t, login, s.secret("router").Data)

	s.helm(withLogin, inCluster)
	require.NoError(t, s.readyMaker().Stop())
	assert.Equal(t, key, s.read(t, s.static, master).Data, "the copy is now made in the cluster")
	s.helm(withLogin)
	assert.Equal(t, key, s.secret(master).Data)
	assert.Equal(t, key, s.read(t, s.static, master).Data)
	assert.Equal(t, login, s.secret("router").Data)

	s.put(master, map[string][]byte{"secret": {}})
	assert.ErrorContains(t, s.try(withLogin), `the key "secret" of the Secret lasting/fission-internal-auth is empty`)
	assert.ErrorContains(t, s.try("internalAuth.existingSecret=missing"), "there is no Secret missing in lasting")
}
