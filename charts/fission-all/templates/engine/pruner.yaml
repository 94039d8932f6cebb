{{- if or (include "fission.multitenant" .) (eq (include "fission.enginePruner" .) "hadTenants") }}
apiVersion: v1
kind: ConfigMap
{{ include "fission.metadata" (list . "fission-engine-pruner" dict) }}
  annotations:
    {{- /* It must outlast the toggle: it is what keeps former tenants' archives from the engine's pruner. */}}
    {{- include "fission.keep" . | nindent 4 }}
data:
  PRUNE_ENABLED: "false"
{{- end }}
