#!/usr/bin/env bats
# Never stale, never needless.

load helpers
load toolkits

setup() {
    enter_project
    value_program V '#include "v.cuh"'
    write v.cuh '#define V 1'
    write other.cu 'int other() { return 0; }'
    project 'SOURCES += main.cpp k.cu'
}

first_build() {
    configure "$@"
    build
}

# A toolkit whose nvcc runs the given shell lines first.
wrap_nvcc() {
    write "$BATS_TEST_TMPDIR/nvcc" '#!/bin/sh' 'case $* in *k.cu*)' "$@" 'esac' "exec '$TOOLKIT/bin/nvcc' \"\$@\""
    chmod +x "$BATS_TEST_TMPDIR/nvcc"
    export CUDACXX=$BATS_TEST_TMPDIR/nvcc
}

@test "a second make, or a qmake that changes nothing, runs nothing" {
    first_build CONFIG+=cuda_rdc
    build -q
    echo '# a comment' >>app.pro
    configure CONFIG+=cuda_rdc
    build -q
}

@test "a source or a header rebuilds only what includes it" {
    first_build SOURCES+=other.cu
    write v.cuh '#define V 2'
    prints k.cu rebuilt
    prints 2 "$BUILD/app"
    touch other.cu
    prints other.cu rebuilt
}

@test "headers that come and go after qmake are followed, whichever pass includes them" {
    first_build
    write 'new #1 $x=y:z.h' '#define V 3'
    write device.h ''
    write v.cuh '#include "new #1 $x=y:z.h"' '#ifdef __CUDA_ARCH__' '#include "device.h"' '#endif'
    build
    write 'new #1 $x=y:z.h' '#define V 4'
    prints k.cu rebuilt
    prints 4 "$BUILD/app"
    touch device.h
    prints k.cu rebuilt

    rm v.cuh device.h
    value_program 5
    build
    prints '' rebuilt
    prints 5 "$BUILD/app"
}

@test "nvcc's flags and the architectures rebuild the CUDA sources alone" {
    first_build
    configure NVCCFLAGS=--use_fast_math
    prints k.cu rebuilt
    configure NVCCFLAGS=--use_fast_math CUDA_ARCH=90
    prints k.cu rebuilt
    NVCC_APPEND_FLAGS=-lineinfo prints k.cu rebuilt
}

@test "a define rebuilds every source, from qmake or from make's command line" {
    write v.cuh ''
    first_build DEFINES=V=1
    configure DEFINES=V=12
    prints 'k.cu main.cpp' rebuilt
    prints 12 "$BUILD/app"
    build DEFINES=-DV=1
    prints 1 "$BUILD/app"
}

@test "another toolkit, or an upgrade in place to older dates, rebuilds every source" {
    link_toolkit "$BATS_TEST_TMPDIR/cuda"
    first_build
    configure "CUDA_DIR=$BATS_TEST_TMPDIR/cuda"
    prints 'k.cu main.cpp' rebuilt
    cp --remove-destination "$TOOLKIT/bin/nvcc" "$BATS_TEST_TMPDIR/cuda/bin/nvcc"
    touch -d 2001-01-01 "$BATS_TEST_TMPDIR/cuda/bin/nvcc"
    prints 'k.cu main.cpp' rebuilt
}

@test "a change of libraries, or a removed source, relinks and compiles nothing" {
    first_build SOURCES+=other.cu
    configure
    prints '' rebuilt
    omits 'other()' nm -C "$BUILD/app"
    configure CONFIG+=cuda_shared_runtime
    prints '' rebuilt
    contains "$(readelf -d "$BUILD/app")" libcudart.so
}

@test "deleted stamps and dependency files cost a rebuild, not a stale object" {
    first_build
    rm "$BUILD"/*.d
    write v.cuh '#define V 2'
    prints k.cu rebuilt
    rm "$BUILD"/*.stamp
    prints 'k.cu main.cpp' rebuilt
    prints '' rebuilt
}

@test "an error fails make every time, on stderr and in gcc's form" {
    first_build
    write v.cuh '#define V missing'
    for _ in 1 2; do
        run ! --separate-stderr build
        contains "$stderr" '../my project/k.cu:3:1: error: identifier "missing" is undefined'
    done
    prints 'k.cu.cuda.o.d' find "$BUILD" -name 'k.cu*' -printf %P
}

@test "a compilation that is killed half way leaves no object" {
    wrap_nvcc 'for last; do :; done; [ ! -e kill ] || { echo half >"$last"; kill -9 $PPID $$; }'
    first_build
    write v.cuh '#define V 2'
    touch "$BUILD/kill"
    run ! build
    run ! build
    rm "$BUILD/kill"
    build
    prints 2 "$BUILD/app"
}

@test "a header that is saved during the compilation is not missed" {
    wrap_nvcc "'$TOOLKIT/bin/nvcc' \"\$@\"; [ -e saved ] || echo '#define V 2' | tee saved >'$SOURCE/v.cuh'"
    sed -i 's/^esac/exit; esac/' "$CUDACXX"
    first_build
    prints k.cu rebuilt
    prints 2 "$BUILD/app"
}

@test "qmake compiles none of the project's sources" {
    wrap_nvcc "touch '$SOURCE/ran'"
    configure
    [ ! -e ran ]
    build
    [ -e ran ]
}

@test "the messages of parallel jobs do not mix" {
    for name in a b; do
        for i in {1..400}; do echo "__global__ void $name$i() { int unused_$name; }"; done >$name.cu
    done
    project 'SOURCES = a.cu b.cu' 'TEMPLATE = lib' 'CUDA_ARCH = compute_80'
    configure
    prints 2 eval 'build -j2 2>&1 | { sleep 3; grep -o "unused_[ab]"; } | uniq | wc -l'
}
