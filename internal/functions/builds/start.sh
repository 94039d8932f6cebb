#!/bin/sh
# The first process of a builder. Takes the path and text of build.sh, three lists for it, and the builder's own command.
printf '%s\n' "$2" >"$1" || exit
export FISSION_SECRET_VARIABLES="$3" FISSION_PLAIN_VARIABLES="$4" FISSION_SECRET_PATHS="$5"
shift 5
# The builder logs its whole environment before each build, in one line. It must not send that to a collector either.
unset OTEL_LOGS_ENABLED
trap 'exit 0' TERM
"$@" 2>&1 | while IFS= read -r line; do
  case $line in *SRC_PKG=*DEPLOY_PKG=*) ;; *) printf '%s\n' "$line" ;; esac
done &
wait
exit 1
