#!/usr/bin/env bats
# What nvcc takes and a C++ compiler would not, and what a .cu must not get beyond nvcc.
# shellcheck disable=SC2030,SC2031

load helpers

setup() {
    enter_project
}

@test "device code may have what only nvcc allows" {
    local spec
    for spec in linux-g++ linux-clang; do
        BUILD=$BATS_TEST_TMPDIR/$spec
        build_kernel -spec $spec <<'END'
#include <cstdio>
template<class T> struct Scale { template<int N> __device__ static T by(T v) { return v * N; } };
template<class T, int N> __device__ T scaled(T v) { return Scale<T>::by<N>(v); }
__device__ int choose(int v) {
    switch (v) {
    case 0:
        const int twice = 2 * v, *at = &twice;
        v += *at + 1;
        break;
    case 1:
        using Small = short;
        int kept = 5;
        v = kept;
    case 2:
        kept = Small(10);
        v += kept;
    }
    return v;
}
__global__ void k(int v) {
    __shared__ union { int count; float sum; };
    if (threadIdx.x == 0) sum = 1;
    __syncthreads();
    if (threadIdx.x == 3)
        printf("%d %d %d %d %x %d %g\n", scaled<int, 3>(v), choose(0), choose(1), choose(2), count,
               int(sizeof exp10(1.f)), exp10(2));
}
int main() { k<<<1, 4>>>(7); return cudaDeviceSynchronize(); }
END
        prints '21 1 15 12 3f800000 4 100' "$BUILD/app"
    done
}

@test "empty braces clear a pair of halves, and 16 bytes are exchanged at once" {
    build_kernel CUDA_ARCH=90 <<'END'
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
struct alignas(16) Wide { long low, high; };
__device__ Wide wide = { 1, 2 };
__global__ void k(float v) {
    half2 pair = __float2half2_rn(v);
    nv_bfloat162 other = __float2bfloat162_rn(v);
    pair = {};
    other = {};
    const Wide old = atomicExch(&wide, Wide{ 3, 4 });
    printf("%g %g %ld %ld\n", __high2float(pair), __high2float(other), old.high, wide.high);
}
int main() { k<<<1, 1>>>(2); return cudaDeviceSynchronize(); }
END
    prints '0 0 2 4' "$BUILD/app"
}

@test "host code that checks a kernel's results may let an int overflow, as g++ does" {
    build_kernel <<'END'
__global__ void square(int *all) { all[blockIdx.x] = blockIdx.x * blockIdx.x; }
int main() {
    int *all;
    cudaMallocManaged(&all, 100000 * sizeof *all);
    square<<<100000, 1>>>(all);
    cudaDeviceSynchronize();
    for (int i = 0; i < 100000; ++i)
        if (all[i] != i * i) return 1;
}
END
    "$BUILD/app"
}

@test "host code may clear an array whose length is a variable" {
    build_kernel <<'END'
#include <cstdio>
constexpr int N = 2;
int main(int count, char **) {
    struct Local { int fixed[N] = { 0 }; } local;
    for (int round = 0; round < 2; ++round) {
        unsigned long all[count + 2] = { 0 };
        float grid[N][count] {};
        printf("%lu %g %d ", all[2]++, grid[1][0]++, local.fixed[1]);
    }
}
END
    prints '0 0 0 0 0 0 ' "$BUILD/app"
}

@test "OpenMP is on only if the project asks for it" {
    build_kernel <<'END'
#include <cstdio>
int main() {
    int threads = 0;
#pragma omp parallel num_threads(3) reduction(+ : threads)
    ++threads;
#ifdef _OPENMP
    threads += 10;
#endif
    printf("%d\n", threads);
}
END
    prints 1 "$BUILD/app"
    emulated 'SOURCES = k.cu' 'NVCCFLAGS += -Xcompiler -fopenmp' 'LIBS += -fopenmp'
    builds_and_prints 13
}

@test "the compiler may be a wrapper that adds a shared library to each link, as mpicxx does" {
    local wrapper=$BATS_TEST_TMPDIR/wrapper
    cc -shared -fPIC -x c - -o librank.so <<<'int rank(void) { return 7; }'
    # shellcheck disable=SC2016
    write "$wrapper" '#!/bin/sh' 'for word; do case $word in -c | -E) exec g++ "$@" ;; esac; done' \
        "exec g++ \"\$@\" '-L$PWD' '-Wl,-rpath,$PWD' -lrank"
    chmod +x "$wrapper"
    write k.cu '#include <cstdio>' 'extern "C" int rank();' '__global__ void k(int n) { printf("%d\n", n); }' \
        'int main() { k<<<1, 1>>>(rank()); return cudaDeviceSynchronize(); }'
    emulated 'SOURCES = k.cu' "QMAKE_CXX = $wrapper" "QMAKE_LINK = $wrapper"
    builds_and_prints 7
}
