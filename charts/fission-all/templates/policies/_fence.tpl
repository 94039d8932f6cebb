{{/* Every fence starts with this condition, so that other users' requests cost one comparison. */}}
{{- define "fission.fence.watcherOnly" -}}
matchConditions:
  - name: from-the-watcher
    expression: request.userInfo.username == {{ include "fission.cel.user" (list . "fission-nswatcher") }}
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
