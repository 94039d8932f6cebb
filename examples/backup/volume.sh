# shellcheck shell=bash
# What backup.sh and restore.sh share: the way to the storage service's volume, whose own images have no tar.

release=${FISSION_NAMESPACE:-fission}
helper=fission-backup-$$-$RANDOM

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

storage_field() {
  kubectl --namespace "$release" get pods --selector svc=storagesvc --field-selector status.phase=Running --output "jsonpath={.items[0].spec.$1}"
}

# open_volume starts a pod that has the volume at /fission. It returns 1 if the archives are in a bucket.
open_volume() {
  local node volume claim security pull_secrets
  node=$(storage_field nodeName 2>/dev/null) || fail "no storage service runs in the namespace $release; install Fission, or name its namespace in FISSION_NAMESPACE"
  volume=$(storage_field 'volumes[?(@.name=="fission-storage")].name') || exit
  [[ $volume ]] || return 1
  claim=$(storage_field 'volumes[?(@.name=="fission-storage")].persistentVolumeClaim.claimName') || exit
  [[ $claim ]] || fail "the archives are on no volume, because the release has persistence.enabled=false"
  security=$(storage_field securityContext) || exit
  pull_secrets=$(storage_field imagePullSecrets) || exit
  trap 'kubectl --namespace "$release" delete pod "$helper" --ignore-not-found --wait=false >/dev/null' EXIT
  # Only the storage service's node can mount a ReadWriteOnce volume, and only its user can read the files.
  kubectl --namespace "$release" create --filename - >/dev/null <<POD || exit
apiVersion: v1
kind: Pod
metadata: {name: $helper, labels: {sidecar.istio.io/inject: "false"}}
spec:
  nodeName: "$node"
  tolerations: [{operator: Exists}]
  securityContext: ${security:-null}
  imagePullSecrets: ${pull_secrets:-null}
  automountServiceAccountToken: false
  restartPolicy: Never
  terminationGracePeriodSeconds: 0
  containers:
    - name: tar
      image: "${BACKUP_IMAGE:-busybox:1.37}"
      command: [sleep, "86400"]
      resources: {requests: {cpu: 10m, memory: 16Mi}, limits: {cpu: "1", memory: 256Mi}}
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}
      volumeMounts: [{name: archives, mountPath: /fission}]
  volumes: [{name: archives, persistentVolumeClaim: {claimName: "$claim"}}]
POD
  kubectl --namespace "$release" wait --for condition=Ready --timeout 5m "pod/$helper" >/dev/null ||
    fail "the pod $helper did not start; name an image with BusyBox in BACKUP_IMAGE, and see that the claim $claim is not ReadWriteOncePod"
}

# on_volume SCRIPT [ARGUMENT...] runs a script in the volume, with this one's input and output.
on_volume() {
  kubectl --namespace "$release" exec --stdin "$helper" --container tar -- sh -ec "cd /fission; $1" sh "${@:2}"
}
