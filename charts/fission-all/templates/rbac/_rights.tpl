{{/* The conditions that "when" may name in rights/, as JSON. */}}
{{- define "fission.rbac.conditions" -}}
{{- $multitenant := eq (include "fission.multitenant" .) "true" -}}
{{- dict
  "multitenant" $multitenant
  "singleTenant" (not $multitenant)
  "executorClusterMode" (include "fission.executorClusterMode" .)
  "staticAccountCheck" (and (not $multitenant) (include "fission.serviceAccountCheck" .))
  "kubewatcherEverywhere" (and $multitenant (eq .Values.multitenant.rbac.kubewatcherScope "cluster"))
  "archivePruner" (include "fission.pruning" .)
  "standby" (include "fission.watcherStandsBy" .)
  "purge" .Values.multitenant.purge
  "egress" (include "fission.egress.profiles" .)
  "gatewayAPI" .Values.gatewayAPI.enabled
  "keda" .Values.mqt_keda.enabled
  "kafka" .Values.kafka.enabled
  "canary" .Values.canaryDeployment.enabled
  "mcp" .Values.mcp.enabled
  "logger" .Values.influxdb.enabled
  | toJson -}}
{{- end -}}

{{/* Prints those of a "when" that do not hold. Takes (list CONDITIONS WHEN). */}}
{{- define "fission.rbac.unmet" -}}
{{- range last . }}
{{- if not (hasKey (first $) .) }}{{ fail (printf "rights/ names the unknown condition %q" .) }}{{ end }}
{{- if not (get (first $) .) }} {{ . }}{{ end }}
{{- end }}
{{- end -}}

{{/* Every account's entry in rights/, with "enabled" set from its conditions, as YAML. */}}
{{- define "fission.rbac.entries" -}}
{{- $conditions := include "fission.rbac.conditions" . | fromJson }}
{{- range list "rights/engine.yaml" "rights/admission.yaml" "rights/multitenant.yaml" "rights/archives.yaml" }}
{{- range $name, $entry := $.Files.Get . | fromYaml }}
{{ $name }}:
  enabled: {{ not (include "fission.rbac.unmet" (list $conditions .when)) }}
  {{- range $key, $value := $entry }}
  {{ $key }}: {{ toJson $value }}
  {{- end }}
{{- end }}
{{- end }}
{{- end -}}

{{/*
The RoleBindings that a tenant gets, by name, as YAML. An empty namespace stands
for the tenant's. The names are those of the engine's tenant controller where it
has one, so that a tenant moves over without losing a right for a moment.
*/}}
{{- define "fission.rbac.tenantBindings" -}}
{{- range $name, $entry := include "fission.rbac.entries" . | fromYaml }}
{{- if and .enabled .binding }}
{{ .binding }}:
  role: fission-{{ $name }}-tenant-workload
  account: {{ .account }}
  namespace: {{ ternary "" $.Release.Namespace (hasKey . "workload") | quote }}
{{- end }}
{{- end }}
{{- if eq .Values.multitenant.rbac.provisionerScope "tenant" }}
fission-executor-sa-provisioner:
  role: fission-executor-sa-provisioner
  account: fission-executor
  namespace: {{ quote .Release.Namespace }}
{{- end }}
{{- end -}}

{{/* The lists that a "$name" stands for in rights/, as YAML. */}}
{{- define "fission.rbac.names" -}}
{{- $bindings := include "fission.rbac.tenantBindings" . | fromYaml -}}
$bindings: {{ keys $bindings | toJson }}
$boundRoles:
  {{- range $bindings }}
  - {{ .role }}
  {{- end }}
$retiredBindings:
  - fission-fetcher-websocket
  {{- if not (hasKey $bindings "fission-executor-sa-provisioner") }}
  - fission-executor-sa-provisioner
  {{- end }}
  {{- range include "fission.rbac.entries" . | fromYaml }}
  {{- if and .binding (not .enabled) }}
  - {{ .binding }}
  {{- end }}
  {{- end }}
$pullSecrets: {{ include "fission.profiles.pullSecrets" . }}
$masterSecret: {{ list (include "fission.masterSecretName" .) | compact | toJson }}
{{- end -}}

{{/*
The enabled accounts, as YAML. Each has the lists "cluster", "tenant", "static"
and "release": the rules that it holds in that place.
*/}}
{{- define "fission.rbac.accounts" -}}
{{- $conditions := include "fission.rbac.conditions" . | fromJson }}
{{- $lists := include "fission.rbac.names" . | fromYaml }}
{{- /* For each place, the values of "in" that reach it. */}}
{{- $places := ternary
  (dict "cluster" (list "everywhere") "tenant" (list "served" "tenant") "static" (list "served" "static") "release" (list "release"))
  (dict "static" (list "everywhere" "served" "static") "release" (list "release"))
  $conditions.multitenant
}}
{{- range $name, $entry := include "fission.rbac.entries" . | fromYaml }}
{{- if .enabled }}
{{ $name }}:
  account: {{ .account }}
  workload: {{ hasKey . "workload" }}
  {{- range $place, $reaching := $places }}
  {{ $place }}:
    {{- range $entry.rules }}
    {{- if and (has .in $reaching) (not (include "fission.rbac.unmet" (list $conditions .when))) }}
    {{- $names := list }}
    {{- range .names }}{{ $names = concat $names (ternary (get $lists .) (list .) (hasPrefix "$" .) | sortAlpha) }}{{ end }}
    {{- /* An empty resourceNames would grant every name. */}}
    {{- if or $names (not .names) }}
    - {group: {{ quote .group }}, resources: {{ toJson .resources }}, names: {{ toJson $names }}, verbs: {{ toJson .verbs }}}
    {{- end }}
    {{- end }}
    {{- end }}
    {{- if and (eq $place "release") $entry.values (or (and $conditions.multitenant $entry.calls) (include "fission.leaderElects" (index $.Values $entry.values))) }}
    # Leader election. A plain "create" does not carry the Lease's name.
    - {group: coordination.k8s.io, resources: [leases], verbs: [create]}
    - {group: coordination.k8s.io, resources: [leases], names: [{{ $entry.lease }}], verbs: [get, update]}
    - {group: "", resources: [events], verbs: [create, patch]}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
{{- end -}}
