{{- /*
The official chart renders its Secrets without a keep policy, so Helm would delete them on an upgrade to a manifest that
has none. Where Helm makes the Secrets they stay in the manifest, and no hook is needed.
The hook brings its own account, because Argo CD runs it on the first sync, before any ordinary object exists.
*/}}
{{- $names := include "fission.secretsToKeep" . | fromJsonArray }}
{{- if and (include "fission.secretsInCluster" .) $names }}
{{- $annotations := dict
  "helm.sh/hook" "pre-upgrade"
  "helm.sh/hook-weight" "-10"
  "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" -}}

{{ include "fission.job" (list . "fission.secretsKeeper" .Values.secrets) }}
---
apiVersion: v1
kind: ServiceAccount
{{ include "fission.metadata" (list . "fission-secrets-keep" dict) }}
  annotations:
    {{- toYaml $annotations | nindent 4 }}

{{- $rule := dict "apiGroups" (list "") "resources" (list "secrets") "resourceNames" $names "verbs" (list "get" "patch") }}
{{- include "fission.secretsGrant" (dict "root" . "name" "fission-secrets-keep" "account" "fission-secrets-keep"
  "namespace" .Release.Namespace "annotations" $annotations "rules" (list $rule)) }}
{{- end }}
