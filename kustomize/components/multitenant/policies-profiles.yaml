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
  name: fission-profile-names
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      !(object.metadata.?labels[?'fission.io/profile'].orValue('') in
        ((object.metadata.name.startsWith('kube-') || object.metadata.name in ["fission","default"]) ? [""] : ["paused",""]))
    name: an-unknown-profile-or-a-pause-that-would-stop-nothing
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
  - expression: variables.labels[?'fission.io/profile'] == variables.old[?'fission.io/profile']
      && ((variables.old[?'fission.io/managed'].orValue('') == 'true') || !(variables.labels[?'fission.io/managed'].orValue('')
      == 'true'))
    message: the label fission.io/profile names no profile of the value multitenant.profiles
    messageExpression: 'variables.labels[''fission.io/profile''] == ''paused'' ? ''only
      a tenant can be paused, and this namespace is static or reserved'' : ''the label
      fission.io/profile names the unknown profile "'' + variables.labels[''fission.io/profile'']
      + ''"; '' + "the known profiles are []" + ''; use one of them, or add it to
      the value multitenant.profiles first'''
  variables:
  - expression: dyn(object.metadata.labels)
    name: labels
  - expression: 'oldObject == null ? dyn({}) : dyn(oldObject.metadata.labels)'
    name: old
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
  name: fission-unknown-profile
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - pods
  validations:
  - expression: '!object.metadata.?labels.?executorType.hasValue() && object.metadata.?labels.?owner.orValue('''')
      != ''buildermgr'''
    message: no function or builder pod starts in this namespace, because its profile
      is not in the value multitenant.profiles
    messageExpression: '''no function or builder pod starts in this namespace, because
      its profile "'' + (variables.named != '''' ? variables.named : namespaceObject.metadata.?labels[?''fission.io/default-profile''].orValue(''''))
      + ''" is not in the value multitenant.profiles; '' + "the known profiles are
      []" + ''; a cluster administrator must put it back, or name another in the label
      fission.io/profile'''
    reason: Forbidden
  variables:
  - expression: namespaceObject.metadata.?labels[?'fission.io/profile'].orValue('')
    name: named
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
  name: fission-no-pods
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - pods
  validations:
  - expression: "false"
    message: no pod starts in this namespace, because it is paused; a cluster administrator
      ends that by taking off the label fission.io/profile=paused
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
  name: fission-profile-names
spec:
  policyName: fission-profile-names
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
  name: fission-unknown-profile-default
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
  policyName: fission-unknown-profile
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
  name: fission-unknown-profile-named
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
  policyName: fission-unknown-profile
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
  name: fission-no-pods-paused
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
  policyName: fission-no-pods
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
  name: fission-no-pods-resuming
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
  policyName: fission-no-pods
  validationActions:
  - Deny
