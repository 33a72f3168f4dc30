#!/usr/bin/env bats
# NVIDIA's debugging tools on a real GPU, with builds as Qt Creator makes them.
# shellcheck disable=SC2154

load ../auto/helpers

setup() {
    nvidia-smi -L 2>/dev/null | grep -q '^GPU' || skip "needs a GPU"
    # A machine may need this to find its driver.
    local loader_path=${LD_LIBRARY_PATH-}
    enter_project
    export LD_LIBRARY_PATH=$loader_path PATH=$PATH:$TOOLKIT/bin
    write k.cu '#include <cuda_check.h>' \
        '__global__ void fill(int *values)' \
        '{' \
        '    const int twice = 2 * threadIdx.x;' \
        '    values[threadIdx.x] = twice;' \
        '}' \
        'int main()' \
        '{' \
        '    int *values;' \
        '    CUDA_CHECK(cudaMalloc(&values, COUNT * sizeof(int)));' \
        '    fill<<<1, 8>>>(values);' \
        '    cudaDeviceSynchronize();' \
        '}'
    project 'CONFIG += testcase' 'SOURCES += k.cu'
}

@test "a debug build stops in a kernel under cuda-gdb" {
    command -v cuda-gdb || skip "needs cuda-gdb"
    configure CONFIG+=debug DEFINES+=COUNT=8
    build
    run -0 cuda-gdb -batch -ex 'break k.cu:5' -ex run -ex 'cuda thread 3' -ex 'print twice' "$BUILD/app"
    contains "$output" 'fill<<<(1,1,1),(8,1,1)>>>'
    contains "$output" '1 = 6'
}

@test "compute-sanitizer names the line of an overrun through make check" {
    command -v compute-sanitizer || skip "needs compute-sanitizer"
    runner='compute-sanitizer --error-exitcode 1'
    configure CONFIG+=release CONFIG+=force_debug_info DEFINES+=COUNT=8
    build check TESTRUNNER="$runner"

    configure CONFIG+=release CONFIG+=force_debug_info DEFINES+=COUNT=7
    run ! build check TESTRUNNER="$runner"
    contains "$output" 'Invalid __global__ write of size 4'
    contains "$output" 'k.cu:5'
}
