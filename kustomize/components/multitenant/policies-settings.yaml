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
  name: fission-settings-environments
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
      - environments
  validations:
  - expression: '[object, oldObject].map(it, it != null && (it.spec.?allowedFunctionsPerContainer.orValue('''')
      == ''infinite'')) != [true, false]'
    message: a pod that all functions share never loads new code or Secrets, and no
      version could be tried apart from callers; remove spec.allowedFunctionsPerContainer,
      and raise a function's spec.requestsPerPod to serve many calls in one pod
  - expression: '[object, oldObject].map(it, it != null && (it.spec.runtime.?podspec.?containers.orValue([]).exists(container,
      container.?image.orValue('''') == '''' && !(container.name in [string(it.metadata.name),
      string(it.spec.runtime.?container.?name.orValue('''')), ''fetcher''])))) !=
      [true, false]'
    message: in spec.runtime.podspec.containers, give the container that runs the
      code the Environment's name; any other needs an image
  - expression: '[object, oldObject].map(it, it != null && (it.spec.?builder.?podspec.?containers.orValue([]).exists(container,
      container.?image.orValue('''') == '''' && !(container.name in [''builder'',
      string(it.spec.builder.?container.?name.orValue('''')), ''fetcher''])))) !=
      [true, false]'
    message: in spec.builder.podspec.containers, give the container that builds the
      name builder; any other needs an image
  - expression: '[object, oldObject].map(it, it != null && (it.spec.version < 3 &&
      !(it.spec.?poolsize.orValue(0) in [0, 3]))) != [true, false]'
    message: below spec.version 3 a pool always has three pods; write version 3, which
      runs the same images as 2, or remove spec.poolsize
  - expression: '[object, oldObject].map(it, it != null && (it.spec.version < 2 &&
      it.spec.?builder.?image.orValue('''') != '''')) != [true, false]'
    message: an Environment of spec.version 1 gets no builder; write version 3, or
      remove spec.builder
  - expression: '[object, oldObject].map(it, it != null && (it.spec.?allowAccessToExternalNetwork.orValue(false)))
      != [true, false]'
    message: spec.allowAccessToExternalNetwork only leaves out Istio's sidecar, and
      this release does not use Istio; remove it, since the tenant's profile says
      where functions may connect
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
  name: fission-settings-functions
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
  validations:
  - expression: '[object, oldObject].map(it, it != null && (it.spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue(''poolmgr'')
      == ''poolmgr'' && has(it.spec.podspec))) != [true, false]'
    message: a pool's pods start before they know their function, so spec.podspec
      would have no effect; put it into spec.runtime.podspec of the Environment, or
      give the function pods of its own with the executor type newdeploy
  - expression: '[object, oldObject].map(it, it != null && (it.spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue(''poolmgr'')
      == ''poolmgr'' && (it.spec.?InvokeStrategy.?ExecutionStrategy.?MinScale.orValue(0)
      > 0 || it.spec.?InvokeStrategy.?ExecutionStrategy.?MaxScale.orValue(0) > 1 ||
      size(it.spec.?InvokeStrategy.?ExecutionStrategy.?hpaMetrics.orValue([])) > 0
      || it.spec.?InvokeStrategy.?ExecutionStrategy.?hpaBehavior.hasValue()))) !=
      [true, false]'
    message: a pool function has no autoscaler, so MinScale, MaxScale, hpaMetrics
      and hpaBehavior would have no effect; use spec.retainPods and spec.concurrency,
      or the executor type newdeploy
  - expression: '[object, oldObject].map(it, it != null && (it.spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue(''poolmgr'')
      != ''poolmgr'' && (it.spec.?requestsPerPod.orValue(0) > 1 || it.spec.?retainPods.orValue(0)
      > 0 || it.spec.?onceOnly.orValue(false)))) != [true, false]'
    message: only a pool function heeds spec.requestsPerPod, spec.retainPods and spec.onceOnly;
      remove them, and set MinScale to keep pods running, or use the executor type
      poolmgr
  - expression: '[object, oldObject].map(it, it != null && (it.spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue(''poolmgr'')
      != ''poolmgr'' && !(it.spec.?concurrency.orValue(0) in [0, 500]) && it.spec.concurrency
      < it.spec.?InvokeStrategy.?ExecutionStrategy.?MaxScale.orValue(0))) != [true,
      false]'
    message: only a pool function's pods are bounded by spec.concurrency; remove it,
      and set MaxScale instead
  - expression: '[object, oldObject].map(it, it != null && (it.spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue(''poolmgr'')
      == ''newdeploy'' && it.spec.?podspec.?containers.orValue([]).exists(container,
      container.?image.orValue('''') == '''' && !(container.name in [string(it.metadata.name),
      string(it.spec.?environment.?name.orValue('''')), ''fetcher''])))) != [true,
      false]'
    message: in spec.podspec.containers, give the container that runs the code the
      Function's name; any other needs an image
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
  name: fission-settings-httptriggers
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
      - httptriggers
  validations:
  - expression: '[object, oldObject].map(it, it != null && (it.spec.?keepPrefix.orValue(false)
      && it.spec.?prefix.orValue('''') == '''')) != [true, false]'
    message: spec.keepPrefix has no effect without spec.prefix; remove it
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
  name: fission-settings-messagequeuetriggers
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
      - messagequeuetriggers
  validations:
  - expression: '[object, oldObject].map(it, it != null && (it.spec.?mqtkind.orValue('''')
      == ''fission'' && (has(it.spec.podspec) || size(it.spec.?metadata.orValue({}))
      > 0 || it.spec.?secret.orValue('''') != ''''))) != [true, false]'
    message: the release's own consumer reads this queue, so spec.podspec, spec.metadata
      and spec.secret would have no effect; remove them, or write mqtkind keda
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
  name: fission-settings-environments
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - default
  policyName: fission-settings-environments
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
  name: fission-settings-functions
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - default
  policyName: fission-settings-functions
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
  name: fission-settings-httptriggers
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - default
  policyName: fission-settings-httptriggers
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
  name: fission-settings-messagequeuetriggers
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - default
  policyName: fission-settings-messagequeuetriggers
  validationActions:
  - Deny
