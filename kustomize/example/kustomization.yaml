# The multitenant overlay in the namespace "faas", with the watcher's image from a registry of your own.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../overlays/multitenant
components:
  - ../components/namespace/multitenant
configMapGenerator:
  - name: fission-namespace
    literals: [name=faas]
images:
  - name: localhost/fission-nswatcher
    newName: registry.example.com/fission-nswatcher
