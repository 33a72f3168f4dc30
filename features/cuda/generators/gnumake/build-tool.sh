#!/bin/sh
# Builds cuda-tool, or copies it from another project of the build tree.
#
#   build-tool.sh SOURCE-FOLDER                            prints the checksum that its name ends in
#   build-tool.sh SOURCE-FOLDER TOOL SHARED-COPY COMPILER...
#
# Each file appears whole or not at all, so projects that come at once need no lock.
set -eu

checksum() {
    cat -- "$1"/*.* "$1"/*/*.* | cksum
}

[ $# -gt 1 ] || { checksum "$1" && exit; }
sources=$1 tool=$2 shared=$3
shift 3

runs() {
    "$1" >/dev/null 2>&1
}

# compile FOLDER OBJECT COMPILER...: as one file, a folder builds soonest.
compile() {
    folder=$1 object=$2
    shift 2
    for file in "$sources/$folder"*.c; do
        case $file in
        *-windows.c) ;;
        # Hashing is all the computing that the tool does.
        */base/hash.c) "$@" -x c -std=c11 -O2 -w -pipe -c "$file" -o "$object.hash.o" ;;
        *) printf '#include "%s"\n' "${file#"$sources"/}" ;;
        esac
    done | "$@" -x c -std=c11 -D_GNU_SOURCE -O0 -w -pipe -iquote "$sources" -c - -o "$object.o"
}

# The whole build waits for the tool, so the folders take no job slots.
build() {
    jobs='' count=0
    for path in "$sources"/ "$sources"/*/; do
        count=$((count + 1))
        compile "${path#"$sources"/}" "$work/$count" "$@" &
        jobs="$jobs $!"
    done
    status=0
    for job in $jobs; do
        wait "$job" || status=$?
    done
    # With a C++ compiler's driver, this would load libstdc++ at each start.
    [ $status = 0 ] && "$@" -Wl,--as-needed "$work"/*.o -o "$work/tool" && "$work/tool" >/dev/null
}

! runs "$tool" || exit 0
work=$tool.part$$
trap 'rm -rf -- "$work" "$shared.part$$"' EXIT
trap 'exit 1' HUP INT TERM
mkdir -p -- "$work"

if ! { cp -- "$shared" "$work/tool" 2>/dev/null && runs "$work/tool"; }; then
    sum=$(checksum "$sources")
    if [ "${sum%% *}" != "${tool##*-}" ]; then
        echo "error: qmake-cuda has changed since qmake ran. Run qmake again." >&2
        exit 1
    fi
    rm -f -- "$work/tool"
    if ! build "$@" 2>"$work/log"; then
        uniq "$work/log" >&2
        echo "error: $1 could not build cuda-tool, which runs each step of a CUDA build; the cause is above." >&2
        exit 1
    fi
    { cp -- "$work/tool" "$shared.part$$" && mv -f -- "$shared.part$$" "$shared"; } 2>/dev/null || :
fi
mv -f -- "$work/tool" "$tool"
