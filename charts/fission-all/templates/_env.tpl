{{/*
fission.env turns a dict into container variables, and leaves out those that are null.
Kubernetes would rewrite "$$" and "$(NAME)" in a value, so text that has either is escaped.
*/}}
{{- define "fission.env" -}}
{{- range $name, $value := . }}
{{- if not (kindIs "invalid" $value) }}
{{- $text := include "fission.text" $value }}
- name: {{ $name }}
  value: {{ ternary (replace "$" "$$" $text) $text (regexMatch "\\$[$(]" $text) | quote }}
{{- end }}
{{- end }}
{{- end }}

{{/* fission.namespaceEnv takes (list ROOT CLUSTER_MODE), where CLUSTER_MODE widens the component's caches to the cluster when there are tenants. */}}
{{- define "fission.namespaceEnv" -}}
{{- $root := first . }}
{{- $mode := "static" }}
{{- if include "fission.multitenant" $root }}{{ $mode = ternary "dynamic" "cluster" (empty (last .)) }}{{ end }}
{{- include "fission.env" (dict
  "FISSION_TENANCY_MODE" $mode
  "FISSION_DEFAULT_NAMESPACE" (include "fission.defaultNamespace" $root)
  "FISSION_RESOURCE_NAMESPACES" (include "fission.resourceNamespaces" $root)
  "FISSION_FUNCTION_NAMESPACE" $root.Values.functionNamespace
  "FISSION_BUILDER_NAMESPACE" $root.Values.builderNamespace
  "KUBE_CLIENT_QPS" $root.Values.kubernetesClientQPS
  "KUBE_CLIENT_BURST" $root.Values.kubernetesClientBurst
) }}
{{- end }}

{{/* fission.engineEnv takes the arguments of fission.namespaceEnv and adds what every long-running component reads. */}}
{{- define "fission.engineEnv" -}}
{{- $values := (first .).Values }}
{{- $telemetry := $values.openTelemetry }}
- name: POD_NAME
  valueFrom: {fieldRef: {fieldPath: metadata.name}}
- name: POD_NAMESPACE
  valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
{{- include "fission.namespaceEnv" . }}
{{- include "fission.env" (dict
  "DEBUG_ENV" ($values.debugEnv | default false)
  "OTEL_EXPORTER_OTLP_ENDPOINT" $telemetry.otlpCollectorEndpoint
  "OTEL_EXPORTER_OTLP_INSECURE" $telemetry.otlpInsecure
  "OTEL_EXPORTER_OTLP_HEADERS" ($telemetry.otlpHeaders | default nil)
  "OTEL_LOGS_ENABLED" $telemetry.logsEnabled
  "OTEL_TRACES_SAMPLER" $telemetry.tracesSampler
  "OTEL_TRACES_SAMPLER_ARG" $telemetry.tracesSamplingRate
  "OTEL_PROPAGATORS" $telemetry.propagators
) }}
{{- end }}

{{/* fission.podMakerEnv is for the two components that create pods with a fetcher in them. */}}
{{- define "fission.podMakerEnv" -}}
{{- $resource := .Values.fetcher.resource }}
{{- include "fission.env" (dict
  "FETCHER_IMAGE" (include "fission.ownImage" (list . .Values.fetcher))
  "FETCHER_IMAGE_PULL_POLICY" .Values.pullPolicy
  "FETCHER_MINCPU" $resource.cpu.requests
  "FETCHER_MAXCPU" $resource.cpu.limits
  "FETCHER_MINMEM" $resource.mem.requests
  "FETCHER_MAXMEM" $resource.mem.limits
  "ENABLE_ISTIO" (.Values.enableIstio | default false)
  "DISABLE_OWNER_REFERENCES" (.Values.disableOwnerReference | default false)
  "HELM_RELEASE_NAME" .Release.Name
) }}
{{- end }}

{{- define "fission.routerInternalURL" -}}
http://router-internal.{{ .Release.Namespace }}:{{ include "fission.routerInternalPort" . }}
{{- end }}

{{/* fission.callerEnv is for the components that call functions. */}}
{{- define "fission.callerEnv" -}}
- name: ROUTER_INTERNAL_URL
  value: {{ include "fission.routerInternalURL" . }}
{{- end }}

{{/* Go sends plain HTTP through the forward proxy of the pod's sidecar, and TLS, as to the API server, past it. */}}
{{- define "fission.forwardProxyEnv" -}}
{{- if include "fission.multitenant" . }}
- {name: HTTP_PROXY, value: "http://127.0.0.1:8092"}
{{- end }}
{{- end }}

{{/*
fission.leaderElects takes a component's block of values, and is "true" when its pods compete for a Lease.
Without one, every replica would fire each tick, run each build and delete the others' pods.
*/}}
{{- define "fission.leaderElects" -}}
{{- if or (.leaderElection).enabled (gt (int .replicas) 1) }}true{{ end -}}
{{- end }}

{{/* fission.leaderEnv takes the same. */}}
{{- define "fission.leaderEnv" -}}
{{- include "fission.env" (dict "LEADER_ELECTION_ENABLED" (not (empty (include "fission.leaderElects" .)))) }}
{{- end }}
