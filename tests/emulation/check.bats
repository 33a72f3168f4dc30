#!/usr/bin/env bats
# What nvcc refuses does not pass in an emulated build: at once if it is easy to see, and else in make cuda-check.

load helpers

setup() {
    enter_project
}

# refuses MESSAGE LINE [REMEDY]: the line, as a file's second, is an error unless qmake is given the remedy
refuses() {
    run ! build_kernel <<<$'#include <algorithm>\n'"$2"$'\nint main() {}'
    contains "$(grep -E 'k\.cu:2(:[0-9]+)?: error: ' <<<"$output")" "$1" || return
    [ -z "${3-}" ] || { configure "$3" && build -s; }
}

@test "the emulated build refuses the commonest mistakes at their line, and names the remedy" {
    refuses --expt-relaxed-constexpr '__global__ void k(int *p) { *p = std::min(p[1], p[2]); }' \
        NVCCFLAGS+=--expt-relaxed-constexpr
    refuses --extended-lambda 'template<class F> __global__ void k(F f) { f(); } void f() { k<<<1, 1>>>([] __device__() {}); }' \
        NVCCFLAGS+=--extended-lambda
    refuses 'CUDA_ARCH = 80' '__global__ void k(unsigned *p) { *p = __reduce_add_sync(~0u, *p); }' CUDA_ARCH=80
    refuses 'take 80000 bytes' '__constant__ float a[10000], b[10000]; __global__ void k(float *p) { *p = *a + *b; }'
    refuses 'exception handling' '__global__ void k(int *p) { if (*p) throw 1; }'
}

@test "cuda-check has nvcc compile what has changed, as for a GPU, and make check includes it" {
    write shared.h '#define SIZE 100'
    write a.cu '#include "shared.h"' 'struct P { float v[SIZE]; };' '__global__ void k(P p, float *o) { *o = p.v[1]; }' \
        'int main() {}'
    write b.cu '#if !defined(QMAKE_CUDA_EMULATION) && (FROM_FLAGS != 2 || __CUDA_ARCH_LIST__ != 860)' '#error' '#endif'
    emulated 'SOURCES = a.cu b.cu' 'NVCCFLAGS += -DFROM_FLAGS=2' 'CUDA_ARCH = 8.6'
    configure
    run -0 build
    lacks "$output" checked
    run -0 build cuda-check
    prints 2 grep -c '\.checked' <<<"$output"
    run -0 build cuda-check
    lacks "$output" .checked

    write shared.h '#define SIZE 10000'
    build -s
    run -2 build check
    grep -E 'a\.cu:3:.*error: .*parameter' <<<"$output"
    lacks "$output" b.cu.checked
    run -2 build cuda-check

    write shared.h '#define SIZE 100'
    write b.cu '#ifndef QMAKE_CUDA_EMULATION' '__global__ void only() { missing(); }' '#endif'
    run -2 build cuda-check
    grep -E 'b\.cu:2:.*error: .*missing' <<<"$output"
}

@test "cuda-check works at the top of a subdirs project, with two configurations and a project that has no CUDA" {
    pro app.pro 'TEMPLATE = subdirs' 'SUBDIRS = plain kernels'
    write plain/plain.pro 'CONFIG -= qt' 'SOURCES = main.cpp'
    write plain/main.cpp 'int main() {}'
    pro kernels/kernels.pro 'CONFIG += cuda_emulation debug_and_release' 'SOURCES = k.cu'
    write kernels/k.cu '__device__ int d() { return 1; }' 'int main() { return d(); }'
    configure
    run -2 build cuda-check
    grep -E 'k\.cu:2:.*error: calling a __device__ function' <<<"$output"
    write kernels/k.cu 'int main() {}'
    build cuda-check
}
