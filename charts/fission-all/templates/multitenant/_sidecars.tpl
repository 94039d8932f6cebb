{{/*
Each fission.sidecars.NAME prints the init containers of one engine pod, and nothing without tenants, because they
need the watcher's image. docs/explanation/architecture.md gives their jobs.
*/}}

{{/* This sidecar serves with the engine's certificate. */}}
{{- define "fission.sidecars.webhook" -}}
{{- if include "fission.multitenant" . }}
- name: admission
  {{- include "fission.sidecar" (list . .Values.webhook) | nindent 2 }}
  resources:
    requests: {cpu: 5m, memory: 32Mi}
    limits: {cpu: "1", memory: 512Mi}
  args:
    - admission
    - --port=4443
    - --certificates=/certificates
    - --ownership={{ .Values.multitenant.routes.ownership }}
    {{- with include "fission.routes.domain" . }}
    - --domain={{ . }}
    {{- end }}
    - --release-namespace={{ .Release.Namespace }}
    - --static-namespaces={{ include "fission.resourceNamespaces" . }}
    - --labels={{ include "fission.tenantLabels" . }}
  readinessProbe:
    httpGet: {port: 4443, path: /readyz, scheme: HTTPS}
    periodSeconds: 2
    timeoutSeconds: 5
  livenessProbe:
    httpGet: {port: 4443, path: /healthz, scheme: HTTPS}
    timeoutSeconds: 5
    failureThreshold: 6
    initialDelaySeconds: 30
  volumeMounts:
    - {name: serving-certs, mountPath: /certificates, readOnly: true}
{{- end }}
{{- end }}
