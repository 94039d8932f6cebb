#!/usr/bin/env bash
# Usage: backup.sh FOLDER [NAMESPACE...]
#
# Saves what Fission needs of every namespace that uses it, or of the named ones, in a new folder: the Namespace, Fission's
# objects, Secrets, ConfigMaps, rights, guardrails and archives. The folder holds Secrets, so keep it as you would those.
#
# It needs kubectl, tar and a cluster administrator's rights. FISSION_NAMESPACE names the release's namespace, and
# BACKUP_IMAGE an image with BusyBox.
set -euo pipefail
# shellcheck source=examples/backup/volume.sh
source "$(dirname "$0")/volume.sh"

(($# > 0)) && [[ $1 != -* ]] || fail "usage: backup.sh FOLDER [NAMESPACE...]"
folder=${1%/}
shift
[[ ! -e $folder ]] || fail "$folder exists; name a new folder"
# A backup gets its name only when it is whole.
partial=$folder.partial
umask 077
mkdir "$partial" || fail "cannot make $partial; delete it if an earlier backup has left it"

# The watcher and the chart make their own objects again, and the versions of functions start anew.
users_own='app.kubernetes.io/managed-by!=fission-nswatcher,app.kubernetes.io/name!=fission-all,!fission.io/version-code'
this_cluster='"uid":null,"resourceVersion":null,"creationTimestamp":null,"generation":null,"ownerReferences":null'

# save FILE PATCH ARGUMENT... writes what `kubectl get ARGUMENT...` finds, if it finds anything.
save() {
  kubectl get "${@:3}" --output json >"$partial/found.json"
  if grep -q '"uid"' "$partial/found.json"; then
    # kubectl reads one JSON object after another, but would print its YAML documents with nothing between them.
    kubectl patch --local --filename "$partial/found.json" --type merge --patch "$2" --output json >"$1"
  fi
  rm "$partial/found.json"
}

save_objects() {
  save "$partial/namespaces/$namespace/$1.json" "{\"status\":null,\"metadata\":{$this_cluster}}" --namespace "$namespace" --selector "$users_own" "${@:2}"
}

namespaces=$*
if (($# == 0)); then
  # Every tenant and static namespace has this account, and one that was offboarded may still have functions.
  only_namespace='custom-columns=:metadata.namespace'
  namespaces=$({
    kubectl get serviceaccounts --all-namespaces --field-selector metadata.name=fission-fetcher --no-headers --output "$only_namespace" &&
      kubectl get functions.fission.io --all-namespaces --no-headers --output "$only_namespace"
  } | sort -u)
fi

for namespace in $namespaces; do
  echo "Saving $namespace"
  kubectl get namespace "$namespace" --output name >/dev/null
  mkdir -p "$partial/namespaces/$namespace"
  save "$partial/namespaces/$namespace/namespace.json" "{\"status\":null,\"metadata\":{$this_cluster,
    \"labels\":{\"fission.io/served\":null,\"fission.io/default-profile\":null},\"annotations\":{\"fission.io/suspended\":null}}}" namespace "$namespace"
  kubectl --namespace "$namespace" get resourcequota fission-default --ignore-not-found \
    --output 'jsonpath={.metadata.annotations.fission\.io/room}' >"$partial/namespaces/$namespace/room"
  # The numbers give the order of a restore, in which each object comes after those that it names.
  save_objects 1-secrets secrets --field-selector type!=kubernetes.io/service-account-token,metadata.name!=fission-internal-auth
  save_objects 2-settings configmaps,serviceaccounts,roles,rolebindings,networkpolicies,limitranges --field-selector metadata.name!=kube-root-ca.crt
  save_objects 3-fission "$(printf '%s.fission.io,' environments packages functions httptriggers timetriggers messagequeuetriggers kuberneteswatchtriggers)canaryconfigs.fission.io"
  save_objects 4-quotas resourcequotas
done

# An archive never changes and outlives its Package, so archives that are read last include all that the Packages name.
if open_volume; then
  echo "Saving the archives"
  # An archive that was uploaded with the master key is in no tenant's folder, and any namespace may name it.
  # shellcheck disable=SC2016 # The script's variables are its own.
  on_volume 'paths=$(find . -mindepth 1 -maxdepth 1 ! -name lost+found)
    if [ $# -gt 0 ] && [ "$paths" ]; then
      paths=$(find $paths -name _tenant_ -prune -o -type f -print; for namespace; do find $paths -path "*/_tenant_/$namespace"; done)
    fi
    if [ "$paths" ]; then tar -czf - $paths; fi' "$@" </dev/null >"$partial/archives.tar.gz"
  if [[ -s $partial/archives.tar.gz ]]; then
    tar -tzf "$partial/archives.tar.gz" >/dev/null || fail "the archives came damaged; run the backup again"
  else
    rm "$partial/archives.tar.gz"
  fi
else
  echo "The archives are in a bucket, which this backup does not hold"
fi
if (($# == 0)); then
  # These keep the archives of a name's former owner closed.
  save "$partial/owners.json" "{\"metadata\":{$this_cluster}}" --namespace "$release" configmaps --selector fission.io/archives
fi
mv "$partial" "$folder"
echo "Saved in $folder"
