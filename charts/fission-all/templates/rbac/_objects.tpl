{{/* The Hierarchical Namespace Controller would copy a Role or RoleBinding into every child of its .namespace. */}}
{{- define "fission.rbac.stayHere" }}
{{- if .namespace }}
  annotations: {propagate.hnc.x-k8s.io/none: "true"}
{{- end }}
{{- end -}}

{{/* A Role in .namespace, or a ClusterRole without one. Takes .root, .name, .rules and optional .labels. */}}
{{- define "fission.rbac.role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if .namespace }}Role{{ else }}ClusterRole{{ end }}
{{ include "fission.metadata" (list .root .name (.labels | default dict) .namespace) }}
{{- include "fission.rbac.stayHere" . }}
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
{{ include "fission.metadata" (list .root .name dict .namespace) }}
{{- include "fission.rbac.stayHere" . }}
roleRef: {{ include "fission.rbac.roleRef" . }}
subjects:
{{- range .accountNamespaces | default (list .root.Release.Namespace) }}
  - kind: ServiceAccount
    name: {{ $.account }}
    namespace: {{ quote . }}
{{- end }}
{{- end -}}

{{- define "fission.rbac.roleRef" -}}
{apiGroup: rbac.authorization.k8s.io, kind: {{ if and .namespace (not .clusterRole) }}Role{{ else }}ClusterRole{{ end }}, name: {{ .clusterRole | default .name | quote }}}
{{- end -}}
