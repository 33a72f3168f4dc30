#!/bin/sh
# Brings the emulator in a folder up to date, and then touches a stamp.
#
#   emulation-build.sh STAMP FOLDER EMULATOR-SOURCES COMPILER NATIVE-COMPILER TOOLKIT-HEADERS... -- GOAL...
#
# Several projects may ask at once. Links give make short names without spaces for the sources.
set -eu

stamp=$1 folder=$2 sources=$3 compiler=$4 native_compiler=$5
shift 5

mkdir -p -- "$folder" "$(dirname -- "$stamp")"
exec 9<"$folder"
flock 9

# The size and date of all that the emulator is made from.
describe_inputs() {
    find -L "$sources" "$1/cuda_runtime_api.h" "$(command -v "${compiler%% *}")" -type f -printf '%p\t%s\t%T@\n' | sort
}

# FOLDER/inputs is there only while what the folder holds is whole. make goes by dates, so it can take over
# only if the files are the same ones, and each that has changed is newer than the last build.
is_trusted() {
    [ -e "$folder/inputs" ] && printf '%s\n' "$inputs" | awk -F '\t' -v built="$(date -r "$folder/inputs" +%s.%N)" '
        NR == FNR { known[$1] = $0; ++count; next }
        !($1 in known) || ($0 != known[$1] && $3 + 0 <= built + 0) { differs = 1 }
        END { exit differs || FNR != count }' "$folder/inputs" -
}

inputs=$(describe_inputs "$1")
if is_trusted; then
    rm -- "$folder/inputs"
else
    rm -f -- "$folder/inputs"
    find "$folder" -mindepth 1 -delete
fi

[ -e "$folder/kit" ] || ln -sfn -- "$sources" "$folder/kit"
number=
while [ "$1" != -- ]; do
    [ -e "$folder/toolkit$number" ] || ln -sfn -- "$1" "$folder/toolkit$number"
    number=$((number + 1))
    shift
done
shift

status=0
make --no-print-directory -s -C "$folder" -f kit/emulator.mk CUEMU_COMPILER="$compiler" \
    CUEMU_NATIVE_COMPILER="$native_compiler" "$@" 9<&- || status=$?
# After an error make has deleted what was unfinished, but not after a signal.
[ $status -gt 2 ] || printf '%s\n' "$inputs" >"$folder/inputs"
[ $status = 0 ] || exit $status
touch -- "$stamp"
