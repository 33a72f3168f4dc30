#!/bin/sh
# Runs cuda-insight, which it builds once for a build tree.
#
#   run.sh KIT TREE COMPILER... --:KEY WORD...      src/insight/insight.h describes the words
set -eu

kit=$1 tree=$2
shift 2
sum=$(cat -- "$kit"/src/insight/*.* "$kit"/src/insight/*/*.* "$kit"/src/tool/*.* "$kit"/src/tool/*/*.* | cksum)
program=$tree/.qmake.cuda-tool-insight-${sum%% *}

# unit FILE...: as one file, they build soonest.
unit() {
    printf '#include "%s"\n' "$@" | sed '/-windows\.c"$/d'
}

build() (
    count=$#
    for word; do
        case $word in --:*) break ;; esac
        set -- "$@" "$word"
    done
    shift "$count"
    work=$program.part$$
    trap 'rm -rf -- "$work"' EXIT
    trap 'exit 1' HUP INT TERM
    mkdir -p -- "$work"
    (cd "$kit/src/tool" && unit base/*.c os*.c process*.c jobserver*.c options.c messages/ptx.c) >"$work/tool.c"
    (cd "$kit/src/insight" && unit ./*.c gpu/*.c) >"$work/insight.c"
    "$@" -std=c11 -D_GNU_SOURCE -O0 -w -pipe -iquote "$kit/src/insight" -iquote "$kit/src/tool" \
        -x c "$work/tool.c" -x c "$work/insight.c" -Wl,--as-needed -ldl -o "$work/program"
    mv -f -- "$work/program" "$program"
)

"$program" >/dev/null 2>&1 || build "$@"
exec "$program" --:kit "$kit" --:tree "$tree" --:compiler "$@"
