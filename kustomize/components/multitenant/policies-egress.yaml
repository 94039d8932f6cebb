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
  name: fission-egress
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username != "system:serviceaccount:fission:fission-nswatcher"
      && (oldObject == null || dyn(object).spec != dyn(oldObject).spec) && 'Egress'
      in dyn(object).spec.policyTypes && size(dyn(object).spec.?egress.orValue([]))
      > 0
    name: someone-else-opens-egress
  matchConstraints:
    resourceRules:
    - apiGroups:
      - networking.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - networkpolicies
  validations:
  - expression: |-
      variables.requirements.exists(r, r.key == 'executorType' && r.operator == 'DoesNotExist') && variables.requirements.exists(r, r.key == 'owner' && (r.operator == 'DoesNotExist' || (r.operator == 'NotIn' && 'buildermgr' in r.values)))
        ? true : authorizer.group('fission.io').resource('fissiontenants').check('create').allowed()
    message: 'this namespace''s profile decides where functions and builders may connect;
      to open egress for other pods, add to spec.podSelector.matchExpressions both
      {key: executorType, operator: DoesNotExist} and {key: owner, operator: NotIn,
      values: [buildermgr]}'
    reason: Forbidden
  variables:
  - expression: dyn(object).spec.?podSelector.?matchExpressions.orValue([])
    name: requirements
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
  name: fission-egress-default
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: fission.io/default-profile
        operator: Exists
      - key: fission.io/default-profile
        operator: NotIn
        values:
        - paused
        - ""
      - key: fission.io/profile
        operator: NotIn
        values:
        - paused
      matchLabels:
        fission.io/served: "true"
  policyName: fission-egress
  validationActions:
  - Deny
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
  name: fission-egress-named
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: fission.io/profile
        operator: Exists
      - key: fission.io/profile
        operator: NotIn
        values:
        - paused
        - ""
      matchLabels:
        fission.io/served: "true"
  policyName: fission-egress
  validationActions:
  - Deny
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
  name: fission-egress-paused
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: fission.io/profile
        operator: In
        values:
        - paused
      matchLabels:
        fission.io/served: "true"
  policyName: fission-egress
  validationActions:
  - Deny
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
  name: fission-egress-resuming
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: fission.io/paused-from
        operator: Exists
      - key: fission.io/profile
        operator: NotIn
        values:
        - paused
      matchLabels:
        fission.io/served: "true"
  policyName: fission-egress
  validationActions:
  - Deny
