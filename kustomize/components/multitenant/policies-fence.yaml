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
    helm.sh/chart: fission-all-0.1.0
  name: fission-fence-objects
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username == "system:serviceaccount:fission:fission-nswatcher"
    name: from-the-watcher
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
      resourceNames:
      - fission-builder
      - fission-fetcher
      resources:
      - serviceaccounts
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resourceNames:
      - fission-profile
      resources:
      - limitranges
      - resourcequotas
    - apiGroups:
      - networking.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resourceNames:
      - fission-builders
      - fission-functions
      resources:
      - networkpolicies
    - apiGroups:
      - rbac.authorization.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resourceNames:
      - fission-builder
      - fission-buildermgr-workload
      - fission-executor-sa-provisioner
      - fission-executor-workload
      - fission-fetcher
      - fission-keda
      - fission-kubewatcher
      - fission-nswatcher
      resources:
      - rolebindings
    - apiGroups:
      - rbac.authorization.k8s.io
      apiVersions:
      - v1
      operations:
      - DELETE
      resourceNames:
      - fission-canaryconfig
      - fission-fetcher-websocket
      resources:
      - rolebindings
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resourceNames:
      - fission-internal-auth-keys
      resources:
      - secrets
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - DELETE
      resources:
      - secrets
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resourceNames:
      - fission-suspended
      resources:
      - configmaps
  validations:
  - expression: oldObject == null || oldObject.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('')
      in ['fission-nswatcher', 'fission-tenant-controller'] || dyn(oldObject.metadata).?managedFields.orValue([]).exists(entry,
      entry.?manager.orValue('') == 'fission-nswatcher')
    message: the watcher may change or delete only the objects that it made
    reason: Forbidden
  - expression: object == null || variables.tenant || (variables.static && variables.keys)
    message: the watcher may write only in tenants' namespaces, and only the key Secret
      in static ones
    reason: Forbidden
  - expression: object == null || object.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('')
      == 'fission-nswatcher'
    message: the watcher must label its objects app.kubernetes.io/managed-by=fission-nswatcher
    reason: Forbidden
  - expression: 'object == null || request.resource.resource != ''secrets'' || dyn(object).type
      in (variables.keys ? [''Opaque''] : [''kubernetes.io/dockerconfigjson'', ''kubernetes.io/dockercfg''])'
    message: the watcher may write only an Opaque key Secret, and pull secrets of
      the types kubernetes.io/dockerconfigjson and kubernetes.io/dockercfg
    reason: Forbidden
  - expression: |-
      object == null || request.resource.resource != 'rolebindings' || (
        object.metadata.name in variables.bindings && dyn(object).roleRef.kind == 'ClusterRole' &&
        dyn(object).?subjects.orValue([]).all(subject, subject.kind == 'ServiceAccount' &&
          [string(dyn(object).roleRef.name), string(subject.name), string(subject.?namespace.orValue(''))] == variables.bindings[object.metadata.name]))
    message: the watcher may bind each of the blueprint's roles only to the account
      that the blueprint names
    reason: Forbidden
  variables:
  - expression: request.namespace
    name: name
  - expression: dyn(namespaceObject.metadata.labels)
    name: labels
  - expression: variables.name in ["default"]
    name: static
  - expression: variables.labels[?'fission.io/served'].orValue('') == 'true' || variables.labels[?'fission.io/managed'].orValue('')
      == 'true'
    name: claimed
  - expression: variables.claimed && !(variables.name.startsWith('kube-') || variables.name
      == "fission" || variables.name in ["default"])
    name: tenant
  - expression: request.resource.resource == 'secrets' && object.metadata.name ==
      'fission-internal-auth-keys'
    name: keys
  - expression: |-
      {
        'fission-builder': ['fission-builder-tenant-workload', 'fission-builder', string(request.namespace)],
        'fission-buildermgr-workload': ['fission-buildermgr-tenant-workload', 'fission-buildermgr', "fission"],
        'fission-executor-sa-provisioner': ['fission-executor-sa-provisioner', 'fission-executor', "fission"],
        'fission-executor-workload': ['fission-executor-tenant-workload', 'fission-executor', "fission"],
        'fission-fetcher': ['fission-fetcher-tenant-workload', 'fission-fetcher', string(request.namespace)],
        'fission-keda': ['fission-keda-tenant-workload', 'fission-keda', "fission"],
        'fission-kubewatcher': ['fission-kubewatcher-tenant-workload', 'fission-kubewatcher', "fission"],
        'fission-nswatcher': ['fission-nswatcher-tenant-workload', 'fission-nswatcher', "fission"],
      }
    name: bindings
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.1.0
  name: fission-fence-namespaces
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username == "system:serviceaccount:fission:fission-nswatcher"
    name: from-the-watcher
  matchConstraints:
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - UPDATE
      resources:
      - namespaces
  validations:
  - expression: variables.changed.all(key, key == 'fission.io/served' || key.startsWith('pod-security.kubernetes.io/'))
      && ['annotations', 'finalizers', 'generateName', 'ownerReferences'].all(field,
      dyn(object.metadata)[?field] == dyn(oldObject.metadata)[?field])
    message: the watcher may change nothing on a namespace but its own mark and the
      Pod Security labels
    reason: Forbidden
  - expression: '!(''fission.io/served'' in variables.changed && ''fission.io/served''
      in object.metadata.labels) || (variables.wanted && object.metadata.labels[''fission.io/served'']
      == ''true'')'
    message: the watcher may set fission.io/served=true only beside the managed label,
      and never on a reserved or static namespace
    reason: Forbidden
  - expression: variables.changed.all(key, key == 'fission.io/served') || variables.wanted
      || variables.labels[?'fission.io/served'].orValue('') == 'true'
    message: the watcher may change Pod Security labels only on tenants' namespaces
    reason: Forbidden
  variables:
  - expression: object.metadata.name
    name: name
  - expression: oldObject.metadata.labels
    name: labels
  - expression: object.metadata.labels.filter(key, object.metadata.labels[?key] !=
      variables.labels[?key]) + variables.labels.filter(key, !(key in object.metadata.labels))
    name: changed
  - expression: variables.name.startsWith('kube-') || variables.name == "fission"
      || variables.name in ["default"]
    name: reserved
  - expression: (variables.labels[?'fission.io/managed'].orValue('') == 'true') &&
      !variables.reserved
    name: wanted
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.1.0
  name: fission-fence-records
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username == "system:serviceaccount:fission:fission-nswatcher"
    name: from-the-watcher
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
      - events
    - apiGroups:
      - coordination.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - leases
    - apiGroups:
      - fission.io
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - fissiontenants
  validations:
  - expression: |-
      request.resource.resource != 'events' || (
        dyn(object).involvedObject.?kind.orValue('') in ['Namespace', 'Lease'] && (
          request.namespace in ['default', "fission"] || request.namespace in ["default"] ||
          'fission.io/served' in variables.labels || variables.labels[?'fission.io/managed'].orValue('') == 'true'))
    message: the watcher may write Events only about namespaces, and only in those
      that it looks after or in default
    reason: Forbidden
  - expression: request.resource.resource != 'leases' || variables.name == 'fission-nswatcher'
    message: the watcher may create only the Lease fission-nswatcher
    reason: Forbidden
  - expression: request.resource.resource != 'fissiontenants' || (dyn(object).spec.namespace
      == variables.name && !(variables.name.startsWith('kube-') || variables.name
      == "fission" || variables.name in ["default"]))
    message: the watcher may register a namespace only under its own name, and never
      a reserved or static one
    reason: Forbidden
  variables:
  - expression: object.metadata.name
    name: name
  - expression: dyn(namespaceObject.metadata.labels)
    name: labels
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.1.0
  name: fission-fence-workloads
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username == "system:serviceaccount:fission:fission-nswatcher"
    name: from-the-watcher
  matchConstraints:
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - DELETE
      resources:
      - pods
    - apiGroups:
      - apps
      apiVersions:
      - v1
      operations:
      - DELETE
      resources:
      - deployments
    - apiGroups:
      - keda.sh
      apiVersions:
      - v1alpha1
      operations:
      - UPDATE
      resources:
      - scaledobjects
    - apiGroups:
      - fission.io
      apiVersions:
      - v1
      operations:
      - UPDATE
      resources:
      - kuberneteswatchtriggers
      - timetriggers
  validations:
  - expression: object != null || 'executorType' in variables.labels || variables.labels[?'owner'].orValue('')
      == 'buildermgr'
    message: the watcher may delete only the pods and Deployments that Fission made
    reason: Forbidden
  - expression: |-
      object == null || [dyn(object).spec, dyn(oldObject).spec].all(spec,
        spec.all(field, field in variables.mutable || dyn(object).spec[?field] == dyn(oldObject).spec[?field]))
    message: the watcher may pause a ScaledObject or silence a trigger, but not change
      the rest of its spec
    reason: Forbidden
  variables:
  - expression: oldObject.metadata.?labels.orValue({})
    name: labels
  - expression: '{''kuberneteswatchtriggers'': [''functionref''], ''timetriggers'':
      [''cron'']}[?request.resource.resource].orValue([])'
    name: mutable
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.1.0
  name: fission-fence-objects
spec:
  policyName: fission-fence-objects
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
    helm.sh/chart: fission-all-0.1.0
  name: fission-fence-namespaces
spec:
  policyName: fission-fence-namespaces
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
    helm.sh/chart: fission-all-0.1.0
  name: fission-fence-records
spec:
  policyName: fission-fence-records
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
    helm.sh/chart: fission-all-0.1.0
  name: fission-fence-workloads
spec:
  policyName: fission-fence-workloads
  validationActions:
  - Deny
