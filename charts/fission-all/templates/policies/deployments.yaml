{{- if include "fission.multitenant" . }}

{{- /*
The executor deletes a function's working Deployment, Service and autoscaler after any error, after a slow wake and at its
own start. The pools sidecar deletes them when they are no longer wanted, and is told from it by naming their UID.
*/}}
{{- include "fission.policy" (list . "fission-function-deployments") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [DELETE]}
      - {apiGroups: [""], apiVersions: [v1], resources: [services], operations: [DELETE]}
      - {apiGroups: [autoscaling], apiVersions: [v2], resources: [horizontalpodautoscalers], operations: [DELETE]}
  validations:
    - expression: >-
        request.userInfo.username != {{ include "fission.cel.user" (list . "fission-executor") }} || has(dyn(request.options).preconditions) ||
        oldObject.metadata.labels.?functionNamespace.orValue('') != request.namespace
      message: the pools sidecar deletes a function's objects, and only when they are no longer wanted
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-function-deployments") }}
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: executorType, operator: In, values: [container, newdeploy]}

{{- include "fission.policy" (list . "fission-version-code") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [packages], operations: [UPDATE]}
  variables:
    # Go clients write back the empty fields that others leave out, so the specs cannot be compared whole.
    - name: code
      expression: >-
        [object, oldObject].map(version, [version.spec.?deployment.?oci.?image.orValue('')] +
          [version.spec.?deployment.?literal, version.spec.?deployment.?url, version.spec.?source.?literal, version.spec.?source.?url].map(part, part.orValue('')))
  validations:
    - expression: "!oldObject.metadata.?labels[?'fission.io/version-code'].hasValue() || variables.code[0] == variables.code[1]"
      message: this Package holds the code of earlier versions, which never changes; change the Package that your Function names
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-version-code") }}
  matchResources:
    objectSelector:
      matchExpressions:
        - {key: fission.io/version-code, operator: Exists}
{{- end }}
