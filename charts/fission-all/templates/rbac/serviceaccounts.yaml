{{- $multitenant := include "fission.multitenant" . }}
{{- $rights := dict }}
{{- include "fission.rbac.read" (list . $rights) }}
{{- range $entry := $rights.entries }}
{{- if $entry.workload }}
{{- range $namespace := include "fission.staticNamespaces" $ | splitList "," }}
{{- /*
Under the official chart the executor makes these accounts in the additional
namespaces. Helm would refuse to upgrade over them, so they stay as they are.
Rendering with multitenant.enabled never reads the cluster.
*/}}
{{- $live := and (not $multitenant) (lookup "v1" "ServiceAccount" $namespace $entry.account) }}
{{- if or (not $live) (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $live) }}
---
apiVersion: v1
kind: ServiceAccount
{{ include "fission.metadata" (list $ $entry.account dict $namespace) }}
{{- end }}
{{- end }}
{{- /* The official chart has these three accounts with their features off too, and an upgrade keeps them. They get no rights. */}}
{{- else if or $entry.enabled (has $entry.account (list "fission-fluentbit" "fission-kafka" "fission-keda")) }}
---
apiVersion: v1
kind: ServiceAccount
{{ include "fission.metadata" (list $ $entry.account dict) }}
{{- end }}
{{- end }}
