# Builds a test program and compares its output with a GPU's. The tests and `record` share it.
#
# A program is named by its path with no suffix. PROGRAM.txt is what it printed on a GPU. A file
# named `tolerance` in its folder holds how far a printed number may be from the GPU's.

RECORDED=$(realpath "${BASH_SOURCE[0]%/*}")

# make_program FOLDER PROGRAM [QMAKE-ARGUMENT...]: builds FOLDER/NAME, and keeps make's messages in FOLDER/said
make_program() {
    mkdir -p "$1" || return
    ! declare -F seed_tool >/dev/null || seed_tool "$1" || return
    (cd "$1" && "${QMAKE:-qmake}" "$RECORDED/program.pro" "PROGRAM=\"$2\"" "${@:3}") || return
    make -s -C "$1" >"$1/said" 2>&1 && return
    cat "$1/said" >&2
    return 1
}

# is_as_recorded PROGRAM FILE: the file holds what the program printed on a GPU
is_as_recorded() {
    local tolerance=${1%/*}/tolerance
    if [ -f "$tolerance" ] && numdiff -q -a "$(<"$tolerance")" "$1.txt" "$2"; then
        return 0
    fi
    diff "$1.txt" "$2"
}
