# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: v1
data:
  blueprint.yaml: "parts:\n  - name: fetcher\n    objects:\n      - {apiVersion: v1,
    kind: ServiceAccount, metadata: {name: fission-fetcher}}\n      - apiVersion:
    rbac.authorization.k8s.io/v1\n        kind: RoleBinding\n        metadata: {name:
    fission-fetcher}\n        roleRef: {apiGroup: rbac.authorization.k8s.io, kind:
    ClusterRole, name: fission-fetcher-tenant-workload}\n        subjects:\n          -
    {kind: ServiceAccount, name: fission-fetcher}\n  - name: builder\n    objects:\n
    \     - {apiVersion: v1, kind: ServiceAccount, metadata: {name: fission-builder}}\n
    \     - apiVersion: rbac.authorization.k8s.io/v1\n        kind: RoleBinding\n
    \       metadata: {name: fission-builder}\n        roleRef: {apiGroup: rbac.authorization.k8s.io,
    kind: ClusterRole, name: fission-builder-tenant-workload}\n        subjects:\n
    \         - {kind: ServiceAccount, name: fission-builder}\n  - name: executor\n
    \   revokeFirst: true\n    objects:\n      - apiVersion: rbac.authorization.k8s.io/v1\n
    \       kind: RoleBinding\n        metadata: {name: fission-executor-sa-provisioner}\n
    \       roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name:
    fission-executor-sa-provisioner}\n        subjects:\n          - {kind: ServiceAccount,
    name: fission-executor, namespace: \"fission\"}\n      - apiVersion: rbac.authorization.k8s.io/v1\n
    \       kind: RoleBinding\n        metadata: {name: fission-executor-workload}\n
    \       roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name:
    fission-executor-tenant-workload}\n        subjects:\n          - {kind: ServiceAccount,
    name: fission-executor, namespace: \"fission\"}\n  # The router needs no right
    of its own in a tenant.\n  - name: router\n    objects: []\n  - name: buildermgr\n
    \   revokeFirst: true\n    objects:\n      - apiVersion: rbac.authorization.k8s.io/v1\n
    \       kind: RoleBinding\n        metadata: {name: fission-buildermgr-workload}\n
    \       roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name:
    fission-buildermgr-tenant-workload}\n        subjects:\n          - {kind: ServiceAccount,
    name: fission-buildermgr, namespace: \"fission\"}\n  - name: triggers\n    objects:\n
    \     - apiVersion: rbac.authorization.k8s.io/v1\n        kind: RoleBinding\n
    \       metadata: {name: fission-keda}\n        roleRef: {apiGroup: rbac.authorization.k8s.io,
    kind: ClusterRole, name: fission-keda-tenant-workload}\n        subjects:\n          -
    {kind: ServiceAccount, name: fission-keda, namespace: \"fission\"}\n  - name:
    guardrails\n    objects:\n      - apiVersion: rbac.authorization.k8s.io/v1\n        kind:
    RoleBinding\n        metadata: {name: fission-nswatcher}\n        roleRef: {apiGroup:
    rbac.authorization.k8s.io, kind: ClusterRole, name: fission-nswatcher-tenant-workload}\n
    \       subjects:\n          - {kind: ServiceAccount, name: fission-nswatcher,
    namespace: \"fission\"}\n      - apiVersion: v1\n        kind: ResourceQuota\n
    \       metadata: {name: fission-default}\n        spec:\n          hard:\n            pods:
    1000\n            count/functions.fission.io: 1000\n            count/packages.fission.io:
    12000\n            count/environments.fission.io: 200\n            count/httptriggers.fission.io:
    2000\n            count/timetriggers.fission.io: 1000\n            count/messagequeuetriggers.fission.io:
    1000\n            count/kuberneteswatchtriggers.fission.io: 200\n            count/canaryconfigs.fission.io:
    1000\n            count/configmaps: 5000\n            count/secrets: 5000\n            count/services:
    2000\n            count/serviceaccounts: 1000\n            count/persistentvolumeclaims:
    1000\n            count/replicationcontrollers: 1000\n            count/deployments.apps:
    2000\n            count/replicasets.apps: 20000\n            count/statefulsets.apps:
    1000\n            count/daemonsets.apps: 200\n            count/horizontalpodautoscalers.autoscaling:
    2000\n            count/jobs.batch: 5000\n            count/cronjobs.batch: 1000\n
    \           count/ingresses.networking.k8s.io: 1000\n            count/networkpolicies.networking.k8s.io:
    1000\n      - apiVersion: networking.k8s.io/v1\n        kind: NetworkPolicy\n
    \       metadata: {name: fission-functions}\n        spec:\n          podSelector:\n
    \           matchExpressions:\n              - {key: executorType, operator: In,
    values: [poolmgr, newdeploy, container]}\n          policyTypes: [Ingress]\n          ingress:\n
    \           - from:\n                - namespaceSelector:\n                    matchLabels:
    {kubernetes.io/metadata.name: \"fission\"}\n                  podSelector:\n                    matchExpressions:\n
    \                     - {key: svc, operator: In, values: [executor, router]}\n
    \           \n      - apiVersion: networking.k8s.io/v1\n        kind: NetworkPolicy\n
    \       metadata: {name: fission-builders}\n        spec:\n          podSelector:\n
    \           matchLabels: {owner: buildermgr}\n          policyTypes: [Ingress]\n
    \         ingress:\n            - from:\n                - namespaceSelector:\n
    \                   matchLabels: {kubernetes.io/metadata.name: \"fission\"}\n
    \                 podSelector:\n                    matchLabels: {svc: buildermgr}\n
    \             ports:\n                - {protocol: TCP, port: 8000}\n                -
    {protocol: TCP, port: 8001}\n            \npodSecurity: baseline\n"
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-blueprint
  namespace: fission
