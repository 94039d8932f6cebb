#!/usr/bin/env bash
# Usage: restore.sh FOLDER
#
# Restores what backup.sh has saved. Install Fission first, in a namespace of the same name and with the same values.
# It deletes nothing, and can be run again. It needs what backup.sh needs.
set -euo pipefail
# shellcheck source=examples/backup/volume.sh
source "$(dirname "$0")/volume.sh"

(($# == 1)) && [[ $1 != -* ]] || fail "usage: restore.sh FOLDER"
folder=${1%/}
[[ -d $folder/namespaces && $folder != *.partial ]] || fail "$folder is not a whole backup of backup.sh"

apply() { kubectl apply --server-side --force-conflicts --field-manager fission-restore --filename "$1" >/dev/null; }

if [[ -e $folder/archives.tar.gz ]]; then
  echo "Restoring the archives"
  tar -tzf "$folder/archives.tar.gz" >/dev/null || fail "$folder/archives.tar.gz is damaged"
  open_volume || fail "the backup has the archives of a volume, but this release keeps them in a bucket"
  on_volume 'tar -xzf -' <"$folder/archives.tar.gz"
fi
if [[ -e $folder/owners.json ]]; then
  apply "$folder/owners.json"
  # The storage service's sidecar reads them when it starts.
  kubectl --namespace "$release" rollout restart deployment/storagesvc >/dev/null
  kubectl --namespace "$release" rollout status --timeout 10m deployment/storagesvc >/dev/null
fi

restore_namespace() {
  local saved=$folder/namespaces/$1 file status=0
  apply "$saved/namespace.json" || return
  if [[ ! -e $folder/owners.json ]]; then
    # In its old cluster a namespace that is made again counts as a new owner, to whom the old archives are closed.
    kubectl annotate --overwrite namespace "$1" fission.io/restore-archives=true >/dev/null || return
  fi
  if [[ -s $saved/room ]]; then
    kubectl --namespace "$1" wait --for create --timeout 5m resourcequota/fission-default >/dev/null &&
      kubectl --namespace "$1" annotate --overwrite resourcequota fission-default "fission.io/room=$(<"$saved/room")" >/dev/null || status=1
  fi
  for file in "$saved"/[0-9]-*.json; do
    if [[ -e $file ]]; then apply "$file" || status=1; fi
  done
  return "$status"
}

# One object that is refused keeps no other from coming back.
incomplete=
for saved in "$folder"/namespaces/*/; do
  namespace=$(basename "$saved")
  echo "Restoring $namespace"
  restore_namespace "$namespace" || incomplete+=" $namespace"
done
[[ -z $incomplete ]] || fail "the errors above have left these namespaces incomplete:$incomplete"
echo "Restored. To check every tenant, run: nswatcher doctor --all"
