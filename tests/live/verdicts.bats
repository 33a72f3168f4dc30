#!/usr/bin/env bats
# Which edits a running program takes, and what make says of the others. These are builds for a GPU,
# but the program launches nothing, and so needs none.
# shellcheck disable=SC2016

load scenarios

setup() {
    enter_project
}

teardown() {
    stop
}

@test "an edit that host code cannot see is taken, and any other needs a restart" {
    only_what_host_code_cannot_see
}

@test "a build is taken whole, once all of it compiles" {
    small_source '*out = 1000;'
    live_project 'SOURCES += k.cu namesake.cu' 'CUDA_ARCH = 80'
    build_and_start
    edit s/1000/2000/ k.cu
    edit s/7/missing/ namesake.cu
    run ! build
    [[ $output == *namesake.cu:3:*error:*missing* ]]
    omits Reloaded cat "$SAID"
    reloads s/missing/8/ namesake.cu
    prints $'Reloaded k.cu [cuda_live]\nReloaded namesake.cu [cuda_live]' sort <(grep Reloaded "$SAID")

    # With no program running, there is nobody to restart.
    kill "$RUNNING"
    wait "$RUNNING" || true
    edit 's/zeroed(1)/zeroed(2)/' k.cu
    omits cuda_live] build 2>&1
}

@test "make cuda-watch builds at each save, and goes on after an error" {
    small_source '*out = 1000;'
    live_project 'SOURCES += k.cu' 'CUDA_ARCH = 80' 'target.path = $$OUT_PWD/installed' 'INSTALLS += target'
    build_and_start
    log=$BATS_TEST_TMPDIR/watch
    make -C "$BUILD" -j2 cuda-watch >"$log" 2>&1 3>&- &
    watcher=$!
    eventually grep -q 'cuda-watch: Built' "$log"
    edit s/1000/missing/ k.cu
    eventually grep -q 'cuda-watch: The build failed' "$log"
    edit s/missing/2000/ k.cu
    await_reload
    eventually has_lines 2 'cuda-watch: Built' "$log"
    kill "$watcher"
    wait "$watcher" || true
    omits jobserver cat "$log"

    run -0 build install
    contains "$output" 'app.pro:1:1: warning: this installs a cuda_live build'
}

@test "without the switch, none of it is in the program" {
    small_source '*out = 1000;'
    live_project 'SOURCES += k.cu' 'CUDA_ARCH = 80' 'CONFIG -= cuda_live'
    configure
    build
    run ! grep -ac 'cuda_live_process\|__cuda_live\|inotify_init1' "$BUILD/app"
    [ ! -e "$BUILD/.qmake.cuda-tool-live" ]
}

@test "what cannot be live is refused, with the cause" {
    small_source '*out = 1000;'
    live_project 'SOURCES += k.cu' 'CONFIG += cuda_lto'
    refused cuda_live cuda_lto
    live_project 'SOURCES += k.cu' 'CUDA_ARCH = 80' 'NVCCFLAGS += --keep'
    configure
    run ! build k.cu.cuda.o
    contains "$output" 'k.cu:1:1: error: cuda_live needs to run nvcc'
    contains "$output" '--keep is for nvcc itself'
}

# bats test_tags=extended
@test "cuda_rdc: the other targets work, a new source needs a restart, and a subdirs project is watched" {
    small_source '*out = 1000;'
    live_project 'SOURCES += k.cu' 'CUDA_ARCH = 80' 'CONFIG += cuda_rdc'
    mkdir part
    mv ./*.* part
    mv part/app.pro part/part.pro
    echo 'TARGET = ../app' >>part/part.pro
    project 'TEMPLATE = subdirs' 'SUBDIRS = part'
    build_and_start
    make -C "$BUILD/part" -q
    run -0 build cuda-report
    contains "$output" 'k.cu:2:'

    make -C "$BUILD" cuda-watch >"$BATS_TEST_TMPDIR/watch" 2>&1 3>&- &
    watcher=$!
    eventually grep -q 'cuda-watch: Built' "$BATS_TEST_TMPDIR/watch"
    edit s/1000/2000/ part/k.cu
    await_reload
    echo 'SOURCES += namesake.cu' >>part/part.pro
    eventually grep -q 'part.pro has another CUDA source' "$SAID"
    kill "$watcher"
}
