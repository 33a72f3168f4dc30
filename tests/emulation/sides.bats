#!/usr/bin/env bats
# A .cu is compiled once for each pass, with what nvcc would get, and the two objects are joined.
# shellcheck disable=SC2016
# shellcheck disable=SC2154

load helpers

setup() {
    enter_project
}

@test "device code that calls a host function is refused at the line of the call" {
    run ! build_kernel <<'END'
float twice(float x) { return 2 * x; }
struct Table { float find(int) const; static int rows(); };
template<class T> __device__ int unused(T t) { return t.rows(); }
__global__ void k(float *data) {
    data[0] = sizeof twice(0);
    data[1] = twice(data[1]);
    data[2] = Table::rows();
}
int main() {}
END
    prints 'k.cu:6 k.cu:7' xargs <<<"$(grep -oP 'k\.cu:\d+(?=:\d+: error: .*calling a __host__ function)' <<<"$output" | sort -u)"
}

@test "a host function that is reached by way of a template ends the kernel, and is named" {
    build_kernel <<'END'
#include <cstdio>
int onHost(int x) { return x; }
template<class T> __host__ __device__ T either(T x) { return onHost(x); }
__global__ void k(int x) { printf("%d\n", either(x)); }
int main() { k<<<1, 1>>>(either(1)); puts(cudaGetErrorName(cudaDeviceSynchronize())); }
END
    run -0 --separate-stderr "$BUILD/app"
    prints cudaErrorLaunchFailure echo "$output"
    contains "$stderr" 'k.cu:2: error: device code called this __host__ function'
}

@test "a kernel that only the host pass instantiates cannot be launched, as on a GPU" {
    build_kernel <<'END'
#include <cstdio>
template<int> __global__ void k() {}
int main() {
#ifndef __CUDA_ARCH__
    k<1><<<1, 1>>>();
#endif
    puts(cudaGetErrorName(cudaGetLastError()));
}
END
    run -0 --separate-stderr "$BUILD/app"
    prints cudaErrorInvalidDeviceFunction echo "$output"
}

@test "with cuda_rdc, each pass calls its own body in another file, and variables are shared" {
    write shape.h 'namespace plane { struct Shape { __host__ __device__ Shape(); __host__ __device__ int side() const; int made; }; }' \
        '__host__ __device__ int operator!(plane::Shape); extern __managed__ int total; extern "C" __device__ int plain();'
    write shape.cu '#include "shape.h"' '#ifdef __CUDA_ARCH__' '#define SIDE 1' '#else' '#define SIDE 2' '#endif' \
        '__host__ __device__ plane::Shape::Shape() : made(SIDE) {}' 'int plane::Shape::side() const { return 10 * SIDE + made; }' \
        '__host__ __device__ int operator!(plane::Shape) { return 100 * SIDE; }' \
        '__managed__ int total = 5000; __device__ int plain() { return 1000; }'
    write k.cu '#include "shape.h"' '#include <cstdio>' \
        'inline __host__ __device__ int sum() { return plane::Shape().side() + !plane::Shape(); }' \
        '__global__ void k() { total += sum() + plain(); }' \
        'int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); printf("%d %d\n", total, sum()); }'
    emulated 'CONFIG += cuda_rdc debug' 'SOURCES = k.cu shape.cu'
    builds_and_prints '6111 222'
}

@test "a warning in text that both passes read is shown once" {
    run -0 build_kernel <<<$'__host__ __device__ int f(int a, int b) { if (a = b) return 1; return 0; }\nint main() {}'
    prints 1 grep -c 'warning:' <<<"$output"
}

