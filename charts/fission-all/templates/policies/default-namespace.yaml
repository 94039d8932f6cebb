{{- /*
The router leaves the namespace out of the internal paths of "default", so /fission-function/a/b is both the function b
of the tenant a, and the path /b of the function a in "default". The gateway stops the calls of older objects.
*/}}
{{- if include "fission.multitenant" . }}
{{- $static := include "fission.resourceNamespaces" . | splitList "," }}

{{- /* The API server judges a request once for each tenant, with its Namespace as the parameter. */}}
{{- include "fission.policy" (list . "fission-tenant-names") }}
  paramKind: {apiVersion: v1, kind: Namespace}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [functions, timetriggers], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: another-namespace
      expression: params.metadata.name != request.namespace
  variables:
    # Each of these has a name for the new version and for the old.
    - name: functions
      expression: >-
        [dyn(object), dyn(oldObject)].map(version, version == null || request.namespace != 'default' ? '' :
          request.resource.resource == 'functions' ? version.metadata.name : version.spec.functionref.name)
    - name: tools
      expression: "[dyn(object), dyn(oldObject)].map(version, version == null ? '' : version.spec.?tool.?toolName.orValue(''))"
  validations:
    - expression: variables.functions[0] != params.metadata.name || variables.functions[0] == variables.functions[1]
      messageExpression: >-
        'Fission cannot tell a function named ' + params.metadata.name + ' in "default" from the tenant of that name; give the function another name'
    {{- if .Values.mcp.enabled }}
    # A tenant's tools are named TENANT_ANYTHING, or TENANT-FUNCTION by the engine.
    - expression: "!variables.tools[0].matches('^' + params.metadata.name + '[_-]') || variables.tools[0] == variables.tools[1]"
      messageExpression: >-
        'tool names that start with ' + params.metadata.name + ' belong to that tenant; start spec.tool.toolName with ' + request.namespace + '_'
    {{- end }}
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-tenant-names") }}
  paramRef:
    selector:
      matchLabels: {fission.io/served: "true"}
    parameterNotFoundAction: Allow
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: In, values: {{ append $static "default" | uniq | toJson }}}

{{- /* The router loads the Functions of a "default" that it does not serve, and one there would stop a later tenant's triggers. */}}
{{- if not (has "default" $static) }}
{{- include "fission.policy" (list . "fission-default-namespace") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [functions], operations: [CREATE]}
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [timetriggers], operations: [CREATE, UPDATE]}
  validations:
    - expression: (oldObject != null && object.spec == oldObject.spec) || {{ include "fission.cel.administrator" . }}
      message: Functions and TimeTriggers in "default" can reach into other tenants, so only a cluster administrator may put them there; use another namespace
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-default-namespace") }}
  matchResources:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: default}
{{- end }}
{{- end }}
