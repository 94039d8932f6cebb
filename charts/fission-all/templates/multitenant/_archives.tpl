{{/* The sidecar of storage's pod; docs/explanation/architecture.md gives its jobs. It takes port 8000, and the engine moves to 8001. */}}
{{- define "fission.sidecars.storagesvc" -}}
{{- if include "fission.multitenant" . }}
{{- $pruner := .Values.storagesvc.archivePruner }}
- name: archives
  {{- include "fission.sidecar" (list . .Values.storagesvc) | nindent 2 }}
  {{- with $pruner.resources }}
  resources: {{ include "fission.resources" (list . "10m" "32Mi") }}
  {{- else }}
  resources:
    requests: {cpu: 10m, memory: 32Mi}
    limits: {cpu: "1", memory: 384Mi}
  {{- end }}
  args:
    - archives
    - --address=:8000
    - --storage-url=http://127.0.0.1:8001
    - {{ printf "--namespace=%s" .Release.Namespace | quote }}
    - --static-namespaces={{ include "fission.staticNamespaces" . }}
    {{- include "fission.limits.flag" . | nindent 4 }}
    {{- if eq (include "fission.storage" .) "s3" }}
    {{- /* Kubernetes would expand a single "$". */}}
    - {{ printf "--directory=%s" (include "fission.text" (.Values.persistence.s3 | default dict).subDir | replace "$" "$$") | quote }}
    {{- end }}
    {{- if include "fission.pruning" . }}
    - --interval={{ include "fission.text" $pruner.interval }}m
    {{- /* `helm upgrade --reuse-values` brings no default for a key that the earlier chart lacked. */}}
    - {{ printf "--retention=%s" ($pruner.retention | default "168h") | quote }}
    {{- if $pruner.dryRun }}
    - --dry-run
    {{- end }}
    {{- else }}
    - --prune=false
    {{- end }}
  {{- with include "fission.internalAuthEnv" . }}
  env: {{- . | nindent 4 }}
  {{- end }}
  readinessProbe:
    httpGet: {port: 8000, path: /healthz}
    periodSeconds: 2
    timeoutSeconds: 5
  volumeMounts:
    - {name: uploads, mountPath: /tmp}
{{- end }}
{{- end }}
