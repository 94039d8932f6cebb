package secrets

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/certificates"
)

const day = 24 * time.Hour

// awaitSuccessor waits until the Secret holds a trusted certificate other than the given one.
func (s *site) awaitSuccessor(old *corev1.Secret) (next *corev1.Secret) {
	s.Helper()
	s.eventually(func(c *await.Attempt) {
		next = s.read(c, s.namespace, certificate)
		require.NotEqual(c, old.Data[corev1.TLSCertKey], next.Data[corev1.TLSCertKey])
		require.NoError(c, s.trusted(next))
	})
	return next
}

func TestCertificateMadeInTheClusterIsRenewed(t *testing.T) {
	s := newSite(t, "renewal")
	s.helm(inCluster)
	maker := s.readyMaker()

	t.Run("when its time comes, with no other event, and after the new one is trusted", func(t *testing.T) {
		due := time.Now().Add(3 * time.Second)
		old := s.in(t).put(certificate, certificates.Issue(t, s.namespace, due.Add(-2*day), due.Add(day)))
		next := s.in(t).awaitSuccessor(old)
		assert.NoError(t, s.trusted(old), "the webhook serves the old certificate until its volume is refreshed")

		require.NoError(t, maker.AwaitReady(t.Context()))
		var webhooks admissionv1.ValidatingWebhookConfiguration
		require.NoError(t, plane.Client.Get(t.Context(), client.ObjectKey{Name: "fission-validating-webhooks-renewal"}, &webhooks))
		// With a single etcd, the versions of two kinds can be compared.
		order, err := resourceversion.CompareResourceVersion(webhooks.ResourceVersion, next.ResourceVersion)
		require.NoError(t, err)
		assert.Negative(t, order, "the bundle must be written before the Secret")
	})

	t.Run("when it is deleted, and the one being served stays trusted", func(t *testing.T) {
		// A restart makes sure that the maker has seen the certificate that is about to go.
		require.NoError(t, maker.Stop())
		s.readyMaker()
		old := s.secret(certificate)
		require.NoError(t, plane.Client.Delete(t.Context(), old))
		s.in(t).awaitSuccessor(old)
		assert.NoError(t, s.trusted(old))
	})

	now := time.Now()
	for name, data := range map[string]map[string][]byte{
		"when it has expired":             certificates.Issue(t, s.namespace, now.Add(-2*day), now.Add(-day)),
		"when it names another namespace": certificates.Issue(t, "fission", now.Add(-day), now.Add(100*day)),
		"when it is damaged":              {corev1.TLSCertKey: []byte("no certificate")},
	} {
		t.Run(name, func(t *testing.T) { s.in(t).awaitSuccessor(s.in(t).put(certificate, data)) })
	}
}

func TestUsersOwnCertificateIsTrustedAndNeverReplaced(t *testing.T) {
	s := newSite(t, "own-certificate")
	s.helm(inCluster, "webhook.existingSecret=mine")
	now := time.Now()
	s.put("mine", certificates.Issue(t, "fission", now.Add(-day), now.Add(day)))
	maker := s.startMaker()
	s.awaitProblem(maker, "holds no valid certificate for webhook-service.own-certificate.svc")

	// This one is past the time at which a certificate of the release's own would be renewed.
	mine := s.put("mine", certificates.Issue(t, s.namespace, now.Add(-100*day), now.Add(day)))
	require.NoError(t, maker.AwaitReady(t.Context()))
	assert.NoError(t, s.trusted(mine))
	assert.Equal(t, mine.ResourceVersion, s.secret("mine").ResourceVersion)
}
