package secrets

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/test/harness/certificates"
	"example.com/fission-multitenant/test/harness/render"
)

func TestContradictoryValuesAreRefusedByName(t *testing.T) {
	t.Parallel()
	for values, message := range map[string]string{
		`internalAuth: {secret: " "}`:                                          "internalAuth.secret is blank",
		`internalAuth: {secret: a, existingSecret: b}`:                         "internalAuth.existingSecret cannot be combined",
		`{internalAuth: {oldSecret: a}, secrets: {inCluster: true}}`:           "internalAuth.oldSecret needs internalAuth.secret",
		`authentication: {enabled: true, jwtSigningKey: a, existingSecret: b}`: "authentication.existingSecret cannot be combined",
		`webhook: {crtPEM: LS0tLS1CRUdJTg==}`:                                  "webhook.crtPEM is not PEM text",
		`webhook: {crtPEM: "-----BEGIN CERTIFICATE-----"}`:                     "set both or neither",
		`webhook: {existingSecret: a, certManager: {enabled: true}}`:           "has one source",
		`webhook: {caBundlePEM: "-----BEGIN CERTIFICATE-----"}`:                "needs the certificate that it signed",
	} {
		assert.Contains(t, render.Refusal(t, render.Options{Values: values}), message)
	}
}

func TestCertificateSavedOnWindowsGivesTheSameSecret(t *testing.T) {
	t.Parallel()
	data := certificates.Issue(t, "fission", time.Now(), time.Now().Add(day))
	asOnWindows := func(key string) []byte {
		text, err := json.Marshal("\ufeff" + strings.ReplaceAll(string(data[key]), "\n", "\r\n"))
		require.NoError(t, err)
		return text
	}
	values := fmt.Sprintf("webhook: {crtPEM: %s, keyPEM: %s}", asOnWindows(corev1.TLSCertKey), asOnWindows(corev1.TLSPrivateKeyKey))
	release := render.Chart(t, render.Options{Values: strings.ReplaceAll(values, "\ufeff", `\ufeff`)})
	secret := render.Get[corev1.Secret](t, release, certificate)
	for key, clean := range data {
		assert.Equal(t, strings.TrimSpace(string(clean)), string(secret.Data[key]), key)
	}
	webhooks := render.Get[admissionv1.ValidatingWebhookConfiguration](t, release, "fission-validating-webhooks")
	assert.Equal(t, secret.Data["ca.crt"], webhooks.Webhooks[0].ClientConfig.CABundle)
}

func TestCertManagerAloneWritesTheCertificateAndTheBundle(t *testing.T) {
	t.Parallel()
	release := render.Chart(t, render.Options{Namespace: "faas", Set: "multitenant.enabled=true,webhook.certManager.enabled=true"})
	assert.Empty(t, release.Names("Secret"))
	assert.Contains(t, string(release.Find(t, "Certificate", "faas/fission-webhook-cert").JSON), `"webhook-service.faas.svc"`)
	for _, kind := range []string{"Mutating", "Validating"} {
		webhooks := release.Find(t, kind+"WebhookConfiguration", "fission-"+strings.ToLower(kind)+"-webhooks-faas")
		assert.Equal(t, "faas/fission-webhook-cert", webhooks.Annotations["cert-manager.io/inject-ca-from"])
		assert.NotContains(t, string(webhooks.JSON), "caBundle")
	}
	assert.NotContains(t, strings.Join(release.Workload(t, "secrets").Main().Args, " "), "webhook")
}
