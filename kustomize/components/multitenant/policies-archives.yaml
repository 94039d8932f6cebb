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
  name: fission-restore-archives
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      [object, oldObject].map(version, version != null &&
        version.metadata.?annotations[?'fission.io/restore-archives'].orValue('') == 'true') == [true, false]
    name: asks-for-a-restore
  matchConstraints:
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - namespaces
      - namespaces/finalize
      - namespaces/status
  validations:
  - expression: authorizer.group('fission.io').resource('fissiontenants').check('create').allowed()
    message: only a cluster administrator may set fission.io/restore-archives, which
      opens what earlier namespaces of this name have stored
    reason: Forbidden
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
  name: fission-restore-archives
spec:
  policyName: fission-restore-archives
  validationActions:
  - Deny
