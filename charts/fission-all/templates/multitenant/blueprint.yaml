{{- if include "fission.multitenant" . }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: fission-blueprint
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "fission.labels" . | nindent 4 }}
data:
  blueprint.yaml: |
    {{- include "fission.blueprint" . | nindent 4 }}
{{- end }}
