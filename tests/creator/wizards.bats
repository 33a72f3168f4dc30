#!/usr/bin/env bats
# The wizards that scripts/setup-qtcreator adds.
# bats file_tags=slow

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

# new_project KEY TITLE NAME FILE: makes one with the kit that Qt Creator proposes, and builds it.
new_project() {
    PROJECT=$HOME/$3
    start_creator
    run_wizard "$1" "$2" "$3"
    await editor_shows "$3/$4"
    # The locator lists a file only once the project has been read.
    await try_open "${4%.cu}.h"
    run -1 grep -rF -e "$KIT_ROOT" -e "$HOME" --exclude-dir=build --exclude-dir=.qtcreator --exclude="*.user" "$PROJECT"
}

build_cleanly() {
    build
    run -1 grep -iE '(error|warning):? ' "$HOME/compile.txt"
}

@test "a new console project takes new files, and runs at the first try" {
    use_creator current
    new_project ctrl+shift+F5 'Qt CUDA Console Application' fresh squares.cu
    run_wizard ctrl+shift+F6 'CUDA Source File' blur
    await editor_shows fresh/blur.cu
    run_wizard ctrl+alt+shift+h 'CUDA Header File' shared
    await editor_shows fresh/shared.cuh
    # Any other way of adding a file goes by its type.
    run_wizard ctrl+shift+F7 'Empty File' tables.cuh
    await editor_shows fresh/tables.cuh
    run -0 sed -e ':join' -e '/\\$/ { N; s/ *\\\n */ /; b join; }' "$PROJECT/fresh.pro"
    [[ $output == *'SOURCES += blur.cu main.cpp squares.cu'* ]]
    [[ $output == *'HEADERS += blur.h shared.cuh squares.h tables.cuh'* ]]
    nvcc -c -x cu "$PROJECT/shared.cuh" -o /dev/null

    build_cleanly
    nm -C "$(find "$HOME" -name fresh -type f)" | grep -F 'launch_blur()'
    press ctrl+r
    await pane_has application '0, 1, 4, 9, 16, 25, 36, 49'
}

# The rings are brightest at their centre.
shows_rings() {
    window_is '^rings$' &&
        [ "$(import -window "$(xdotool getactivewindow)" png:- | convert - -depth 8 -format '%[hex:p{240,160}]' info:)" = 00FF60 ]
}

@test "a new Widgets application shows its kernel's picture" {
    use_creator current
    new_project ctrl+shift+F9 'Qt CUDA Widgets Application' rings rings.cu
    build_cleanly
    press ctrl+r
    await shows_rings
}

@test "in this machine's Qt Creator, a new test passes, and for a GPU builds in a terminal" {
    new_project ctrl+alt+shift+y 'Qt CUDA Test Project' checks squares.cu
    build_cleanly
    press ctrl+r
    await pane_has application 'Totals: 5 passed, 0 failed'

    mkdir "$HOME/terminal" && cd "$HOME/terminal"
    qmake -spec "$KIT_ROOT/mkspecs/linux-g++-cuda" "$PROJECT"
    make squares.o
    readelf --sections squares.cu.cuda.o | grep -F .nv_fatbin
}

@test "in Qt Creator 16, a new library serves a program that knows nothing of CUDA" {
    use_creator stable
    new_project ctrl+shift+F10 'CUDA Library' blas saxpy.cu
    build_cleanly
    library=$(find "$HOME" -name libblas.so)
    g++ -fPIC -DQT_NO_VERSION_TAGGING -I"$PROJECT" -I"$(qmake -query QT_INSTALL_HEADERS)"{,/QtCore} -o user -Wl,-rpath,"${library%/*}" \
        -x c++ - -x none "$library" <<'SOURCE'
#include <saxpy.h>
int main()
{
    const float x[] = { 1, 2 };
    float y[] = { 10, 20 };
    return saxpy(3, x, y, 2) || y[0] != 13 || y[1] != 26;
}
SOURCE
    ./user
}
