#!/usr/bin/env bats
# Inline PTX and tensor cores, emulated.

load helpers

@test "each instruction gives the GPU's results for random operands" {
    matches_gpu instructions CONFIG+=debug
}

@test "asm statements as programs write them, and libcu++'s atomics, barriers and copies" {
    matches_gpu statements
}

@test "wmma holds and rounds as the GPU does, in each type, shape and layout" {
    matches_gpu wmma
}

@test "what is not emulated is refused by name at its line, and only where it is used" {
    run ! build_kernel <<'EOF'
inline __device__ void unused() { asm("pmevent 2;"); }
__global__ void instruction(int *out) {
    asm volatile("add.s32 %0, %0, 1;\n\t"
                 "wgmma.fence.sync.aligned;" : "+r"(*out));
}
__global__ void modifier(int *out) { asm("add.odd.s32 %0, %0, 1;" : "+r"(*out)); }
__global__ void special(int *out) { asm("mov.u32 %0, %%pm3;" : "=r"(*out)); }
__global__ void operand(int *out) { asm("mov.u32 %0, %1;" : "=r"(*out)); }
int main() {}
EOF
    contains "$(grep 'k.cu:3:.*error' <<<"$output")" "does not emulate wgmma.fence.sync.aligned in inline PTX"
    contains "$(grep 'k.cu:6:.*error' <<<"$output")" "add.odd.s32"
    contains "$(grep 'k.cu:7:.*error' <<<"$output")" "%pm3"
    contains "$(grep 'k.cu:8:.*error' <<<"$output")" "%1"
    lacks "$output" pmevent
}

@test "a misaligned access, and what a system header cannot run, fail the kernel at their line" {
    write library.h '#pragma GCC system_header' 'inline __device__ void event() { asm volatile("pmevent 1;"); }'
    build_kernel <<'EOF'
#include "library.h"
#include <cstdio>
__device__ int4 data[2];
__global__ void kernel(int which) {
    if (which == 2)
        asm volatile("st.v2.u32 [%0+4], {1, 2};" : : "l"(data));
    if (which == 3)
        event();
}
int main(int count, char **) {
    kernel<<<1, 1>>>(count);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
EOF
    run -0 "$BUILD/app"
    [ "$output" = cudaSuccess ]
    run -0 "$BUILD/app" misaligned
    contains "$output" "k.cu:6: error: a misaligned address"
    contains "$output" cudaErrorMisalignedAddress
    run -0 "$BUILD/app" unknown instruction
    contains "$output" "library.h:2: error: cuda_emulation does not emulate pmevent"
    contains "$output" cudaErrorIllegalInstruction
}

@test "fragments of less than a byte are refused" {
    run ! build_kernel <<'EOF'
#include <mma.h>
using namespace nvcuda::wmma;
__global__ void kernel() { fragment<matrix_a, 8, 8, 32, experimental::precision::u4, row_major> a; }
int main() {}
EOF
    contains "$output" "cuda_emulation does not emulate fragments of this type"
}
