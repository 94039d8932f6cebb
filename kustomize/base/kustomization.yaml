# Code generated from the chart by `make generate`. DO NOT EDIT.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - engine-buildermgr.yaml
  - engine-executor.yaml
  - engine-features.yaml
  - engine-router.yaml
  - engine-storagesvc.yaml
  - engine-webhook.yaml
  - keep-data.yaml
  - network-static.yaml
  - policies-names.yaml
  - policies-queues.yaml
  - policies-references.yaml
  - policies-resources.yaml
  - policies-route-keys.yaml
  - policies-weights.yaml
  - rbac-roles.yaml
  - rbac-serviceaccounts.yaml
  - release-namespace.yaml
  - secrets-maker.yaml
  - secrets-webhook.yaml
  - triggers-keda.yaml
  - triggers-kubewatcher.yaml
  - triggers-timer.yaml
