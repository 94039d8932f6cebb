{{- if .Values.createNamespace }}
{{- $made := list "" "default" .Release.Namespace }}
{{- range $role := list "function" "builder" }}
{{- $name := include "fission.text" (get $.Values (printf "%sNamespace" $role)) }}
{{- if not (has $name $made) }}
{{- $made = append $made $name }}
---
apiVersion: v1
kind: Namespace
metadata:
  name: {{ quote $name }}
  labels:
    {{- include "fission.labels" $ | nindent 4 }}
    name: fission-{{ $role }}
    {{- if $.Values.enableIstio }}
    istio-injection: enabled
    {{- end }}
  annotations:
    {{- /* Users can keep Packages and Secrets of their own here. */}}
    {{- include "fission.keep" $ | nindent 4 }}
{{- end }}
{{- end }}
{{- end }}
