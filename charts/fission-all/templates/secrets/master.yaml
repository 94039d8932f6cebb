{{- if .Values.internalAuth.enabled }}
{{- $auth := .Values.internalAuth }}
{{- $inCluster := include "fission.secretsInCluster" . }}
{{- $name := include "fission.masterSecretName" . }}
{{- $live := include "fission.liveSecret" (list . $name) | fromJson }}

{{- $data := dict }}
{{- if $auth.existingSecret }}
{{- if $live }}
{{- if not (hasKey ($live.data | default dict) "secret") }}
{{- fail (printf "internalAuth.existingSecret: the Secret %s has no key \"secret\"" $name) }}
{{- end }}
{{- $data = set (pick $live.data "oldSecret") "secret" (include "fission.lastingKey" (list $live "secret" "")) }}
{{- else if and (not $inCluster) (include "fission.connected" .) }}
{{- fail (printf "internalAuth.existingSecret: there is no Secret %s in %s. Create it first, with the key \"secret\"" $name .Release.Namespace) }}
{{- end }}
{{- else if or (not $inCluster) (include "fission.text" $auth.secret) }}
{{- $data = dict "secret" (include "fission.lastingKey" (list $live "secret" $auth.secret)) }}
{{- with include "fission.text" $auth.oldSecret }}{{ $_ := set $data "oldSecret" (b64enc .) }}{{ end }}
{{- include "fission.keptSecret" (list . $name $data dict) }}
{{- end }}

{{- /* The copies are not kept: turning multi-tenancy on, or dropping a namespace, must take the master key away. */}}
{{- if and $data (not $inCluster) }}
{{- range include "fission.masterCopyNamespaces" . | fromJsonArray }}
---
apiVersion: v1
kind: Secret
metadata:
  name: fission-internal-auth
  namespace: {{ quote . }}
  labels:
    {{- include "fission.labels" $ | nindent 4 }}
type: Opaque
data:
  {{- toYaml $data | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}
