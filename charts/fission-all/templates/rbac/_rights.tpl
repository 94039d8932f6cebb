{{/* The conditions that "when" may name in rights/, as JSON. */}}
{{- define "fission.rbac.conditions" -}}
{{- $multitenant := eq (include "fission.multitenant" .) "true" -}}
{{- dict
  "multitenant" $multitenant
  "singleTenant" (not $multitenant)
  "executorClusterMode" (include "fission.executorClusterMode" .)
  "staticAccountCheck" (and (not $multitenant) (include "fission.serviceAccountCheck" .))
  "kubewatcherEverywhere" (and $multitenant (eq .Values.multitenant.rbac.kubewatcherScope "cluster"))
  "archivePruner" .Values.storagesvc.archivePruner.enabled
  "standby" (gt (max .Values.multitenant.watcher.replicas .Values.tenantController.replicas) 1)
  "purge" .Values.multitenant.purge
  "gatewayAPI" .Values.gatewayAPI.enabled
  "keda" .Values.mqt_keda.enabled
  "kafka" .Values.kafka.enabled
  "canary" .Values.canaryDeployment.enabled
  "mcp" .Values.mcp.enabled
  "logger" .Values.influxdb.enabled
  | toJson -}}
{{- end -}}

{{/* "true" when every condition in .when holds. Takes .when and .conditions. */}}
{{- define "fission.rbac.holds" -}}
{{- $holds := true -}}
{{- range .when -}}
{{- if not (hasKey $.conditions .) }}{{ fail (printf "rights/ names the unknown condition %q" .) }}{{ end -}}
{{- if not (get $.conditions .) }}{{ $holds = false }}{{ end -}}
{{- end -}}
{{- if $holds }}true{{ end -}}
{{- end -}}

{{/* Every entry of rights/, with "enabled" set from its conditions, as JSON. */}}
{{- define "fission.rbac.entries" -}}
{{- $conditions := include "fission.rbac.conditions" . | fromJson -}}
{{- $entries := merge (.Files.Get "rights/engine.yaml" | fromYaml) (.Files.Get "rights/multitenant.yaml" | fromYaml) (.Files.Get "rights/archives.yaml" | fromYaml) -}}
{{- range $entries -}}
{{- $_ := set . "enabled" (include "fission.rbac.holds" (dict "when" .when "conditions" $conditions)) -}}
{{- end -}}
{{- toJson $entries -}}
{{- end -}}

{{/*
The RoleBindings that a tenant gets, as JSON: the binding's name leads to its
ClusterRole, its account, and the account's namespace unless that is the
tenant's. The names are those of the engine's tenant controller where it has
one, so that a tenant moves over without losing a right for a moment.
*/}}
{{- define "fission.rbac.tenantBindings" -}}
{{- $bindings := dict -}}
{{- range $name, $entry := include "fission.rbac.entries" . | fromJson -}}
{{- if and $entry.enabled $entry.binding -}}
{{- $_ := set $bindings $entry.binding (dict "role" (printf "fission-%s-tenant-workload" $name) "account" $entry.account "namespace" (ternary "" $.Release.Namespace (hasKey $entry "workload"))) -}}
{{- end -}}
{{- end -}}
{{- if eq .Values.multitenant.rbac.provisionerScope "tenant" -}}
{{- $_ := set $bindings "fission-executor-sa-provisioner" (dict "role" "fission-executor-sa-provisioner" "account" "fission-executor" "namespace" .Release.Namespace) -}}
{{- end -}}
{{- toJson $bindings -}}
{{- end -}}

{{/* The lists that a "$name" stands for in rights/, as JSON. */}}
{{- define "fission.rbac.names" -}}
{{- $bindings := include "fission.rbac.tenantBindings" . | fromJson -}}
{{- $roles := list -}}
{{- range $bindings }}{{ $roles = append $roles .role }}{{ end -}}
{{- $retired := list "fission-executor-sa-provisioner" "fission-fetcher-websocket" -}}
{{- range include "fission.rbac.entries" . | fromJson }}{{ $retired = append $retired .binding }}{{ end -}}
{{- range keys $bindings }}{{ $retired = without $retired . }}{{ end -}}
{{- dict
  "$bindings" (keys $bindings | sortAlpha)
  "$boundRoles" $roles
  "$retiredBindings" (compact $retired | sortAlpha)
  "$pullSecrets" (include "fission.profiles.pullSecrets" . | fromJsonArray)
  "$masterSecret" (compact (list (include "fission.masterSecretName" .)))
  | toJson -}}
{{- end -}}

{{/*
The enabled entries of rights/, as JSON. Each gains the lists "cluster",
"tenant", "static" and "release": the rules that it holds in that place.
*/}}
{{- define "fission.rbac.accounts" -}}
{{- $conditions := include "fission.rbac.conditions" . | fromJson -}}
{{- $lists := include "fission.rbac.names" . | fromJson -}}
{{- $places := dict "everywhere" (list "static") "served" (list "static") "tenant" list "static" (list "static") "release" (list "release") -}}
{{- if $conditions.multitenant -}}
{{- $places = mergeOverwrite $places (dict "everywhere" (list "cluster") "served" (list "tenant" "static") "tenant" (list "tenant")) -}}
{{- end -}}
{{- $accounts := dict -}}
{{- range $name, $entry := include "fission.rbac.entries" . | fromJson -}}
{{- if $entry.enabled -}}
  {{- $rules := $entry.rules | default list -}}
  {{- if and $entry.values (dig "leaderElection" "enabled" false (index $.Values $entry.values)) -}}
    {{- $rules = concat $rules (include "fission.rbac.leaseRules" $entry.lease | fromYamlArray) -}}
  {{- end -}}
  {{- range $rule := $rules -}}
    {{- $names := list -}}
    {{- range $rule.names }}{{ $names = concat $names (ternary (get $lists .) (list .) (hasPrefix "$" .)) }}{{ end -}}
    {{- /* An empty resourceNames would grant every name. */ -}}
    {{- if and (include "fission.rbac.holds" (dict "when" $rule.when "conditions" $conditions)) (or $names (not $rule.names)) -}}
      {{- range index $places $rule.in -}}
        {{- $_ := set $entry . (append (get $entry . | default list) (set (omit $rule "in" "when") "names" $names)) -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
  {{- $_ := set $accounts $name (omit $entry "rules") -}}
{{- end -}}
{{- end -}}
{{- toJson $accounts -}}
{{- end -}}

{{/* What leader election needs. Takes the Lease's name, which a plain "create" does not carry. */}}
{{- define "fission.rbac.leaseRules" -}}
- {in: release, group: coordination.k8s.io, resources: [leases], verbs: [create]}
- {in: release, group: coordination.k8s.io, resources: [leases], names: [{{ . }}], verbs: [get, update]}
- {in: release, group: "", resources: [events], verbs: [create, patch]}
{{- end -}}
