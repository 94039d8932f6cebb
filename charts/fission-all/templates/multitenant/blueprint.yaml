{{- if include "fission.multitenant" . }}
apiVersion: v1
kind: ConfigMap
{{ include "fission.metadata" (list . "fission-blueprint" dict) }}
data:
  blueprint.yaml: |
    {{- include "fission.blueprint" . | nindent 4 }}
{{- end }}
