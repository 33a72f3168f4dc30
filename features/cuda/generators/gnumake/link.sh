#!/bin/sh
# Runs the linker. Where it fails for a reason that has to do with CUDA, adds the cause and the fix.
#
#   link.sh PROJECT COMMAND...
set -u

project=$1
shift

exec 3>&1
messages=$(env "$@" 2>&1 >&3 3>&-)
status=$?
[ -z "$messages" ] || printf '%s\n' "$messages" >&2
[ $status != 0 ] || exit 0

printf '%s\n' "$messages" | sed -En -f "${0%/*}/filters/link-errors.sed" | sort -u | while read -r explanation; do
    printf '%s:1:1: error: %s\n' "$project" "$explanation" >&2
done
exit $status
