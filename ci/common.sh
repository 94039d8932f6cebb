# shellcheck shell=bash
# Settings and helpers that the scripts under ci/ share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/fission-multitenant
kubernetes_version=${KUBERNETES:-1.34.3}
engine_version=v1.27.0
# CLUSTER names another cluster of the project's, which runs beside the usual one.
cluster_name=fission-multitenant${CLUSTER:+-$CLUSTER}
state=$cache/cluster${CLUSTER:+-$CLUSTER}
export root cache kubernetes_version engine_version cluster_name state

# These equal the Makefile's flags, so that every build shares one compile cache.
export CGO_ENABLED=0 GOFLAGS='-buildvcs=false -trimpath'

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

sha256() { if have sha256sum; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1; }

# fingerprint PATH... names the content of files and folders, given relative to the repository.
fingerprint() {
  (cd "$root" && find "$@" -type f ! -name '*_test.go' | LC_ALL=C sort | xargs cat) | sha256 | cut -c 1-12
}

# lock NAME holds a lock on descriptor 9 until the calling shell exits. macOS has no flock and goes without.
lock() {
  mkdir -p "$cache/locks"
  if have flock; then
    exec 9>"$cache/locks/$1"
    flock 9
  fi
}

# with_lock NAME COMMAND... runs a command that makes something which another script may be making too.
with_lock() { (lock "$1" && "${@:2}"); }

# with_package_lock COMMAND... runs apt-get or micromamba, which fail when another script is using them.
with_package_lock() { with_lock packages "$@"; }

# unpack_packages FOLDER PACKAGE... unpacks Debian packages without installing them, so that no daemon starts.
unpack_packages() {
  local folder=$1 archive
  shift
  mkdir -p "$folder"
  if [[ $EUID == 0 ]]; then with_package_lock apt-get update -qq; fi
  (cd "$folder" && with_package_lock apt-get download -qq -o APT::Sandbox::User=root "$@")
  for archive in "$folder"/*.deb; do
    dpkg-deb --extract "$archive" "$folder"
    rm "$archive"
  done
}

# program_image IMAGE ARCHIVE PATH PROGRAM [ARGUMENT...] saves an image that has a program of this machine at PATH, with
# its libraries, unless ARCHIVE exists. The arguments go to mkimage.
program_image() {
  local image=$1 archive=$2 inside=$3 files=("$3=$4") name arrow path
  [[ ! -e $archive ]] || return 0
  while read -r name arrow path _; do
    if [[ $arrow == '=>' ]]; then files+=("/usr/lib/${name##*/}=$path"); fi
    if [[ $name == /* ]]; then files+=("$name=$name"); fi
    # A position-independent program that has no library still names the loader.
    if [[ $name == statically ]]; then files+=("/lib64/ld-linux-x86-64.so.2=/lib64/ld-linux-x86-64.so.2"); fi
  done < <(ldd "$4" 2>/dev/null || true)
  shift 4
  mkdir -p "${archive%/*}"
  "$("$root/ci/tool" mkimage)" --tag "$image" --entrypoint "$inside" --output "$archive.partial" "$@" "${files[@]}" >/dev/null
  mv "$archive.partial" "$archive"
}

# load_program takes the same, and loads the image into the cluster. It does not run as root.
load_program() {
  program_image "${@:1:4}" --user 65532:65532 "${@:5}"
  "$root/ci/cluster" exec kind load image-archive "$2"
}
