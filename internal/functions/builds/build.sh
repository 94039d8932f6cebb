#!/bin/sh
# Runs one build. Takes its limit in seconds or 0, its Package's UID, and the command. Removing the folder $run ends it.
# It uses only what BusyBox and Debian's base system both have.
exec 2>&1
limit=$1 package=$2 run=$SRC_PKG.run group=
shift 2

# signal NAME SOURCE reaches a build's processes by their group, and by their environment if they have left that.
signal() {
  [ -z "$group" ] || kill "-$1" "-$group" "$group"
  for process in /proc/[0-9]*; do
    # The grep of BusyBox reads no further than a null byte.
    if tr '\0' '\n' <"$process/environ" | grep -qxF "FISSION_BUILD=$2"; then kill "-$1" "${process#/proc/}"; fi
  done
} 2>/dev/null

discard() {
  rm -rf "$1.run"
  signal KILL "$1"
  chmod -R u+w "$1" "$1"-*
  rm -rf "$1" "$1".* "$1"-*
} 2>/dev/null

# The builder gives up at a line of 64 KiB, and a Package has room for some hundred.
print_log() {
  command -v awk >/dev/null || { echo "The builder's image has no awk, so this build has no log."; exec cat >/dev/null; }
  files=$(printf '%s\n' "$FISSION_SECRET_PATHS" | while IFS= read -r path; do [ -z "$path" ] || find -L "$path" -type f; done 2>/dev/null)
  FISSION_SECRET_FILES=$files LC_ALL=C exec awk '
    function keep(text,  i) {
      if (length(text) < 6 || text in kept) return
      kept[text] = 1
      for (i = ++secrets; i > 1 && length(secret[i - 1]) < length(text); i--) secret[i] = secret[i - 1]
      secret[i] = text
    }
    function learn(value,  lines, words, i, j) {
      for (i = split(value, lines, /[\r\n]/); i > 0; i--) {
        keep(lines[i])
        for (j = split(lines[i], words, /[ \t=:@",]/); j > 0; j--) if (length(words[j]) >= 16) keep(words[j])
      }
    }
    function hide(text,  i, at, done) {
      for (i = 1; i <= secrets; i++) {
        for (done = ""; (at = index(text, secret[i])) > 0; text = substr(text, at + length(secret[i]))) done = done substr(text, 1, at - 1) "***"
        text = done text
      }
      return text
    }
    function put(text) {
      if (shown < 65536) { shown += length(text) + 1; print text; fflush(); return }
      last[end++] = text
      for (held += length(text) + 1; held > 196608; start++) {
        held -= length(last[start]) + 1
        dropped += length(last[start]) + 1
        delete last[start]
      }
    }
    BEGIN {
      start = end = 0
      named = " " ENVIRON["FISSION_SECRET_VARIABLES"] " "
      plain = " " ENVIRON["FISSION_PLAIN_VARIABLES"] " PATH HOME HOSTNAME PWD OLDPWD LANG GOPATH NODE_ENV SRC_PKG DEPLOY_PKG _ "
      for (name in ENVIRON)
        if (index(named, " " name " ") || index(named, " * ") && !index(plain, " " name " ") &&
          name !~ /^FISSION_(SECRET|PLAIN)_|_VERSION$|_PORT$|_PORT_[0-9]+_|_SERVICE_(HOST$|PORT)/) learn(ENVIRON[name])
      for (n = split(ENVIRON["FISSION_SECRET_FILES"], files, "\n"); n > 0; n--) {
        while ((getline line < files[n]) > 0) learn(line)
        close(files[n])
      }
    }
    {
      line = hide($0)
      if ((cut = length(line) - 256000) > 0) { dropped += cut; line = substr(line, 1, 96000) substr(line, 96001 + cut) }
      for (; length(line) > 32000; line = substr(line, 32001)) put(substr(line, 1, 32000))
      put(line)
    }
    END {
      if (dropped) printf "[%.0f bytes of this log are left out]\n", dropped
      for (; start < end; start++) print last[start]
    }'
}

# The watch also ends what a finished command has left running, if that keeps the log open.
watch() {
  end=$(($(date +%s) + limit))
  while sleep 1; do
    read -r found <"$run/group" && group=$found
    if [ ! -d "$run" ] || [ -e "$run/status" ]; then break; fi
    if [ "$limit" -gt 0 ] && [ "$(date +%s)" -gt "$end" ]; then touch "$run/late"; break; fi
  done
  signal TERM "$SRC_PKG"
  sleep 1
  signal KILL "$SRC_PKG"
  sleep 3
  kill "$printer"
}

# A builder manager that was killed has left its build of this Package behind.
for earlier in "${SRC_PKG%/*}"/*.run; do
  if [ -e "$earlier/$package" ]; then discard "${earlier%.run}"; fi
done
mkdir "$run" && touch "$run/$package" || exit

(
  command -v "$1" >/dev/null || { echo "The build command $1 was not found."; echo 127 >"$run/status"; exit; }
  if command -v setsid >/dev/null; then set -- setsid "$@"; fi
  FISSION_BUILD=$SRC_PKG "$@" &
  echo $! >"$run/group"
  wait $!
  echo $? >"$run/status"
) 2>&1 | print_log &
printer=$!
watch >/dev/null 2>&1 &
watcher=$!
wait "$printer"
kill "$watcher" 2>/dev/null

status=1
{ read -r status <"$run/status"; read -r group <"$run/group"; } 2>/dev/null
if [ ! -d "$run" ]; then
  echo "The build was called off."
  status=1
elif [ -e "$run/late" ]; then
  echo "The build was stopped at its time limit."
  status=124
elif [ "$status" = 0 ] && [ ! -e "$DEPLOY_PKG" ]; then
  echo "The build command has put nothing at the path in DEPLOY_PKG."
  status=1
fi
if [ "$status" = 0 ]; then
  # The fetcher, which packs the output, and the runtime are other users, and an archive can make a file its owner's alone.
  chmod -R a+rX "$DEPLOY_PKG" 2>/dev/null
else
  discard "$SRC_PKG"
fi
exit "${status:-1}"
