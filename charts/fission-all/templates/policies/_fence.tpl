{{/* Every fence starts with this condition, so that other users' requests cost one comparison. */}}
{{- define "fission.fence.watcherOnly" -}}
matchConditions:
  - name: from-the-watcher
    expression: request.userInfo.username == {{ include "fission.cel.user" (list . "fission-nswatcher") }}
{{- end -}}

{{/*
The objects that rights/ lets the watcher write, as resource rules. They carry the same names as its RBAC rules, so
that everyone else's Secrets, ConfigMaps and bindings are created and updated without meeting the policy.
*/}}
{{- define "fission.fence.objects" -}}
{{- $watcher := (include "fission.rbac.accounts" . | fromJson).nswatcher -}}
{{- range concat $watcher.cluster $watcher.tenant -}}
{{- if and (has "delete" .verbs) (or .names (has "secrets" .resources)) }}
- apiGroups: [{{ quote .group }}]
  apiVersions: [v1]
  resources: [{{ join ", " .resources }}]
  {{- with .names }}
  resourceNames: {{ toJson . }}
  {{- end }}
  operations: [{{ if has "patch" .verbs }}CREATE, UPDATE, {{ end }}DELETE]
{{- end -}}
{{- end -}}
{{- end -}}

{{/* Variables that say what the request's namespace is to the watcher. */}}
{{- define "fission.fence.place" -}}
- name: name
  expression: request.namespace
- name: labels
  expression: dyn(namespaceObject.metadata.labels)
- name: static
  expression: variables.name in {{ include "fission.staticNamespaces" . }}
- name: claimed
  expression: variables.labels[?'fission.io/served'].orValue('') == 'true' || {{ include "fission.cel.labelled" . }}
- name: tenant
  expression: variables.claimed && !({{ include "fission.cel.reserved" . }})
{{- end -}}
