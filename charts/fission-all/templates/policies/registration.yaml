{{- /*
`fission tenant enable` and `disable` write a FissionTenant and report success, but here a label makes a tenant. This
only warns, because a restore writes FissionTenants too, and deleting one is how an offboarding under track-only ends.
*/}}
{{- if include "fission.multitenant" . }}
{{- include "fission.policy" (list . "fission-tenant-by-label") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [fissiontenants], operations: [CREATE, UPDATE, DELETE]}
  matchConditions:
    - name: not-the-watcher
      expression: request.userInfo.username != {{ include "fission.cel.user" (list . "fission-nswatcher") }}
  variables:
    - name: served
      expression: "dyn(request.operation == 'DELETE' ? oldObject : object).spec.namespace"
  validations:
    - expression: request.operation == 'DELETE'
      messageExpression: >-
        'a FissionTenant alone makes no tenant here; if the namespace lacks the label, run: kubectl label namespace ' + variables.served +
        ' --overwrite fission.io/managed=true'
    - expression: request.operation != 'DELETE'
      messageExpression: >-
        'a namespace stays a tenant while it has the label; if it still has, run: kubectl label namespace ' + variables.served +
        {{- if has .Values.tenancy.mode (list "cluster") }}
        ' --overwrite fission.io/managed- fission.io/enabled=false'
        {{- else }}
        ' fission.io/managed- fission.io/enabled-'
        {{- end }}
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-tenant-by-label" "action" "Warn") }}
{{- end }}
