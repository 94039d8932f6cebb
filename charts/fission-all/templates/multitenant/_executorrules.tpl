{{/*
The calls to the admission sidecar for the executor's own writes, and for what a pool would ignore. The pools sidecar has the
executor's account, and is told from it by its field manager, so a deploy or a rollback needs no webhook.
Each takes (list ROOT CA_BUNDLE).
*/}}

{{- define "fission.executorRules.mutating" }}
{{- $executor := printf "request.userInfo.username == %s && dyn(request.options).?fieldManager.orValue('') == ''" (include "fission.cel.user" (list (first .) "fission-executor")) }}
- name: functions.executor.fission.io
  {{- include "fission.admission.call" (append . "/executor") | nindent 2 }}
  failurePolicy: Fail
  objectSelector:
    matchExpressions: [{key: executorType, operator: In, values: [container, newdeploy]}]
  matchConditions:
    - name: from-the-executor
      expression: {{ toJson $executor }}
    - name: beside-its-function
      expression: object.metadata.?labels.?functionNamespace.orValue('') == request.namespace
    - name: an-autoscaler-of-no-pods
      expression: request.resource.group != 'autoscaling' || dyn(object).spec.?minReplicas.orValue(1) == 0
  rules:
    - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE, UPDATE]}
    - {apiGroups: [""], apiVersions: [v1], resources: [services], operations: [CREATE, UPDATE]}
    - {apiGroups: [autoscaling], apiVersions: [v2], resources: [horizontalpodautoscalers], operations: [UPDATE]}
{{- /* If this call fails, the pool only rolls before its turn. */}}
- name: pools.executor.fission.io
  {{- include "fission.admission.call" (append . "/pools") | nindent 2 }}
  failurePolicy: Ignore
  timeoutSeconds: 3
  objectSelector:
    matchLabels: {executorType: poolmgr}
  matchConditions:
    - name: from-the-executor
      expression: {{ toJson $executor }}
    - name: beside-its-environment
      expression: object.metadata.?labels.?environmentNamespace.orValue('') == request.namespace
  rules:
    - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [UPDATE]}
{{- end }}

{{- define "fission.executorRules.validating" }}
{{- /* The executor asks once, so a failed call must not leave an outdated pool for ever. */}}
- name: pools.executor.fission.io
  {{- include "fission.admission.call" (append . "/pool-deletions") | nindent 2 }}
  failurePolicy: Ignore
  timeoutSeconds: 3
  objectSelector:
    matchLabels: {executorType: poolmgr}
    matchExpressions: [{key: ociImageHash, operator: DoesNotExist}]
  matchConditions:
    - name: from-the-executor
      expression: request.userInfo.username == {{ include "fission.cel.user" (list (first .) "fission-executor") }} && !has(dyn(request.options).preconditions)
  rules:
    - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [DELETE]}
- name: resources.functions.fission.io
  {{- include "fission.admission.call" (append . "/pool-resources") | nindent 2 }}
  failurePolicy: Fail
  namespaceSelector:
    matchExpressions:
      - {{ include "fission.policy.notStatic" (first .) }}
  matchConditions:
    - name: a-pool-function-gets-resources
      expression: >-
        object.?spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue('poolmgr') == 'poolmgr' &&
        size(object.?spec.?resources.?requests.orValue({})) + size(object.?spec.?resources.?limits.orValue({})) > 0 &&
        (oldObject == null || object.spec.?resources != oldObject.spec.?resources)
  rules:
    - {apiGroups: [fission.io], apiVersions: [v1], resources: [functions], operations: [CREATE, UPDATE]}
{{- end }}
