{{- if .Values.createNamespace }}
{{- $made := list "" "default" .Release.Namespace }}
{{- range $role := list "function" "builder" }}
{{- $name := include "fission.text" (get $.Values (printf "%sNamespace" $role)) }}
{{- if not (has $name $made) }}
{{- $made = append $made $name }}
---
apiVersion: v1
kind: Namespace
{{- $istio := ternary (dict "istio-injection" "enabled") dict (not (empty $.Values.enableIstio)) }}
{{ include "fission.metadata" (list $ $name (merge (dict "name" (print "fission-" $role)) $istio) "") }}
  annotations:
    {{- /* Users can keep Packages and Secrets of their own here. */}}
    {{- include "fission.keep" $ | nindent 4 }}
{{- end }}
{{- end }}
{{- end }}
