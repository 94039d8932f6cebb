# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    application: fission-webhook
    helm.sh/chart: fission-all-0.2.0
    svc: webhook-service
  name: webhook
  namespace: fission
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      application: fission-webhook
      svc: webhook-service
