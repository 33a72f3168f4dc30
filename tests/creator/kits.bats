#!/usr/bin/env bats
# The kits that scripts/setup-qtcreator adds.
# bats file_tags=slow

load harness

setup() {
    use_private_home
    use_project switch
}

teardown() {
    stop_creator
}

@test "the kit selector switches from the GPU to emulation, where a breakpoint stops in a kernel" {
    use_creator current
    # This hides a GPU from the first build alone: the emulator too obeys CUDA_VISIBLE_DEVICES.
    mkdir "$HOME/no-driver" && touch "$HOME/no-driver/libcuda.so.1"
    export LD_LIBRARY_PATH=$HOME/no-driver
    use_kit linux-g++-cuda
    # These keys tick "Select all kits".
    PLUGINS=Debugger open_project shift+Tab space
    await try_open squares.cu
    build
    grep -qF /nvcc "$HOME/compile.txt"
    press ctrl+r
    await pane_has application 'choose the kit CUDA .Emulation.'
    click_output_pane
    await cursor_is squares.cu:12

    # The list is in alphabetical order.
    press ctrl+t Up Return
    build
    grep -qF 'manifest emulate ' "$HOME/compile.txt"
    press ctrl+r
    await pane_has application '7 squared is 49'

    press Escape ctrl+Home Down Down Down Down Down F9 ctrl+Home F5
    await cursor_is squares.cu:6
}

@test "with Qt from its online installer, a kit builds with that Qt" {
    use_installer_layout
    use_kit linux-g++-cuda
    open_project
    build
    grep -qF "$HOME/Qt/gcc_64/bin/qmake" "$HOME/compile.txt"
    run -0 find "${PROJECT%/*}" -name switch -type f -executable
    [ -x "$output" ]
}
