# Fission for the namespace "default" alone, with its control plane in "fission".
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../crds
  - ../../base
