#!/usr/bin/env bats
# make builds cuda-tool, once for a build tree.
# bats file_tags=linux

load helpers

setup() {
    enter_project
    unset TEST_SCRATCH
    value_program 7
    project 'SOURCES += main.cpp k.cu'
}

@test "if the tool cannot be built, make stops and shows why, and the next make tries again" {
    write c++ '#!/bin/sh' "[ ! -e '$SOURCE/full' ] || { echo No space left on device >&2; exit 1; }" 'exec g++ "$@"'
    chmod +x c++
    mv c++ "$BATS_TEST_TMPDIR"
    configure "QMAKE_CXX=$BATS_TEST_TMPDIR/c++"
    touch full
    run ! build -k
    contains "$output" $'No space left on device\nerror: '
    contains "$output" 'could not build cuda-tool'
    rm full
    build
    prints 7 "$BUILD/app"
}

@test "neither qmake nor make -n builds it, and a damaged one is built again" {
    configure
    build -n
    prints '' find "$BUILD" -name '*cuda-tool*'
    build -t
    build
    prints 7 "$BUILD/app"
}

@test "projects that come at once each get it, later ones copy it, and distclean removes it" {
    for name in one two three; do
        pro "$name/$name.pro" 'SOURCES += ../k.cu'
    done
    write app.pro 'TEMPLATE = subdirs' 'SUBDIRS = one two three'
    configure -r
    make -C "$BUILD/one" .qmake.cuda/one.headers &
    make -C "$BUILD/two" .qmake.cuda/two.headers
    wait $!
    shared=("$BUILD"/.qmake.cuda-tool-*)
    [ ${#shared[@]} = 1 ]
    echo mark >>"${shared[0]}"
    make -C "$BUILD/three" .qmake.cuda/three.headers
    cmp "${shared[0]}" "$BUILD"/three/.qmake.cuda/cuda-tool-*
    for name in one two; do
        tools=("$BUILD/$name"/.qmake.cuda/cuda-tool-*)
        contains "$("${tools[0]}")" Usage
    done
    build distclean
    prints '' find "$BUILD" -name '.qmake.cuda*'
}

@test "a build for another machine needs a C compiler for this one, and qmake says so" {
    mkdir "$BATS_TEST_TMPDIR/bin"
    find /usr/bin -mindepth 1 ! -name cc ! -name gcc ! -name clang -exec ln -s -t "$BATS_TEST_TMPDIR/bin" {} +
    echo 'CONFIG += cross_compile' >>app.pro
    PATH=$BATS_TEST_TMPDIR/bin refused 'needs a C compiler for this machine'
}

@test "a make with nothing to do starts the tool and nothing else, also right after qmake" {
    configure
    build
    configure
    strace -f -qq -e trace=execve -e status=successful -o started make -C "$BUILD"
    prints 2 grep -c execve started
}
