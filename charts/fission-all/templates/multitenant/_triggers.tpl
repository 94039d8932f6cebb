{{/*
What tenants add to the pods of the triggers and of the canary controller. Each helper prints nothing without tenants.
*/}}

{{/*
A component without a port looks healthy after a failed start or a lost Lease, because the engine only logs those.
This sidecar answers its liveness probe. Takes (list ROOT SETTINGS LEASE), where LEASE is empty if it elects no leader.
*/}}
{{- define "fission.sidecars.liveness" -}}
{{- if include "fission.multitenant" (first .) }}
- name: liveness
  {{- include "fission.sidecar" (initial .) | nindent 2 }}
  args:
    - liveness
    - --port=8091
    {{- with last . }}
    - --lease={{ (first $).Release.Namespace }}/{{ . }}
    {{- else }}
    - --api-server=[$(KUBERNETES_SERVICE_HOST)]:$(KUBERNETES_SERVICE_PORT)
    {{- end }}
  resources:
    requests: {cpu: 1m, memory: 16Mi}
    limits: {cpu: 500m, memory: 128Mi}
{{- end }}
{{- end }}

{{/* The probe of such a component. Takes the same. */}}
{{- define "fission.sidecars.livenessProbe" -}}
{{- if not (include "fission.multitenant" (first .)) }}
{{- else if last . -}}
{{- /* The sidecar knows a restart by the initial delay. A deposed leader gets no time to go on working. */ -}}
livenessProbe: {httpGet: {port: 8091, path: /healthz}, initialDelaySeconds: 15, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 2, terminationGracePeriodSeconds: 1}
{{- else -}}
{{- /* Two minutes outlast the longest pause that a working one makes before it reconnects. */ -}}
livenessProbe: {httpGet: {port: 8091, path: /healthz}, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 12}
{{- end }}
{{- end }}

{{/*
With tenants a component that calls functions always elects a leader, because a rollout runs its old pod and its new one
side by side, and both would make each call. Takes (list ROOT SETTINGS).
*/}}
{{- define "fission.callerLeaderEnv" -}}
{{- include "fission.leaderEnv" (ternary (last .) (dict "leaderElection" (dict "enabled" true)) (empty (include "fission.multitenant" (first .)))) }}
{{- end }}

{{/* An evicted leader works on until its replacement stands by, so one replica and no budget pass a drain. */}}
{{- define "fission.awaitSuccessor" -}}
{{- if include "fission.multitenant" . -}}
lifecycle: {preStop: {sleep: {seconds: 10}}}
{{- end }}
{{- end }}

{{/* The consumer commits a message even if no router takes its connection, so only its own pod can keep that message. */}}
{{- define "fission.sidecars.kafka" -}}
{{- if include "fission.multitenant" . }}
- name: redeliver
  {{- include "fission.sidecar" (list . .Values.kafka) | nindent 2 }}
  resources:
    requests: {cpu: 1m, memory: 16Mi}
    limits: {cpu: "1", memory: 512Mi}
  args:
    - redeliver
    - --address=127.0.0.1:8092
    - --router-url={{ include "fission.routerInternalURL" . }}
    - --consumer-url=http://127.0.0.1:8080
    - --health-address=:8093
  {{- with include "fission.internalAuthEnv" . }}
  env: {{- . | nindent 4 }}
  {{- end }}
  {{- /* The consumer starts only once this passes. It would commit the messages for which it found no sidecar. */}}
  startupProbe:
    tcpSocket: {port: 8093}
    periodSeconds: 1
    failureThreshold: 120
{{- end }}
{{- end }}
