# For tests that write a small project and build it with the real qmake, make and nvcc.
# shellcheck disable=SC2034,SC2154

bats_require_minimum_version 1.5.0

KIT=$(realpath "${BASH_SOURCE[0]%/*}/../..")
: "${QMAKE:=$(command -v qmake-qt5 qmake qmake6 | head -n 1)}"
: "${TOOLKIT:=$(nvcc --dryrun -E none.cu 2>&1 | sed -n 's/^#\$ _HERE_=\(.*\)\/bin$/\1/p' | xargs -d '\n' realpath)}"
export QMAKE TOOLKIT

# shellcheck source=tests/auto/tool.bash
. "$KIT/tests/auto/tool.bash"

# What Windows has otherwise: see the end of this file.
OBJ=o

static_library() {
    echo "lib$1.a"
}

use_host() {
    export CUDA_PATH=$TOOLKIT
}

# Clears what would let a build work by accident, and enters an empty project folder. Its name has a
# space, so that every test is a test of quoting.
enter_project() {
    unset LIBRARY_PATH LD_LIBRARY_PATH CPATH CUDA_HOME CUDA_PATH CUDACXX CONDA_PREFIX VIRTUAL_ENV
    unset QMAKEFEATURES QMAKEPATH QMAKESPEC MAKEFLAGS MAKELEVEL NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN
    use_host
    SOURCE="$BATS_TEST_TMPDIR/my project"
    BUILD="$BATS_TEST_TMPDIR/my build"
    mkdir -p "$SOURCE"
    cd "$SOURCE" || return
}

# on_gpu COMMAND: skips the test if there is no GPU. It runs a command such as enter_project, but keeps
# LD_LIBRARY_PATH, which a machine may need to find its driver, and qmake.
on_gpu() {
    local loader_path=${LD_LIBRARY_PATH-}
    nvidia-smi -L 2>/dev/null | grep -q '^GPU' || skip 'needs a GPU'
    "$1" || return
    export LD_LIBRARY_PATH=$loader_path
}

# write FILE LINE...
write() {
    mkdir -p "$(dirname "$1")" || return
    printf '%s\n' "${@:2}" >"$1"
}

# pro FILE LINE...: a project that uses qmake-cuda, and no Qt unless it says so.
pro() {
    write "$1" 'CONFIG -= qt' 'QT = core' "include(\"$KIT/cuda.pri\")" "${@:2}"
}

# project LINE...: app.pro
project() {
    pro app.pro "$@"
}

# A program that prints value(), which k.cu defines as the given expression.
value_program() {
    write main.cpp '#include <cstdio>' 'int value();' 'int main() { std::printf("%d\n", value()); }'
    write k.cu "${@:2}" '__global__ void kernel() {}' "int value() { return $1; }"
}

configure() {
    mkdir -p "$BUILD" && seed_tool "$BUILD" || return
    (cd "$BUILD" && "$QMAKE" "$SOURCE/app.pro" "$@")
}

build() {
    make --no-print-directory -C "$BUILD" "$@"
}

# builds_and_prints EXPECTED [QMAKE ARGUMENT]...
builds_and_prints() {
    configure "${@:2}" && build && prints "$1" "$BUILD/app"
}

# Makes KIT a copy that the test may change.
copy_kit() {
    mkdir -p "$BATS_TEST_TMPDIR/kit"
    cp -r "$KIT"/{cuda.pri,version.txt,features,src} "$BATS_TEST_TMPDIR/kit"
    KIT=$BATS_TEST_TMPDIR/kit
}

# Builds, and prints the names of the sources that were compiled, sorted, on one line.
rebuilt() {
    local log
    log=$(build "$@") || return
    grep -E 'manifest (nvcc|clang|emulate|host) ' <<<"$log" | grep -oE '[^ /]+\.(cu|cpp|c)( |'"'"'|$)' | tr -d " '" | sort | paste -sd ' '
}

# The value of a variable in the Makefile.
makefile_value() {
    local line
    line=$(grep "^$1 *=" "$BUILD/${2:-Makefile}") || fail "the Makefile has no $1" || return
    sed -E 's/^[^=]*= *//; s/[[:space:]]*$//' <<<"$line"
}

# prints EXPECTED COMMAND...
prints() {
    local actual
    actual=$("${@:2}") || return
    [ "$actual" = "$1" ] || fail "expected '$1', got '$actual'"
}

# contains TEXT PART, and lacks TEXT PART
contains() {
    [[ $1 == *"$2"* ]] || fail "'$2' is missing from: $1"
}

lacks() {
    [[ $1 != *"$2"* ]] || fail "'$2' should not be in: $1"
}

# omits PART COMMAND...: the command succeeds and prints something, but not that.
omits() {
    local actual
    actual=$("${@:2}") || return
    [ -n "$actual" ] || fail "'${*:2}' printed nothing" || return
    lacks "$actual" "$1"
}

# refused PART...: qmake fails, with each part in its message.
refused() {
    local part
    run ! configure
    for part; do
        contains "$output" "$part" || return
    done
}

fail() {
    printf '%s\n' "$1" >&2
    return 1
}

# tests/msvc/behaviour.bats runs each test on Windows too, under Wine, unless it has the tag linux: in CI
# those that are tagged windows:qt5 or windows:qt6, and the others with scripts/test --extended.
# shellcheck source=tests/msvc/chain/overrides.bash
[ -z "${WINDOWS_QT-}" ] || . "$KIT/tests/msvc/chain/overrides.bash"
