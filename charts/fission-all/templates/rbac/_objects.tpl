{{/* A Role in .namespace, or a ClusterRole without one. Takes .root, .name, .rules and optional .labels. */}}
{{- define "fission.rbac.role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if .namespace }}Role{{ else }}ClusterRole{{ end }}
{{ include "fission.rbac.metadata" . }}
rules:
{{- range .rules }}
  - apiGroups: [{{ quote .group }}]
    resources: [{{ join ", " .resources }}]
    {{- with .names }}
    resourceNames: {{ toJson . }}
    {{- end }}
    verbs: [{{ join ", " .verbs }}]
{{- end }}
{{- end -}}

{{/*
A RoleBinding in .namespace, or a ClusterRoleBinding without one, for .account
of each of .accountNamespaces (default: the release namespace). It binds
.clusterRole, or else the role of its own name and place.
*/}}
{{- define "fission.rbac.binding" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if .namespace }}RoleBinding{{ else }}ClusterRoleBinding{{ end }}
{{ include "fission.rbac.metadata" . }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ if and .namespace (not .clusterRole) }}Role{{ else }}ClusterRole{{ end }}
  name: {{ .clusterRole | default .name | quote }}
subjects:
{{- range .accountNamespaces | default (list .root.Release.Namespace) }}
  - kind: ServiceAccount
    name: {{ $.account }}
    namespace: {{ quote . }}
{{- end }}
{{- end -}}

{{/* A role and its binding, or nothing when .rules is empty. */}}
{{- define "fission.rbac.grant" -}}
{{- if .rules }}{{ include "fission.rbac.role" . }}{{ include "fission.rbac.binding" . }}{{ end -}}
{{- end -}}

{{/* A ServiceAccount. Takes .root, .name and .namespace. */}}
{{- define "fission.rbac.serviceAccount" }}
---
apiVersion: v1
kind: ServiceAccount
{{ include "fission.rbac.metadata" . }}
{{- end -}}

{{- define "fission.rbac.metadata" -}}
metadata:
  name: {{ quote .name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "fission.labels" .root | nindent 4 }}
    {{- with .labels }}{{ toYaml . | nindent 4 }}{{ end }}
{{- end -}}

{{/*
Every role and binding that the files in rights/ give, as YAML documents.

Without multitenant.enabled nothing here is cluster-scoped, so that two releases
can share a cluster. The suffixes keep the names apart from the official chart's
and the blueprint's, because a binding's roleRef cannot be changed in place.
*/}}
{{- define "fission.rbac" -}}
{{- $static := include "fission.staticNamespaces" . | fromJsonArray -}}
{{- range $name, $entry := include "fission.rbac.accounts" . | fromJson -}}
  {{- $common := dict "root" $ "account" $entry.account -}}
  {{- include "fission.rbac.grant" (merge (dict "name" $entry.account "rules" $entry.cluster) $common) -}}
  {{- include "fission.rbac.grant" (merge (dict "name" (printf "%s-%s-release" $.Release.Name $name) "namespace" $.Release.Namespace "rules" $entry.release) $common) -}}
  {{- with $entry.tenant -}}
    {{- include "fission.rbac.role" (dict "root" $ "name" (printf "fission-%s-tenant-workload" $name) "rules" .) -}}
  {{- end -}}
  {{- range $namespace := $static -}}
    {{- $homes := list -}}
    {{- if $entry.workload -}}
      {{- /* The engine runs the pods of "default" in functionNamespace and builderNamespace, and they read from "default". */ -}}
      {{- $moved := include "fission.text" (ternary $.Values.functionNamespace $.Values.builderNamespace (eq $name "fetcher")) -}}
      {{- $homes = list $namespace (ternary $moved "" (eq $namespace "default")) | compact | uniq -}}
    {{- end -}}
    {{- include "fission.rbac.grant" (merge (dict "name" (printf "%s-%s-static" $.Release.Name $name) "namespace" $namespace "rules" $entry.static "accountNamespaces" $homes) $common) -}}
  {{- end -}}
{{- end -}}
{{- if include "fission.multitenant" . }}{{ include "fission.rbac.public" . }}{{ end -}}
{{- end -}}

{{/* The roles of rights/public.yaml and their bindings. */}}
{{- define "fission.rbac.public" -}}
{{- $public := .Files.Get "rights/public.yaml" | fromYaml -}}
{{- range list "fission-executor" "fission-router" "fission-buildermgr" -}}
  {{- include "fission.rbac.grant" (dict "root" $ "name" (printf "%s-ns-watcher" .) "account" . "rules" (get $public "ns-watcher")) -}}
{{- end -}}

{{- $provisioner := "fission-executor-sa-provisioner" -}}
{{- $scope := .Values.multitenant.rbac.provisionerScope -}}
{{- include "fission.rbac.role" (dict "root" . "name" $provisioner "rules" (get $public "sa-provisioner")) -}}
{{- if eq $scope "cluster" -}}
  {{- include "fission.rbac.binding" (dict "root" . "name" $provisioner "account" "fission-executor") -}}
{{- else if eq $scope "tenant" -}}
  {{- range include "fission.staticNamespaces" . | fromJsonArray -}}
    {{- include "fission.rbac.binding" (dict "root" $ "name" (printf "%s-sa-provisioner-static" $.Release.Name) "namespace" . "clusterRole" $provisioner "account" "fission-executor") -}}
  {{- end -}}
{{- else if ne $scope "none" -}}
  {{- fail (printf "multitenant.rbac.provisionerScope is %q; use tenant, cluster or none" $scope) -}}
{{- end -}}

{{- include "fission.rbac.role" (dict "root" . "name" "fission-status-reader" "rules" (get $public "status-reader")) -}}

{{- /* Kubernetes itself gathers view into edit, and edit into admin. */ -}}
{{- range list "view" "edit" -}}
  {{- include "fission.rbac.role" (dict "root" $ "name" (printf "fission-aggregate-to-%s" .) "rules" (get $public .) "labels" (dict (printf "rbac.authorization.k8s.io/aggregate-to-%s" .) "true")) -}}
{{- end -}}
{{- end -}}
