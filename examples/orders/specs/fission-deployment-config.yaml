# One folder for every stage. `nswatcher fission` fills in the variable NAMESPACE, as Flux and envsubst would, and
# what else differs is in stages/. From examples/orders:
#
#   kubectl -n shop-staging apply -f stages/staging.yaml && nswatcher fission spec apply -n shop-staging
#   kubectl -n shop apply -f stages/production.yaml && nswatcher fission spec apply -n shop
apiVersion: fission.io/v1
kind: DeploymentConfig
name: orders
uid: 5f0c6f0e-6a53-4c0b-9d3e-0b8f6c1d2a47