@test "nvcc's options count by every way they come, and an options file is a dependency" {
    write 'my folder/found.h' '#define FOUND 1'
    printf '\xef\xbb\xbf-DIN_FILE=2 -I"%s"\r\n--options-file %s -arch sm_86\r\n' "$PWD/my folder" nested.txt >flags.txt
    write k.cu '#include "found.h"' '#include <cstdio>' '#define TEXT(...) #__VA_ARGS__' '#define SHOW(...) TEXT(__VA_ARGS__)' \
        '__global__ void k(float x) { printf("%d\n", __float_as_int(x * 1e-10f)); }' \
        'int main() { puts(SHOW(FOUND IN_FILE NESTED PAIR BEFORE AFTER HOST GONE __CUDA_ARCH_LIST__ __CUDACC_EXTENDED_LAMBDA__));' \
        '    k<<<1, 1>>>(1e-30f); cudaDeviceSynchronize(); }'
    emulated 'SOURCES = k.cu'
    configure
    echo --define-macro NESTED=3 >"$BUILD/nested.txt"
    cp flags.txt "$BUILD"
    local flags="NVCCFLAGS=-optf=flags.txt '-DPAIR=4\\,5,GONE' -UGONE -Xcompiler -O1,-DHOST=8 -Xptxas -DGONE --extended-lambda -ftz true"
    export NVCC_PREPEND_FLAGS=-DBEFORE=6 NVCC_APPEND_FLAGS='-D AFTER=7'
    build -s "$flags"
    prints $'1 2 3 4,5 6 7 8 GONE 860 1\n0' "$BUILD/app"

    echo -DNESTED=9 >"$BUILD/nested.txt"
    build -s "$flags"
    contains "$("$BUILD/app")" '1 2 9 '
    rm "$BUILD/nested.txt"
    run ! build -s "$flags"
    contains "$output" 'cannot read the options file nested.txt'
}

@test "ccache has both passes after make clean" {
    export CCACHE_DIR=$PWD/cache
    build_kernel CONFIG+=ccache <<<'__global__ void k() {} int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }'
    build -s clean
    ccache --zero-stats
    build -s
    "$BUILD/app"
    run -0 ccache --print-stats
    grep -P '^cache_miss\t0$' <<<"$output"
    prints 2 awk '/^(direct|preprocessed)_cache_hit/ { hits += $2 } END { print hits }' <<<"$output"
}

@test "a program runs on a CPU without AVX, and its products are still fused" {
    [ "$(uname -m)" = x86_64 ] || skip "only x86-64 has such CPUs"
    build_kernel <<'END'
#include <cstdio>
__global__ void k(float a, float b, float c) {
    __shared__ float all[64];
    all[threadIdx.y * 8 + threadIdx.x] = a * b + c + threadIdx.y;
    __syncthreads();
    if (threadIdx.x + threadIdx.y == 0) printf("%g %g\n", all[0], all[63]);
}
int main() { k<<<2, dim3(8, 8)>>>(0.1f, 10, -1); return cudaDeviceSynchronize(); }
END
    prints $'1.49012e-08 7\n1.49012e-08 7' qemu-x86_64 -cpu Nehalem "$BUILD/app"
}

@test "gcov gets one file, with the user's functions alone and the counts of both passes" {
    build_kernel CONFIG+=gcov CONFIG+=debug <<'END'
__host__ __device__ int either(int x) {
    return x;
}
__global__ void unused(int *p) {
    *p = 2;
}
__global__ void used(int *p) {
    p[threadIdx.x] = either(1);
}
int main() { int *p; cudaMalloc(&p, 16); used<<<1, 4>>>(p); return either(cudaDeviceSynchronize()); }
END
    cd "$BUILD"
    ./app
    run -0 gcov --stdout --relative-only --branch-probabilities --demangled-names k.*.gcda
    output=$(sed -n '/Source:.*k\.cu$/,/:   10:/p' <<<"$output")
    grep -E '^ +5: +2:' <<<"$output"
    grep -E '^ +#####: +5:' <<<"$output"
    grep -E '^ +4: +8:' <<<"$output"
    prints 'either either main unused used' xargs <<<"$(sed -n 's/^function \([a-z]*\).*/\1/p' <<<"$output" | sort)"
}
