#!/usr/bin/env bats
# What qmake-cuda links runs on a real GPU.

load ../auto/helpers
load ../auto/devicelink

setup() {
    on_gpu enter_project
}

computes_42() {
    configure "$@"
    build
    prints 42 "$BUILD/user/user" run
}

example_prints() {
    mkdir "$BUILD"
    (cd "$BUILD" && "$QMAKE" "$KIT/examples/$1")
    build
    prints "$3" "$BUILD/$2"
}

@test "the default architecture is this GPU's" {
    project 'SOURCES = k.cu'
    run -0 configure
    contains "$output" "sm_$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | head -n 1 | tr -d .)"
    contains "$output" "(this machine's GPUs)"
}

@test "device calls cross a chain of static libraries" {
    static_chain
    computes_42
}

@test "they do in a debug build, with the shared runtime" {
    static_chain
    computes_42 CONFIG+=debug CONFIG+=cuda_shared_runtime
}

@test "they do with cuda_lto" {
    static_chain
    computes_42 CONFIG+=cuda_lto
}

@test "they do when built for an older GPU, through PTX" {
    static_chain
    computes_42 CUDA_ARCH=75
    computes_42 CUDA_ARCH=compute_75
}

@test "they do with cuda_lto when built for an older GPU" {
    static_chain
    computes_42 CONFIG+=cuda_lto CUDA_ARCH=75
}

@test "a shared library" {
    chain 'CONFIG += shared'
    computes_42
}

@test "a plugin" {
    plugin_chain
    computes_42
}

@test "a self-contained library" {
    chain 'CONFIG += staticlib cuda_self_contained'
    computes_42
}

@test "a self-contained library beside the program's own device link" {
    two_device_links
    computes_42
}

@test "a kernel launches a kernel" {
    nested_launch
    computes_42
}

@test "examples/libraries" {
    example_prints libraries app/pi 'pi is about 3.14'
}

@test "examples/driverapi" {
    example_prints driverapi driverapi 'Squares: 1 4 9 16 25'
}

@test "cuBLAS and cuFFT, from C" {
    cat >main.c <<'C'
#include <cublas_v2.h>
#include <cuda_check.h>
#include <cufft.h>

int main(void)
{
    float values[8] = { 1, 0, 2, 0, 3, 0, 4, 0 }, dot = 0;
    void *device;
    cublasHandle_t blas;
    cufftHandle plan;
    CUDA_CHECK(cudaMalloc(&device, sizeof values));
    CUDA_CHECK(cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice));
    if (cublasCreate(&blas) || cublasSdot(blas, 8, device, 1, device, 1, &dot)
        || cufftPlan1d(&plan, 4, CUFFT_C2C, 1) || cufftExecC2C(plan, device, device, CUFFT_FORWARD))
        return 1;
    CUDA_CHECK(cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost));
    printf("%g %g %g\n", dot, values[0], values[2]);
}
C
    project 'SOURCES = main.c' 'CUDA_LIBS = cublas cufft'
    configure
    build
    prints '30 10 -2' "$BUILD/app"
}
