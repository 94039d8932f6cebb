# Values for production, beyond the defaults. docs/guides/administrators/install.md shows how to use them.

multitenant:
  enabled: true
  watcher:
    # One pod leads, and the other takes over if its node is lost.
    replicas: 2

# A bucket needs no volume that must follow its pod, so storage is replaced without a gap.
persistence:
  storageType: s3
  s3:
    bucketName: example-fission-archives
    region: eu-west-1
    existingSecret: fission-s3

# With one pod, no timer fires after the loss of its node until Kubernetes has replaced that pod.
timer:
  replicas: 2
