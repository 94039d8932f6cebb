# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.1.0
  name: fission-references
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups:
      - fission.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - functions
      - packages
  validations:
  - expression: size(variables.empty) == 0 || (oldObject != null && variables.spec
      == dyn(oldObject).spec)
    messageExpression: '''Fission cannot follow a reference that has no namespace;
      set '' + variables.empty.join('' and '') + '' to '' + request.namespace'
  variables:
  - expression: dyn(object).spec
    name: spec
  - expression: request.resource.resource == 'functions'
    name: isFunction
  - expression: 'variables.isFunction ? variables.spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue('''')
      != ''container'' : variables.spec.?source.?url.orValue('''') != '''' || size(variables.spec.?source.?literal.orValue(''''))
      > 0'
    name: loadsCode
  - expression: |-
      (variables.loadsCode && variables.spec.?environment[?'namespace'].orValue('') == '' ? ['spec.environment.namespace'] : []) + (variables.loadsCode && variables.isFunction && variables.spec[?'package'].?packageref[?'namespace'].orValue('') == '' ? ['spec.package.packageref.namespace'] : []) + ['secrets', 'configmaps'].filter(field, variables.spec[?field].orValue(null) != null &&
        variables.spec[field].exists(reference, reference[?'namespace'].orValue('') == '')).map(field, 'the namespace of each of spec.' + field)
    name: empty
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.1.0
  name: fission-references
spec:
  policyName: fission-references
  validationActions:
  - Deny
