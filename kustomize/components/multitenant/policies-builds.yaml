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
  name: fission-withdrawn-builds
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username == "system:serviceaccount:fission:fission-buildermgr"
    name: the-builder-manager
  matchConstraints:
    resourceRules:
    - apiGroups:
      - fission.io
      apiVersions:
      - v1
      operations:
      - UPDATE
      resources:
      - packages/status
  validations:
  - expression: object.?status.?buildstatus.orValue('') != 'failed' || !object.?status.?buildlog.orValue('').contains('[build
      withdrawn]')
    message: this build was withdrawn and will be begun again, so it has not failed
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
  name: fission-withdrawn-builds
spec:
  policyName: fission-withdrawn-builds
  validationActions:
  - Deny
