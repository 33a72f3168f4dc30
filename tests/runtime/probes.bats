#!/usr/bin/env bats
# The runtime's calls answer as they did on a GPU.

load ../emulation/helpers

setup() {
    enter_project
    # shellcheck disable=SC2034 # matches_gpu reads it
    PROGRAMS=$KIT/tests/runtime/probes
}

@test "each kind of call with no device, after a fork, after main, in a host function, after a fault and after a reset" {
    matches_gpu states
}

@test "the shapes of copies and fills, and the limits of arrays and textures" {
    matches_gpu shapes
}

@test "properties, settings, host memory, graphs with memory, and CUDA_VISIBLE_DEVICES" {
    matches_gpu settings
}

@test "a handle from before a reset gives an error, where a GPU gives that or crashes" {
    build_kernel <<'END'
#include <cstdio>
int main()
{
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaStream_t stream, newer;
    cudaEvent_t event;
    cudaArray_t array;
    cudaStreamCreate(&stream), cudaEventCreate(&event), cudaMallocArray(&array, &format, 4);
    cudaDeviceReset();
    cudaStreamCreate(&newer);
    printf("%d %d %d %d\n", cudaStreamQuery(stream), cudaEventRecord(event), cudaFreeArray(array), cudaStreamQuery(newer));
}
END
    prints '201 709 201 0' "$BUILD/app"
}
