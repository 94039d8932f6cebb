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
  name: fission-engine-objects
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      !(request.userInfo.username in ["system:serviceaccount:fission:fission-executor", "system:serviceaccount:fission:fission-buildermgr"]) &&
      !(request.resource.resource == 'pods' && request.operation == 'CREATE' ?
        ((request.userInfo.username in ["system:kube-controller-manager","eks:network-policy-controller"] ||
          request.userInfo.username.startsWith('system:serviceaccount:kube-system:') ||
          request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:')) &&
          dyn(object.metadata).?ownerReferences.orValue([]).exists(owner, owner.kind == 'ReplicaSet')) :
        (request.userInfo.username in ["system:kube-controller-manager","eks:network-policy-controller"] ||
          request.userInfo.username.startsWith('system:serviceaccount:kube-system:') ||
          request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:')))
    name: not-the-engine-or-the-platform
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
      - endpoints
      - pods
      - services
    - apiGroups:
      - apps
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - deployments
      - replicasets
    - apiGroups:
      - discovery.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - endpointslices
  validations:
  - expression: 'size(variables.changed) == 0 ? true : authorizer.group(''fission.io'').resource(''fissiontenants'').check(''create'').allowed()'
    messageExpression: '''Fission knows its own objects by their labels and annotations,
      so only it may set, change or remove '' + variables.changed.join('', '') + (oldObject
      == null ? ''; give your object other labels'' : ''; leave these as they are,
      or delete the object'')'
    reason: Forbidden
  - expression: 'oldObject == null || variables.destination.all(field, dyn(object)[?field]
      == dyn(oldObject)[?field]) ? true : authorizer.group(''fission.io'').resource(''fissiontenants'').check(''create'').allowed()'
    message: Fission sends calls to this object, so only it may change where that
      leads; change the Function or Environment, or make a Service of your own
    reason: Forbidden
  - expression: |-
      oldObject == null || request.resource.group != 'apps' || (
        variables.new.?finalizers.orValue([]).all(finalizer, finalizer in variables.old.?finalizers.orValue([])) &&
        (request.resource.resource != 'replicasets' || ['labels', 'ownerReferences'].all(field, variables.new[?field] == variables.old[?field]))
      ) ? true : authorizer.group('fission.io').resource('fissiontenants').check('create').allowed()
    message: Fission must be able to stop these pods; add no finalizer to its Deployments
      and ReplicaSets, and leave a ReplicaSet's labels and owner as they are
    reason: Forbidden
  variables:
  - expression: dyn(object.metadata)
    name: new
  - expression: 'oldObject == null ? dyn({}) : dyn(oldObject.metadata)'
    name: old
  - expression: |-
      ["environmentName","environmentNamespace","environmentUid","envName","envNamespace","functionName","functionNamespace","functionUid","managed","ociImageHash","fission.io/function-generation","fission.io/served","executorType","owner","envResourceVersion","fission.io/managed-by","application"]
        .filter(key, variables.new.?labels[?key] != variables.old.?labels[?key]) +
      ['svcHost', 'functionResourceVersion', 'executorInstanceId', 'fission.io/auth-key-scheme']
        .filter(key, variables.new.?annotations[?key] != variables.old.?annotations[?key])
    name: changed
  - expression: '{''services'': [''spec''], ''endpoints'': [''subsets''], ''endpointslices'':
      [''endpoints'', ''ports'']}[?request.resource.resource].orValue([])'
    name: destination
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
  name: fission-orphans
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      (dyn(request.options).?propagationPolicy.orValue('') == 'Orphan' || dyn(request.options).?orphanDependents.orValue(false)) &&
      (oldObject.metadata.?labels[?'executorType'].orValue('') in ["container","newdeploy","poolmgr"] || oldObject.metadata.?labels[?'owner'].orValue('') in ["buildermgr"] || oldObject.metadata.?labels[?'envResourceVersion'].hasValue() || oldObject.metadata.?labels[?'fission.io/managed-by'].orValue('') in ["fission"] || oldObject.metadata.?labels[?'application'].orValue('') in ["fission-router","fission-storage"]) &&
      !(request.userInfo.username in ["system:serviceaccount:fission:fission-executor", "system:serviceaccount:fission:fission-buildermgr"]) &&
      !(request.userInfo.username in ["system:kube-controller-manager","eks:network-policy-controller"] ||
        request.userInfo.username.startsWith('system:serviceaccount:kube-system:') ||
        request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:'))
    name: leaves-marked-pods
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
  validations:
  - expression: authorizer.group('fission.io').resource('fissiontenants').check('create').allowed()
    message: Fission could never stop the pods that this would leave behind; delete
      the Deployment without --cascade=orphan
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
  name: fission-pod-templates
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      !(request.userInfo.username in ["system:serviceaccount:fission:fission-executor", "system:serviceaccount:fission:fission-buildermgr"]) &&
      !(request.userInfo.username in ["system:kube-controller-manager","eks:network-policy-controller"] ||
        request.userInfo.username.startsWith('system:serviceaccount:kube-system:') ||
        request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:')) &&
      [dyn(object).spec.?jobTemplate.spec.orValue(dyn(object).spec).?template.?metadata.orValue({})].exists(pod,
        (pod.?labels[?'executorType'].orValue('') in ["container","newdeploy","poolmgr"] || pod.?labels[?'owner'].orValue('') in ["buildermgr"] || pod.?labels[?'envResourceVersion'].hasValue() || pod.?labels[?'fission.io/managed-by'].orValue('') in ["fission"] || pod.?labels[?'application'].orValue('') in ["fission-router","fission-storage"]))
    name: someone-elses-marked-template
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
      - replicationcontrollers
    - apiGroups:
      - apps
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - daemonsets
      - deployments
      - replicasets
      - statefulsets
    - apiGroups:
      - batch
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - cronjobs
      - jobs
  validations:
  - expression: 'size(variables.changed) == 0 ? true : authorizer.group(''fission.io'').resource(''fissiontenants'').check(''create'').allowed()'
    messageExpression: '''Fission knows its own pods by their labels and annotations,
      so only it may set, change or remove '' + variables.changed.join('', '') + ''
      in a pod template; give your pods other labels, and leave those of its pods
      as they are'''
    reason: Forbidden
  variables:
  - expression: dyn(object).spec.?jobTemplate.spec.orValue(dyn(object).spec).template.metadata
    name: new
  - expression: 'oldObject == null ? dyn({}) : dyn(oldObject).spec.?jobTemplate.spec.orValue(dyn(oldObject).spec).?template.?metadata.orValue({})'
    name: old
  - expression: |-
      ["environmentName","environmentNamespace","environmentUid","envName","envNamespace","functionName","functionNamespace","functionUid","managed","ociImageHash","fission.io/function-generation","fission.io/served","executorType","owner","envResourceVersion","fission.io/managed-by","application"]
        .filter(key, variables.new.?labels[?key] != variables.old.?labels[?key]) +
      ['svcHost', 'functionResourceVersion', 'executorInstanceId', 'fission.io/auth-key-scheme']
        .filter(key, variables.new.?annotations[?key] != variables.old.?annotations[?key])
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
  name: fission-copied-labels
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
      - functions
  validations:
  - expression: size(variables.added) == 0
    messageExpression: '''Fission copies labels and annotations from here onto its
      pods, where these have a meaning of their own; remove '' + variables.added.join('',
      '')'
  variables:
  - expression: dyn(object.metadata)
    name: new
  - expression: 'oldObject == null ? dyn({}) : dyn(oldObject.metadata)'
    name: old
  - expression: |-
      (['executorType', 'environmentNamespace', 'environmentUid', 'functionNamespace', 'functionUid'] +
        (variables.new.?labels.?application.orValue('') in ['fission-router', 'fission-storage'] ? ['application'] : []))
        .filter(key, variables.new.?labels[?key].hasValue() && variables.new.?labels[?key] != variables.old.?labels[?key]).map(key, 'the label ' + key) +
      ['svcHost']
        .filter(key, variables.new.?annotations[?key].hasValue() && variables.new.?annotations[?key] != variables.old.?annotations[?key]).map(key, 'the annotation ' + key)
    name: added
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
  name: fission-services
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      !(request.userInfo.username in ["system:serviceaccount:fission:fission-executor", "system:serviceaccount:fission:fission-buildermgr"]) &&
      (oldObject == null || dyn(object).spec != dyn(oldObject).spec)
    name: someone-else-changes-the-spec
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
      - services
  validations:
  - expression: 'object.metadata.name.matches(''^(newdeploy|container)-.+-[0-9a-f]{4}-[0-9a-f]{12}$'')
      ? authorizer.group(''fission.io'').resource(''fissiontenants'').check(''create'').allowed()
      : true'
    message: Fission sends a function's calls to the Service of this name, so only
      it may write one; give your Service another name
    reason: Forbidden
  - expression: 'variables.tenant && variables.dialled && (object.spec.type == ''ExternalName''
      || !has(object.spec.selector)) ? authorizer.group(''fission.io'').resource(''fissiontenants'').check(''create'').allowed()
      : true'
    message: Fission may take a Service of this name for a builder's, so it needs
      a selector and cannot be an ExternalName; give it a name that does not end in
      a number of three or more digits
    reason: Forbidden
  - expression: |-
      variables.tenant && object.spec.?externalIPs.orValue([]).exists(address, oldObject == null || !(address in oldObject.spec.?externalIPs.orValue([])))
        ? authorizer.group('fission.io').resource('fissiontenants').check('create').allowed() : true
    message: spec.externalIPs could take traffic that is meant for another tenant;
      use the type LoadBalancer or NodePort, or ask a cluster administrator
    reason: Forbidden
  variables:
  - expression: '''fission.io/served'' in namespaceObject.metadata.labels || (dyn(namespaceObject.metadata.labels)[?''fission.io/managed''].orValue('''')
      == ''true'')'
    name: tenant
  - expression: object.metadata.name.matches('-[1-9][0-9]{2,}$')
    name: dialled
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
  name: fission-connection-events
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: dyn(object).?reason.orValue('') in ['WsConnectionStarted', 'NoActiveConnections']
    name: about-a-connection
  matchConstraints:
    resourceRules:
    - apiGroups:
      - ""
      - events.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - events
  validations:
  - expression: '''fission.io/served'' in namespaceObject.metadata.labels && request.userInfo.username
      == ''system:serviceaccount:'' + request.namespace + '':fission-fetcher'' &&
      object.metadata.name.split(''.'')[0] in request.userInfo.?extra[?''authentication.kubernetes.io/pod-name''].orValue([])'
    message: Fission keeps or deletes a function's pod on an Event with this reason,
      so only that pod's fetcher may write one; use another reason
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
  name: fission-pool-names
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      object.metadata.name.startsWith('poolmgr-') &&
      !((request.userInfo.username in ["system:kube-controller-manager","eks:network-policy-controller"] ||
        request.userInfo.username.startsWith('system:serviceaccount:kube-system:') ||
        request.userInfo.username.startsWith('system:serviceaccount:openshift-infra:')) &&
        dyn(object.metadata).?ownerReferences.orValue([]).exists(owner, owner.kind == 'ReplicaSet'))
    name: named-like-a-pool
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
  - expression: authorizer.group('fission.io').resource('fissiontenants').check('create').allowed()
    message: Fission knows the pods of all pools by their names alone; give your pod
      a name that does not start with poolmgr-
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
  name: fission-engine-objects-functions
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - kube-system
        - fission
        - default
    objectSelector:
      matchExpressions:
      - key: executorType
        operator: In
        values:
        - container
        - newdeploy
        - poolmgr
  policyName: fission-engine-objects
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
  name: fission-engine-objects-builders
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - kube-system
        - fission
        - default
    objectSelector:
      matchExpressions:
      - key: owner
        operator: In
        values:
        - buildermgr
      - key: executorType
        operator: NotIn
        values:
        - container
        - newdeploy
        - poolmgr
  policyName: fission-engine-objects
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
  name: fission-engine-objects-builds
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - kube-system
        - fission
        - default
    objectSelector:
      matchExpressions:
      - key: envResourceVersion
        operator: Exists
      - key: executorType
        operator: NotIn
        values:
        - container
        - newdeploy
        - poolmgr
      - key: owner
        operator: NotIn
        values:
        - buildermgr
  policyName: fission-engine-objects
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
  name: fission-engine-objects-endpoints
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - kube-system
        - fission
        - default
    objectSelector:
      matchExpressions:
      - key: fission.io/managed-by
        operator: In
        values:
        - fission
      - key: executorType
        operator: NotIn
        values:
        - container
        - newdeploy
        - poolmgr
      - key: owner
        operator: NotIn
        values:
        - buildermgr
      - key: envResourceVersion
        operator: DoesNotExist
  policyName: fission-engine-objects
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
  name: fission-engine-objects-cli
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - kube-system
        - fission
        - default
    objectSelector:
      matchExpressions:
      - key: application
        operator: In
        values:
        - fission-router
        - fission-storage
      - key: executorType
        operator: NotIn
        values:
        - container
        - newdeploy
        - poolmgr
      - key: owner
        operator: NotIn
        values:
        - buildermgr
      - key: envResourceVersion
        operator: DoesNotExist
      - key: fission.io/managed-by
        operator: NotIn
        values:
        - fission
  policyName: fission-engine-objects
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
  name: fission-orphans
spec:
  matchResources:
    namespaceSelector:
      matchLabels:
        fission.io/served: "true"
  policyName: fission-orphans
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
  name: fission-pod-templates
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - kube-system
        - fission
        - default
  policyName: fission-pod-templates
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
  name: fission-copied-labels
spec:
  policyName: fission-copied-labels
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
  name: fission-services
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - kube-system
        - fission
        - default
  policyName: fission-services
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
  name: fission-connection-events
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values:
        - kube-system
        - fission
        - default
  policyName: fission-connection-events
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
  name: fission-pool-names
spec:
  matchResources:
    namespaceSelector:
      matchLabels:
        fission.io/served: "true"
    objectSelector:
      matchExpressions:
      - key: executorType
        operator: NotIn
        values:
        - poolmgr
  policyName: fission-pool-names
  validationActions:
  - Deny
