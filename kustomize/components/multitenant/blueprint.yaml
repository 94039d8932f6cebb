# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: v1
data:
  blueprint.yaml: |
    parts:
      - name: fetcher
        objects:
          - {apiVersion: v1, kind: ServiceAccount, metadata: {name: fission-fetcher}}
          - apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: fission-fetcher}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fission-fetcher-tenant-workload}
            subjects:
              - {kind: ServiceAccount, name: fission-fetcher}
      - name: builder
        objects:
          - {apiVersion: v1, kind: ServiceAccount, metadata: {name: fission-builder}}
          - apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: fission-builder}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fission-builder-tenant-workload}
            subjects:
              - {kind: ServiceAccount, name: fission-builder}
      - name: executor
        revokeFirst: true
        objects:
          - apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: fission-executor-sa-provisioner}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fission-executor-sa-provisioner}
            subjects:
              - {kind: ServiceAccount, name: fission-executor, namespace: "fission"}
          - apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: fission-executor-workload}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fission-executor-tenant-workload}
            subjects:
              - {kind: ServiceAccount, name: fission-executor, namespace: "fission"}
      # The router needs no right of its own in a tenant.
      - name: router
        objects: []
      - name: buildermgr
        revokeFirst: true
        objects:
          - apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: fission-buildermgr-workload}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fission-buildermgr-tenant-workload}
            subjects:
              - {kind: ServiceAccount, name: fission-buildermgr, namespace: "fission"}
      - name: triggers
        objects:
          - apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: fission-keda}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fission-keda-tenant-workload}
            subjects:
              - {kind: ServiceAccount, name: fission-keda, namespace: "fission"}
          - apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: fission-kubewatcher}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fission-kubewatcher-tenant-workload}
            subjects:
              - {kind: ServiceAccount, name: fission-kubewatcher, namespace: "fission"}
      - name: guardrails
        objects:
          - apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: fission-nswatcher}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fission-nswatcher-tenant-workload}
            subjects:
              - {kind: ServiceAccount, name: fission-nswatcher, namespace: "fission"}
          - apiVersion: networking.k8s.io/v1
            kind: NetworkPolicy
            metadata: {name: fission-functions}
            spec:
              podSelector:
                matchExpressions:
                  - {key: executorType, operator: In, values: [poolmgr, newdeploy, container]}
              policyTypes: [Ingress]
              ingress:
                - from:
                    - namespaceSelector:
                        matchLabels: {kubernetes.io/metadata.name: "fission"}
                      podSelector:
                        matchExpressions:
                          - {key: svc, operator: In, values: [executor, router]}
          - apiVersion: networking.k8s.io/v1
            kind: NetworkPolicy
            metadata: {name: fission-builders}
            spec:
              podSelector:
                matchLabels: {owner: buildermgr}
              policyTypes: [Ingress]
              ingress:
                - from:
                    - namespaceSelector:
                        matchLabels: {kubernetes.io/metadata.name: "fission"}
                      podSelector:
                        matchLabels: {svc: buildermgr}
                  ports:
                    - {protocol: TCP, port: 8000}
                    - {protocol: TCP, port: 8001}
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.1.0
  name: fission-blueprint
  namespace: fission
