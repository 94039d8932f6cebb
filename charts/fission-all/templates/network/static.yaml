{{- if .Values.networkPolicy.enabled }}
{{- range include "fission.staticNamespaces" . | fromJsonArray }}
{{- include "fission.network.policy" (list $ "functionpods-allow-internal" .) }}
  {{- include "fission.network.functions" $ | nindent 2 }}
{{- include "fission.network.policy" (list $ "builderpods-allow-buildermgr" .) }}
  {{- include "fission.network.builders" $ | nindent 2 }}
{{- end }}
{{- end }}
