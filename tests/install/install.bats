#!/usr/bin/env bats
# make install, make install_user, and a git submodule.

load helpers

setup() {
    enter_project
    export HOME=$PWD/home
    unset XDG_CONFIG_HOME XDG_DATA_HOME
    stage="$PWD/the stage"
    qt5=$(qmake -query QT_HOST_DATA)/mkspecs
    qt6=$(qmake6 -query QT_HOST_DATA)/mkspecs
}

# The toolkit is made unusable, since installing must not need one.
configure_kit() {
    qmake "$KIT/qmake-cuda.pro" CUDA_DIR=/nowhere "$@"
}

@test "make install stages qmake-cuda with forwarders for Qt 5 and 6, and uninstall removes it" {
    configure_kit 'PREFIX="/opt/my kit"'
    make install INSTALL_ROOT="$stage"
    local kit='/opt/my kit/share/qmake-cuda'
    cmp "$KIT/src/include/cuda_check.h" "$stage$kit/src/include/cuda_check.h"
    [ "$(cat "$stage$qt5/features/cuda.prf")" = "include(\"$kit/features/cuda.prf\")" ]
    [ "$(cat "$stage$qt6/features/cuda.prf")" = "include(\"$kit/features/cuda.prf\")" ]
    run -1 grep -rF "$stage" "$stage"
    "$stage$kit/scripts/migrate" "$KIT/examples/add/add.pro"
    [ "$(readlink "$stage/opt/my kit/bin/qmake-cuda-gdb")" = "$kit/scripts/emulation-gdb" ]

    run -0 make --silent uninstall INSTALL_ROOT="$stage"
    [ -z "$output" ]
    prints '' find "$stage" ! -type d
}

@test "installing again leaves nothing of the older release" {
    copy_checkout old
    touch old/features/cuda_gone.prf
    qmake old/qmake-cuda.pro
    make install INSTALL_ROOT="$stage"
    [ -f "$stage$qt5/features/cuda_gone.prf" ]
    configure_kit
    make install INSTALL_ROOT="$stage"
    prints '' find "$stage" -name cuda_gone.prf
}

@test "install and uninstall leave someone else's cuda.prf alone" {
    configure_kit
    mkdir -p "$stage$qt6/features"
    echo mine >"$stage$qt6/features/cuda.prf"
    run -2 make install INSTALL_ROOT="$stage"
    [[ $output == *"features/cuda.prf belongs to something else"* ]]
    make uninstall INSTALL_ROOT="$stage"
    [ "$(find "$stage" -type f -exec cat {} +)" = mine ]
}

@test "install and uninstall leave a clone in qmake-cuda's place alone" {
    configure_kit
    mkdir -p "$HOME/.local/share/qmake-cuda/.git"
    run -2 make install_user
    [[ $output == *"was not made by 'make install'"* ]]
    run -2 make uninstall_user
    [ -d "$HOME/.local/share/qmake-cuda/.git" ]
}

@test "make install_user serves Qt 5 and 6, and keeps the user's other features" {
    copy_checkout clone
    qmake -set QMAKEFEATURES /my/features
    qmake clone/qmake-cuda.pro
    make install_user
    make install_user
    [ "$(qmake -query QMAKEFEATURES)" = "/my/features:$HOME/.local/share/qmake-cuda/features" ]

    mv clone away
    run -0 "$HOME/.local/bin/qmake-cuda-gdb" -nx -batch -ex 'help cuda'
    contains "$output" 'cuda warp'
    new_project
    builds_with_nvcc qmake
    builds_with_nvcc qmake6
    new_project ''
    builds_with_nvcc qmake -spec "$HOME/.local/share/qmake-cuda/mkspecs/linux-g++-cuda"
    QMAKEPATH=$HOME/.local/share/qmake-cuda builds_with_nvcc qmake6 -spec linux-g++-cuda
    mv away clone

    # A project that brings its own copy uses that.
    new_project "include(\"$PWD/clone/cuda.pri\")"
    run -0 builds_with_nvcc qmake
    contains "$output" clone/src/include
    lacks "$output" .local/share

    make uninstall_user
    [ "$(qmake -query QMAKEFEATURES)" = /my/features ]
    [ ! -e "$HOME/.local/share/qmake-cuda" ]
    [ ! -L "$HOME/.local/bin/qmake-cuda-gdb" ]
}

@test "a project builds from a git submodule, with nvcc and emulated" {
    copy_checkout upstream
    git -C upstream init --quiet
    git -C upstream add .
    git -C upstream -c user.name=test -c user.email=test@localhost commit --quiet -m Kit
    new_project 'include(3rdparty/qmake-cuda/cuda.pri)'
    git -C project init --quiet
    git -C project -c protocol.file.allow=always submodule add "file://$PWD/upstream" 3rdparty/qmake-cuda
    rm -rf upstream

    run -0 builds_with_nvcc qmake
    lacks "$output" WARNING
    runs_emulated qmake CONFIG+=cuda_emulation
    prints '' git -C project/3rdparty/qmake-cuda status --porcelain --ignored
}
