#!/usr/bin/env bats
# The tutorial's steps in Qt Creator. With SCREENSHOTS set to a folder, this takes its pictures.
# bats file_tags=extended

load ../docs/helpers
load harness

setup() {
    use_private_home
    use_creator current
    ln -s "$KIT" qmake-cuda
    PROJECT=$HOME/hello
    mkdir "$PROJECT" && cd "$PROJECT" || return
    ONLY_FILES=1 follow docs/tutorial.md 'A first kernel' 'A first kernel'
    use_kit linux-g++-cuda
    # Files that change on disk are read again without a question.
    printf '%s\n' '[EditorManager]' ReloadBehavior=1 >>"$SETTINGS/../QtCreator.ini"
}

teardown() {
    SCREENSHOTS='' stop_creator
}

picture() {
    [ -n "${SCREENSHOTS-}" ] || return 0
    # Nothing tells when the window has been painted.
    sleep 6
    import -window root -crop 1278x775+0+0 +repage -strip "PNG8:$SCREENSHOTS/$1.png"
}

# follow_issue PATTERN PLACE
follow_issue() {
    await pane_has issues "$1"
    press Escape ctrl+Home
    await try_next_issue "$2"
}

try_next_issue() {
    press F6 && cursor_is "$1"
}

try_greetings() {
    pane_has application . && [ "$(grep -c 'Hello, CUDA!' "$HOME/application.txt")" -ge "$1" ]
}

@test "the tutorial, from the kits to a live edit" {
    # These keys tick "Select all kits".
    PLUGINS='ClangCodeModel Debugger Lua' open_project shift+Tab space
    await try_open reverse.cu
    press ctrl+k ctrl+a BackSpace Escape Escape ctrl+t
    picture kit-selector
    press Escape

    sed -i 's/tile\[length/tile[lenght/' reverse.cu
    build
    follow_issue 'identifier "lenght" is undefined' reverse.cu:10
    # That was clangd's entry for the line, which comes after nvcc's.
    press shift+F6
    picture error-in-issues

    sed -i 's/lenght/length/' reverse.cu
    build
    follow_issue 'reverseKernel.* registers.* occupancy' reverse.cu:4
    picture tutorial-report

    # The kits are in alphabetical order.
    press Escape ctrl+t Down Return
    sed -i 's|__syncthreads|// &|' reverse.cu
    build
    press ctrl+r
    follow_issue 'race on shared memory' reverse.cu:8
    picture tutorial-race

    press Escape ctrl+t Up Up Return
    sed -i 's|// __syncthreads|__syncthreads|' reverse.cu
    build
    press ctrl+r
    await pane_has application 'Hello, CUDA!'
    press Escape ctrl+Home Down Down Down Down Down Down Down Down Down F9 ctrl+Home F5
    await cursor_is reverse.cu:10
    picture tutorial-breakpoint
    press shift+F5
    await pane_has application 'Debugging .*finished'

    sed -i 's/^    greet();/    for (;; QThread::sleep(1)) greet();/; 2a #include <QThread>' main.cpp
    echo 'CONFIG += cuda_live' >>hello.pro
    build
    press ctrl+r
    await try_greetings 3
    sed -i "10a text[i] = text[i] == ',' ? ';' : text[i];" reverse.cu
    build
    await pane_has application 'Hello; CUDA!'
}
