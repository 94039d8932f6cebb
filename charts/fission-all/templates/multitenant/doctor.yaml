{{/*
What `nswatcher doctor` compares the cluster with. The live objects will not do, because an edited role is one of the
faults that it must find. TestTheDoctorKnowsEveryComponent holds the list of components to the workloads.
*/}}

{{/* A planned role or binding, but for its namespace. As in the blueprint, a subject without one lives beside its binding. */}}
{{- define "fission.doctor.rbacObject" -}}
- name: {{ quote .name }}
  {{- if hasKey . "rules" }}
  kind: {{ if not .namespace }}Cluster{{ end }}Role
  rules:
    {{- range .rules }}
    - {apiGroups: [{{ quote .group }}], resources: {{ toJson .resources }}{{ with .names }}, resourceNames: {{ toJson . }}{{ end }}, verbs: {{ toJson .verbs }}}
    {{- end }}
  {{- else }}
  kind: {{ if not .namespace }}Cluster{{ end }}RoleBinding
  roleRef: {{ include "fission.rbac.roleRef" . }}
  subjects:
    {{- range .accountNamespaces | default (list .root.Release.Namespace) }}
    - {kind: ServiceAccount, name: {{ $.account }}{{ if ne . ($.namespace | default "") }}, namespace: {{ quote . }}{{ end }}}
    {{- end }}
  {{- end }}
{{- end }}

{{- if include "fission.multitenant" . }}
{{- $values := .Values }}
{{- $router := $values.router }}
{{- $extra := $values.extraCoreComponentPodConfig | default dict }}
{{- /* These variables decide whether tenants are served. */}}
{{- $served := dict
  "FISSION_TENANCY_MODE" "dynamic"
  "FISSION_DEFAULT_NAMESPACE" (include "fission.defaultNamespace" .)
  "FISSION_RESOURCE_NAMESPACES" (include "fission.resourceNamespaces" .)
  "FISSION_FUNCTION_NAMESPACE" $values.functionNamespace
}}
{{- $routerEnv := dict "FISSION_TENANCY_MODE" "cluster" "ROUTER_ENDPOINTSLICE_CACHE_MODE" ($router.endpointSliceCache.mode | default "on") }}
{{- $executorEnv := dict
  "FISSION_TENANCY_MODE" (ternary "dynamic" "cluster" (empty (include "fission.executorClusterMode" .)))
  "ENABLE_FUNCTION_SERVICES" $values.executor.functionServices.enabled
  "FINALIZER_ENABLED" false
}}
{{- /* By default a component's svc label and its container have its name, and its account is fission-NAME. Only the engine's have "env". */}}
{{- $components := list
  (dict "name" "router" "selector" (dict "application" "fission-router") "env" $routerEnv "daemonSet" $router.deployAsDaemonSet
    "replicas" (and (not $router.deployAsDaemonSet) (not $router.autoscaling.enabled) $router.replicas) "extra" $router.extraCoreComponentPodConfig)
  (dict "name" "executor" "replicas" $values.executor.replicas "env" $executorEnv)
  (dict "name" "buildermgr" "replicas" $values.buildermgr.replicas "env" dict)
  (dict "name" "storagesvc" "selector" (dict "application" "fission-storage") "env" (dict "PRUNE_ENABLED" false))
  (dict "name" "webhook" "selector" (dict "application" "fission-webhook" "svc" "webhook-service") "replicas" $values.webhook.replicas)
  (and $values.canaryDeployment.enabled
    (dict "name" "canaryconfig" "selector" (dict "application" "fission-canaryconfig") "replicas" $values.canaryDeployment.replicas "env" dict))
  (and $values.mcp.enabled (dict "name" "mcp" "replicas" $values.mcp.replicas "env" dict))
  (dict "name" "timer" "replicas" $values.timer.replicas "env" dict)
  (dict "name" "kubewatcher" "replicas" $values.kubewatcher.replicas "env" dict)
  (and $values.mqt_keda.enabled
    (dict "name" "mqtrigger-keda" "selector" (dict "messagequeue" "keda") "account" "fission-keda" "replicas" $values.mqt_keda.replicas "env" dict))
  (and $values.kafka.enabled
    (dict "name" "mqtrigger-kafka" "selector" (dict "messagequeue" "kafka" "svc" "mqtrigger") "account" "fission-kafka" "container" "mqtrigger"
      "replicas" $values.kafka.replicas "env" dict))
  (dict "name" "secrets")
  (dict "name" "nswatcher" "replicas" (include "fission.watcherReplicas" .))
}}
{{- /* Roles and bindings that differ only in their namespace are listed once, so that many static namespaces fit. */}}
{{- $namespaces := dict }}
{{- $plan := dict }}
{{- include "fission.rbac.plan" (list . $plan) }}
{{- range $plan.objects }}
{{- $text := include "fission.doctor.rbacObject" (set . "root" $) }}
{{- $_ := set $namespaces $text (append (get $namespaces $text | default list) (.namespace | default "")) }}
{{- end }}
apiVersion: v1
kind: ConfigMap
{{ include "fission.metadata" (list . "fission-doctor" dict) }}
data:
  release.yaml: |
    ownership: {{ $values.multitenant.routes.ownership }}
    domain: {{ include "fission.routes.domain" . | quote }}
    watcherArgs: {{- include "fission.watcherArgs" . | nindent 6 }}
    components:
      {{- range compact $components }}
      - kind: {{ if .daemonSet }}DaemonSet{{ else }}Deployment{{ end }}
        name: {{ quote .name }}
        selector: {{ merge (.selector | default dict) (dict "svc" .name) | toJson }}
        "off": {{ eq (include "fission.text" .replicas) "0" }}
        account: {{ (.extra | default $extra).serviceAccountName | default .account | default (print "fission-" .name) | quote }}
        container: {{ .container | default .name | quote }}
        env: {{ if hasKey . "env" }}{{ mergeOverwrite (deepCopy $served) .env | include "fission.textMap" }}{{ else }}{}{{ end }}
      {{- end }}
    rbac:
      {{- range $text, $list := $namespaces }}
      {{- nindent 6 $text }}
        namespaces: {{ toJson $list }}
      {{- end }}
{{- end }}
