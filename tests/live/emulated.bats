#!/usr/bin/env bats
# CONFIG += cuda_live in an emulated build. tests/gpu/live.bats asks the same of a GPU.

load ../emulation/helpers
load scenarios

setup() {
    enter_project
    # shellcheck disable=SC2034
    MODE=cuda_emulation
}

teardown() {
    stop
}

@test "every kind of kernel and launch is reloaded" {
    every_kind_of_kernel_and_launch
}

# bats test_tags=extended
@test "they are in a debug build" {
    every_kind_of_kernel_and_launch CONFIG+=debug
}

@test "state is kept" {
    state_is_kept
}

# bats test_tags=extended
@test "it is kept in a debug build with cuda_rdc" {
    state_is_kept 'CONFIG+=debug cuda_rdc'
}

# bats test_tags=extended
@test "graphs take the new kernels" {
    graphs_take_the_new_kernels
}

# bats test_tags=extended
@test "Thrust's functors and lambdas are reloaded" {
    thrust_functors_and_lambdas
}

@test "a program and its libraries change at once" {
    libraries_change_at_once
}

# bats test_tags=extended
@test "launches go on in many threads" {
    launches_go_on_in_many_threads
}

# bats test_tags=extended
@test "old code is unloaded" {
    old_code_is_unloaded "${ROUNDS-10}"
}

@test "an edit that host code cannot see is taken, and any other needs a restart" {
    only_what_host_code_cannot_see
}

# bats test_tags=extended
@test "examples/mandelbrot draws again by itself" {
    cp "$KIT"/examples/mandelbrot/{render,viewer}.* .
    write main.cpp '#include "viewer.h"' '#include <QApplication>' '#include <cstdio>' \
        'int main(int argc, char **argv) {' '    QApplication app(argc, argv);' '    Viewer viewer;' \
        '    QObject::connect(&viewer, &Viewer::caughtUp, [&] {' \
        '        std::fprintf(stderr, "started %08x\n", viewer.grab().toImage().pixel(0, 0)); });' \
        '    viewer.show();' '    return app.exec();' '}'
    sed "s|../../cuda.pri|\"$KIT/cuda.pri\"|" "$KIT/examples/mandelbrot/mandelbrot.pro" >app.pro
    export QT_QPA_PLATFORM=offscreen
    build_and_start 'CONFIG+=cuda_live cuda_emulation'
    edit 's/^    return color;/\n    return 0xff123456;/' render.cu
    build
    eventually grep -q 'started ff123456' "$SAID"
}
