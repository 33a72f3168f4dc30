#!/bin/sh
# Builds the program that runs nvcc's stages, or copies it from another project of the build tree.
#
#   stages-build.sh PROGRAM SHARED-PREFIX SOURCE-FOLDER COMPILER...
#
# Each file appears whole or not at all, so projects that come at once need no lock. If the program
# cannot be built or run here, its file holds the reason instead, and nvcc runs as one command.
set -eu

program=$1 sources=$3
sum=$(cat -- "$sources"/*.[ch] "$sources"/base/*.[ch] | cksum)
shared=$2${sum%% *}
shift 3

part=$program.part$$
trap 'rm -f -- "$part" "$part.log" "$shared.part$$"' EXIT
trap 'exit 1' HUP INT TERM
# What a killed build left.
rm -f -- "$program".part*

# As one file and with no optimisation it builds soonest, and all its time is spent waiting.
compile() {
    for file in "$sources"/base/*.c "$sources"/*.c; do
        printf '#include "%s"\n' "${file#"$sources"/}"
    done | "$@" -x c -std=c11 -D_GNU_SOURCE -w -pipe -I "$sources" - -o "$part"
}

runs() {
    "$(realpath -- "$part")" >/dev/null
}

if { cp -- "$shared" "$part" && runs; } 2>/dev/null; then
    :
elif { compile "$@" && runs; } >"$part.log" 2>&1; then
    { cp -- "$part" "$shared.part$$" && mv -f -- "$shared.part$$" "$shared"; } 2>/dev/null || :
else
    mv -f -- "$part.log" "$part"
fi
mv -f -- "$part" "$program"
