#!/bin/sh
# Installs the libraries that a binary needs, and those that they need, as far as they are in the folders.
#
#   install-libraries.sh install|uninstall DESTINATION BINARY [FOLDER...]
#
# With no folder, it takes the emulator's from the binary's search path.
set -eu

action=$1
destination=$2
binary=$3
shift 3

# Some of NVIDIA's libraries load others as they run, and name them nowhere.
loaded_by() {
    case $1 in
    libnvrtc.so*) echo 'libnvrtc-builtins.so.*' ;;
    libcufft.so*) echo 'libnvJitLink.so.*' ;;
    libcudnn.so*) echo 'libcudnn_*.so.*' ;;
    esac
}

needed_by() {
    dynamic=$(LC_ALL=C readelf -d -- "$1")
    printf '%s\n' "$dynamic" | sed -n 's/.*(NEEDED).*\[\(.*\)\]$/\1/p'
    loaded_by "${1##*/}"
}

# The driver's libraries belong to the machine that runs the program. A distribution's toolkit shares
# its folder with the system's libraries, and conda's with the C++ runtime.
is_deployable() {
    case $1 in
    libcuda.so* | libnvidia-* | libnvcuvid.* | libnvoptix.* | libcurl* | libcups* | libcurses*) return 1 ;;
    libcu* | libnv* | libnpp* | libnccl*) return 0 ;;
    *) return 1 ;;
    esac
}

handle() {
    copy=$destination/${1##*/}
    # shellcheck disable=SC3013 # every sh has -ef
    [ ! "$1" -ef "$copy" ] || return 0
    if [ "$action" = install ]; then
        install -D -m 755 -- "$1" "$copy"
    else
        rm -f -- "$copy"
    fi
}

# Lists have an entry a line.
IFS='
'
set -f
if [ $# = 0 ]; then
    for folder in $(LC_ALL=C readelf -d -- "$binary" | sed -n 's/.*(R\(UN\)\?PATH)[^[]*\[\(.*\)\]$/\2/p' | tr : '\n'); do
        [ ! -e "$folder/libcuda_emulation.so" ] || set -- "$folder"
    done
    [ $# -gt 0 ] || exit 0
fi
handled=/
pending=$(needed_by "$binary")
while [ -n "$pending" ]; do
    patterns=$pending
    pending=
    for pattern in $patterns; do
        is_deployable "$pattern" || continue
        files=$(find -L "$@" -maxdepth 1 -name "$pattern" ! -name "$pattern.*.*")
        for file in $files; do
            case $handled in */"${file##*/}"/*) continue ;; esac
            handled=$handled${file##*/}/
            handle "$file"
            pending=$pending$IFS$(needed_by "$file")
        done
    done
done
