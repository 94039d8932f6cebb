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
    helm.sh/chart: fission-all-0.2.0
  name: fission-tenant-by-label
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username != "system:serviceaccount:fission:fission-nswatcher"
    name: not-the-watcher
  matchConstraints:
    resourceRules:
    - apiGroups:
      - fission.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resources:
      - fissiontenants
  validations:
  - expression: request.operation == 'DELETE'
    messageExpression: '''a FissionTenant alone makes no tenant here; if the namespace
      lacks the label, run: kubectl label namespace '' + variables.served + '' --overwrite
      fission.io/managed=true'''
  - expression: request.operation != 'DELETE'
    messageExpression: '''a namespace stays a tenant while it has the label; if it
      still has, run: kubectl label namespace '' + variables.served + '' fission.io/managed-
      fission.io/enabled-'''
  variables:
  - expression: 'dyn(request.operation == ''DELETE'' ? oldObject : object).spec.namespace'
    name: served
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-tenant-by-label
spec:
  policyName: fission-tenant-by-label
  validationActions:
  - Warn
