#!/usr/bin/env bats
# nvcc's environment variables, options as recipes paste them, and the newest toolkit.

load helpers
load toolkits

setup() {
    enter_project
    value_program V
    project 'SOURCES += main.cpp k.cu'
}

# A host compiler that defines V.
marked_compiler() {
    write "$BATS_TEST_TMPDIR/$1/g++" '#!/bin/sh' "exec g++ -DV=$1 \"\$@\"" || return
    chmod +x "$BATS_TEST_TMPDIR/$1/g++" || return
    echo "$BATS_TEST_TMPDIR/$1/g++"
}

builds_in_silence() {
    run -0 --separate-stderr build
    lacks "$stderr" warning
    prints "$1" "$BUILD/app"
}

# bats test_tags=linux
@test "NVCC_CCBIN, and the -ccbin of an activated conda environment, choose the host compiler" {
    NVCC_CCBIN=$(marked_compiler 1)
    export NVCC_CCBIN
    configure
    builds_in_silence 1
    # With no qmake in between.
    NVCC_PREPEND_FLAGS=" -ccbin=$(marked_compiler 2)" builds_in_silence 2
    builds_and_prints 3 "CUDA_HOST_COMPILER=$(marked_compiler 3)"
}

@test "qmake-cuda leaves the architecture and the standard to nvcc's environment" {
    value_program '__CUDA_ARCH_LIST__ + __cplusplus / 100 % 100'
    export NVCC_APPEND_FLAGS='-arch sm_86 --std c++20'
    configure
    builds_in_silence 880
}

@test "a -ccbin with no compiler is left out, with a word" {
    for flags in '-ccbin $$NOTHING -DV=7' '--compiler-bindir=$$NOTHING -DV=7' '-DV=7 -ccbin'; do
        project 'SOURCES += main.cpp k.cu' "NVCCFLAGS = $flags"
        run -0 configure
        contains "$output" '-ccbin in NVCCFLAGS names no compiler'
        builds_in_silence 7
    done
}

# bats test_tags=linux
@test "the newest toolkit builds, rewrites its errors, and gives the nearest standard that it has" {
    root=$(newest_toolkit)
    value_program '__CUDACC_VER_MINOR__ * 100 + (__cplusplus >= 202002L)' '#include <cuda/std/array>'
    echo 'QMAKE_CXXFLAGS += -std=c++23' >>app.pro
    run -0 configure "CUDA_DIR=$root" CONFIG+=cuda_rdc
    [ "$(g++ -dumpversion)" -ge 14 ] || contains "$output" 'no C++23 with this version of g++, so CUDA sources get C++20'
    builds_in_silence 501
    value_program missing
    run ! build
    contains "$output" 'k.cu:2:22: error: identifier "missing" is undefined'
}

# bats test_tags=linux
@test "AddressSanitizer leaves the shadow gap to CUDA, unless the project has options of its own" {
    gap_is_closed() {
        ASAN_OPTIONS=help=1:detect_leaks=0 "$BUILD/app" 2>&1 | grep -A1 -w protect_shadow_gap | grep -oE 'true|false'
    }
    project 'SOURCES += main.cpp k.cu' 'CONFIG += sanitizer sanitize_address hide_symbols' 'DEFINES += V=7'
    for spec in linux-clang linux-g++; do
        rm -rf "$BUILD"
        configure -spec $spec
        build
        prints false gap_is_closed
    done
    echo 'extern "C" __attribute__((visibility("default"))) const char *__asan_default_options() { return ""; }' >>main.cpp
    configure
    build
    prints true gap_is_closed
}
