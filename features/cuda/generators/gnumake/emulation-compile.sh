#!/bin/sh
# Compiles one CUDA source for the CPU. As under nvcc, the device's side and the host's are each
# preprocessed and compiled on their own. Their objects are then joined into one.
#
#   emulation-compile.sh EMULATOR LAUNCHER SOURCE OUTPUT COMPILER FLAG... -- NVCC-FLAG...
set -euf

# shellcheck source=features/cuda/generators/gnumake/output.sh
. "${0%/*}/output.sh"

emulator=$1
launcher=$2
source=$3
output=$4
compiler=$5
shift 5
work=$output.tmp

begin_output
mkdir -- "$work"

# with_flags SIDE COMMAND...: runs it with that side's flags after its own
"$emulator/options" "$@" >"$work/flags.sh"
# shellcheck source=/dev/null
. "$work/flags.sh"

# preprocess SIDE
preprocess() {
    with_flags "$1" "$compiler" -E -isystem "$emulator/include" -isystem "$emulator/kit/include/shims" \
        -isystem "$emulator/kit/include/frontend" -include cuemu/prelude.h \
        -MMD -MT text -MF "$work/$1.d" -o "$work/$1.cu.ii" -x c++ "$source"
}

# compile SIDE OBJECT [FLAGS]: gcov's notes and split debug information stay beside the object, named after it.
# g++ inlines a function that skips the check of alignment only if it has another, and device code has no VLAs.
compile() {
    checks=
    [ "$1" = host ] || ! grep -qx 'check alignment' -- "$work/symbols" || checks=yes
    with_flags "${3:-$1}" ${launcher:+"$launcher"} "$compiler" -c "$work/$1.ii" -o "$2" \
        ${checks:+-fsanitize=alignment,vla-bound -fsanitize-recover=alignment} &&
        mv -- "$2" "$work/$1.o"
}

# once COMMAND...: both sides read most of the text, so a message that was shown before is left out.
once() {
    status=0
    "$@" 2>"$work/said" || status=$?
    if [ -s "$work/said" ]; then
        grep -vxFf "$work/shown" -- "$work/said" >&2 || true
        cat -- "$work/said" >>"$work/shown"
    fi
    return "$status"
}

# translate_device [OPTION]
translate_device() {
    "$emulator/translator" ${separable:+--separable} --device="$work/symbols" "$@" "$work/device.cu.ii" >"$work/device.ii"
}

# try_device OBJECT [FLAGS]: the messages of a failure are kept, and not shown.
try_device() {
    compile device "$@" 2>"$work/tried" && cat -- "$work/tried" >&2
}

has_splits() {
    [ -n "$splits" ] && grep -q ' is split into ' "$work/splits"
}

# The translator knows no types, so what it writes may not compile. Then the kernels that the errors name stay
# on fibers, then all do, and last no expression is rewritten, so that errors are about the user's own text.
compile_device() {
    if has_splits; then
        try_device "$1" split && return
        sed -i '/: warning: /d' "$work/tried"
        translate_device --split="$work/splits" --rejected="$work/tried" || return
    fi
    if has_splits; then
        try_device "$1" split && return
        sed -i 's/ is split into .* \[/ stays on fibers: the split kernels of this file do not compile [/' "$work/splits"
        translate_device || return
    fi
    try_device "$1" && return
    translate_device --keep-expressions && compile device "$1" || return
    place=$(sed -n 's/\(:[0-9]*\):[0-9]*: error: .*/\1/p' "$work/tried" | head -n 1)
    printf '%s: warning: %s %s [cuda_emulation]\n' "${place:-$source}" "the emulator cannot rewrite this expression, so in this file" \
        "casts, shifts, NaNs and the order of arguments are the CPU's, and warps are not in lockstep" >&2
}

# See cuemu/coverage.h. A header of 24 bytes and the name of a folder comes before the functions.
join_gcov_notes() {
    [ -e "$output.device.gcno" ] && grep -q cuemu_gcov_join -- "$work/host.o" || return 0
    length=$(od -An -j16 -N4 -tu4 -- "$output.device.gcno")
    tail -c "+$((length + 25))" -- "$output.device.gcno" >>"$output.gcno"
    rm -- "$output.device.gcno"
}

: >"$work/shown"
once preprocess device
once preprocess host
once translate_device ${splits:+--split="$work/splits"}
once "$emulator/translator" ${separable:+--separable} "$work/host.cu.ii" >"$work/host.ii"
once compile_device "$output.device.part"
[ -z "$splits" ] || [ -z "$verbose" ] || cat -- "$work/splits" >&2
once compile host "$output.part"
join_gcov_notes
"$emulator/joiner" ${separable:+--separable} "$work/symbols" "$work/host.o" "$work/device.o" >"$work/table.s"
with_flags target "$compiler" -r -nostdlib "$work/host.o" "$work/device.o" "$work/table.s" -o "$output.part"

# Turns make's syntax back into one name a line.
sed 's/^text://; s/\\$//; s/\([^\\]\)  */\1\n/g; s/^ *//; s/\\\([ #]\)/\1/g; s/\$\$/$/g' \
    "$work/device.d" "$work/host.d" | { cat && options_files; } | sort -u | write_dependencies '/^$/d;'
finish_output
