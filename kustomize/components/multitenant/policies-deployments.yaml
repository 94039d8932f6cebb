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
  name: fission-function-deployments
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups:
      - apps
      apiVersions:
      - v1
      operations:
      - DELETE
      resources:
      - deployments
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - DELETE
      resources:
      - services
    - apiGroups:
      - autoscaling
      apiVersions:
      - v2
      operations:
      - DELETE
      resources:
      - horizontalpodautoscalers
  validations:
  - expression: request.userInfo.username != "system:serviceaccount:fission:fission-executor"
      || has(dyn(request.options).preconditions) || oldObject.metadata.labels.?functionNamespace.orValue('')
      != request.namespace
    message: the pools sidecar deletes a function's objects, and only when they are
      no longer wanted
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
  name: fission-version-code
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups:
      - fission.io
      apiVersions:
      - v1
      operations:
      - UPDATE
      resources:
      - packages
  validations:
  - expression: '!oldObject.metadata.?labels[?''fission.io/version-code''].hasValue()
      || variables.code[0] == variables.code[1]'
    message: this Package holds the code of earlier versions, which never changes;
      change the Package that your Function names
  variables:
  - expression: |-
      [object, oldObject].map(version, [version.spec.?deployment.?oci.?image.orValue('')] +
        [version.spec.?deployment.?literal, version.spec.?deployment.?url, version.spec.?source.?literal, version.spec.?source.?url].map(part, part.orValue('')))
    name: code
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
  name: fission-function-deployments
spec:
  matchResources:
    objectSelector:
      matchExpressions:
      - key: executorType
        operator: In
        values:
        - container
        - newdeploy
  policyName: fission-function-deployments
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
  name: fission-version-code
spec:
  matchResources:
    objectSelector:
      matchExpressions:
      - key: fission.io/version-code
        operator: Exists
  policyName: fission-version-code
  validationActions:
  - Deny
