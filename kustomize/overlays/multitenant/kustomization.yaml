# Fission for "default" and every namespace labelled fission.io/managed=true.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../default
components:
  - ../../components/multitenant
