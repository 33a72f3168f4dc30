#!/bin/sh
# Makes a library to link against in place of the driver's libcuda, for a toolkit that has no stub.
# It has an empty function for each that cuda.h declares. Programs load the real driver when they run.
#
#   driver-stub.sh OUTPUT INCLUDE-FOLDER COMPILER...
set -eu

output=$1
headers=$2
shift 2
trap 'rm -f -- "$output.c" "$output.i"' EXIT

# Most functions have a second name, for per-thread default streams.
for streams in -UCUDA_API_PER_THREAD_DEFAULT_STREAM -DCUDA_API_PER_THREAD_DEFAULT_STREAM; do
    "$@" -E -P -x c "$streams" -I"$headers" "$headers/cuda.h"
done >"$output.i"
# The other headers, such as cudaGL.h, need headers that may not be installed.
sed -n 's/^CUresult  *\(CUDAAPI  *\)\{0,1\}\(cu[A-Za-z0-9_]*\) *(.*/void \2(void) {}/p
        s/^ *#define  *cu[A-Za-z0-9_]* .*[ (]\(cu[A-Za-z0-9_]*\))* *$/void \1(void) {}/p' \
    "$output.i" "$headers"/cuda[A-Z]*.h | sort -u >"$output.c"
"$@" -x c -shared -fPIC -nostdlib -Wl,-soname,libcuda.so.1 -o "$output" "$output.c"
