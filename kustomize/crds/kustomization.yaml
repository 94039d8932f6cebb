# Code generated from the chart by `make generate`. DO NOT EDIT.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - canaryconfigs.fission.io.yaml
  - environments.fission.io.yaml
  - fissiontenants.fission.io.yaml
  - functions.fission.io.yaml
  - httptriggers.fission.io.yaml
  - kuberneteswatchtriggers.fission.io.yaml
  - messagequeuetriggers.fission.io.yaml
  - packages.fission.io.yaml
  - timetriggers.fission.io.yaml
