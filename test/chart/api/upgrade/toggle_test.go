package upgrade

import (
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/certificates"
)

const (
	masterCopy = "Secret default/" + master
	renewAfter = "fission.io/renew-after"
)

func TestHelm4InstallsAndTurnsTheToggleOffAndOn(t *testing.T) {
	s := newSite(t, "helm4")
	s.upgrade(toggleOn)
	s.onboard("team")
	keys := s.keys(master, certificate, "router")
	s.upgradeWithNoChange(toggleOn)

	s.turnOff()
	require.Equal(t, keys, s.keys(master, certificate, "router"))
	assert.Contains(t, s.versions("v1", "ServiceAccount"), "ServiceAccount team/fission-fetcher", "a tenant keeps its objects")
	s.renewByUpgrade()

	keys = s.keys(master, certificate, "router")
	s.upgrade(toggleOn, noCRDs)
	s.awaitTenant("team")
	assert.Equal(t, keys, s.keys(master, certificate, "router"))
}

// turnOff turns the toggle off, and checks that the static namespace is back on the master key.
func (s *site) turnOff() {
	s.Helper()
	var derived corev1.Secret
	s.eventually(func(c *await.Attempt) {
		assert.NoError(c, s.plane.Client.Get(s.Context(), client.ObjectKey{Namespace: "default", Name: fissionv1.TenantAuthKeysSecret}, &derived))
	})
	require.NotContains(s, s.versions("v1", "Secret"), masterCopy, "with tenants, the master key stays in the release namespace")

	assert.Contains(s, s.upgrade(toggleOff, noCRDs), "tenants keep their objects")
	var copied corev1.Secret
	require.NoError(s, s.plane.Client.Get(s.Context(), client.ObjectKey{Namespace: "default", Name: master}, &copied))
	assert.Equal(s, s.secret(master).Data, copied.Data)

	// A fetcher that finds derived keys refuses an executor that signs with the master key, so they have to go.
	require.Len(s, derived.OwnerReferences, 1)
	owner := derived.OwnerReferences[0]
	assert.NotContains(s, s.versions(owner.APIVersion, owner.Kind), owner.Kind+" default/"+owner.Name,
		"the garbage collector removes the derived keys only once their owner is gone")
}

// renewByUpgrade makes a certificate that Helm looks after due, and upgrades.
func (s *site) renewByUpgrade() {
	s.Helper()
	old := s.secret(certificate)
	require.Greater(s, old.Annotations[renewAfter], time.Now().AddDate(3, 0, 0).Format(time.DateOnly))
	// Time cannot be moved, so the date is. It is written under Helm's name, as if Helm had chosen it.
	due, err := corev1apply.ExtractSecret(old, "helm")
	require.NoError(s, err)
	require.NoError(s, s.plane.Client.Apply(s.Context(), due.WithAnnotations(map[string]string{renewAfter: "2001-01-01"}), client.FieldOwner("helm")))
	s.upgrade(toggleOff, noCRDs)
	assert.NotEqual(s, old.Data[corev1.TLSCertKey], s.secret(certificate).Data[corev1.TLSCertKey])
	assert.NoError(s, certificates.Trusted(s.Context(), s.plane.Client, namespace, old.Data),
		"the webhook serves the old certificate until its volume is refreshed")
	s.upgradeWithNoChange(toggleOff, noCRDs)
}
