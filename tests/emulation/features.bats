#!/usr/bin/env bats
# The parts of CUDA beyond kernels and streams print, emulated, what they printed on a real GPU.
# bats file_tags=slow

load helpers

setup() {
    enter_project
}

@test "textures: address modes, filters, layers, cubes and mipmaps" {
    matches_gpu textures
}

# bats test_tags=quick
@test "arrays and surfaces, and an access outside one at its line" {
    run matches_gpu surfaces
    [ "$status" -eq 0 ]
    contains "$output" "surfaces.cu:$(grep -n 'surf2Dwrite(0' "$PROGRAMS/surfaces.cu" | cut -d: -f1): error: an access outside a surface"
}

@test "graphs, with updates, conditions and memory" {
    matches_gpu graphs
}

@test "stream capture and stream-ordered allocation" {
    matches_gpu capture
}

@test "cooperative groups and launches" {
    matches_gpu groups
}

@test "cooperative groups for a newer GPU, whose code differs" {
    matches_gpu groups CUDA_ARCH=90 CONFIG+=debug
}

@test "a grid's barrier in an ordinary launch says what it needs" {
    build_kernel <<'CUDA'
#include <cooperative_groups.h>
__global__ void kernel() { cooperative_groups::this_grid().sync(); }
int main() { kernel<<<64, 1>>>(); return cudaDeviceSynchronize() != cudaErrorLaunchFailure; }
CUDA
    run timeout 60 "$BUILD/app"
    [ "$status" -eq 0 ]
    contains "$output" "needs cudaLaunchCooperativeKernel"
}

@test "launches from kernels" {
    matches_gpu children
}

@test "each thread of a kernel has its own last error" {
    build_kernel CONFIG+=cuda_rdc <<'CUDA'
#include <cstdio>
__global__ void child() {}
__global__ void parent(int *failures) {
    child<<<1, threadIdx.x == 5 && blockIdx.x == 0 ? 5000 : 1>>>();
    __syncthreads();
    if (cudaPeekAtLastError() != cudaSuccess) atomicAdd(failures, threadIdx.x);
}
int main() {
    int *failures;
    cudaMallocManaged(&failures, sizeof *failures);
    *failures = 0;
    parent<<<8, 8>>>(failures);
    cudaDeviceSynchronize();
    printf("%d\n", *failures);
}
CUDA
    prints 5 "$BUILD/app"
}

@test "half and bfloat16" {
    matches_gpu halves
}

@test "cuRAND in kernels" {
    matches_gpu random
}

@test "shifts past the width of the type" {
    matches_gpu shifts
}

@test "a member template called without 'template', as nvcc allows" {
    build_kernel <<'CUDA'
template<int N> struct Scale {
    int size;
    template<int M> __device__ int times(int x) { return N * M * x; }
};
__device__ int both(bool a, bool b) { return a + b; }
__managed__ int result;
template<int N> __global__ void kernel() {
    Scale<N> scale = { 1 };
    result = scale.times<3>(5) + both(scale.size < N, N > (1));
}
int main() { kernel<2><<<1, 1>>>(); cudaDeviceSynchronize(); return result; }
CUDA
    run "$BUILD/app"
    [ "$status" -eq 32 ]
}
