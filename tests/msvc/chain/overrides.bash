# With WINDOWS_QT set to 5 or 6, tests/auto/helpers.bash takes these in place of its own functions, and a
# test builds with that Qt's qmake.exe on the machine of setup.bash.
# shellcheck disable=SC2034,SC2154

OBJ=obj

static_library() {
    echo "$1.lib"
}

use_host() {
    export CUDA_PATH='C:\Program Files\NVIDIA GPU Computing Toolkit\CUDA\v13.0'
    export INCLUDE='Z:\usr\include\wine;Z:\usr\lib\llvm-14'
    export WINEPATH="C:\\VS 2022\\VC\\Tools\\MSVC\\14.38.33130\\bin\\Hostx64\\x64;Z:${MSVC_ROOT//\//\\}\\Qt$WINDOWS_QT\\bin"
}

# Runs a Windows program, and prints its lines without carriage returns.
windows() {
    wine "$@" </dev/null 2> >(tr -d '\r' >&2) 3>&- | tr -d '\r'
    return "${PIPESTATUS[0]}"
}

# As on Linux, a project is a console program with one build, whose results lie in the build folder.
configure() {
    mkdir -p "$BUILD" || return
    (cd "$BUILD" && windows qmake "Z:$SOURCE/app.pro" CONFIG+=console 'CONFIG-=debug_and_release debug_and_release_target' "$@")
}

# Turns cl's form of a message into gcc's.
in_gcc_form() {
    sed -E '/^[A-Z]:\\[^:]*\([0-9]+\): (note|.* NVCC0000): /!b
        s/\(([0-9]+)\): (note|fatal error|error|warning)( NVCC0000)?: /:\1:1: \2: /
        :slash
        s/^(.:[^:\\]*)\\/\1\//
        t slash
        s/^Z://'
}

# Gives each program a name without .exe, which starts it under Wine with the build's DLLs at hand.
add_launchers() {
    local program folders
    folders=$(find "$BUILD" -name '*.dll' -printf ';Z:%h') || return
    while read -r program; do
        printf '#!/bin/bash\nset -o pipefail\nWINEPATH=%q wine %q "$@" </dev/null | sed "s/\\r$//"\n' \
            "$WINEPATH$folders" "$program" >"${program%.exe}"
        chmod +x "${program%.exe}" || return
    done < <(find "$BUILD" -name '*.exe' ! -name '*-tool.exe')
}

# As on Linux, messages come in gcc's form and on stderr, with paths from the build folder.
build() {
    local log status=0 message='^[^[:space:]].*:[0-9]+:1: '
    find "$BUILD" -name '*.exe' ! -name '*-tool.exe' -printf '%p\0' | sed -z 's/\.exe$//' | xargs -0 rm -f || return
    log=$("$MSVC_CHAIN/nmake" -C "$BUILD" "$@" 2>&1 3>&-) || status=$?
    log=$(tr -d '\r' <<<"$log" | in_gcc_form | sed "s|^$BATS_TEST_TMPDIR/|../|") || return
    grep -vE "$message|^$" <<<"$log" || :
    grep -E "$message" <<<"$log" >&2 || :
    add_launchers
    return $status
}

rebuilt() {
    local log
    log=$(build "$@") || return
    # nvcc's source follows nvcc. cl's is last in its command, or on a line of its own.
    sed -nE '/^\t/ { s/.*manifest host .* ("[^"]*"|[^ "@]+) *$/\1/p; s/.*manifest nvcc .*nvcc\.exe"? ("[^"]*"|[^ ]*) .*/\1/p; s/^\t+("[^"]*"|[^ ]*)$/\1/p; }' <<<"$log" |
        sed 's/"//g; s/.*\\//' | sort | paste -sd ' '
}
