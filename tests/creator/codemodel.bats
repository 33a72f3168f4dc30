#!/usr/bin/env bats
# clangd in Qt Creator, before any build. Each file has one typo: finding it shows that the file has
# been read, and it must be the only error that the editor shows.
# bats file_tags=slow

load harness

setup() {
    use_private_home
    use_project model
}

teardown() {
    stop_creator
}

# errors_in FILE TYPO: lists them in ~/errors.txt.
errors_in() {
    await try_open "$1"
    await pane_has issues ": error: .*$2"
    grep -E '^[^ ].*:-?[0-9]+: error: ' "$HOME/issues.txt" | tee "$HOME/errors.txt"
}

# only_error_in FILE TYPO
only_error_in() {
    errors_in "$@"
    [ "$(wc -l <"$HOME/errors.txt")" = 1 ]
    grep -q "/$1:.*$2" "$HOME/errors.txt"
    # Qt Creator has clangd list unused includes, in C++ too.
    run -1 grep -P ':\d+: warning: (?!Included header)' "$HOME/issues.txt"
}

count_windows() {
    xdotool search --onlyvisible --name '' | wc -l
}

try_offer_completions() {
    [ "$(count_windows)" -gt "$1" ] || { press ctrl+space && false; }
}

# try_complete START WORD FILE: types the start on a new line below the cursor, and takes the first offer.
# clangd indexes the headers only after it has sent the errors.
try_complete() {
    local windows
    windows=$(count_windows) && press End Return && type_text "$1" || return
    PATIENCE=5 await try_offer_completions "$windows" && press Return
    press ctrl+s && cursor >/dev/null && grep -q "$2" "$3"
}

# The only source beside reduce.cuh is C.
check_editor() {
    "$KIT_ROOT/scripts/setup-qtcreator"
    PLUGINS=ClangCodeModel open_project
    only_error_in kernels.cu typoInSource
    only_error_in host.cpp typoInCpp
    only_error_in plain.c typoInC
    only_error_in reduce.cuh typoInDevicePass
    only_error_in device.cuh typoInHeader
    press Escape ctrl+Home Down Down Down Down
    await try_complete __shfl_down_s __shfl_down_sync app/device.cuh
}

@test "in the current Qt Creator, CUDA files have no false errors, and intrinsics complete" {
    use_creator current
    check_editor
}

@test "in Qt Creator 16 too" {
    use_creator stable
    check_editor
}

@test "in this machine's Qt Creator too" {
    check_editor
}

@test "with no set-up, the current Qt Creator reads a .cu right" {
    use_creator current
    PLUGINS=ClangCodeModel open_project
    only_error_in kernels.cu typoInSource
}

count_errors_in_cmake_project() {
    rm -rf "$PROJECT"/{build,.qtcreator}
    PLUGINS='ClangCodeModel CMakeProjectManager' start_creator "$PROJECT/CMakeLists.txt"
    await window_is 'foreign.* - Qt Creator'
    await accept_kit
    await find_file "$PROJECT/build" -path '*/.qtc_clangd/compile_commands.json' -size +1
    errors_in scale.cu typoInSource
    stop_creator
}

@test "a CMake project has the same errors after the set-up as before" {
    use_creator current
    use_project foreign
    count_errors_in_cmake_project
    mv "$HOME/errors.txt" "$HOME/before.txt"
    "$KIT_ROOT/scripts/setup-qtcreator"
    count_errors_in_cmake_project
    diff "$HOME"/{before,errors}.txt
}
