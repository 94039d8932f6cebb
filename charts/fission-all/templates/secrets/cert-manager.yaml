{{- if eq (include "fission.certificateSource" .) "cert-manager" }}
apiVersion: cert-manager.io/v1
kind: Issuer
{{ include "fission.metadata" (list . "fission-selfsigned-issuer" dict) }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
{{ include "fission.metadata" (list . "fission-webhook-cert" dict) }}
spec:
  secretName: fission-webhook-certs
  commonName: webhook-service
  dnsNames:
    - webhook-service.{{ .Release.Namespace }}.svc
    - webhook-service.{{ .Release.Namespace }}.svc.cluster.local
  issuerRef:
    name: fission-selfsigned-issuer
  # The certificate is its own authority. With the same key, the renewed one still verifies the one being served.
  privateKey:
    rotationPolicy: Never
  isCA: true
  # These let Helm take the Secret over when cert-manager is turned off.
  secretTemplate:
    labels:
      app.kubernetes.io/managed-by: Helm
    annotations:
      meta.helm.sh/release-name: {{ quote .Release.Name }}
      meta.helm.sh/release-namespace: {{ quote .Release.Namespace }}
      {{- include "fission.keep" . | nindent 6 }}
      # cert-manager's certificates are short-lived, so Helm must replace this one at once.
      fission.io/renew-after: "1970-01-01"
{{- end }}
