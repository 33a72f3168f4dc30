# For tests of the passes over LLVM IR.

load "${BASH_SOURCE[0]%/*}/../emulation/helpers"

LOWERING=$KIT/tests/lowering

# lower PROGRAM [QMAKE-ARGUMENT...]: builds $BUILD/NAME from PROGRAM.cu, and keeps the notes in $BUILD/said
lower() {
    rm -rf "$BUILD" || return
    make_program "$BUILD" "$1" CONFIG+=cuda_emulation CONFIG+=cuda_verbose "${@:2}"
}

# as_on_gpu PROGRAM [QMAKE-ARGUMENT...]: it prints what it did on a GPU
as_on_gpu() {
    lower "$@" || return
    PROGRAMS=${1%/*} prints_as_gpu "${1##*/}" "$BUILD/${1##*/}"
}

# lower_kernel [QMAKE-ARGUMENT...] <SOURCE: builds $BUILD/k from k.cu
lower_kernel() {
    cat >k.cu || return
    lower "$PWD/k" "INCLUDEPATH+=\"$LOWERING\" \"$LOWERING/programs\"" "$@"
}
