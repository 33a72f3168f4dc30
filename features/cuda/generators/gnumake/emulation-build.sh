#!/bin/sh
# Brings the emulator in a folder up to date, and then touches a stamp.
#
#   emulation-build.sh STAMP FOLDER EMULATOR-SOURCES TOOLKIT-HEADERS COMPILER NATIVE-COMPILER GOAL...
#
# Several projects may ask at once. Links give make short names without spaces for the sources.
set -eu

mkdir -p -- "$2"
exec 9<"$2"
flock 9
[ -e "$2/toolkit" ] || ln -sfn -- "$4" "$2/toolkit"
[ -e "$2/kit" ] || ln -sfn -- "$3" "$2/kit"
stamp=$1 folder=$2 compiler=$5 native_compiler=$6
shift 6
make --no-print-directory -s -C "$folder" -f kit/emulator.mk CUEMU_COMPILER="$compiler" \
    CUEMU_NATIVE_COMPILER="$native_compiler" "$@" 9<&-
touch -- "$stamp"
