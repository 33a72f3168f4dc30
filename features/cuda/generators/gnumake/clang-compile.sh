#!/bin/sh
# Compiles one source with clang.
#
#   clang-compile.sh [--launcher PROGRAM] CLANG SOURCE OUTPUT FLAG...
set -eu

# shellcheck source=features/cuda/generators/gnumake/output.sh
. "${0%/*}/output.sh"

launcher=
if [ "$1" = --launcher ]; then
    launcher=$2
    shift 2
fi
clang=$1
source=$2
output=$3
shift 3

# The project's linker may not be one that reads clang's intermediate code.
for word; do
    shift
    case $word in
    -flto | -flto=* | -f*fat-lto-objects | -fuse-linker-plugin) ;;
    *) set -- "$@" "$word" ;;
    esac
done
set -- "$@" -x cuda "$source"

# With -MD, each side of the compilation would overwrite the other's list. This one they add to.
run_listing_headers() {
    : >"$output.deps"
    run_tool "$@" -Xclang -header-include-file -Xclang "$output.deps"
}

# ccache's depend mode knows only the host's headers, so the text of both sides joins its key.
run_launcher() {
    mkdir -p -- "$output.tmp"
    # shellcheck disable=SC2016
    run_listing_headers sh -c '"$@" >"$0"' "$output.tmp/text" "$clang" "$@" -E -w -Qunused-arguments || return
    unset CCACHE_NODEPEND CCACHE_NODIRECT CCACHE_NOCPP2
    export CCACHE_DEPEND=1 CCACHE_DIRECT=1 CCACHE_CPP2=1
    export CCACHE_EXTRAFILES="$output.tmp/text${CCACHE_EXTRAFILES:+:$CCACHE_EXTRAFILES}"
    run_tool "$launcher" "$clang" "$@" -MD -MF "$output.tmp/host.d" -o "$output.part"
}

explain_failure() {
    ! grep -q 'Unresolved extern function' "$output.log" ||
        printf '%s:1:1: note: device code that calls into another file needs CONFIG += cuda_rdc\n' "$source" >&2
    exit "$status"
}

begin_output
if [ -n "$launcher" ]; then
    run_launcher "$@" || explain_failure
else
    run_listing_headers "$clang" "$@" -o "$output.part" || explain_failure
fi

# clang makes a fatbin only inside an object.
case $output in
*.fatbin) run_tool objcopy -I elf64-little -O binary --only-section=.nv_fatbin "$output.part" ;;
esac

LC_ALL=C sort -u -- "$output.deps" | write_dependencies 's/\\\(.\)/\1/g;'
finish_output
