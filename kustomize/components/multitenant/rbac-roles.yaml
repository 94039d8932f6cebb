# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-builder-tenant-workload
rules:
- apiGroups:
  - fission.io
  resources:
  - packages
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - configmaps
  - secrets
  - serviceaccounts
  verbs:
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-buildermgr
rules:
- apiGroups:
  - fission.io
  resources:
  - environments
  - functions
  - packages
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-buildermgr-tenant-workload
rules:
- apiGroups:
  - fission.io
  resources:
  - functions
  - functions/status
  - packages
  - packages/status
  verbs:
  - update
- apiGroups:
  - fission.io
  resources:
  - environments/finalizers
  verbs:
  - update
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - list
  - create
  - delete
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - list
  - create
  - delete
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-doctor
rules:
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-executor
rules:
- apiGroups:
  - fission.io
  resources:
  - environments
  - functions
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  - services
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - packages
  verbs:
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - controllerrevisions
  verbs:
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-executor-tenant-workload
rules:
- apiGroups:
  - fission.io
  resources:
  - packages
  verbs:
  - get
- apiGroups:
  - fission.io
  resources:
  - packages
  verbs:
  - create
  - delete
- apiGroups:
  - fission.io
  resources:
  - packages/status
  verbs:
  - update
- apiGroups:
  - apps
  resources:
  - controllerrevisions
  verbs:
  - get
  - create
  - patch
  - delete
- apiGroups:
  - fission.io
  resources:
  - functions
  verbs:
  - patch
- apiGroups:
  - fission.io
  resources:
  - functions
  - functions/status
  verbs:
  - update
- apiGroups:
  - fission.io
  resources:
  - environments/finalizers
  - functions/finalizers
  verbs:
  - update
- apiGroups:
  - ""
  resources:
  - configmaps
  - secrets
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - create
  - update
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods/log
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - create
  - update
  - patch
  - delete
- apiGroups:
  - apps
  resources:
  - deployments/scale
  verbs:
  - update
- apiGroups:
  - autoscaling
  resources:
  - horizontalpodautoscalers
  verbs:
  - get
  - list
  - create
  - update
  - delete
- apiGroups:
  - metrics.k8s.io
  resources:
  - pods
  verbs:
  - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-fetcher-tenant-workload
rules:
- apiGroups:
  - fission.io
  resources:
  - packages
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - configmaps
  - pods
  - secrets
  - serviceaccounts
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-keda
rules:
- apiGroups:
  - fission.io
  resources:
  - fissiontenants
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - messagequeuetriggers
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-keda-tenant-workload
rules:
- apiGroups:
  - fission.io
  resources:
  - messagequeuetriggers/finalizers
  verbs:
  - update
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - create
  - update
  - delete
- apiGroups:
  - keda.sh
  resources:
  - scaledobjects
  - triggerauthentications
  verbs:
  - get
  - create
  - update
  - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-kubewatcher
rules:
- apiGroups:
  - fission.io
  resources:
  - fissiontenants
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - kuberneteswatchtriggers
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - kuberneteswatchtriggers/status
  verbs:
  - update
- apiGroups:
  - ""
  resources:
  - pods
  - replicationcontrollers
  - services
  verbs:
  - watch
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-nswatcher
rules:
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
  - list
  - watch
  - patch
- apiGroups:
  - management.cattle.io
  resources:
  - projects
  verbs:
  - updatepsa
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - list
  - create
- apiGroups:
  - fission.io
  resources:
  - fissiontenants
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
  - delete
- apiGroups:
  - fission.io
  resources:
  - fissiontenants/status
  verbs:
  - update
- apiGroups:
  - ""
  resources:
  - limitranges
  - resourcequotas
  - serviceaccounts
  verbs:
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
  verbs:
  - list
  - watch
- apiGroups:
  - networking.k8s.io
  resources:
  - networkpolicies
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resourceNames:
  - fission-builder
  - fission-fetcher
  resources:
  - serviceaccounts
  verbs:
  - get
  - create
  - update
  - patch
  - delete
- apiGroups:
  - ""
  resourceNames:
  - fission-profile
  resources:
  - limitranges
  - resourcequotas
  verbs:
  - get
  - create
  - update
  - patch
  - delete
- apiGroups:
  - ""
  resourceNames:
  - fission-default
  resources:
  - resourcequotas
  verbs:
  - get
  - create
  - update
  - patch
  - delete
- apiGroups:
  - networking.k8s.io
  resourceNames:
  - fission-builders
  - fission-builders-egress
  - fission-functions
  - fission-functions-egress
  resources:
  - networkpolicies
  verbs:
  - get
  - create
  - update
  - patch
  - delete
