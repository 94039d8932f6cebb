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
  name: fission-route-keys-fission
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: object.metadata.?annotations[?'fission.io/api-keys'].hasValue() &&
      (oldObject == null || oldObject.metadata.?annotations[?'fission.io/api-keys']
      != object.metadata.?annotations[?'fission.io/api-keys'])
    name: keys-change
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
      - httptriggers
  validations:
  - expression: object.metadata.annotations['fission.io/api-keys'].trim() == 'open'
    message: nothing checks a route's keys while multitenant.enabled is off, so anyone
      could call this route; ask an administrator to turn that on, or leave out the
      annotation fission.io/api-keys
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
  name: fission-route-keys-fission
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: In
        values:
        - default
  policyName: fission-route-keys-fission
  validationActions:
  - Deny
