{{/*
Each fission.sidecars.NAME prints the init containers of one engine pod, and nothing without tenants, because they
need the watcher's image. docs/architecture.md gives their jobs.
*/}}

{{- define "fission.sidecars.timer" -}}
{{- if include "fission.multitenant" . }}
{{ include "fission.callProxy" (list . .Values.timer "timer") }}
{{- end }}
{{- end }}

{{- define "fission.sidecars.kubewatcher" -}}
{{- if include "fission.multitenant" . }}
{{ include "fission.callProxy" (list . .Values.kubewatcher "kubewatcher") }}
{{- end }}
{{- end }}

{{- define "fission.sidecars.kafka" -}}
{{- if include "fission.multitenant" . }}
{{ include "fission.callProxy" (list . .Values.kafka "kafka") }}
{{- end }}
{{- end }}

{{- define "fission.sidecars.keda" -}}
{{- if include "fission.multitenant" . }}
{{ include "fission.livenessSidecar" (list . .Values.mqt_keda) }}
{{- end }}
{{- end }}

{{- define "fission.sidecars.canary" -}}
{{- if include "fission.multitenant" . }}
{{ include "fission.livenessSidecar" (list . .Values.canaryDeployment) }}
{{- end }}
{{- end }}

{{- define "fission.sidecars.mcp" -}}
{{- if include "fission.multitenant" . }}
{{ include "fission.callProxy" (list . .Values.mcp "router") }}
{{- end }}
{{- end }}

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

{{/* The call proxy of a component that calls functions. Takes (list ROOT SETTINGS CALLS), where CALLS is "router", "timer", "kubewatcher" or "kafka". */}}
{{- define "fission.callProxy" -}}
- name: call-proxy
  {{- include "fission.sidecar" (initial .) | nindent 2 }}
  resources:
    requests: {cpu: 1m, memory: 24Mi}
    limits: {cpu: "1", memory: 256Mi}
  args:
    - call-proxy
    - --address=127.0.0.1:8092
    - --router-url={{ include "fission.routerInternalURL" (first .) }}
    - --static-namespaces={{ include "fission.resourceNamespaces" (first .) }}
    {{- if eq (last .) "timer" }}
    - --timer
    {{- end }}
    {{- if has (last .) (list "timer" "kubewatcher") }}
    {{- include "fission.livenessArgs" . | nindent 4 }}
    {{- end }}
    {{- if eq (last .) "kafka" }}
    - --consumer-url=http://127.0.0.1:8080
    - --health-address=:8093
  {{- with include "fission.internalAuthEnv" (first .) }}
  env: {{- . | nindent 4 }}
  {{- end }}
    {{- end }}
{{- end }}

{{/*
A component without a port looks healthy after a failed start or a lost lease, because the engine only logs those.
This sidecar answers the liveness probe of one that has no call proxy to do so. Takes (list ROOT SETTINGS).
*/}}
{{- define "fission.livenessSidecar" -}}
- name: liveness
  {{- include "fission.sidecar" . | nindent 2 }}
  args:
    - liveness
    {{- include "fission.livenessArgs" . | nindent 4 }}
  resources:
    requests: {cpu: 1m, memory: 16Mi}
    limits: {cpu: 500m, memory: 128Mi}
{{- end }}

{{- define "fission.livenessArgs" -}}
- --port=8091
- --api-server=[$(KUBERNETES_SERVICE_HOST)]:$(KUBERNETES_SERVICE_PORT)
{{- end }}

{{/* The probe of such a component. Two minutes outlast the longest pause that a working one makes before it reconnects. */}}
{{- define "fission.sidecars.livenessProbe" -}}
{{- if include "fission.multitenant" . -}}
livenessProbe: {httpGet: {port: 8091, path: /healthz}, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 12}
{{- end }}
{{- end }}
