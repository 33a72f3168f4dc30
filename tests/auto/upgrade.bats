#!/usr/bin/env bats
# A build folder outlives the release that made it.

load helpers
load release

setup() {
    enter_project
    unset _CUDA_EMULATOR_ROOT
    NEW_KIT=$KIT
    KIT=$BATS_TEST_TMPDIR/kit
    use_first_release "$KIT"
    value_program V '#include "v.cuh"'
    write v.cuh '#define V 1'
}

# As a package manager does it: the files that are gone are removed, and the others have old dates.
update_in_place() {
    find "$KIT" -mindepth 1 -delete || return
    cp -r "$NEW_KIT"/{cuda.pri,version.txt,features,src} "$KIT" || return
    find "$KIT" -exec touch -d 2001-01-01 {} +
}

@test "a folder of the first release builds for a GPU with a plain make" {
    project 'SOURCES = main.cpp k.cu' 'CONFIG += cuda_rdc debug_and_release'
    builds_and_prints 1
    update_in_place
    write v.cuh '#define V 2'
    build
    prints 2 "$BUILD/app"
    prints '' rebuilt
}

# bats test_tags=linux
@test "an emulated one does too, even when that make is killed, and takes up the next release as well" {
    value_program '(cudaGetDeviceProperties(&device, 0), device.name[0])' 'static cudaDeviceProp device;'
    write c++ '#!/bin/sh' 'case " $* " in *" -c "*runtime/*)' "    if rm '$SOURCE/armed' 2>/dev/null; then" \
        '        until [ "$1" = -o ]; do shift; done; : >"$2"; kill -KILL 0' 'fi esac' 'exec g++ "$@"'
    chmod +x c++
    mv c++ "$BATS_TEST_TMPDIR"
    project 'SOURCES = main.cpp k.cu' 'CONFIG += cuda_emulation' "QMAKE_CXX = $BATS_TEST_TMPDIR/c++"
    builds_and_prints 113 # q

    update_in_place
    touch armed
    run ! setsid -w make -C "$BUILD"
    [ ! -e armed ]
    build
    prints 113 "$BUILD/app"
    build -q

    grep -rlZ '"qmake-cuda emulated' "$KIT/src/emulator" | xargs -0 sed -i 's/"qmake-cuda emulated/"Qmake-cuda emulated/'
    find "$KIT" -exec touch -d 2002-01-01 {} +
    build
    prints 81 "$BUILD/app" # Q
}

# second_release_goes_on CONFIG
second_release_goes_on() {
    rm -rf "$KIT" && use_second_release "$KIT" || return
    project 'SOURCES = main.cpp k.cu' "CONFIG += $1" && builds_and_prints 1 || return
    update_in_place && write v.cuh '#define V 2' || return
    build && prints 2 "$BUILD/app" && prints '' rebuilt
}

# bats test_tags=windows:qt6
@test "a folder of the second release goes on with a plain make" {
    second_release_goes_on 'cuda_rdc debug_and_release'
}

# bats test_tags=linux
@test "so does an emulated one" {
    second_release_goes_on cuda_emulation
}
