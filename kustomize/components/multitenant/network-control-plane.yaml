# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: executor-allow-internal
  namespace: fission
spec:
  ingress:
  - from:
    - namespaceSelector:
        matchExpressions:
        - key: fission.io/served
          operator: NotIn
          values:
          - "true"
    ports:
    - port: 8080
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          application: fission-router
          svc: router
    ports:
    - port: 8888
      protocol: TCP
  podSelector:
    matchLabels:
      svc: executor
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: router-allow-ingress
  namespace: fission
spec:
  ingress:
  - from:
    - namespaceSelector:
        matchExpressions:
        - key: fission.io/served
          operator: NotIn
          values:
          - "true"
    ports:
    - port: 8080
      protocol: TCP
  - ports:
    - port: 8888
      protocol: TCP
  - ports:
    - port: 8887
      protocol: TCP
    - port: 8443
      protocol: TCP
  - from:
    - namespaceSelector:
        matchExpressions:
        - key: fission.io/served
          operator: NotIn
          values:
          - "true"
    ports:
    - port: 8081
      protocol: TCP
  - from:
    - podSelector:
        matchExpressions:
        - key: svc
          operator: In
          values:
          - kubewatcher
          - mcp
          - mqtrigger
          - timer
          - router
    ports:
    - port: 8889
      protocol: TCP
  podSelector:
    matchLabels:
      application: fission-router
      svc: router
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: storagesvc-allow-internal
  namespace: fission
spec:
  ingress:
  - from:
    - namespaceSelector:
        matchExpressions:
        - key: fission.io/served
          operator: NotIn
          values:
          - "true"
    ports:
    - port: 8080
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          application: fission-router
          svc: router
    - namespaceSelector:
        matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values:
          - default
      podSelector:
        matchExpressions:
        - key: executorType
          operator: In
          values:
          - poolmgr
          - newdeploy
    - namespaceSelector:
        matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values:
          - default
      podSelector:
        matchLabels:
          owner: buildermgr
    - namespaceSelector:
        matchExpressions:
        - key: fission.io/served
          operator: In
          values:
          - "true"
      podSelector:
        matchExpressions:
        - key: executorType
          operator: In
          values:
          - poolmgr
          - newdeploy
    - namespaceSelector:
        matchExpressions:
        - key: fission.io/served
          operator: In
          values:
          - "true"
      podSelector:
        matchLabels:
          owner: buildermgr
    ports:
    - port: 8000
      protocol: TCP
  podSelector:
    matchLabels:
      application: fission-storage
      svc: storagesvc
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: webhook-server-allow-apiserver
  namespace: fission
spec:
  ingress:
  - from:
    - namespaceSelector:
        matchExpressions:
        - key: fission.io/served
          operator: NotIn
          values:
          - "true"
    ports:
    - port: 8080
      protocol: TCP
  - ports:
    - port: 9443
      protocol: TCP
    - port: 4443
      protocol: TCP
  podSelector:
    matchLabels:
      application: fission-webhook
      svc: webhook-service
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: components-deny-tenants
  namespace: fission
spec:
  ingress:
  - from:
    - namespaceSelector:
        matchExpressions:
        - key: fission.io/served
          operator: NotIn
          values:
          - "true"
  podSelector:
    matchExpressions:
    - key: svc
      operator: Exists
    - key: svc
      operator: NotIn
      values:
      - executor
      - router
      - storagesvc
      - webhook-service
    matchLabels:
      app.kubernetes.io/instance: fission
      app.kubernetes.io/name: fission-all
  policyTypes:
  - Ingress
