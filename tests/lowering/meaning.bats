#!/usr/bin/env bats
# Programs print what they did on a GPU, however they are spelt.

load helpers
load ../auto/toolkits

setup() {
    enter_project
}

@test "conversions, shifts, NaNs, fused products and order, optimised and not" {
    as_on_gpu "$LOWERING/programs/values"
    as_on_gpu "$LOWERING/programs/values" CONFIG+=debug
}

@test "temporaries and objects across barriers, split and on fibers" {
    as_on_gpu "$LOWERING/programs/lifetimes"
    prints 'kernel waitDeep stays on fibers' grep -o 'kernel .* stays on fibers' "$BUILD/said"
    as_on_gpu "$LOWERING/programs/lifetimes" CONFIG+=debug
}

@test "active lanes, lockstep and waits, where nothing is inlined" {
    as_on_gpu "$PROGRAMS/lanes" CONFIG+=debug
}

@test "fast maths takes powers by logarithms, and flushes floats alone" {
    lower_kernel NVCCFLAGS+=--use_fast_math <<'END'
#include "four.h"
__global__ void k(int *out, float negative, float exponent, double tiny, float small) {
    out[0] = isnan(powf(negative, exponent));
    out[1] = tiny / 4 > 0;
    out[2] = __float_as_int(small * 1e-10f);
}
int main() { show("fast", 1, k, -3.f, 2.f, 3e-308, 1e-30f); }
END
    prints 'fast: 1 1 0 0' "$BUILD/k"
}

@test "a respelled program prints what the GPU did for the original" {
    local program
    for program in "$PROGRAMS"/{lanes,shifts} "$LOWERING/programs/values" "$KIT/tests/split/programs/barriers"; do
        awk -v seed="${SEED:-1}" -f "$LOWERING/respell.awk" "$program.cu" "$program.cu" >respelled
        run -1 cmp -s <(tail -n +2 respelled) "$program.cu"
        lower_kernel "INCLUDEPATH+=\"${program%/*}\"" <respelled
        timeout 300 "$BUILD/k" >output
        diff "$program.txt" output
    done
}

# gives_the_same_with RELEASE
gives_the_same_with() {
    export _CUDA_LLVM_CONFIG=llvm-config-$1
    as_on_gpu "$LOWERING/programs/values"
    as_on_gpu "$LOWERING/programs/lifetimes" CONFIG+=force_debug_info
    as_on_gpu "$KIT/tests/split/programs/calls"
    grep -F "lowering.llvm-config-$1" "$BUILD/Makefile"
    as_on_gpu "$PROGRAMS/symbols" CONFIG+=debug CONFIG+=gcov
    gcov --no-output "$BUILD"/*.gcda | grep -A1 "symbols.cu'" | grep -E 'executed:(9|100)'
    as_on_gpu "$PROGRAMS/warps" CONFIG+=cuda_emulation_sanitize
}

@test "the oldest LLVM, Ubuntu 24.04's 18, gives the same" {
    local folder
    if ! command -v llvm-config-18; then
        needs_conda
        folder=$(fetch_once llvm-18 from_conda_forge create clangxx=18 llvmdev=18)
        mkdir bin && ln -s "$folder/bin/llvm-config" bin/llvm-config-18
        PATH=$PWD/bin:$PATH
    fi
    gives_the_same_with 18
}

# bats test_tags=extended
@test "so does Debian 13's, 19" {
    gives_the_same_with 19
}

@test "qmake names the packages that are missing" {
    _CUDA_LLVM_CONFIG=no-such-llvm-config run ! lower "$LOWERING/programs/values"
    contains "$output" 'Install clang and llvm-dev'
}
