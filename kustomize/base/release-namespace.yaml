# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: v1
kind: Namespace
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: fission
