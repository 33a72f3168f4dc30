# For tests that build with cuda_emulation.

load "${BASH_SOURCE[0]%/*}/../auto/helpers"
load "${BASH_SOURCE[0]%/*}/../recorded/programs"

# The folder of the programs that the functions below name. Other areas set their own.
PROGRAMS=$KIT/tests/emulation/programs

# One emulator for each compiler serves the whole run.
export _CUDA_EMULATOR_ROOT=${_CUDA_EMULATOR_ROOT:-${TEST_SCRATCH:-$BATS_RUN_TMPDIR}/emulator}

# emulated LINE...: app.pro, emulated
emulated() {
    project 'CONFIG += cuda_emulation' "$@"
}

# build_kernel [QMAKE-ARGUMENT...] <SOURCE: builds $BUILD/app from k.cu
build_kernel() {
    cat >k.cu || return
    emulated 'SOURCES = k.cu' || return
    configure "$@" || return
    build -s
}

# build_program NAME [QMAKE-ARGUMENT...]: builds $BUILD/NAME, with no warning
build_program() {
    make_program "$BUILD" "$PROGRAMS/$1" "${@:2}" || return
    ! grep warning "$BUILD/said" >&2
}

# prints_as_gpu NAME COMMAND...: the command succeeds, and prints what NAME did on a real GPU
prints_as_gpu() {
    mkdir -p "$BUILD" || return
    timeout 300 "${@:2}" >"$BUILD/output" || return
    is_as_recorded "$PROGRAMS/$1" "$BUILD/output"
}

# matches_gpu NAME [QMAKE-ARGUMENT...]: if it has split kernels, also with them on fibers
matches_gpu() {
    build_program "$1" CONFIG+=cuda_emulation "${@:2}" || return
    prints_as_gpu "$1" "$BUILD/$1" || return
    if [[ $(nm "$BUILD/$1") = *cuemu_steer_begin* ]]; then
        matches_gpu "$@" DEFINES+=CUEMU_NO_SPLIT
    fi
}
