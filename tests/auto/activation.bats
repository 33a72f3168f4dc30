#!/usr/bin/env bats
# The ways to turn qmake-cuda on, and when it keeps out of the way.

load helpers

setup() {
    enter_project
    value_program 7
}

# bats test_tags=quick
@test "three lines build a .cu, with the features in QMAKEFEATURES" {
    write app.pro 'QT = core' 'CONFIG += console cuda' 'SOURCES += main.cpp k.cu'
    QMAKEFEATURES=$KIT/features builds_and_prints 7
}

@test "QMAKEFEATURES can come from .qmake.conf, on Qt 6" {
    write .qmake.conf "QMAKEFEATURES += \"$KIT/features\""
    write app.pro 'QT = core' 'CONFIG += cuda qt' 'SOURCES += main.cpp k.cu'
    QMAKE=qmake6 builds_and_prints 7
}

# bats test_tags=linux
@test "cuda.pri can come first or last, and twice, and beside the other ways" {
    write k.cu 'int value() { return V; }'
    write app.pro "include(\"$KIT/cuda.pri\")" 'CONFIG += cuda' 'SOURCES += main.cpp k.cu' 'DEFINES += V=8' \
        "include(\"$KIT/cuda.pri\")"
    QMAKEFEATURES=$KIT/features builds_and_prints 8 -spec "$KIT/mkspecs/linux-g++-cuda" QT=core
}

@test "a copy of qmake-cuda works from a folder with a space, a capital and parentheses" {
    mkdir 'Kit (1)'
    cp -r "$KIT"/{cuda.pri,features,src} 'Kit (1)'
    write main.cpp '#include <cuda_check.h>' 'int value();' 'int main() { printf("%d\n", value()); }'
    write app.pro 'QT = core' 'include("Kit (1)/cuda.pri")' 'SOURCES += main.cpp k.cu'
    builds_and_prints 7
}

# bats test_tags=linux
@test "cuda.pri works where Qt's folder is a link to a deeper one" {
    mkdir -p a/b/c/d/e/f/g/h
    cp -r "$("$QMAKE" -query QT_HOST_DATA)/mkspecs" a/b/c/d/e/f/g/h
    ln -s "$SOURCE/a/b/c/d/e/f/g/h" "$BATS_TEST_TMPDIR/qt"
    write qt.conf '[Paths]' "HostData=$BATS_TEST_TMPDIR/qt"
    project 'SOURCES += main.cpp k.cu'
    builds_and_prints 7 -qtconf "$SOURCE/qt.conf"
}

# bats test_tags=linux,quick
@test "qmake says in one line what it chose, also with two build passes" {
    project 'SOURCES += main.cpp k.cu' 'CUDA_ARCH = 86' 'CONFIG += debug_and_release'
    run --separate-stderr configure
    [[ $stderr == "Project MESSAGE: CUDA "+([0-9.])" in $TOOLKIT, for sm_86 compute_86" ]]
}

# bats test_tags=linux
@test "cuda_verbose says why, and with what" {
    project 'SOURCES += k.cu' 'CONFIG += cuda_verbose' 'CUDA_ARCH = 86-real' 'NVCCFLAGS = --use_fast_math'
    run configure
    contains "$output" 'because the environment variable CUDA_PATH names it'
    contains "$output" 'host compiler: g++'
    contains "$output" 'code=sm_86'
    contains "$output" '--use_fast_math'
}

# bats test_tags=quick
@test "with nothing for CUDA to do, there is no output and no need for a toolkit" {
    project 'SOURCES += main.cpp' 'CUDA_DIR = /nowhere'
    run -0 --separate-stderr configure
    [ -z "$stderr" ]
    write main.cpp 'int main() {}'
    omits cuda build
}

# bats test_tags=linux
@test "qmake-cuda stands aside for a pasted recipe, and says what to delete" {
    project 'SOURCES += main.cpp' 'CUDA_SOURCES = k.cu' 'cuda_d.input = CUDA_SOURCES' \
        'cuda_d.output = ${QMAKE_FILE_BASE}_cuda.o' 'cuda_d.commands = g++ -x c++ -D__global__= -c ${QMAKE_FILE_IN} -o $@' \
        'QMAKE_EXTRA_COMPILERS += cuda_d'
    run -0 configure
    contains "$output" "delete 'QMAKE_EXTRA_COMPILERS += cuda_d'"
    omits .cuda.o build
    prints 7 "$BUILD/app"
}

