{{/*
Sets "objects" in a dict to every role and binding that the files in rights/ give, each as the arguments of
"fission.rbac.role", which have "rules", or of "fission.rbac.binding". Takes (list ROOT PLAN).

Without multitenant.enabled nothing here is cluster-scoped, so that two releases
can share a cluster. The suffixes keep the names apart from the official chart's
and the blueprint's, because a binding's roleRef cannot be changed in place.
*/}}
{{- define "fission.rbac.plan" -}}
{{- $planned := list }}
{{- with $root := first . }}
{{- $static := include "fission.staticNamespaces" . | splitList "," }}
{{- $rights := dict }}
{{- include "fission.rbac.read" (list . $rights) }}
{{- range $name, $entry := $rights.accounts }}

{{- with $entry.cluster }}
{{- $planned = append $planned (dict "name" $entry.account "rules" .) }}
{{- $planned = append $planned (dict "name" $entry.account "account" $entry.account) }}
{{- end }}

{{- with $entry.release }}
{{- $role := printf "%s-%s-release" $root.Release.Name $name }}
{{- $planned = append $planned (dict "name" $role "namespace" $root.Release.Namespace "rules" .) }}
{{- $planned = append $planned (dict "name" $role "namespace" $root.Release.Namespace "account" $entry.account) }}
{{- end }}

{{- /* The blueprint binds this role in each tenant. */}}
{{- with $entry.tenant }}
{{- $planned = append $planned (dict "name" (printf "fission-%s-tenant-workload" $name) "rules" .) }}
{{- end }}

{{- if $entry.static }}
{{- $role := printf "%s-%s-static" $root.Release.Name $name }}
{{- /* The engine runs the pods of "default" in functionNamespace and builderNamespace, and they read from "default". */}}
{{- $moved := include "fission.text" (ternary $root.Values.functionNamespace $root.Values.builderNamespace (eq $name "fetcher")) }}
{{- range $static }}
{{- $homes := and $entry.workload (list . (ternary $moved "" (eq . "default")) | compact | uniq) }}
{{- $planned = append $planned (dict "name" $role "namespace" . "rules" $entry.static) }}
{{- $planned = append $planned (dict "name" $role "namespace" . "account" $entry.account "accountNamespaces" $homes) }}
{{- end }}
{{- end }}
{{- end }}

{{- if include "fission.multitenant" . }}
{{- $public := .Files.Get "rights/public.yaml" | fromYaml }}

{{- range list "fission-executor" "fission-router" "fission-buildermgr" }}
{{- $planned = append $planned (dict "name" (printf "%s-ns-watcher" .) "rules" (get $public "ns-watcher")) }}
{{- $planned = append $planned (dict "name" (printf "%s-ns-watcher" .) "account" .) }}
{{- end }}

{{- $planned = append $planned (dict "name" "fission-kept-pods" "rules" (get $public "kept-pods")) }}
{{- $planned = append $planned (dict "name" "fission-kept-pods" "account" "fission-executor") }}

{{- $provisioner := "fission-executor-sa-provisioner" }}
{{- $scope := .Values.multitenant.rbac.provisionerScope }}
{{- $planned = append $planned (dict "name" $provisioner "rules" (get $public "sa-provisioner")) }}
{{- if eq $scope "cluster" }}
{{- $planned = append $planned (dict "name" $provisioner "account" "fission-executor") }}
{{- else if eq $scope "tenant" }}
{{- range $static }}
{{- $planned = append $planned (dict "name" (printf "%s-sa-provisioner-static" $root.Release.Name) "namespace" . "clusterRole" $provisioner "account" "fission-executor") }}
{{- end }}
{{- else if ne $scope "none" }}
{{- fail (printf "multitenant.rbac.provisionerScope is %q; use tenant, cluster or none" $scope) }}
{{- end }}

{{- $planned = append $planned (dict "name" "fission-status-reader" "rules" (get $public "status-reader")) }}

{{- /* Kubernetes itself gathers view into edit, and edit into admin. */}}
{{- range list "view" "edit" }}
{{- $labels := dict (printf "rbac.authorization.k8s.io/aggregate-to-%s" .) "true" }}
{{- $planned = append $planned (dict "name" (printf "fission-aggregate-to-%s" .) "rules" (get $public .) "labels" $labels) }}
{{- end }}
{{- end }}
{{- end }}
{{- $_ := set (last .) "objects" $planned }}
{{- end -}}
