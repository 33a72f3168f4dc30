#!/usr/bin/env bats
# gdb, the sanitizer, separable compilation and errors, with lowered kernels.
# shellcheck disable=SC2016

load helpers

setup() {
    enter_project
}

@test "gdb stops at a thread's line, reads shared memory and steps over a barrier" {
    lower_kernel CONFIG+=debug <<'END'
#include "four.h"
__global__ void k(int *out) {
    __shared__ int tile[64];
    tile[threadIdx.x] = 100 + threadIdx.x;
    __syncthreads();
    int other = tile[63 - threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = other;
}
int main() { show("", 64, k); }
END
    run -0 timeout 300 gdb -nx -batch -ex 'break k.cu:6 if threadIdx.x == 40' -ex run \
        -ex 'print tile[5]' -ex next -ex 'print other' -ex next -ex 'print threadIdx' "$BUILD/k"
    contains "$output" '$1 = 105'
    contains "$output" '$2 = 123'
    contains "$output" '$3 = {x = 40, y = 0, z = 0}'
}

@test "the sanitizer finds a missing barrier at its lines, and nothing once it is there" {
    lower_kernel CONFIG+=cuda_emulation_sanitize <<'END'
#include "four.h"
__global__ void k(int *out, bool waits) {
    __shared__ int tile[64]; extern __shared__ int unused[];
    tile[threadIdx.x] = threadIdx.x;
    if (waits) __syncthreads();
    if (threadIdx.x == 63) out[0] = atomicAdd(&tile[1], 0);
    if (threadIdx.x == 62) out[1] = 0;
}
int main(int count, char **) { show("read", 64, k, count > 1); }
END
    run -1 "$BUILD/k"
    contains "$output" 'k.cu:6: error: '
    contains "$output" 'k.cu:4: note: '
    prints 'read: 1 0 0 0' "$BUILD/k" waits
}

@test "with cuda_rdc, a barrier in another file keeps its kernel on fibers" {
    write other.cu '__device__ int all(int vote) { return __syncthreads_count(vote); }'
    lower_kernel CONFIG+=cuda_rdc "SOURCES+=\"$PWD/other.cu\"" <<'END'
#include "four.h"
__device__ int all(int vote);
__global__ void far(int *out) { out[threadIdx.x] = all(threadIdx.x % 2); }
__global__ void near(int *out) { out[threadIdx.x] = __syncthreads_count(sinf(threadIdx.x) > 0); }
int main() { show("far", 6, far); show("near", 6, near); }
END
    contains "$(<"$BUILD/said")" 'kernel far stays on fibers'
    contains "$(<"$BUILD/said")" 'kernel near is split'
    prints $'far: 3 3 3 3\nnear: 3 3 3 3' "$BUILD/k"
}

@test "a kernel's call of a host function is an error at its line" {
    run ! lower_kernel <<'END'
float twice(float x) { return 2 * x; }
__global__ void k(float *data) {
    data[0] = twice(data[0]);
}
int main() {}
END
    grep -E 'k\.cu:3:[0-9]+: error: calling a __host__ function' <<<"$output"
}
