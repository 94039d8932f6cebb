# The volume of the archives on a cluster of several nodes. Every node sees this folder, so the volume follows its pod as a
# cloud's disk would. kind's own volumes are tied to one node.
apiVersion: v1
kind: PersistentVolume
metadata:
  name: archives
spec:
  storageClassName: standard
  accessModes: [ReadWriteOnce]
  capacity: {storage: 8Gi}
  claimRef: {namespace: fission, name: fission-storage-pvc}
  hostPath: {path: /var/volumes}
