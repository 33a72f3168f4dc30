#!/bin/sh
# Links the device code of a project's objects and static libraries into one object.
#
#   device-link.sh [--nvvm LIBRARY] PROJECT OUTPUT LINKER-WORD... -- NVCC NVCC-FLAG... OBJECT...
#
# The linker words are those of the final link. nvcc cannot take them: it refuses most, and defines a
# library twice when it is named twice. So it gets just the archives, each once, by path.
set -euf

# shellcheck source=features/cuda/generators/gnumake/output.sh
. "${0%/*}/output.sh"

nvvm=
if [ "$1" = --nvvm ]; then
    nvvm=$2
    shift 2
fi
source=$1
output=$2
shift 2

# Lists in this script have an entry a line.
newline='
'
IFS=$newline

folders=
libraries=
option=
while [ "$1" != -- ]; do
    word=$option$1
    option=
    case $word in
    -L | -l) option=$word ;;
    -L*) folders=$folders${word#-L}$newline ;;
    -l* | [!-]*.a) libraries=$libraries$word$newline ;;
    esac
    shift
done
shift

# Prints the archive that the linker takes for a word, and nothing for a shared library.
archive_for() {
    case $1 in
    -l:*.a) file=${1#-l:} ;;
    -l*) file=lib${1#-l}.a ;;
    *) realpath -- "$1" && return ;;
    esac
    for folder in $folders; do
        [ ! -e "$folder/lib${1#-l}.so" ] || return 0
        [ ! -e "$folder/$file" ] || { realpath -- "$folder/$file" && return; }
    done
}

# nvlink passes over an archive that lacks an architecture, and the kernels then fail at run time. It
# does speak up about a plain object, so it is asked about the archive's members.
check_architectures() {
    archive=$1
    shift
    mkdir -p -- "$output.tmp/members"
    (cd -- "$output.tmp/members" && ar x "$archive")
    # shellcheck disable=SC2046
    "$@" $(find "$output.tmp/members" -type f) -o "$output.part" >"$output.log" 2>&1 || :
    rm -r -- "$output.tmp/members"
    missing=$(sed -n "s/.*SM Arch ('\(sm_[^']*\)') not found in '.*\.tmp\/.*/\1/p" "$output.log" | sort -u | paste -sd' ')
    [ -n "$missing" ] || return 0
    printf '%s:1:1: error: %s has no device code for %s. %s\n' "$source" "$archive" "$missing" \
        'Build the library and this project with the same CUDA_ARCH.' >&2
    return 1
}

# Makes a copy of the toolkit, out of links, that has libnvvm where nvlink looks for it.
mirror_toolkit() {
    mkdir -p -- "$output.tmp"
    root=${nvvm%/lib/*}
    cp -Rs -- "$root/bin" "$root/nvvm" "$output.tmp"
    find "$root" -mindepth 1 -maxdepth 1 ! -name bin ! -name nvvm -exec ln -s -t "$output.tmp" {} +
    mkdir -- "$output.tmp/nvvm/lib64"
    ln -s -- "$nvvm" "$output.tmp/nvvm/lib64/libnvvm.so"
}

begin_output
if [ -n "$nvvm" ]; then
    mirror_toolkit
    shift
    set -- "$(realpath -- "$output.tmp")/bin/nvcc" "$@"
fi

archives=
for library in $libraries; do
    archive=$(archive_for "$library")
    case $newline$archives in
    *"$newline$archive$newline"*) ;;
    *) archives=$archives${archive:+$archive$newline} ;;
    esac
done

with_device_code=
for archive in $archives; do
    grep -q __nv_relfatbin -- "$archive" || continue
    with_device_code=$with_device_code$archive$newline
    case $archive in
    */libcudadevrt.a | */libcufft_static.a) ;;
    *) check_architectures "$archive" "$@" ;;
    esac
done

# shellcheck disable=SC2086
run_tool "$@" $with_device_code -o "$output.part"
printf '%s' "$archives" | write_dependencies ''
finish_output
