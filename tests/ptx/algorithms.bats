#!/usr/bin/env bats
# The toolkit's own CUB and Thrust, emulated.
# bats file_tags=slow

load helpers
load ../auto/toolkits

@test "CUB at each level, beside Thrust" {
    matches_gpu algorithms
}

# A block's barrier, CUB and Thrust. With an argument, a functor writes past a vector.
write_mixture() {
    cat >k.cu <<'EOF'
#include <cub/block/block_reduce.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <cstdio>
struct Write { int *to; __device__ void operator()(int i) const { to[i] = -i; } };
__global__ void count(int *total) {
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ cub::BlockReduce<int, 64>::TempStorage storage;
    if (threadIdx.x == 0)
        init(&barrier, blockDim.x);
    __syncthreads();
    cuda::atomic_ref<int, cuda::thread_scope_device> counter(*total);
    counter.fetch_add(1);
    barrier.arrive_and_wait();
    const int sum = cub::BlockReduce<int, 64>(storage).Sum(counter.load());
    if (threadIdx.x == 0)
        counter.store(sum);
}
int main(int words, char **) {
    thrust::device_vector<int> v(200000);
    thrust::for_each_n(thrust::device, thrust::counting_iterator<int>(0), 199999 + words, Write{ v.data().get() });
    count<<<1, 64>>>(v.data().get());
    thrust::sort(v.begin(), v.end());
    printf("%d %d %d\n", int(v[0]), int(v[100000]), int(v[199999]));
}
EOF
}

@test "the sanitizer passes a right program with Thrust, and names a functor's fault" {
    write_mixture
    emulated 'SOURCES = k.cu' 'CONFIG += cuda_emulation_sanitize debug'
    configure
    build -s
    prints '-199999 -99999 4096' "$BUILD/app"
    run ! "$BUILD/app" overrun
    contains "$output" 'k.cu:7'
}

@test "the headers of the newest toolkit" {
    write_mixture
    local root
    root=$(newest_toolkit)
    emulated 'SOURCES = k.cu' 'CONFIG += debug' "CUDA_DIR = $root"
    configure
    build -s
    prints '-199999 -99999 4096' "$BUILD/app"
}

@test "Thrust scans in a file that has cuda_rdc, and whose accesses are checked for alignment" {
    cat >k.cu <<'END'
#include <thrust/execution_policy.h>
#include <thrust/scan.h>
#include <cstdio>
__global__ void fill(float *values) { reinterpret_cast<float2 *>(values)[threadIdx.x] = { 1, 2 }; }
int main()
{
    float *values;
    cudaMallocManaged(&values, 64 * sizeof(float));
    fill<<<1, 32>>>(values);
    thrust::inclusive_scan(thrust::device, values, values + 64, values);
    std::printf("%g\n", values[63]);
}
END
    emulated 'SOURCES = k.cu' 'CONFIG += cuda_rdc c++17' 'CUDA_ARCH = 80'
    builds_and_prints 96
}

# Its kernels are launched as dependent ones, and from sm_90 on they wait for each other.
@test "Thrust sorts with a comparison of the user's" {
    cat >k.cu <<'END'
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <algorithm>
#include <cstdio>
#include <vector>
struct ByLastDigits { __host__ __device__ bool operator()(int a, int b) const { return a % 1000 < b % 1000; } };
int main()
{
    const int count = 20011;
    int *values;
    cudaMallocManaged(&values, count * sizeof(int));
    for (int i = 0; i < count; ++i)
        values[i] = i * 7919;
    std::vector<int> expected(values, values + count);
    std::stable_sort(expected.begin(), expected.end(), ByLastDigits());
    thrust::stable_sort(thrust::device, values, values + count, ByLastDigits());
    std::puts(std::equal(expected.begin(), expected.end(), values) ? "sorted" : "wrong");
}
END
    emulated 'SOURCES = k.cu' 'CONFIG += c++17' 'CUDA_ARCH = 90'
    builds_and_prints sorted
}
