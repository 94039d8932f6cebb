{{/*
What `nswatcher doctor` compares the cluster with, taken from the chart's own output. The live objects
will not do, because an edited role is one of the faults that it must find.
*/}}

{{/*
Roles and bindings that differ only in their namespace are listed once, so that many static namespaces fit.
As in the blueprint, a subject without a namespace lives beside its binding.
*/}}
{{- define "fission.doctor.rbac" -}}
{{- $entries := dict }}
{{- $namespaces := dict }}
{{- range include "fission.rbac" . | splitList "\n---\n" }}
{{- $object := fromYaml . }}
{{- if $object.kind }}
{{- $namespace := $object.metadata.namespace | default "" }}
{{- range $object.subjects }}{{ if eq .namespace $namespace }}{{ $_ := unset . "namespace" }}{{ end }}{{ end }}
{{- $entry := merge (dict "name" $object.metadata.name) (pick $object "kind" "rules" "roleRef" "subjects") }}
{{- $key := printf "%s %s" $entry.name (toJson $entry) }}
{{- $_ := set $entries $key $entry }}
{{- $_ := set $namespaces $key (append (get $namespaces $key | default list) $namespace) }}
{{- end }}
{{- end }}
{{- range $key, $entry := $entries }}
- {{ set $entry "namespaces" (get $namespaces $key) | toJson }}
{{- end }}
{{- end }}

{{/* The control plane's workloads, each with those of its variables that decide whether tenants are served. */}}
{{- define "fission.doctor.components" -}}
{{- $flags := list
  "ENABLE_FUNCTION_SERVICES" "FINALIZER_ENABLED" "PRUNE_ENABLED" "ROUTER_ENDPOINTSLICE_CACHE_MODE"
  "FISSION_DEFAULT_NAMESPACE" "FISSION_FUNCTION_NAMESPACE" "FISSION_RESOURCE_NAMESPACES" "FISSION_TENANCY_MODE"
}}
{{- $files := list
  "engine/router" "engine/executor" "engine/buildermgr" "engine/storagesvc" "engine/webhook" "engine/canary" "engine/mcp"
  "triggers/timer" "triggers/kubewatcher" "triggers/keda" "triggers/kafka" "secrets/maker" "multitenant/pruner" "multitenant/watcher"
}}
{{- range $files }}
{{- range include (printf "%s/%s.yaml" $.Template.BasePath .) $ | splitList "\n---\n" }}
{{- $object := fromYaml . }}
{{- if has $object.kind (list "Deployment" "DaemonSet") }}
{{- $pod := $object.spec.template.spec }}
{{- $container := first $pod.containers }}
{{- $env := dict }}
{{- range $container.env }}{{ if has .name $flags }}{{ $_ := set $env .name .value }}{{ end }}{{ end }}
- {{ dict
  "kind" $object.kind "name" $object.metadata.name "selector" $object.spec.selector.matchLabels
  "off" (eq (toString $object.spec.replicas) "0") "account" $pod.serviceAccountName "container" $container.name "env" $env
  | toJson }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{- if include "fission.multitenant" . }}
apiVersion: v1
kind: ConfigMap
{{ include "fission.metadata" (list . "fission-doctor" dict) }}
data:
  release.yaml: |
    watcherArgs: {{ (include "fission.watcher" . | fromYaml).container.args | toJson }}
    components:
      {{- include "fission.doctor.components" . | trim | nindent 6 }}
    rbac:
      {{- include "fission.doctor.rbac" . | trim | nindent 6 }}
{{- end }}
