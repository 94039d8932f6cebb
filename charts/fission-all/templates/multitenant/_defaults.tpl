{{/*
The mutating entry for the defaults that a CRD cannot hold. An update gets one only if that keeps the stored value, so
that a client which writes whole objects can apply the same manifest again. Takes (list ROOT CA_BUNDLE).
*/}}
{{- define "fission.admission.defaults" }}
- name: defaults.fission.io
  {{- include "fission.admission.call" (append . "/defaults") | nindent 2 }}
  failurePolicy: Fail
  matchConditions:
    # Go clients drop a poolsize of 0, which asks for no pool, and are known by the empty fields that they always write.
    - name: an-environment-has-no-pool
      expression: >-
        request.resource.resource != 'environments' || oldObject == null && object.?spec.?version.orValue(0) == 3 &&
        !has(object.spec.poolsize) && !(has(object.spec.keeparchive) && has(object.spec.imagepullsecret))
    - name: a-function-has-an-empty-type
      expression: >-
        request.resource.resource != 'functions' || object.?spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue('absent') == '' &&
        (oldObject == null || oldObject.spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue('') == 'poolmgr')
    - name: a-route-has-no-method
      expression: >-
        request.resource.resource != 'httptriggers' || has(object.spec) && object.spec.?method.orValue('') == '' && !has(object.spec.methods) &&
        (oldObject == null || oldObject.spec.?methods.orValue([]) == ['GET'])
  rules:
    - {apiGroups: [fission.io], apiVersions: [v1], resources: [environments, functions, httptriggers], operations: [CREATE, UPDATE]}
- name: concurrency.fission.io
  {{- include "fission.admission.call" (append . "/concurrency") | nindent 2 }}
  # Without this the number of pods is still kept, but a call past it may share a pod that is busy.
  failurePolicy: Ignore
  matchConditions:
    - name: the-concurrency-is-or-was-set
      expression: "!(object.?spec.?concurrency.orValue(0) in [0, 500]) || object.metadata.?annotations[?'fission.io/strict-for'].hasValue()"
  rules:
    - {apiGroups: [fission.io], apiVersions: [v1], resources: [functions], operations: [CREATE, UPDATE]}
{{- end -}}
