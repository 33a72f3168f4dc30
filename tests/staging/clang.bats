#!/usr/bin/env bats
# CONFIG += cuda_clang builds the same projects with clang.

load ../auto/helpers
load ../auto/toolkits
load ../auto/devicelink

setup() {
    command -v clang++-22 >/dev/null || skip 'needs clang++-22'
    enter_project
    write main.cpp '#include <cstdio>' 'int value();' 'int main() { std::printf("%d\n", value()); }'
    write device.cuh '#define DEVICE 77777'
    write k.cu '#ifdef __CUDA_ARCH__' '#include "device.cuh"' '#else' '#define DEVICE 0' '#endif' \
        'extern "C" __global__ void kernel(float *out) { *out = out[1] * out[2] + sqrtf(out[4]); *(int *)(out + 3) = DEVICE; }' \
        'void launch() { kernel<<<1, 1>>>(nullptr); }' 'int value() { return __clang_major__ >= 22 ? VALUE : 0; }'
    project 'CONFIG += cuda_clang' 'SOURCES += main.cpp k.cu' 'DEFINES += VALUE=7' 'isEmpty(CUDA_ARCH): CUDA_ARCH = 80' \
        'NVCCFLAGS = --no-compress'
}

ptx_targets() {
    grep -a '^\.target' "$BUILD/k.cu.cuda.o" | paste -sd' '
}

@test "architectures, flags and a header that only the device reads" {
    echo 'NVCCFLAGS += --fmad false -Xptxas -v --extended-lambda -maxrregcount=40 -D A,B --default-stream per-thread' >>app.pro
    write device.cuh '#if A && B' '#define DEVICE 77777' '#endif'
    configure CUDA_ARCH=80-real,90
    run -0 build
    contains "$output" "for 'sm_80'"
    lacks "$output" warning:
    prints 7 "$BUILD/app"
    prints '.target sm_90' ptx_targets
    grep -qa mul.rn.f32 "$BUILD/app"
    grep -qa sqrt.rn.f32 "$BUILD/app"
    contains "$(nm "$BUILD/k.cu.cuda.o")" cudaLaunchKernel_ptsz
    build -q

    echo '#error of the device' >device.cuh
    run ! build
    contains "$output" '../my project/device.cuh:1:2: error: of the device'
    [ ! -e "$BUILD/k.cu.cuda.o" ]
}

@test "a debug build can debug its kernels, with CUDA 12 from conda" {
    use_conda_toolkit
    configure CONFIG+=debug "CUDA_DIR=$CONDA"
    build
    prints 7 "$BUILD/app"
    prints '.target sm_80, debug' ptx_targets
}

@test "sqrtf is correctly rounded with a clang before 22 too" {
    command -v clang++-19 >/dev/null || skip 'needs clang++-19'
    use_conda_toolkit
    configure CUDA_CLANG=clang++-19 "CUDA_DIR=$CONDA"
    build "k.cu.cuda.o"
    grep -qa sqrt.rn.f32 "$BUILD/k.cu.cuda.o"
}

@test "PTX, cubins and fatbins are embedded, with the newest toolkit" {
    root=$(newest_toolkit)
    write main.cpp 'int main() {}'
    project 'CONFIG += cuda_clang qt' 'SOURCES = main.cpp' 'DEFINES += VALUE=7' 'CUDA_ARCH = 86' \
        'CUDA_'{PTX,CUBIN,FATBIN}'_SOURCES = k.cu' "CUDA_DIR = $root"
    configure
    build
    grep -q 77777 "$BUILD/k.cu.ptx"
    prints ' 7f 45 4c 46' od -An -tx1 -N4 "$BUILD/k.cu.cubin"
    prints ' 50 ed 55 ba' od -An -tx1 -N4 "$BUILD/k.cu.fatbin"
}

@test "device calls cross static libraries" {
    static_chain
    configure CONFIG+=cuda_clang
    run -0 build
    prints 3 grep -c 'manifest clang ' <<<"$output"
    "$BUILD/user/user"
}

@test "ccache hits, and sees an edit to a header that only the device reads" {
    export CCACHE_DIR=$BATS_TEST_TMPDIR/ccache CCACHE_CONFIGPATH=$BATS_TEST_TMPDIR/ccache.conf
    touch -d '1 minute ago' k.cu device.cuh
    configure CUDA_LAUNCHER=ccache
    build
    build clean
    build
    contains "$(ccache --print-stats)" $'direct_cache_hit\t1'
    write device.cuh '#define DEVICE 88888'
    build
    grep -qa 88888 "$BUILD/app"
}

@test "what clang cannot do is refused by name" {
    cp app.pro plain.pro
    refuses() {
        { cat plain.pro && echo "$1"; } >app.pro
        refused "${@:2}"
    }
    refuses 'NVCCFLAGS = -O2 --extra-device-vectorization' "no translation for '--extra-device-vectorization'"
    refuses 'CONFIG += cuda_lto' 'cuda_lto needs nvcc'
    refuses 'CUDA_OPTIXIR_SOURCES = k.cu' 'Only nvcc makes OptiX-IR'
    refuses 'NVCCFLAGS = -Xcompiler -fno-such-thing' "unknown argument: '-fno-such-thing'"
    refuses 'CUDA_CLANG = g++' "'g++' is not a clang"
    write clang '#!/bin/sh' 'echo Debian clang version 16.0.6'
    chmod +x clang
    refuses 'CUDA_CLANG = ./clang' 'is clang 16.' 'needs clang '
}
