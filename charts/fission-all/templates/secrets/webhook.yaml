{{- /* The Secret and the configurations share a file because they must come from one generated certificate. */}}
{{- $source := include "fission.certificateSource" . }}
{{- $caBundle := include "fission.pem" .Values.webhook.caBundlePEM | b64enc }}
{{- $labels := and (eq $source "helm") (dict "fission.io/render" (include "fission.renderMark" . | default nil)) | default dict }}

{{- if eq $source "helm" }}
{{- $made := include "fission.helmCertificate" . | fromJson }}
{{- $caBundle = get $made.data "ca.crt" }}
{{- include "fission.keptSecret" (list . "fission-webhook-certs" $made.data (dict "fission.io/renew-after" $made.renewAfter) $labels) }}

{{- else if eq $source "values" }}
{{- $certificate := include "fission.pem" .Values.webhook.crtPEM | b64enc }}
{{- $caBundle = $caBundle | default $certificate }}
{{- $data := dict "ca.crt" $caBundle "tls.crt" $certificate "tls.key" (include "fission.pem" .Values.webhook.keyPEM | b64enc) }}
{{- /* The dates of this certificate are unknown, so Helm must replace it at once if the values stop giving it. */}}
{{- include "fission.keptSecret" (list . "fission-webhook-certs" $data (dict "fission.io/renew-after" "1970-01-01")) }}

{{- else if and (eq $source "existing") (not $caBundle) (not (include "fission.secretsInCluster" .)) }}
{{- $secret := include "fission.webhookSecretName" . }}
{{- $data := lookup "v1" "Secret" .Release.Namespace $secret | default dict | dig "data" dict }}
{{- $caBundle = get $data "ca.crt" | default (get $data "tls.crt") }}
{{- if not $caBundle }}
{{- fail (printf "webhook.existingSecret: no certificate could be read from the Secret %s. Create it first, or set webhook.caBundlePEM or secrets.inCluster" $secret) }}
{{- end }}
{{- end }}

{{- $kinds := dict
  "mutating" (list "package")
  "validating" (list "environment" "function" "kuberneteswatchtrigger" "messagequeuetrigger" "package") }}
{{- range $type, $action := dict "mutating" "mutate" "validating" "validate" }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ title $type }}WebhookConfiguration
{{ include "fission.metadata" (list $ (include "fission.webhookConfigurationName" (list $ $type)) $labels "") }}
  annotations:
    {{- /* AKS would otherwise rewrite each namespaceSelector, and Helm's next apply would conflict with it. */}}
    admissions.enforcer/disabled: "true"
  {{- if eq $source "cert-manager" }}
    cert-manager.io/inject-ca-from: {{ $.Release.Namespace }}/fission-webhook-cert
  {{- end }}
webhooks:
  {{- range get $kinds $type }}
  {{- include "fission.webhookEntry" (list $ $caBundle $action .) | nindent 2 }}
  {{- end }}
  {{- with and (eq $type "mutating") (include "fission.podRules.webhooks" (list $ $caBundle)) }}{{ indent 2 . }}{{ end }}
  {{- if include "fission.multitenant" $ }}{{ with include (printf "fission.admission.%s" $type) (list $ $caBundle) }}{{ indent 2 . }}{{ end }}{{ end }}
  {{- if include "fission.multitenant" $ }}{{ include (printf "fission.executorRules.%s" $type) (list $ $caBundle) | indent 2 }}{{ end }}
{{- end }}
