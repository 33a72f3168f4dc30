#!/usr/bin/env bats
# Each way that a toolkit is laid out builds a program with C, C++ and CUDA in it.
# bats file_tags=linux

load helpers
load toolkits
load ../diagnostics/live

setup() {
    enter_project
    ROOT=$BATS_TEST_TMPDIR/root
    write k.cu '#include <cuda/std/utility>' '__global__ void kernel() {}' \
        'extern "C" int compiler() { return __CUDACC_VER_MAJOR__; }'
    write main.c '#include <cuda_runtime_api.h>' '#include <stdio.h>' 'int compiler(void);' \
        'int main(void) { printf("%d %d %s\n", compiler(), CUDART_VERSION / 1000, cudaGetErrorName(cudaSuccess)); }'
    project 'SOURCES += main.c k.cu' "_cuda_search_root = $ROOT"
}

builds_with_major() {
    run -0 configure "${@:2}"
    FOUND=$output
    run -0 --separate-stderr build
    prints '' echo "$stderr"
    prints "$1 $1 cudaSuccess" "$BUILD/app"
}

runpath() {
    readelf -d "$BUILD/app" | sed -n 's/.*R\(UN\)\?PATH.*\[\(.*\)\]/\2/p'
}

@test "conda's CUDA 12.4, found through its environment" {
    use_conda_toolkit
    forget_toolkit
    export CONDA_PREFIX=$CONDA
    builds_with_major 12 CONFIG+=cuda_shared_runtime
    contains "$FOUND" "CUDA 12.4 in $CONDA, for sm_52 compute_52"
    prints "$CONDA/targets/x86_64-linux/lib" runpath
    builds_with_major 12 CONFIG+=cuda_lto CUDA_ARCH=61,90 CUDA_LIBS=cuda
    prints 'sm_61 sm_90' eval '"$CONDA/bin/cuobjdump" -lelf "$BUILD/app" | grep -o "sm_[0-9]*" | sort -u | paste -sd " "'
}

@test "conda's CUDA 12.4 gives its messages in gcc's form" {
    use_conda_toolkit
    check_live_messages "$CONDA/bin/nvcc"
}

@test "NVIDIA's wheels, found in a virtual environment, with either runtime and with LTO" {
    wheels=$(cuda_wheels)
    forget_toolkit
    export VIRTUAL_ENV=$ROOT/venv
    mkdir -p "$VIRTUAL_ENV/lib/python3.12"
    ln -s "$wheels/../.." "$VIRTUAL_ENV/lib/python3.12/site-packages"
    builds_with_major 13 LIBS+=-lcudart
    prints "$wheels/lib" runpath
    builds_with_major 13 CONFIG+=cuda_lto
}

@test "NVIDIA's wheels link the driver API, though they have no stub" {
    write main.c '#include <cuda.h>' 'int main(void) { return cuInit(0) || cuMemcpyHtoD(0, 0, 0) || cuStreamSynchronize(0); }'
    CUDA_PATH=$(cuda_wheels) configure CUDA_LIBS=cuda DEFINES+=CUDA_API_PER_THREAD_DEFAULT_STREAM
    build
    contains "$(readelf -d "$BUILD/app")" '[libcuda.so.1]'
    prints '' runpath
    build -q
}

@test "Debian's and Ubuntu's split layout" {
    forget_toolkit
    programs=$ROOT/usr/lib/nvidia-cuda-toolkit/bin
    libraries=$ROOT/usr/lib/$(g++ -dumpmachine)
    link_parts "$programs" "$ROOT/usr/include" "$libraries"
    write "$ROOT/usr/bin/nvcc" '#!/bin/sh' "exec $programs/nvcc \"\$@\""
    chmod +x "$ROOT/usr/bin/nvcc"
    mkdir "$ROOT/usr/lib/cuda"
    builds_with_major 13
    contains "$FOUND" "in $ROOT/usr,"
    contains "$(makefile_value LIBS)" "$libraries/libcudart_static.a"
    run -0 configure "CUDA_DIR=$ROOT/usr/lib/cuda"
    contains "$output" "in $ROOT/usr,"
}

@test "the HPC SDK, with its maths libraries apart" {
    forget_toolkit
    sdk=$ROOT/opt/nvidia/hpc_sdk/Linux_$(uname -m)/25.9
    link_toolkit "$sdk/cuda/13.0" 13000
    write "$sdk/compilers/bin/nvcc" '#!/bin/sh' "exec $sdk/cuda/13.0/bin/nvcc \"\$@\""
    chmod +x "$sdk/compilers/bin/nvcc"
    write "$sdk/math_libs/13.0/include/cutensor.h" 'int cutensorGetVersion(void);'
    mkdir "$sdk/math_libs/13.0/lib64"
    gcc -shared -x c -o "$sdk/math_libs/13.0/lib64/libcutensor.so" - <<<'int cutensorGetVersion(void) { return 1; }'
    write maths.c '#include <cutensor.h>' 'int maths(void) { return cutensorGetVersion(); }'
    builds_with_major 13 SOURCES+=maths.c CUDA_LIBS=cutensor
    prints "$sdk/math_libs/13.0/lib64" runpath
}

@test "a cross build for a Jetson starts under qemu, and needs the target's runtime" {
    [ "$(uname -m)" = x86_64 ] || skip 'not a cross build here'
    link_toolkit "$ROOT/cuda"
    pretend_gpus "$ROOT/cuda" 90
    export CUDA_PATH=$ROOT/cuda
    run ! configure -spec linux-aarch64-gnu-g++
    contains "$output" "no runtime for aarch64"
    contains "$output" "$ROOT/cuda/targets/aarch64-linux"

    runtime=$(pip_once cudart-aarch64 --platform manylinux2014_aarch64 "cuda-toolkit[cudart]==$CUDA_WHEELS_VERSION")
    for target in aarch64 sbsa; do
        rm -rf "$BUILD" "$ROOT/cuda/targets/aarch64-linux"
        ln -s "$runtime/nvidia/cu13" "$ROOT/cuda/targets/$target-linux"
        run -0 configure -spec linux-aarch64-gnu-g++ CONFIG+=cuda_rdc
        lacks "$output" sm_90
        build
        prints '13 13 cudaSuccess' qemu-aarch64 -L /usr/aarch64-linux-gnu "$BUILD/app"
    done
}
