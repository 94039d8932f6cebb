{{- if include "fission.multitenant" . }}
{{- $public := .Files.Get "rights/public.yaml" | fromYaml }}
{{- /* The ports go by name, so that during an upgrade a router without a gateway is no endpoint. */}}
apiVersion: v1
kind: Service
{{ include "fission.metadata" (list . "router-private" (dict "svc" "router-private")) }}
spec:
  type: ClusterIP
  selector: {application: fission-router, svc: router}
  ports:
    - {name: http, port: 80, targetPort: private}
    - {name: cli, port: 8890, targetPort: cli}

{{- /* A developer has no binding outside their own namespace, so the command line uses these two as a ServiceAccount of that namespace. */}}
{{- range $name, $namespace := dict "cli-discovery" "" "cli-proxy" .Release.Namespace }}
{{- include "fission.rbac.role" (dict "root" $ "name" (print "fission-" $name) "namespace" $namespace "rules" (get $public $name)) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if $namespace }}RoleBinding{{ else }}ClusterRoleBinding{{ end }}
{{ include "fission.metadata" (list $ (print "fission-" $name) dict $namespace) }}
{{- include "fission.rbac.stayHere" (dict "namespace" $namespace) }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ if $namespace }}Role{{ else }}ClusterRole{{ end }}, name: fission-{{ $name }}}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:serviceaccounts"}
{{- end }}
{{- end }}
