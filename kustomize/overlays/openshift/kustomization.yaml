# The multitenant overlay with no fixed user or group ID.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../multitenant
components:
  - ../../components/openshift
