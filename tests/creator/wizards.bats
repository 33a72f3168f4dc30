#!/usr/bin/env bats
# What scripts/setup-qtcreator adds to Qt Creator's menus.

load harness

setup() {
    use_private_home
    "$KIT_ROOT/scripts/setup-qtcreator"
}

teardown() {
    stop_creator
}

# run_wizard KEY TITLE NAME: types the name on the first page, and accepts the rest.
run_wizard() {
    await try_wizard_key "$1" "$2"
    type_text "$3"
    await try_finish_wizard "$2"
}

try_wizard_key() {
    window_is "$2" || { press "$1" && PATIENCE=10 await window_is "$2"; }
}

try_finish_wizard() {
    ! window_is "$1" || { press Return && false; }
}

# Clicks its way across the output pane, for want of a key that follows a link.
click_output_pane() {
    local x y clicks=()
    for y in $(seq 562 10 742); do
        for x in $(seq 330 120 1200); do
            clicks+=(mousemove "$x" "$y" click 1)
        done
    done
    xdotool "${clicks[@]}"
}

@test "a new project builds as it stands, takes new files, and its failed checks are links" {
    export CUDA_VISIBLE_DEVICES=none
    PROJECT=$HOME/fresh
    start_creator
    run_wizard ctrl+shift+F5 'Qt CUDA Console Application' fresh
    await editor_shows fresh/squares.cu
    await try_open main.cpp
    # Unless it is unchanged, "make cuda-clangd" takes it for the user's own.
    cmp "$KIT_ROOT/features/cuda/ide/clangd.yaml" "$PROJECT/.clangd"

    run_wizard ctrl+shift+F6 'CUDA Source File' blur
    await editor_shows fresh/blur.cu
    # Any other way of adding a file goes by its type.
    run_wizard ctrl+shift+F7 'Empty File' tables.cuh
    await editor_shows fresh/tables.cuh
    run -0 sed -e ':join' -e '/\\$/ { N; s/ *\\\n */ /; b join; }' "$PROJECT/fresh.pro"
    [[ $output == *'SOURCES += blur.cu main.cpp squares.cu'* ]]
    [[ $output == *'HEADERS += blur.h squares.h tables.cuh'* ]]

    build
    run ! grep -E '(error|warning): ' "$HOME/compile.txt"
    nm -C "$(find "$HOME" -name fresh -type f)" | grep -F 'launch_blur()'

    press ctrl+r
    await pane_has application 'ASSERT failure in cudaMalloc'
    click_output_pane
    await cursor_is "fresh/squares.cu:$(grep -n cudaMalloc "$PROJECT/squares.cu" | cut -d: -f1)"
}