- apiGroups:
  - rbac.authorization.k8s.io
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
  verbs:
  - get
  - create
  - update
  - patch
  - delete
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - fission-builder-tenant-workload
  - fission-buildermgr-tenant-workload
  - fission-executor-sa-provisioner
  - fission-executor-tenant-workload
  - fission-fetcher-tenant-workload
  - fission-keda-tenant-workload
  - fission-nswatcher-tenant-workload
  resources:
  - clusterroles
  verbs:
  - bind
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - fission-canaryconfig
  - fission-fetcher-websocket
  - fission-kubewatcher
  resources:
  - rolebindings
  verbs:
  - get
  - delete
- apiGroups:
  - ""
  resourceNames:
  - fission-internal-auth-keys
  resources:
  - secrets
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
  - delete
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resourceNames:
  - fission-suspended
  resources:
  - configmaps
  verbs:
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - kuberneteswatchtriggers
  - timetriggers
  verbs:
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - canaryconfigs
  - environments
  - functions
  - httptriggers
  - messagequeuetriggers
  - packages
  verbs:
  - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-nswatcher-tenant-workload
rules:
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - delete
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - delete
- apiGroups:
  - ""
  resourceNames:
  - fission-suspended
  resources:
  - configmaps
  verbs:
  - create
  - patch
  - delete
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - delete
- apiGroups:
  - apps
  resources:
  - deployments/scale
  verbs:
  - get
  - update
- apiGroups:
  - fission.io
  resources:
  - kuberneteswatchtriggers
  - timetriggers
  verbs:
  - patch
- apiGroups:
  - keda.sh
  resources:
  - scaledobjects
  verbs:
  - get
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-router
rules:
- apiGroups:
  - fission.io
  resources:
  - functions
  - httptriggers
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - httptriggers/status
  verbs:
  - update
- apiGroups:
  - discovery.k8s.io
  resources:
  - endpointslices
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - fission-gateway
  resources:
  - leases
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
  - delete
- apiGroups:
  - authentication.k8s.io
  resources:
  - tokenreviews
  verbs:
  - create
- apiGroups:
  - fission.io
  resources:
  - kuberneteswatchtriggers
  - messagequeuetriggers
  - timetriggers
  verbs:
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - kuberneteswatchtriggers/status
  - messagequeuetriggers/status
  - timetriggers/status
  verbs:
  - patch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-storagesvc
rules:
- apiGroups:
  - fission.io
  resources:
  - fissiontenants
  - packages
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - namespaces
  - pods
  verbs:
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-timer
rules:
- apiGroups:
  - fission.io
  resources:
  - fissiontenants
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - timetriggers
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - timetriggers/status
  verbs:
  - update
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-webhook
rules:
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - httptriggers
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - networking.k8s.io
  resources:
  - ingresses
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - gateway.networking.k8s.io
  resources:
  - httproutes
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - environments
  verbs:
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-executor-ns-watcher
rules:
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - fissiontenants
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-router-ns-watcher
rules:
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - fissiontenants
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-buildermgr-ns-watcher
rules:
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - list
  - watch
- apiGroups:
  - fission.io
  resources:
  - fissiontenants
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-kept-pods
rules:
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - fission-kept-pods
  resources:
  - clusterroles
  verbs:
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-executor-sa-provisioner
rules:
- apiGroups:
  - ""
  resources:
  - serviceaccounts
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - roles
  - rolebindings
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
- apiGroups:
  - authorization.k8s.io
  resources:
  - localsubjectaccessreviews
  verbs:
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-status-reader
rules:
- apiGroups:
  - nswatcher.fission.io
  resources:
  - status
  verbs:
  - read
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - get
  - list
- apiGroups:
  - ""
  resources:
  - pods/portforward
  verbs:
  - get
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
    rbac.authorization.k8s.io/aggregate-to-view: "true"
  name: fission-aggregate-to-view
rules:
- apiGroups:
  - fission.io
  resources:
  - canaryconfigs
  - environments
  - functions
  - httptriggers
  - kuberneteswatchtriggers
  - messagequeuetriggers
  - packages
  - timetriggers
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - fission-gateway
  resources:
  - leases
  verbs:
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
  name: fission-aggregate-to-edit
rules:
- apiGroups:
  - fission.io
  resources:
  - canaryconfigs
  - environments
  - functions
  - httptriggers
  - kuberneteswatchtriggers
  - messagequeuetriggers
  - packages
  - timetriggers
  verbs:
  - create
  - update
  - patch
  - delete
  - deletecollection
