# For tests that build with cuda_emulation.

load "${BASH_SOURCE[0]%/*}/../auto/helpers"

PROGRAMS=$KIT/tests/emulation/programs

# One emulator for each compiler serves the whole run.
export _CUDA_EMULATOR_ROOT=${_CUDA_EMULATOR_ROOT:-${TEST_SCRATCH:-$BATS_RUN_TMPDIR}/emulator}

# emulated LINE...: app.pro, emulated
emulated() {
    project 'CONFIG += cuda_emulation' "$@"
}

# build_kernel [QMAKE-ARGUMENT...] <SOURCE: builds $BUILD/app from k.cu
build_kernel() {
    cat >k.cu
    emulated 'SOURCES = k.cu'
    configure "$@"
    build -s
}

# build_program NAME [QMAKE-ARGUMENT...]: builds $BUILD/NAME from programs/NAME.cu, with no warning
build_program() {
    local messages
    mkdir -p "$BUILD"
    (cd "$BUILD" && "$QMAKE" "$PROGRAMS/program.pro" "PROGRAM=$1" "${@:2}")
    messages=$(build -s 2>&1) || fail "$messages" || return
    lacks "$messages" warning
}

# prints_as_gpu NAME COMMAND...: the command succeeds, and prints what NAME did on a real GPU
prints_as_gpu() {
    timeout 120 "${@:2}" >"$BUILD/output"
    diff "$PROGRAMS/$1.txt" "$BUILD/output"
}

# matches_gpu NAME [QMAKE-ARGUMENT...]: if it has split kernels, also with them on fibers
matches_gpu() {
    build_program "$1" CONFIG+=cuda_emulation "${@:2}"
    prints_as_gpu "$1" "$BUILD/$1"
    if [[ $(nm "$BUILD/$1") = *run_split* ]]; then
        matches_gpu "$@" DEFINES+=CUEMU_NO_SPLIT
    fi
}
