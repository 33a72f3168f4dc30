#!/usr/bin/env bats
# CONFIG += cuda_live on a real GPU.

load ../live/scenarios

setup() {
    on_gpu enter_project
}

teardown() {
    stop
}

@test "every kind of kernel and launch is reloaded" {
    every_kind_of_kernel_and_launch
}

@test "they are in a debug build, with the shared runtime and a default stream for each thread" {
    every_kind_of_kernel_and_launch 'CONFIG+=debug cuda_shared_runtime' NVCCFLAGS+=--default-stream=per-thread
}

@test "they are with cuda_rdc, and for two architectures" {
    every_kind_of_kernel_and_launch CONFIG+=cuda_rdc 'CUDA_ARCH=75 native'
}

@test "state is kept" {
    state_is_kept
}

@test "it is kept in a debug build" {
    state_is_kept CONFIG+=debug
}

@test "it is kept with cuda_rdc" {
    state_is_kept CONFIG+=cuda_rdc
}

@test "graphs take the new kernels" {
    graphs_take_the_new_kernels
}

@test "Thrust's functors and lambdas are reloaded" {
    thrust_functors_and_lambdas
}

@test "a program and its libraries change at once" {
    libraries_change_at_once
}

@test "launches go on in many threads" {
    launches_go_on_in_many_threads
}

@test "a hundred reloads unload the old code" {
    old_code_is_unloaded "${ROUNDS-100}"
}

@test "a kernel that a kernel launches is reloaded" {
    small_source 'child<<<1, 1>>>(out);' '__global__ void child(int *out) { *out = 1000; }'
    live_project 'SOURCES += k.cu' 'CONFIG += cuda_rdc'
    build_and_start
    prints 1000 frame
    reloads s/1000/2000/ k.cu
    prints 2000 frame
}

@test "a launch of new code that CUDA refuses sets the last error" {
    write k.cu '#include "frame.h"' '__global__ void __launch_bounds__(64) kernel(int *out) { *out = 1; }' \
        'std::vector<int> frame() {' '    kernel<<<1, 64>>>(zeroed(1));' '    const bool failed = cudaGetLastError();' \
        '    cudaFuncAttributes attributes;' '    CHECK(cudaFuncGetAttributes(&attributes, kernel));' \
        '    return { failed, attributes.maxThreadsPerBlock };' '}'
    live_project 'SOURCES += k.cu'
    build_and_start
    prints '0 64' frame
    reloads 's/bounds__(64)/bounds__(32)/' k.cu
    prints '1 32' frame
}

@test "after cudaDeviceReset, the new code starts afresh" {
    write k.cu '#include "frame.h"' '__device__ int base;' '__global__ void kernel(int *out) { *out = 1000 + base++; }' \
        'std::vector<int> frame() {' '    CHECK(cudaDeviceReset());' '    int *out = zeroed(1), five = 5;' \
        '    CHECK(cudaMemcpyToSymbol(base, &five, sizeof five));' '    kernel<<<1, 1>>>(out);' '    return fetched(out, 1);' '}'
    live_project 'SOURCES += k.cu'
    build_and_start
    prints 1005 frame
    reloads s/1000/2000/ k.cu
    prints 2005 frame
    prints 2005 frame
}