- apiGroups:
  - fission.io
  resources:
  - packages/status
  verbs:
  - update
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-buildermgr
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-buildermgr
subjects:
- kind: ServiceAccount
  name: fission-buildermgr
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-doctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-doctor
subjects:
- kind: ServiceAccount
  name: fission-doctor
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-executor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-executor
subjects:
- kind: ServiceAccount
  name: fission-executor
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-keda
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-keda
subjects:
- kind: ServiceAccount
  name: fission-keda
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-kubewatcher
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-kubewatcher
subjects:
- kind: ServiceAccount
  name: fission-kubewatcher
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-nswatcher
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-nswatcher
subjects:
- kind: ServiceAccount
  name: fission-nswatcher
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-router
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-router
subjects:
- kind: ServiceAccount
  name: fission-router
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-storagesvc
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-storagesvc
subjects:
- kind: ServiceAccount
  name: fission-storagesvc
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-timer
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-timer
subjects:
- kind: ServiceAccount
  name: fission-timer
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-webhook
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-webhook
subjects:
- kind: ServiceAccount
  name: fission-webhook
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-executor-ns-watcher
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-executor-ns-watcher
subjects:
- kind: ServiceAccount
  name: fission-executor
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-router-ns-watcher
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-router-ns-watcher
subjects:
- kind: ServiceAccount
  name: fission-router
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-buildermgr-ns-watcher
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-buildermgr-ns-watcher
subjects:
- kind: ServiceAccount
  name: fission-buildermgr
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-kept-pods
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-kept-pods
subjects:
- kind: ServiceAccount
  name: fission-executor
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-doctor-release
  namespace: fission
rules:
- apiGroups:
  - ""
  resourceNames:
  - fission-blueprint
  - fission-doctor
  resources:
  - configmaps
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - pods
  - serviceaccounts
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - pods/portforward
  verbs:
  - get
  - create
- apiGroups:
  - apps
  resources:
  - daemonsets
  - deployments
  verbs:
  - get
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - fission-nswatcher
  resources:
  - leases
  verbs:
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-kubewatcher-release
  namespace: fission
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - fission-kubewatcher
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-nswatcher-release
  namespace: fission
rules:
- apiGroups:
  - ""
  resourceNames:
  - fission-internal-auth
  resources:
  - secrets
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - fission-nswatcher
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-nswatcher-static
  namespace: default
rules:
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-storagesvc-release
  namespace: fission
rules:
- apiGroups:
  - ""
  resourceNames:
  - fission-unnamed-archives
  resources:
  - configmaps
  verbs:
  - get
  - create
  - patch
- apiGroups:
  - ""
  resourceNames:
  - fission-archives-0
  - fission-archives-1
  - fission-archives-2
  - fission-archives-3
  - fission-archives-4
  - fission-archives-5
  - fission-archives-6
  - fission-archives-7
  - fission-archives-8
  - fission-archives-9
  - fission-archives-a
  - fission-archives-b
  - fission-archives-c
  - fission-archives-d
  - fission-archives-e
  - fission-archives-f
  resources:
  - configmaps
  verbs:
  - get
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-timer-release
  namespace: fission
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - fission-timer
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-webhook-static
  namespace: default
rules:
- apiGroups:
  - fission.io
  resources:
  - functions
  - timetriggers
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-doctor-release
  namespace: fission
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: fission-doctor-release
subjects:
- kind: ServiceAccount
  name: fission-doctor
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-kubewatcher-release
  namespace: fission
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: fission-kubewatcher-release
subjects:
- kind: ServiceAccount
  name: fission-kubewatcher
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-nswatcher-release
  namespace: fission
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: fission-nswatcher-release
subjects:
- kind: ServiceAccount
  name: fission-nswatcher
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-nswatcher-static
  namespace: default
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: fission-nswatcher-static
subjects:
- kind: ServiceAccount
  name: fission-nswatcher
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-storagesvc-release
  namespace: fission
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: fission-storagesvc-release
subjects:
- kind: ServiceAccount
  name: fission-storagesvc
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-timer-release
  namespace: fission
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: fission-timer-release
subjects:
- kind: ServiceAccount
  name: fission-timer
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-webhook-static
  namespace: default
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: fission-webhook-static
subjects:
- kind: ServiceAccount
  name: fission-webhook
  namespace: fission
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    propagate.hnc.x-k8s.io/none: "true"
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-sa-provisioner-static
  namespace: default
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fission-executor-sa-provisioner
subjects:
- kind: ServiceAccount
  name: fission-executor
  namespace: fission
