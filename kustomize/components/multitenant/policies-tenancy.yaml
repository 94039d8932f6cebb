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
  name: fission-blueprint
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      request.userInfo.username != "system:serviceaccount:fission:fission-nswatcher" && !(request.userInfo.username in ["system:kube-controller-manager","eks:network-policy-controller"] ||
        request.userInfo.username.startsWith('system:serviceaccount:kube-system:') ||
        request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:'))
    name: not-the-watcher-or-the-platform
  matchConstraints:
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resources:
      - configmaps
      - limitranges
      - resourcequotas
      - secrets
      - serviceaccounts
    - apiGroups:
      - rbac.authorization.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resources:
      - rolebindings
    - apiGroups:
      - networking.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resources:
      - networkpolicies
  validations:
  - expression: authorizer.group('fission.io').resource('fissiontenants').check('create').allowed()
    messageExpression: '''Fission keeps this object in place for the namespace, and
      only a cluster administrator (someone who may create FissionTenants) '' + ''can
      make, change or delete it; '' + (request.resource.resource == ''serviceaccounts''
      && request.operation == ''UPDATE'' ? ''for workload identity, ask one to run
      kubectl annotate serviceaccount '' + request.name + '' --namespace '' + request.namespace
      + '' KEY=VALUE, which lasts; a controller that must write here belongs in the
      value multitenant.platformAccounts'' : ''put your own settings in an object
      with another name and without its managed-by label'')'
    reason: Forbidden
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
  name: fission-namespace-labels
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username != "system:serviceaccount:fission:fission-nswatcher"
    name: not-the-watcher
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
  - expression: 'size(variables.changed) == 0 ? true : authorizer.group(''fission.io'').resource(''fissiontenants'').check(''create'').allowed()'
    messageExpression: '''only someone who may create FissionTenants can set, change
      or remove '' + variables.changed.join('', '') + ''; ask a cluster administrator'''
    reason: Forbidden
  variables:
  - expression: 'oldObject == null ? dyn({}) : dyn(oldObject.metadata)'
    name: old
  - expression: variables.old.?labels[?'fission.io/served'].hasValue()
    name: profiled
  - expression: |-
      !variables.profiled ? [] : ['pod-security.kubernetes.io/enforce-version'] +
        (object.metadata.?labels[?'pod-security.kubernetes.io/enforce'].orValue('') == 'restricted' ? [] : ['pod-security.kubernetes.io/enforce'])
    name: guardrails
  - expression: |-
      (['fission.io/managed', 'fission.io/enabled', 'fission.io/served', 'fission.io/profile', 'fission.io/default-profile', 'fission.io/paused-from'] + variables.guardrails)
        .filter(key, object.metadata.?labels[?key] != variables.old.?labels[?key]) +
      ['fission.io/route-prefixes', 'fission.io/route-hosts', 'fission.io/route-tls-secrets', 'fission.io/route-annotations', 'fission.io/suspended']
        .filter(key, object.metadata.?annotations[?key] != variables.old.?annotations[?key])
    name: changed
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
  name: fission-unmanaged-namespace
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
      - canaryconfigs
      - environments
      - functions
      - httptriggers
      - kuberneteswatchtriggers
      - messagequeuetriggers
      - packages
      - timetriggers
  validations:
  - expression: variables.reserved || (dyn(namespaceObject.metadata.labels)[?'fission.io/managed'].orValue('')
      == 'true')
    messageExpression: '''Fission runs nothing in this namespace until a cluster administrator
      labels it: kubectl label namespace '' + request.namespace + '' --overwrite fission.io/managed=true'''
  - expression: '!variables.reserved'
    message: Fission runs nothing in this namespace, which is reserved; use one that
      has the label fission.io/managed=true
  variables:
  - expression: (request.namespace.startsWith('kube-') || request.namespace in ["fission","default"])
    name: reserved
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
  name: fission-blueprint
spec:
  matchResources:
    objectSelector:
      matchLabels:
        app.kubernetes.io/managed-by: fission-nswatcher
  policyName: fission-blueprint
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
  name: fission-blueprint-kubewatcher
spec:
  matchResources:
    namespaceSelector:
      matchLabels:
        fission.io/served: "true"
    objectSelector:
      matchExpressions:
      - key: app.kubernetes.io/managed-by
        operator: NotIn
        values:
        - fission-nswatcher
    resourceRules:
    - apiGroups:
      - rbac.authorization.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resourceNames:
      - fission-kubewatcher
      resources:
      - rolebindings
  policyName: fission-blueprint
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
  name: fission-namespace-labels
spec:
  policyName: fission-namespace-labels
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
  name: fission-unmanaged-namespace
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - default
      - key: fission.io/served
        operator: NotIn
        values:
        - "true"
  policyName: fission-unmanaged-namespace
  validationActions:
  - Warn
