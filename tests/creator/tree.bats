#!/usr/bin/env bats
# The project tree and the Build menu.

load harness

setup() {
    use_creator current
    use_private_home
    use_project tree
}

teardown() {
    stop_creator
}

add_to_project() {
    printf '%s\n' "$@" >>tree.pro
}

# Qt Creator knows nothing of CUDA_SOURCES, so listed.cu shows only if it has read the feature.
check_tree() {
    open_project
    for file in listed.cu main.cu a.cuh b.cuinc c.curnel; do
        await try_open "$file"
    done
}

@test "files show with QMAKEFEATURES in the environment" {
    export QMAKEFEATURES=$KIT_ROOT/features
    add_to_project 'CONFIG += cuda'
    check_tree
}

@test "files show with QMAKEFEATURES in .qmake.conf" {
    # shellcheck disable=SC2016
    echo 'QMAKEFEATURES = $$PWD/../qmake-cuda/features' >.qmake.conf
    add_to_project 'CONFIG += cuda'
    check_tree
}

@test "files show with QMAKEFEATURES set as a property" {
    qmake -set QMAKEFEATURES "$KIT_ROOT/features"
    add_to_project 'CONFIG += cuda'
    check_tree
}

@test "files show when there is no toolkit" {
    add_to_project 'include(../qmake-cuda/cuda.pri)' 'CUDA_DIR = /nowhere'
    check_tree
}

@test "files show with cuda.pri, Build File compiles one, and a terminal makes the same Makefile" {
    add_to_project 'include(../qmake-cuda/cuda.pri)' 'OBJECTS_DIR = objects'
    check_tree
    await try_open listed.cu
    build ctrl+shift+F8
    build ctrl+alt+b

    cd "$(dirname "$(find "$HOME" -name Makefile)")"
    run -0 find objects -name '*.o'
    [ "$output" = objects/gpu+listed.cu.cuda.o ]

    mv Makefile Makefile.creator
    rm .qmake.stash
    sed -n 's/^# Command: //p' Makefile.creator | sh
    # Qt Creator puts the folder of its kit's compiler first on PATH, which may be ccache's.
    diff -I '^configuration .*/g++$' Makefile.creator Makefile
}
