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
  name: fission-fence-objects
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      request.userInfo.username == "system:serviceaccount:fission:fission-nswatcher" && !(
        (oldObject == null || oldObject.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('') in ['fission-nswatcher', 'fission-tenant-controller'] || dyn(oldObject.metadata).?managedFields.orValue([]).exists(entry, entry.?manager.orValue('') == 'fission-nswatcher')) &&
        (object == null || !(request.namespace.startsWith('kube-') || request.namespace in ["fission","default"]) || (request.namespace in ["default"] && request.resource.resource == 'secrets' && object.metadata.name == 'fission-internal-auth-keys')) &&
        (object == null || object.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('') == 'fission-nswatcher') &&
        (request.resource.resource != 'secrets' || object == null || dyn(object).type in (object.metadata.name == 'fission-internal-auth-keys' ? ['Opaque'] : ['kubernetes.io/dockerconfigjson', 'kubernetes.io/dockercfg'])) &&
        (request.resource.resource != 'rolebindings' || object == null || (
          dyn(object).roleRef.kind == 'ClusterRole' && size(dyn(object).?subjects.orValue([])) > 0 &&
          dyn(object).subjects.all(subject, subject.kind == 'ServiceAccount' && has(subject.namespace) && [
            string(object.metadata.name), string(dyn(object).roleRef.name), string(subject.name),
            subject.namespace == request.namespace ? '' : string(subject.namespace)
          ] in [
            ['fission-builder', 'fission-builder-tenant-workload', 'fission-builder', ""],
            ['fission-buildermgr-workload', 'fission-buildermgr-tenant-workload', 'fission-buildermgr', "fission"],
            ['fission-executor-sa-provisioner', 'fission-executor-sa-provisioner', 'fission-executor', "fission"],
            ['fission-executor-workload', 'fission-executor-tenant-workload', 'fission-executor', "fission"],
            ['fission-fetcher', 'fission-fetcher-tenant-workload', 'fission-fetcher', ""],
            ['fission-keda', 'fission-keda-tenant-workload', 'fission-keda', "fission"],
            ['fission-nswatcher', 'fission-nswatcher-tenant-workload', 'fission-nswatcher', "fission"],
          ]))))
    name: the-watcher-breaks-a-rule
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
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resourceNames:
      - fission-default
      resources:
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
      - fission-builders-egress
      - fission-functions
      - fission-functions-egress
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
      - fission-kubewatcher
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
  - expression: object == null || !(request.namespace.startsWith('kube-') || request.namespace
      in ["fission","default"]) || (request.namespace in ["default"] && request.resource.resource
      == 'secrets' && object.metadata.name == 'fission-internal-auth-keys')
    message: the watcher may write only in tenants' namespaces, and only the key Secret
      in static ones
    reason: Forbidden
  - expression: object == null || object.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('')
      == 'fission-nswatcher'
    message: the watcher must label its objects app.kubernetes.io/managed-by=fission-nswatcher
    reason: Forbidden
  - expression: 'request.resource.resource != ''secrets'' || object == null || dyn(object).type
      in (object.metadata.name == ''fission-internal-auth-keys'' ? [''Opaque''] :
      [''kubernetes.io/dockerconfigjson'', ''kubernetes.io/dockercfg''])'
    message: the watcher may write only an Opaque key Secret, and pull secrets of
      the types kubernetes.io/dockerconfigjson and kubernetes.io/dockercfg
    reason: Forbidden
  - expression: |-
      request.resource.resource != 'rolebindings' || object == null || (
        dyn(object).roleRef.kind == 'ClusterRole' && size(dyn(object).?subjects.orValue([])) > 0 &&
        dyn(object).subjects.all(subject, subject.kind == 'ServiceAccount' && has(subject.namespace) && [
          string(object.metadata.name), string(dyn(object).roleRef.name), string(subject.name),
          subject.namespace == request.namespace ? '' : string(subject.namespace)
        ] in [
          ['fission-builder', 'fission-builder-tenant-workload', 'fission-builder', ""],
          ['fission-buildermgr-workload', 'fission-buildermgr-tenant-workload', 'fission-buildermgr', "fission"],
          ['fission-executor-sa-provisioner', 'fission-executor-sa-provisioner', 'fission-executor', "fission"],
          ['fission-executor-workload', 'fission-executor-tenant-workload', 'fission-executor', "fission"],
          ['fission-fetcher', 'fission-fetcher-tenant-workload', 'fission-fetcher', ""],
          ['fission-keda', 'fission-keda-tenant-workload', 'fission-keda', "fission"],
          ['fission-nswatcher', 'fission-nswatcher-tenant-workload', 'fission-nswatcher', "fission"],
        ]))
    message: the watcher may bind each of the blueprint's roles only to the account
      that the blueprint names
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
  name: fission-fence-namespaces
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      request.userInfo.username == "system:serviceaccount:fission:fission-nswatcher" && !(
        ([object, oldObject].all(version, version.metadata.labels.all(key,
          object.metadata.labels[?key] == oldObject.metadata.labels[?key] || key in ['fission.io/served', 'fission.io/default-profile'] || key.startsWith('pod-security.kubernetes.io/') ||
          key == 'fission.io/paused-from' && (!(key in object.metadata.labels) || oldObject.metadata.labels[?'fission.io/profile'].orValue('') == 'paused') ||
          key == 'fission.io/profile' && oldObject.metadata.labels[?key].orValue('') == '' && object.metadata.labels[?key].orValue('') != 'paused' &&
          object.metadata.labels[?key] == oldObject.metadata.labels[?'fission.io/paused-from'])) &&
        [object, oldObject].all(version, version.metadata.?annotations.orValue({}).all(key,
          object.metadata.?annotations[?key] == oldObject.metadata.?annotations[?key] || key == 'fission.io/suspended')) &&
        ['finalizers', 'generateName', 'ownerReferences'].all(field, dyn(object.metadata)[?field] == dyn(oldObject.metadata)[?field])) &&
        (!object.metadata.?annotations[?'fission.io/suspended'].hasValue() || object.metadata.?annotations[?'fission.io/suspended'] == oldObject.metadata.?annotations[?'fission.io/suspended'] || oldObject.metadata.labels[?'fission.io/served'].orValue('') == 'true') &&
        (!('fission.io/served' in object.metadata.labels) || object.metadata.labels[?'fission.io/served'] == oldObject.metadata.labels[?'fission.io/served'] || (object.metadata.labels['fission.io/served'] == 'true' && (oldObject.metadata.labels[?'fission.io/managed'].orValue('') == 'true') && !(object.metadata.name.startsWith('kube-') || object.metadata.name in ["fission","default"]))) &&
        (((oldObject.metadata.labels[?'fission.io/managed'].orValue('') == 'true') && !(object.metadata.name.startsWith('kube-') || object.metadata.name in ["fission","default"])) || oldObject.metadata.labels[?'fission.io/served'].orValue('') == 'true' || [object, oldObject].all(version, version.metadata.labels.all(key, object.metadata.labels[?key] == oldObject.metadata.labels[?key] || key == 'fission.io/served'))))
    name: the-watcher-breaks-a-rule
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
  - expression: |-
      [object, oldObject].all(version, version.metadata.labels.all(key,
        object.metadata.labels[?key] == oldObject.metadata.labels[?key] || key in ['fission.io/served', 'fission.io/default-profile'] || key.startsWith('pod-security.kubernetes.io/') ||
        key == 'fission.io/paused-from' && (!(key in object.metadata.labels) || oldObject.metadata.labels[?'fission.io/profile'].orValue('') == 'paused') ||
        key == 'fission.io/profile' && oldObject.metadata.labels[?key].orValue('') == '' && object.metadata.labels[?key].orValue('') != 'paused' &&
        object.metadata.labels[?key] == oldObject.metadata.labels[?'fission.io/paused-from'])) &&
      [object, oldObject].all(version, version.metadata.?annotations.orValue({}).all(key,
        object.metadata.?annotations[?key] == oldObject.metadata.?annotations[?key] || key == 'fission.io/suspended')) &&
      ['finalizers', 'generateName', 'ownerReferences'].all(field, dyn(object.metadata)[?field] == dyn(oldObject.metadata)[?field])
    message: the watcher may change nothing on a namespace but its own mark, the Pod
      Security labels and the annotation fission.io/suspended
    reason: Forbidden
  - expression: '!object.metadata.?annotations[?''fission.io/suspended''].hasValue()
      || object.metadata.?annotations[?''fission.io/suspended''] == oldObject.metadata.?annotations[?''fission.io/suspended'']
      || oldObject.metadata.labels[?''fission.io/served''].orValue('''') == ''true'''
    message: the watcher may set fission.io/suspended only on a namespace that has
      the mark fission.io/served=true
    reason: Forbidden
  - expression: '!(''fission.io/served'' in object.metadata.labels) || object.metadata.labels[?''fission.io/served'']
      == oldObject.metadata.labels[?''fission.io/served''] || (object.metadata.labels[''fission.io/served'']
      == ''true'' && (oldObject.metadata.labels[?''fission.io/managed''].orValue('''')
      == ''true'') && !(object.metadata.name.startsWith(''kube-'') || object.metadata.name
      in ["fission","default"]))'
    message: the watcher may set fission.io/served=true only beside the managed label,
      and never on a reserved or static namespace
    reason: Forbidden
  - expression: ((oldObject.metadata.labels[?'fission.io/managed'].orValue('') ==
      'true') && !(object.metadata.name.startsWith('kube-') || object.metadata.name
      in ["fission","default"])) || oldObject.metadata.labels[?'fission.io/served'].orValue('')
      == 'true' || [object, oldObject].all(version, version.metadata.labels.all(key,
      object.metadata.labels[?key] == oldObject.metadata.labels[?key] || key == 'fission.io/served'))
    message: the watcher may change Pod Security labels only on tenants' namespaces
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
  name: fission-fence-records
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: |-
      request.userInfo.username == "system:serviceaccount:fission:fission-nswatcher" && !(
        (request.resource.resource != 'events' || dyn(object).involvedObject.?kind.orValue('') in ['Namespace', 'Lease']) &&
        (request.resource.resource != 'leases' || object.metadata.name == 'fission-nswatcher') &&
        (request.resource.resource != 'fissiontenants' || (dyn(object).spec.namespace == object.metadata.name && !(object.metadata.name.startsWith('kube-') || object.metadata.name in ["fission","default"]))))
    name: the-watcher-breaks-a-rule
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
  - expression: request.resource.resource != 'events' || dyn(object).involvedObject.?kind.orValue('')
      in ['Namespace', 'Lease']
    message: the watcher may write Events only about namespaces
    reason: Forbidden
  - expression: request.resource.resource != 'leases' || object.metadata.name == 'fission-nswatcher'
    message: the watcher may create only the Lease fission-nswatcher
    reason: Forbidden
  - expression: request.resource.resource != 'fissiontenants' || (dyn(object).spec.namespace
      == object.metadata.name && !(object.metadata.name.startsWith('kube-') || object.metadata.name
      in ["fission","default"]))
    message: the watcher may register a namespace only under its own name, and never
      a reserved or static one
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
  name: fission-fence-places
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
      resourceNames:
      - fission-profile
      resources:
      - limitranges
      - resourcequotas
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resourceNames:
      - fission-default
      resources:
      - resourcequotas
    - apiGroups:
      - networking.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resourceNames:
      - fission-builders
      - fission-builders-egress
      - fission-functions
      - fission-functions-egress
      resources:
      - networkpolicies
    - apiGroups:
      - rbac.authorization.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resourceNames:
      - fission-builder
      - fission-buildermgr-workload
      - fission-executor-sa-provisioner
      - fission-executor-workload
      - fission-fetcher
      - fission-keda
      - fission-nswatcher
      resources:
      - rolebindings
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resourceNames:
      - fission-internal-auth-keys
      resources:
      - secrets
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resourceNames:
      - fission-suspended
      resources:
      - configmaps
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - events
  validations:
  - expression: request.resource.resource == 'events' || variables.lookedAfter
    message: the watcher may write only in tenants' namespaces, and only the key Secret
      in static ones
    reason: Forbidden
  - expression: request.resource.resource != 'events' || variables.lookedAfter ||
      request.namespace in ['default', "fission"]
    message: the watcher may write Events only in the namespaces that it looks after,
      and in default
    reason: Forbidden
  variables:
  - expression: request.namespace in ["default"] || (dyn(namespaceObject.metadata.labels)[?'fission.io/managed'].orValue('')
      == 'true')
    name: lookedAfter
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
    helm.sh/chart: fission-all-0.2.0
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
    helm.sh/chart: fission-all-0.2.0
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
    helm.sh/chart: fission-all-0.2.0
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
    helm.sh/chart: fission-all-0.2.0
  name: fission-fence-places
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: fission.io/served
        operator: NotIn
        values:
        - "true"
  policyName: fission-fence-places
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
  name: fission-fence-workloads
spec:
  policyName: fission-fence-workloads
  validationActions:
  - Deny
