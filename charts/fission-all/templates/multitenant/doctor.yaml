{{/*
What `nswatcher doctor` compares the cluster with, taken from the chart's own output. The live objects
will not do, because an edited role is one of the faults that it must find.
*/}}

{{/* A rendered role or binding, but for its namespace. As in the blueprint, a subject without one lives beside its binding. */}}
{{- define "fission.doctor.rbacObject" -}}
- name: {{ quote .metadata.name }}
  kind: {{ .kind }}
  {{- if .roleRef }}
  roleRef: {{ toJson .roleRef }}
  subjects: [
    {{- range $index, $subject := .subjects }}
    {{- if $index }},{{ end }}{{ ternary (omit . "namespace") . (eq .namespace $.metadata.namespace) | toJson }}
    {{- end }}]
  {{- else }}
  rules: {{ toJson .rules }}
  {{- end }}
{{- end }}

{{- if include "fission.multitenant" . }}
{{- $workloadFiles := list
  "engine/router" "engine/executor" "engine/buildermgr" "engine/storagesvc" "engine/webhook" "engine/canary" "engine/mcp"
  "triggers/timer" "triggers/kubewatcher" "triggers/keda" "triggers/kafka" "secrets/maker" "multitenant/private" "multitenant/pruner" "multitenant/watcher"
}}
{{- /* These variables decide whether tenants are served. */}}
{{- $flags := list
  "ENABLE_FUNCTION_SERVICES" "FINALIZER_ENABLED" "PRUNE_ENABLED" "ROUTER_ENDPOINTSLICE_CACHE_MODE"
  "FISSION_DEFAULT_NAMESPACE" "FISSION_FUNCTION_NAMESPACE" "FISSION_RESOURCE_NAMESPACES" "FISSION_TENANCY_MODE"
}}
{{- /* Roles and bindings that differ only in their namespace are listed once, so that many static namespaces fit. */}}
{{- $namespaces := dict }}
{{- range include (print .Template.BasePath "/rbac/roles.yaml") . | splitList "\n---\n" | rest }}
{{- $object := fromYaml . }}
{{- $text := include "fission.doctor.rbacObject" $object }}
{{- $_ := set $namespaces $text (append (get $namespaces $text | default list) ($object.metadata.namespace | default "")) }}
{{- end }}
apiVersion: v1
kind: ConfigMap
{{ include "fission.metadata" (list . "fission-doctor" dict) }}
data:
  release.yaml: |
    watcherArgs: {{ (include "fission.watcher" . | fromYaml).container.args | toJson }}
    components:
      {{- range $workloadFiles }}
      {{- range include (printf "%s/%s.yaml" $.Template.BasePath .) $ | splitList "\n---\n" }}
      {{- $object := fromYaml . }}
      {{- if has $object.kind (list "Deployment" "DaemonSet") }}
      {{- $pod := $object.spec.template.spec }}
      {{- $container := first $pod.containers }}
      - kind: {{ $object.kind }}
        name: {{ quote $object.metadata.name }}
        selector: {{ toJson $object.spec.selector.matchLabels }}
        "off": {{ eq (toString $object.spec.replicas) "0" }}
        account: {{ toJson $pod.serviceAccountName }}
        container: {{ quote $container.name }}
        env: { {{- range $container.env }}{{ if has .name $flags }}{{ .name }}: {{ toJson .value }}, {{ end }}{{ end -}} }
      {{- end }}
      {{- end }}
      {{- end }}
    rbac:
      {{- range $text, $list := $namespaces }}
      {{- nindent 6 $text }}
        namespaces: {{ toJson $list }}
      {{- end }}
{{- end }}
