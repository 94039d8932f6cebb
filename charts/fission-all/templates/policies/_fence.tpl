{{/* A fence's condition, with which other users' requests cost one comparison. */}}
{{- define "fission.fence.watcherOnly" -}}
matchConditions:
  - name: from-the-watcher
    expression: request.userInfo.username == {{ include "fission.cel.user" (list . "fission-nswatcher") }}
{{- end -}}

{{/*
The condition of a fence that every onboarding meets. Takes (list ROOT BLOCK), the name of the block that holds its
validations.

The API server converts a request's objects once for the condition, and three times more if that holds. So the
condition holds only when a rule is broken, and the validations then say which. A condition has no variables and no
namespaceObject. If it cannot be evaluated, the request is refused.
*/}}
{{- define "fission.fence.onlyWhenBroken" -}}
matchConditions:
  - name: the-watcher-breaks-a-rule
    expression: |-
      request.userInfo.username == {{ include "fission.cel.user" (list (first .) "fission-nswatcher") }} && !(
      {{- range $index, $rule := include (last .) (first .) | fromYamlArray }}{{ if $index }} &&{{ end }}
        {{- printf "(%s)" .expression | nindent 8 }}
      {{- end }})
{{- end -}}

{{/*
The objects that rights/ lets the watcher write, as resource rules. They carry the same names as its RBAC rules, so
that everyone else's Secrets, ConfigMaps and bindings are created and updated without meeting the policy.
Takes (list ROOT DELETES), the second saying whether to match deletes too.
*/}}
{{- define "fission.fence.objects" -}}
{{- $rights := dict }}
{{- include "fission.rbac.read" (list (first .) $rights) }}
{{- $watcher := $rights.accounts.nswatcher -}}
{{- range concat $watcher.cluster $watcher.tenant -}}
{{- $operations := concat (ternary (list "CREATE" "UPDATE") list (has "patch" .verbs)) (ternary (list "DELETE") list (last $)) -}}
{{- if and $operations (has "delete" .verbs) (or .names (has "secrets" .resources)) }}
- apiGroups: [{{ quote .group }}]
  apiVersions: [v1]
  resources: [{{ join ", " .resources }}]
  {{- with .names }}
  resourceNames: {{ toJson . }}
  {{- end }}
  operations: [{{ join ", " $operations }}]
{{- end -}}
{{- end -}}
{{- end -}}
