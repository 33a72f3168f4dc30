#!/usr/bin/env bats
# The split at barriers on LLVM IR.

load helpers

SPLIT=$KIT/tests/split/programs

setup() {
    enter_project
}

@test "only waiting loops and recursion keep a kernel on fibers" {
    as_on_gpu "$SPLIT/fibers"
    prints 'recurses waitsForVolatile waitsInLoop waitsWithStep' \
        xargs <<<"$(sed -n 's/.* kernel \(.*\) stays on fibers.*/\1/p' "$BUILD/said" | sort)"
}

@test "CUB's and cooperative groups' reductions are split, and a counted loop over volatile memory" {
    lower_kernel <<'END'
#include "four.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_reduce.cuh>
namespace cg = cooperative_groups;
__global__ void k(int *out, int count) {
    __shared__ volatile int parts[64];
    parts[threadIdx.x] = 0;
    for (int i = threadIdx.x; i < count; i += blockDim.x)
        parts[threadIdx.x] += i;
    const float ofBlock = cub::BlockReduce<float, 64>().Sum(float(parts[threadIdx.x]));
    const int ofWarp = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), int(threadIdx.x), cg::plus<int>());
    if (threadIdx.x == 0) out[0] = ofBlock;
    if (threadIdx.x % 32 == 0) out[1 + threadIdx.x / 32] = ofWarp;
}
int main() { show("sums", 64, k, 100); }
END
    contains "$(<"$BUILD/said")" 'kernel k is split'
    prints 'sums: 4950 496 1520 0' "$BUILD/k"
}

@test "random kernels with classes, references and temporaries give the same, split and on fibers" {
    awk -v seed="${SEED:-1}" -v count=16 -f "$LOWERING/generate.awk" >random
    lower_kernel CUDA_ARCH=80 CONFIG+=warn_off <random
    prints 16 grep -c 'is split' "$BUILD/said"
    timeout 300 "$BUILD/k" >of-split
    lower_kernel CUDA_ARCH=80 CONFIG+=warn_off CONFIG+=debug <random
    timeout 300 "$BUILD/k" >of-fibers
    prints 64 grep -c '^k' of-fibers
    diff of-fibers of-split
}

@test "bytes behind a guard are those of the threads that pass it, and no others" {
    lower_kernel <<'END'
#include <cstdio>
__global__ void k(unsigned char *image, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x - 1, y = threadIdx.y;
    if (unsigned(x) >= unsigned(width) || y >= height || x == 5) return;
    image[y * 100 + x] += 1;
}
int main() {
    unsigned char *image;
    int wrong = 0;
    cudaMallocManaged(&image, 800);
    cudaMemset(image, 0, 800);
    k<<<3, dim3(40, 8)>>>(image, 70, 5);
    cudaDeviceSynchronize();
    for (int i = 0; i < 800; ++i) wrong += image[i] != (i < 500 && i % 100 < 70 && i % 100 != 5);
    printf("%d\n", wrong);
}
END
    prints 0 "$BUILD/k"
}

@test "a vectorised loop still names the thread that faults, and a misaligned argument is seen" {
    lower_kernel <<'END'
#include "four.h"
__global__ void k(int *out, const int *in, const int *second, unsigned from) {
    const unsigned t = threadIdx.x;
    int value = in[t];
    if (t >= from) value += second[t];
    out[t] = value;
}
int main(int count, char **) {
    char *bytes;
    cudaMalloc(&bytes, 1024);
    const int *in = reinterpret_cast<int *>(bytes + (count > 1 ? 2 : 0));
    show("", 64, k, in, static_cast<const int *>(nullptr), 43U);
}
END
    run -1 "$BUILD/k"
    contains "$output" 'k.cu:5: error: illegal memory access'
    contains "$output" 'thread (43,0,0)'
    run -1 "$BUILD/k" misaligned
    contains "$output" 'k.cu:4: error: misaligned access'
    contains "$output" cudaErrorMisalignedAddress
}

@test "the code grows in proportion to the number of shuffles" {
    local count sizes=()
    for count in 20 80; do
        {
            echo '__global__ void k(int *out) { int a = out[threadIdx.x];'
            seq "$count" | sed 's/.*/if (out[&] != 1) a = max(a, __shfl_xor_sync(~0u, a, &) + &);/'
            echo 'out[threadIdx.x] = a; } int main() {}'
        } | lower_kernel
        sizes+=("$(size "$BUILD/k" | awk 'END { print $1 }')")
    done
    [ "${sizes[1]}" -lt $((5 * sizes[0])) ]
}
