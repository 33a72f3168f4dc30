#!/bin/sh
# Writes a project's .clangd, for "make cuda-clangd": clangd.yaml and the given flags.
#
#   clangd.sh FILE FLAG...
set -eu

template=${0%/*}/../../ide/clangd.yaml
file=$1
shift

print_settings() {
    cat -- "$template"
    printf '%s\n' "$@" | sed "s/'/''/g; s/.*/    - '&' # from make cuda-clangd/"
}

if [ -e "$file" ] && ! sed '/ # from make cuda-clangd$/d' <"$file" | cmp -s - "$template"; then
    echo ---
    print_settings "$@"
    printf '%s\n' "$file has settings of its own, so it is left as it is." \
        'Add the lines above to its end, or delete it and run this again.' >&2
    exit 1
fi
print_settings "$@" >"$file"
printf 'Wrote %s\n' "$file"
