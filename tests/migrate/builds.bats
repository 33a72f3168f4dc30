#!/usr/bin/env bats
# scripts/migrate as people run it, and real builds of the result.
# shellcheck disable=SC2016

load helpers

setup() {
    enter_project
    write main.cpp '#include <cstdio>' 'int value();' 'int main() { std::printf("%d\n", value()); }'
}

@test "a project with an old toolkit, a device link and two build types builds, with its own defines" {
    write k.cu '__device__ int twice(int);' '__global__ void k(int *x) { *x = twice(*x); }' \
        'int value() { cudaThreadSynchronize(); return BASE + LEVEL; }'
    write twice.cu '__device__ int twice(int x) { return 2 * x; }'
    write app.pro 'CONFIG -= qt' 'SOURCES = main.cpp' 'GPU = k.cu twice.cu' 'include(recipe.pri)'
    write recipe.pri 'CUDA_DIR = /opt/cuda-6.5' 'LIBS += -L$$CUDA_DIR/lib64 -lcudart -lcuda linked.o' \
        'BASE = $$CUDA_DIR/bin/nvcc -arch=sm_20 -DBASE=10 -dc ${QMAKE_FILE_NAME} -o ${QMAKE_FILE_OUT}' \
        'CONFIG(debug, debug|release): nv.commands = $$BASE -G -DLEVEL=1' 'else: nv.commands = $$BASE -DLEVEL=2' \
        'nv.input = GPU' 'nv.output = ${QMAKE_FILE_BASE}_gpu.o' 'QMAKE_EXTRA_COMPILERS += nv' \
        'QMAKE_PRE_LINK = $$CUDA_DIR/bin/nvcc -dlink *_gpu.o -o linked.o'
    cp -r . ../before
    "$KIT/scripts/migrate" app.pro >../moved.patch
    diff -r . ../before
    patch -p1 <../moved.patch
    export QMAKEFEATURES=$KIT/features
    builds_and_prints 12
    builds_and_prints 11 CONFIG+=debug
}

@test "a copy of qmake-cuda in the project's repository is included, and git applies the patch in a subfolder" {
    git init --quiet ..
    copy_kit
    cp -r "$BATS_TEST_DIRNAME/../../scripts" "$KIT"
    write k.cu '__global__ void k() {}' 'int value() { return 7; }'
    write app.pro 'CONFIG -= qt' 'SOURCES = main.cpp' 'CUDA_SOURCES = k.cu' 'CUDA_ARCH = sm_35 sm_80'
    lay_out . - '\n' <<<"= recipe"$'\n'"$RULE"
    cat recipe >>app.pro
    "$KIT/scripts/migrate" app.pro >moved.patch
    git apply moved.patch
    prints $'CUDA_ARCH = sm_80\ninclude(../kit/cuda.pri)' tail -n 2 app.pro
    builds_and_prints 7
}

@test "it says how it is used, and what it needs" {
    run -2 "$KIT/scripts/migrate"
    contains "$output" Usage
    CC=false run -1 "$KIT/scripts/migrate" app.pro
    contains "$output" 'Install a C compiler'
}
