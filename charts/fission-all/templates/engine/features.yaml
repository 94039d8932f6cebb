{{- define "fission.features" -}}
{{- $login := .Values.authentication -}}
canary:
  enabled: {{ .Values.canaryDeployment.enabled | default false }}
  prometheusSvc: {{ include "fission.quote" (.Values.prometheus).serviceEndpoint }}
auth:
  enabled: {{ $login.enabled | default false }}
  {{- if $login.enabled }}
  authUriPath: {{ $login.authUriPath | default "/auth/login" | quote }}
  jwtExpiryTime: {{ include "fission.first" (list $login.jwtExpiryTime 120) }}
  jwtIssuer: {{ include "fission.first" (list $login.jwtIssuer "fission") | quote }}
  {{- end }}
{{- end }}

{{- /* `helm template` prints no notes, so the warnings are repeated here as comments. */}}
{{- include "fission.warnings" . | replace "\n" "\n# " }}
apiVersion: v1
kind: ConfigMap
{{ include "fission.metadata" (list . "feature-config" dict) }}
data:
  {{- /* The engine decodes this file from base64 before it parses it. */}}
  config.yaml: {{ include "fission.features" . | b64enc | quote }}
