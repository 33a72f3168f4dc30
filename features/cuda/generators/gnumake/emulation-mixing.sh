#!/bin/sh
# Fails if an emulated link is about to take in code that was built for a GPU. Its kernels would not run
# on the emulator, and the sanitizer would see nothing of them.
#
#   emulation-mixing.sh WORD...      the objects and libraries of the link, and -L for each folder
set -euf

# Lists have an entry a line.
IFS='
'

folders=$(printf '%s\n' "$@" | sed -n 's/^-L\(.\)/\1/p')

find_library() {
    for folder in $folders; do
        for name; do
            [ ! -f "$folder/$name" ] || { printf '%s\n' "$folder/$name" && return; }
        done
    done
}

# What a shared library of the project's brings with it.
needed_by() {
    case $1 in
    /usr/lib* | /lib*) ;;
    *.so | *.so.*) ldd -- "$1" 2>/dev/null | sed -n 's/.* => \(.*\) (0x[0-9a-f]*)$/\1/p' ;;
    esac
}

files=$(for word; do
    case $word in
    -l:*) file=$(find_library "${word#-l:}") ;;
    -l*) file=$(find_library "lib${word#-l}.so" "lib${word#-l}.a") ;;
    -*) file= ;;
    *) file=$word ;;
    esac
    [ ! -f "$file" ] || { printf '%s\n' "$file" && needed_by "$file"; }
done)

# Some of the files are linker scripts. With two or more, readelf names each.
# shellcheck disable=SC2086
culprit=$(LC_ALL=C readelf -SW -- /dev/null $files 2>/dev/null | sed -n '
    /^File: /h
    / \.nvFatBinSegment /{ g; s/^File: //; s/([^(]*)$//; p; q; }')
[ -n "$culprit" ] || culprit=$(printf '%s\n' "$files" | sed -n '/libcudart_static\.a$/{ p; q; }')
[ -n "$culprit" ] || exit 0

printf '%s\n' "error: cuda_emulation cannot link $culprit, which was built for a GPU, so its kernels would be \
neither emulated nor checked. Build it emulated too (give CONFIG+=cuda_emulation or CONFIG+=cuda_emulation_sanitize \
to the qmake of the whole tree), or put it in a '!cuda_emulation' scope." >&2
exit 1
