{{/*
The gateway, which takes the router's ports; docs/explanation/architecture.md gives its jobs. It is an ordinary container, because a
native sidecar would hear of a stop only after the router had cut its calls.

The router cannot bind to loopback. It listens on 8884 and 8885, which no Service and no NetworkPolicy opens.
Takes (list ROOT ENDPOINT_LB).
*/}}
{{- define "fission.gateway" -}}
{{- $endpointLB := last . -}}
{{- with first . -}}
{{- $settings := .Values.multitenant.gateway | default dict -}}
- name: gateway
  {{- include "fission.watcherProgram" (list . .Values.router) | nindent 2 }}
  args:
    - gateway
    - --public-address=:8888
    - --trigger-address=:{{ include "fission.routerInternalPort" . }}
    - --pod-address=:8887
    {{- /* The usual set-up of EKS lets the API server reach nodes on a few ports only, and this is one. */}}
    - --cli-address=:8443
    - --health-address=:8081
    - --question-address=127.0.0.1:8092
    - --router-public-url=http://127.0.0.1:8884
    - --router-internal-url=http://127.0.0.1:8885
    - --successor-url={{ include "fission.routerInternalURL" . }}
    - --executor-url=http://executor.{{ .Release.Namespace }}
    - --storage-url=http://storagesvc.{{ .Release.Namespace }}
    - --static-namespaces={{ include "fission.resourceNamespaces" . }}
    - --ownership={{ .Values.multitenant.routes.ownership }}
    {{- with include "fission.routes.domain" . }}
    - --domain={{ . }}
    {{- end }}
    - --pod=$(POD_NAME)
    - --release-namespace={{ .Release.Namespace }}
    {{- if and $endpointLB (eq (.Values.router.endpointSliceCache.mode | default "on") "on") }}
    - --router-dials-pods
    {{- end }}
    {{- if .Values.router.useEncodedPath }}
    - --encoded-path
    {{- end }}
    {{- with include "fission.text" .Values.functionNamespace }}
    - --function-namespace={{ . }}
    {{- end }}
    - --max-calls={{ $settings.callsInFlight | default 1500 | int64 }}
    {{- include "fission.limits.flag" . | nindent 4 }}
    {{- if .Values.authentication.enabled }}
    {{- /* The kubelet would replace $(NAME) by a variable, such as the master key. */}}
    - {{ print "--login-path=" (include "fission.first" (list .Values.authentication.authUriPath "/auth/login")) | replace "$" "$$" | quote }}
    {{- end }}
  env:
    - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
    {{- include "fission.internalAuthEnv" . | nindent 4 }}
  ports:
    - {name: http, containerPort: 8888}
    - {name: internal, containerPort: {{ include "fission.routerInternalPort" . }}}
    - {name: private, containerPort: 8887}
    - {name: cli, containerPort: 8443}
    - {name: gateway-metrics, containerPort: 8081}
  {{- include "fission.probes" (list 8081 "/healthz" "/readyz") | nindent 2 }}
  volumeMounts:
    - {name: gateway-bodies, mountPath: /tmp}
  resources: {{ include "fission.resources" (list $settings.resources "100m" "64Mi") }}
  securityContext: {{ include "fission.restricted" . }}
{{- end }}
{{- end }}

{{/* The router's pods, unless they are autoscaled or run on every node. With tenants one takes the calls while the other is evicted. */}}
{{- define "fission.routerReplicas" -}}
{{- include "fission.first" (list .Values.router.replicas (ternary 1 2 (empty (include "fission.multitenant" .)))) -}}
{{- end }}

{{/* "true" if the router has a disruption budget. Unasked, it gets none that would forbid every eviction. */}}
{{- define "fission.routerBudget" -}}
{{- $router := .Values.router }}
{{- $fewest := ternary (include "fission.routerReplicas" .) $router.autoscaling.minReplicas (not $router.autoscaling.enabled) }}
{{- $enabled := $router.podDisruptionBudget.enabled }}
{{- if ternary $enabled (and (include "fission.multitenant" .) (gt (int $fewest) 1)) (kindIs "bool" $enabled) }}true{{ end -}}
{{- end }}
