#!/usr/bin/env bats
# Programs print what they did on a GPU, however they are spelt.

load helpers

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

@test "the oldest LLVM that is installed gives the same" {
    local release
    for release in 18 19 20 21 22 ''; do
        command -v "clang++-$release" && [ -e "$("llvm-config-$release" --includedir)/llvm-c/Core.h" ] && break
    done
    [ -n "$release" ] || skip "needs an LLVM that has its release in its name"
    export _CUDA_LLVM_CONFIG=llvm-config-$release
    as_on_gpu "$LOWERING/programs/values"
    as_on_gpu "$LOWERING/programs/lifetimes" CONFIG+=force_debug_info
    as_on_gpu "$KIT/tests/split/programs/calls"
    grep -F "lowering.llvm-config-$release" "$BUILD/Makefile"
}

@test "qmake names the packages that are missing" {
    _CUDA_LLVM_CONFIG=no-such-llvm-config run ! lower "$LOWERING/programs/values"
    contains "$output" 'Install clang and llvm-dev'
}
