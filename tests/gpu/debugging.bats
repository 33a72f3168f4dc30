#!/usr/bin/env bats
# NVIDIA's debugging tools on a real GPU, with builds as Qt Creator makes them.
# shellcheck disable=SC2154

load ../debugger/helpers
load ../debugger/creator

setup() {
    on_gpu enter_project
    export PATH=$PATH:$TOOLKIT/bin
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

# QTCREATOR_SCRIPTS names share/qtcreator/debugger, where Qt Creator itself is not on PATH.
@test "cuda-gdb, run as Qt Creator runs it, stops in a kernel, steps, and shows locals and buffers" {
    cuda-gdb -nx -batch -ex 'python pass' || skip "needs a cuda-gdb that can run Python"
    local scripts=${QTCREATOR_SCRIPTS-}
    [ -n "$scripts" ] || scripts=$(creator_scripts) || skip "needs Qt Creator's scripts"
    cp "$KIT/tests/debugger/programs/values.cu" .
    project 'CONFIG += debug c++17' 'NVCCFLAGS += -w' 'SOURCES += values.cu'
    configure
    build

    export NAME=values
    EXPANDED='local.tail local.fixed' run -0 as_creator cuda-gdb "$scripts" "$BUILD/app" "$(at kernel)" run threadIdx=5 next next
    said 'function="shapes::show<float>'
    row_has threadIdx '(5, 0, 0)'
    row_has own 210
    row_has half 1.5
    row_has halves '(0.25, -2)'
    row_has floats '(1, 2, 0.1, 4)'
    row_has huge 268435456
    row_has tail 7
    row_has fixed 7

    EXPANDED=local.onDevice run -0 as_creator cuda-gdb "$scripts" "$BUILD/app" "$(at host)" run
    row_has onDevice 6
    row_has huge 268435456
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
