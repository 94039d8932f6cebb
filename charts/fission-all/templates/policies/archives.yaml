{{- /* This annotation opens the code that an earlier namespace of the name has left, so whoever may merely make namespaces must not set it. */}}
{{- if include "fission.multitenant" . }}
{{- include "fission.policy" (list . "fission-restore-archives") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [namespaces, namespaces/finalize, namespaces/status], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: asks-for-a-restore
      expression: >-
        [object, oldObject].map(version, version != null &&
          version.metadata.?annotations[?'fission.io/restore-archives'].orValue('') == 'true') == [true, false]
  validations:
    - expression: {{ include "fission.cel.administrator" . }}
      message: only a cluster administrator may set fission.io/restore-archives, which opens what earlier namespaces of this name have stored
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-restore-archives") }}
{{- end }}
