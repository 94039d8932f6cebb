{{/*
Reads rights/ into an empty dict, since a template can return nothing but text. Takes (list ROOT RIGHTS), and sets:

  entries         Every account's entry, with "enabled" set from its conditions, and only the rules whose conditions hold.
  tenantBindings  The RoleBindings that a tenant gets, by name. An empty namespace stands for the tenant's.
  accounts        The enabled entries, each with the lists "cluster", "tenant", "static" and "release": its rules in that place.
*/}}
{{- define "fission.rbac.read" -}}
{{- include "fission.rbac.readEntries" . }}
{{- include "fission.rbac.readBindings" . }}
{{- include "fission.rbac.readAccounts" . }}
{{- end -}}

{{- define "fission.rbac.readEntries" -}}
{{- $rights := last . }}
{{- with $root := first . }}
{{- $multitenant := eq (include "fission.multitenant" .) "true" }}
{{- /* These are the conditions that "when" may name. */}}
{{- $conditions := dict
  "multitenant" $multitenant
  "singleTenant" (not $multitenant)
  "executorClusterMode" (include "fission.executorClusterMode" .)
  "staticAccountCheck" (and (not $multitenant) (include "fission.serviceAccountCheck" .))
  "kubewatcherEverywhere" (and $multitenant (eq .Values.multitenant.rbac.kubewatcherScope "cluster"))
  "kubewatcherWhereServed" (not (and $multitenant (eq .Values.multitenant.rbac.kubewatcherScope "cluster")))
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
}}
{{- $entries := dict }}
{{- range list "rights/engine.yaml" "rights/admission.yaml" "rights/multitenant.yaml" "rights/archives.yaml" }}
{{- range $name, $entry := $root.Files.Get . | fromYaml }}
{{- $rules := list }}
{{- range .rules }}{{ if not (include "fission.rbac.unmet" (list $conditions .when)) }}{{ $rules = append $rules . }}{{ end }}{{ end }}
{{- $_ := set $entry "rules" $rules }}
{{- $_ = set $entry "enabled" (not (include "fission.rbac.unmet" (list $conditions .when))) }}
{{- $_ = set $entries $name $entry }}
{{- end }}
{{- end }}
{{- $_ := set $rights "entries" $entries }}
{{- end }}
{{- end -}}

{{/* Prints those of a "when" that do not hold. Takes (list CONDITIONS WHEN). */}}
{{- define "fission.rbac.unmet" -}}
{{- range last . }}
{{- if not (hasKey (first $) .) }}{{ fail (printf "rights/ names the unknown condition %q" .) }}{{ end }}
{{- if not (get (first $) .) }} {{ . }}{{ end }}
{{- end }}
{{- end -}}

{{/*
The names are those of the engine's tenant controller where it has one, so that a tenant moves over without losing a right
for a moment. An account that needs no right of its own in a tenant has its binding retired, which saves each onboarding a write.
*/}}
{{- define "fission.rbac.readBindings" -}}
{{- $root := first . }}
{{- $bindings := dict }}
{{- $retired := list "fission-fetcher-websocket" }}
{{- range $name, $entry := (last .).entries }}
{{- $needed := false }}
{{- range .rules }}{{ $needed = or $needed (has .in (list "served" "tenant")) }}{{ end }}
{{- if and .binding .enabled $needed }}
{{- $namespace := ternary "" $root.Release.Namespace (hasKey . "workload") }}
{{- $_ := set $bindings .binding (dict "role" (printf "fission-%s-tenant-workload" $name) "account" .account "namespace" $namespace) }}
{{- else if .binding }}
{{- $retired = append $retired .binding }}
{{- end }}
{{- end }}
{{- $provisioner := "fission-executor-sa-provisioner" }}
{{- if eq $root.Values.multitenant.rbac.provisionerScope "tenant" }}
{{- $_ := set $bindings $provisioner (dict "role" $provisioner "account" "fission-executor" "namespace" $root.Release.Namespace) }}
{{- else }}
{{- $retired = append $retired $provisioner }}
{{- end }}
{{- $_ := set (last .) "tenantBindings" $bindings }}
{{- $_ = set (last .) "retiredBindings" $retired }}
{{- end -}}

{{- define "fission.rbac.readAccounts" -}}
{{- $root := first . }}
{{- $rights := last . }}
{{- $multitenant := eq (include "fission.multitenant" $root) "true" }}
{{- $roles := list }}
{{- range $rights.tenantBindings }}{{ $roles = append $roles .role }}{{ end }}
{{- /* These are the lists that a "$name" stands for. */}}
{{- $lists := dict
  "$bindings" (keys $rights.tenantBindings)
  "$boundRoles" $roles
  "$retiredBindings" $rights.retiredBindings
  "$pullSecrets" (include "fission.profiles.pullSecrets" $root | fromJsonArray)
  "$masterSecret" (list (include "fission.masterSecretName" $root) | compact)
}}
{{- /* For each place, the values of "in" that reach it. */}}
{{- $places := ternary
  (dict "cluster" (list "everywhere") "tenant" (list "served" "tenant") "static" (list "served" "static") "release" (list "release"))
  (dict "static" (list "everywhere" "served" "static") "release" (list "release"))
  $multitenant
}}
{{- $accounts := dict }}
{{- range $name, $entry := $rights.entries }}
{{- if .enabled }}
{{- $account := dict "account" .account "workload" (hasKey . "workload") }}
{{- range $place, $reaching := $places }}
{{- $rules := list }}
{{- range $entry.rules }}
{{- if has .in $reaching }}
{{- $names := list }}
{{- range .names }}{{ $names = concat $names (ternary (get $lists .) (list .) (hasPrefix "$" .) | sortAlpha) }}{{ end }}
{{- /* An empty resourceNames would grant every name. */}}
{{- if or $names (not .names) }}{{ $rules = append $rules (set (pick . "group" "resources" "verbs") "names" $names) }}{{ end }}
{{- end }}
{{- end }}
{{- if and (eq $place "release") $entry.values (or (and $multitenant $entry.calls) (include "fission.leaderElects" (index $root.Values $entry.values))) }}
{{- /* These are for leader election. A plain "create" does not carry the Lease's name. */}}
{{- $rules = concat $rules (list
  (dict "group" "coordination.k8s.io" "resources" (list "leases") "verbs" (list "create"))
  (dict "group" "coordination.k8s.io" "resources" (list "leases") "names" (list $entry.lease) "verbs" (list "get" "update"))
  (dict "group" "" "resources" (list "events") "verbs" (list "create" "patch"))
) }}
{{- end }}
{{- $_ := set $account $place $rules }}
{{- end }}
{{- $_ := set $accounts $name $account }}
{{- end }}
{{- end }}
{{- $_ := set $rights "accounts" $accounts }}
{{- end -}}
