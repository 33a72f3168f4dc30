#!/bin/sh
# Brings the emulator in a folder up to date, and then touches a stamp.
#
#   emulation-build.sh STAMP FOLDER EMULATOR-SOURCES TOOLKIT-HEADERS COMPILER NATIVE-COMPILER GOAL
#
# Several projects may ask at once. Links give make short names without spaces for the sources.
set -eu

mkdir -p -- "$2"
exec 9<"$2"
flock 9
[ -e "$2/toolkit" ] || ln -sfn -- "$4" "$2/toolkit"
[ -e "$2/kit" ] || ln -sfn -- "$3" "$2/kit"
make --no-print-directory -s -C "$2" -f kit/emulator.mk CUEMU_COMPILER="$5" CUEMU_NATIVE_COMPILER="$6" "$7" 9<&-
touch -- "$1"
