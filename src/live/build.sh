#!/bin/sh
# Builds the two parts of CONFIG += cuda_live, each once for a build tree.
#
#   build.sh KIT                                        prints the checksum that their names have
#   build.sh KIT publisher PROGRAM COMPILER...
#   build.sh KIT gpu|emulated ARCHIVE COMPILER...       the runtime
#
# Each file appears whole or not at all, so projects that come at once need no lock.
set -eu

kit=$1
live=$1/src/live tool=$1/src/tool
[ $# -gt 1 ] || { cat -- "$live"/*.* "$live"/*/*.* "$tool"/*.* "$tool"/*/*.* | cksum && exit; }
part=$2 output=$3
shift 3

[ ! -f "$output" ] || exit 0
work=$output.part$$
trap 'rm -rf -- "$work"' EXIT
trap 'exit 1' HUP INT TERM
mkdir -p -- "$work"

# unit FOLDER FILE...: as one file, they build soonest.
unit() (
    cd "$1" && shift
    # shellcheck disable=SC2048,SC2086 # The patterns are for that folder.
    printf '#include "%s"\n' $* | sed '/-windows\.c"$/d'
)

set -- "$@" -std=c11 -D_GNU_SOURCE -w -pipe
if [ "$part" = publisher ]; then
    set -- "$@" -iquote "$live/publisher" -iquote "$tool"
    unit "$tool" 'base/[!h]*.c os*.c process*.c arguments.c stages/sections.c' \
        'tracking/depfile.c tracking/files.c tracking/inputs.c tracking/manifest.c' >"$work/tool.c"
    unit "$live/publisher" '*.c' >"$work/publisher.c"
    "$@" -O0 -x c "$work/tool.c" -c -o "$work/tool.o" &
    tool_job=$!
    "$@" -O2 -x c "$tool/base/hash.c" -c -o "$work/hash.o"
    "$@" -O0 -x c "$work/publisher.c" -c -o "$work/publisher.o"
    wait "$tool_job"
    "$@" -Wl,--as-needed "$work"/*.o -o "$work/output"
else
    unit "$live/runtime" "*.c ../$part/*.c" >"$work/runtime.c"
    "$@" -O1 -g1 -fPIC -fvisibility=hidden -iquote "$live/runtime" -iquote "$kit/src/include" \
        -x c "$work/runtime.c" -c -o "$work/runtime.o"
    ar rcs "$work/output" "$work/runtime.o"
fi
mv -f -- "$work/output" "$output"