@test "so it does for a recipe whose list has another name" {
    project 'SOURCES += main.cpp k.cu' 'CUFILES = k.cu' 'cu.input = CUFILES' 'QMAKE_EXTRA_COMPILERS += cu'
    run -0 configure
    contains "$output" "delete 'QMAKE_EXTRA_COMPILERS += cu'"
}

@test "qmake-cuda's private variables are gone when it is done" {
    write features/last.prf 'names = $$enumerate_vars()' 'message(left: $$find(names, ^_cuda_(?!rule_)) .)'
    write features/first.prf 'CONFIG = last $$CONFIG'
    write app.pro "include(\"$KIT/cuda.pri\")" 'CONFIG = first $$CONFIG' 'SOURCES += k.cu'
    QMAKEFEATURES=$SOURCE/features run -0 configure
    contains "$output" 'left: .'
}

@test "cudaAvailable() and cudaVersionAtLeast() make CUDA optional" {
    write app.pro 'load(cuda_toolkit)' 'cudaAvailable(): message(available)' \
        'cudaVersionAtLeast(9.2): message(new enough)' 'cudaVersionAtLeast(100): message(from the future)'
    export QMAKEFEATURES=$KIT/features
    run -0 configure
    contains "$output" available
    contains "$output" 'new enough'
    lacks "$output" future

    run -0 configure CUDA_DIR=/nowhere
    lacks "$output" available
    lacks "$output" 'new enough'
    [[ $output == *"CUDA_DIR is '"?(Z:)"/nowhere'"* ]]
}

# bats test_tags=linux
@test "cudaVersionAtLeast() compares minor versions as numbers" {
    load toolkits
    link_toolkit "$BATS_TEST_TMPDIR/cuda" 12100
    project 'for(v, $$list(12 12.9 12.10 12.10.1 12.11 13)): cudaVersionAtLeast($$v): met += $$v' 'message(met $${met}.)'
    run -0 configure "CUDA_DIR=$BATS_TEST_TMPDIR/cuda"
    contains "$output" 'met 12 12.9 12.10 12.10.1.'
}

# bats test_tags=linux
@test "the emulation spec runs a kernel, on Qt 5 and Qt 6" {
    load ../emulation/helpers
    write main.cu '#include <cstdio>' '__global__ void k() { printf("%d", threadIdx.x + 7); }' \
        'int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }'
    write app.pro 'QT = core' 'SOURCES = main.cu'
    for QMAKE in "$QMAKE" qmake6; do
        builds_and_prints 7 -spec "$KIT/mkspecs/linux-g++-cuda-emulation"
        rm -r "$BUILD"
    done
}

# bats test_tags=linux
@test "each spec builds a project that never mentions CUDA, on Qt 5 and Qt 6" {
    write main.cpp '#include <qplatformdefs.h>' '#include <stdio.h>' 'int value();' 'int main() { printf("%d\n", value()); }'
    write k.cu '#ifdef __clang__' 'int value() { return BASE + 1; }' '#else' 'int value() { return BASE; }' '#endif'
    write app.pro 'QT = core' 'SOURCES += main.cpp k.cu' 'linux-g++: DEFINES += BASE=10' 'linux-clang: DEFINES += BASE=20'
    for QMAKE in "$QMAKE" qmake6; do
        builds_and_prints 10 -spec "$KIT/mkspecs/linux-g++-cuda"
        rm -r "$BUILD"
        builds_and_prints 21 -spec "$KIT/mkspecs/linux-clang-cuda"
        rm -r "$BUILD"
    done
}

@test "cuda.pri leaves the project the features that its .qmake.conf names" {
    write .qmake.conf 'QMAKEFEATURES = $$PWD/own'
    write own/mine.prf 'message(mine is loaded)'
    project 'CONFIG += mine'
    run -0 configure
    contains "$output" 'mine is loaded'
}
