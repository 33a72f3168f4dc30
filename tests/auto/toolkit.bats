#!/usr/bin/env bats
# Finding the toolkit, and the errors at qmake time.

load helpers
load toolkits

setup() {
    enter_project
    value_program 7
    ROOT=$BATS_TEST_TMPDIR/root
    project 'SOURCES += main.cpp k.cu' "_cuda_search_root = $ROOT"
}

chosen() {
    configure "$@" 2>&1 | sed -n "s|.*MESSAGE: CUDA [0-9.]* in $ROOT/\(.*\), for .*|\1|p"
}

# bats test_tags=linux
@test "CUDA_DIR, CUDACXX, CUDA_PATH, CUDA_HOME and PATH count in that order" {
    forget_toolkit
    for name in dir cxx path home bin usr/local/cuda; do link_toolkit "$ROOT/$name"; done
    prints usr/local/cuda chosen
    PATH=$ROOT/bin/bin:$PATH
    prints bin chosen
    export CUDA_HOME=$ROOT/home
    prints home chosen
    export CUDA_PATH=$ROOT/path/
    prints path chosen
    export CUDACXX=$ROOT/cxx/bin/nvcc
    prints cxx chosen
    prints dir chosen CUDA_DIR=../root/dir
    MINE=$ROOT/dir prints dir chosen 'CUDA_DIR=$(MINE)'
    MINE=$ROOT prints dir chosen 'CUDA_DIR=${MINE}/dir'
    prints dir chosen 'CUDA_DIR=~/root/dir'
}

# bats test_tags=linux
@test "with a bare PATH, the newest of several versions builds, unless one is the default" {
    forget_toolkit
    link_toolkit "$ROOT/usr/local/cuda-9.2" 9020
    link_toolkit "$ROOT/usr/local/cuda-13.10" 13100
    link_toolkit "$ROOT/usr/local/cuda-13.9" 13090
    mkdir "$ROOT/usr/local/cuda-14.0"
    prints usr/local/cuda-13.10 chosen
    build
    prints 7 "$BUILD/app"
    ln -s cuda-13.9 "$ROOT/usr/local/cuda"
    prints usr/local/cuda-13.9 chosen
}

# bats test_tags=linux
@test "a link to nvcc on PATH leads to its toolkit, and ccache's does not" {
    forget_toolkit
    link_toolkit "$ROOT/my cuda"
    mkdir "$ROOT/links" "$ROOT/cache"
    ln -s "$ROOT/my cuda/bin/nvcc" "$ROOT/links"
    ln -s /usr/bin/ccache "$ROOT/cache/nvcc"
    PATH=$ROOT/cache:$ROOT/links:$PATH
    prints 'my cuda' chosen CONFIG+=cuda_rdc CONFIG+=cuda_shared_runtime
    build
    prints 7 "$BUILD/app"
}

# bats test_tags=linux
@test "a toolkit's path stays text, through a static library too" {
    export CUDA_PATH="$ROOT/R&D's cuda (2) #1"
    link_toolkit "$CUDA_PATH"
    write app.pro 'TEMPLATE = subdirs' 'CONFIG += ordered' 'SUBDIRS = lib user'
    pro lib/lib.pro 'TEMPLATE = lib' 'CONFIG += staticlib cuda_self_contained cuda_shared_runtime' 'SOURCES = ../k.cu'
    write user/user.pro 'CONFIG -= qt' 'SOURCES = ../main.cpp' 'LIBS += -L../lib -llib'
    configure
    build
    prints 7 "$BUILD/user/user"
    contains "$(readelf -d "$BUILD/user/user" | grep PATH)" "$CUDA_PATH/"
    prints '' rebuilt
}

# bats test_tags=linux
@test "no toolkit: the error says where it looked, and what to do" {
    forget_toolkit
    refused 'No toolkit found' CUDA_HOME "$ROOT/usr/local/cuda-*" "$ROOT/opt/cuda" 'set CUDA_DIR'
}

# bats test_tags=linux
@test "a wrong CUDA_DIR is an error, and a wrong environment variable a warning" {
    CUDACXX=/nowhere/nvcc run -0 configure
    contains "$output" "Ignoring the environment variable CUDACXX: there is no toolkit at '/nowhere/nvcc'"
    echo "CUDA_DIR = $TOOLKIT/bin" >>app.pro
    refused "CUDA_DIR is '$TOOLKIT/bin'" 'holds bin/nvcc'
}

# bats test_tags=linux
@test "another release's headers in INCLUDEPATH are refused" {
    configure "INCLUDEPATH+=$TOOLKIT/include"
    link_toolkit "$ROOT/old" 11080
    echo "INCLUDEPATH += $ROOT/old/include" >>app.pro
    refused 'INCLUDEPATH has the headers of CUDA 11.8' 'Remove that entry'
}

# bats test_tags=linux
@test "a host compiler that is too new: the error names an installed one that builds" {
    version=$(g++ -dumpversion)
    # Stands in for a compiler from after the toolkit.
    write "$ROOT/bin/g++-99" '#!/bin/sh' 'exec g++ -U__GNUC__ -D__GNUC__=99 "$@"'
    chmod +x "$ROOT/bin/g++-99"
    PATH=$ROOT/bin:$PATH
    echo 'QMAKE_CXX = g++-99' >>app.pro
    refused "rejects the host compiler 'g++-99': unsupported GNU version" "Set CUDA_HOST_COMPILER = g++-$version"
    configure NVCCFLAGS=-allow-unsupported-compiler
    configure "CUDA_HOST_COMPILER=g++-$version"
    build k.cu.cuda.o
}

# bats test_tags=linux
@test "a host compiler that is missing" {
    echo 'CUDA_HOST_COMPILER = g++-0' >>app.pro
    refused "'g++-0' does not run" CUDA_HOST_COMPILER
}

# bats test_tags=linux
@test "a 32-bit target" {
    echo 'QMAKE_CXXFLAGS += -m32' >>app.pro
    refused 32-bit 'Use a 64-bit kit'
}

@test "MinGW and macOS are refused, and cudaAvailable() is false there" {
    for platform in mingw darwin; do
        project "CONFIG += $platform" 'SOURCES += k.cu'
        refused "NVIDIA's compiler cannot build" 'an MSVC kit on Windows'
        project "CONFIG += $platform" 'cudaAvailable(): SOURCES += k.cu'
        configure
    done
}
