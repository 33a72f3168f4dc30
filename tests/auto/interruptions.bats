#!/usr/bin/env bats
# A build that is killed leaves nothing that the next one trusts, and one that stalls holds up no other.
# bats file_tags=linux

load helpers
load toolkits

setup() {
    enter_project
    value_program V '#include "v.cuh"'
    write v.cuh '#define V 1'
    project 'SOURCES += main.cpp k.cu'
}

# killing PATTERN TOOL: a program that runs the tool. While $BUILD/armed exists and its arguments match, it
# empties its output instead, and kills the whole build.
killing() {
    write "$BATS_TEST_TMPDIR/killing" '#!/bin/sh' "case \" \$* \" in $1) if rm '$BUILD/armed' 2>/dev/null; then" \
        '    until [ "$1" = -o ] || [ "$1" = cqs ]; do shift; done; : >"$2"; kill -KILL 0' 'fi esac' "exec $2 \"\$@\"" || return
    chmod +x "$BATS_TEST_TMPDIR/killing" || return
    echo "$BATS_TEST_TMPDIR/killing"
}

killed_build() {
    touch "$BUILD/armed"
    run ! setsid -w make -C "$BUILD"
    [ ! -e "$BUILD/armed" ]
}

@test "a compilation that is killed half way leaves no object" {
    wrap_nvcc 'for last; do :; done; [ ! -e kill ] || { echo half >"$last"; kill -9 $PPID $$; }'
    builds_and_prints 1
    write v.cuh '#define V 2'
    touch "$BUILD/kill"
    run ! build
    run ! build
    rm "$BUILD/kill"
    build
    prints 2 "$BUILD/app"
}

@test "a C++ compiler that is killed leaves an empty object, which is made again" {
    echo "QMAKE_CXX = $(killing '*main.cpp*' g++)" >>app.pro
    configure 'OBJECTS_DIR="my objects"'
    killed_build
    build
    prints 1 "$BUILD/app"
}

@test "a program or an archive that was being written is made again" {
    configure "QMAKE_LINK=$(killing '*main.o*' g++)" 'QMAKE_POST_LINK=touch linked'
    killed_build
    build
    prints 1 "$BUILD/app"
    [ -e "$BUILD/linked" ]
    # Now none of its inputs has changed.
    rm "$BUILD/app"
    killed_build
    build
    prints 1 "$BUILD/app"

    configure TEMPLATE=lib CONFIG+=staticlib "QMAKE_AR=$(killing '*' ar) cqs"
    killed_build
    build
    contains "$(ar t "$BUILD/libapp.a")" k.cu.cuda.o
}

# bats test_tags=linux
@test "a job that outlives its make is waited for" {
    wrap_nvcc 'mkdir running || touch overlapped; until [ -e go ]; do sleep 0.1; done; rmdir running'
    configure
    make -C "$BUILD" k.cu.cuda.o 3>&- &
    timeout 120 sh -c 'until [ -e "$1" ]; do sleep 0.1; done' sh "$BUILD/running"
    kill -KILL $!
    make -C "$BUILD" >second 3>&- &
    timeout 120 sh -c 'until grep -q k.cu second; do sleep 0.1; done'
    sleep 1
    touch "$BUILD/go"
    wait $!
    [ ! -e "$BUILD/overlapped" ]
    prints 1 "$BUILD/app"
}

@test "a build whose messages nobody reads does not hold up another" {
    for i in {1..1000}; do echo "void f$i() { int never_used_$i; }"; done >noisy.cu
    project 'SOURCES = noisy.cu'
    configure
    mkfifo stalled
    make -s -C "$BUILD" noisy.cu.cuda.o 2>stalled 3>&- &
    exec 5<stalled
    grep -qm1 never_used <&5

    BUILD=$BUILD-2
    write noisy.cu 'void f() { int never_used; }'
    configure
    run timeout 120 make -C "$BUILD" noisy.cu.cuda.o 5<&-
    cat <&5 >/dev/null
    wait $!
    [ "$status" = 0 ]
    contains "$output" never_used
}
