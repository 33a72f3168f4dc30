#!/bin/sh
# Removes the outputs for which an #include could now find a file that was not there when they were made.
#
#   new-headers.sh REQUEST COMPILER-FLAG...
#
# REQUEST is a file among the outputs that asks for this to be done once.
set -eu

request=$1
shift

folders=$(printf '%s\n' "$@" | sed -En '/^-(I|isystem|iquote)$/ { n; p; d; }; s/^-(I|isystem|iquote)=?//p')
export folders
# Long names are spread over folders that end in "+".
find "$(dirname -- "$request")" -mindepth 1 -type d ! -name '*+' -prune -o \
    \( -name '*.cuda.o.d' -o -name '*.ptx.d' -o -name '*.cubin.d' -o -name '*.fatbin.d' -o -name '*.optixir.d' \) -print |
    LC_ALL=C awk -f "${0%/*}/filters/new-headers.awk" |
    while IFS= read -r output && IFS= read -r header; do
        # By the date of its inode, since a file that was moved or unpacked keeps an old one of its own.
        [ ! -e "$output" ] || [ -z "$(find "$header" -cnewer "$output")" ] || rm -f -- "$output"
    done
rm -f -- "$request"
