#!/usr/bin/env bats
# clangd in Qt Creator. Each file of the project has one typo: finding it shows that the file has
# been read, and it must be the only finding.

load harness

setup() {
    use_private_home
    use_project model
}

teardown() {
    stop_creator
}

# only_issue_in FILE TYPO
only_issue_in() {
    await try_open "$1"
    await pane_has issues ": error: .*$2"
    run -0 grep -E '^[^ ].*:-?[0-9]+: ' "$HOME/issues.txt"
    [ ${#lines[@]} = 1 ]
    [[ $output == *"/$1:"*"$2"* ]]
}

count_windows() {
    xdotool search --onlyvisible --name '' | wc -l
}

try_offer_completions() {
    [ "$(count_windows)" -gt "$1" ] || { press ctrl+space && false; }
}

# complete_word START: types it on a new line below the cursor, and takes the first offer.
complete_word() {
    local windows
    windows=$(count_windows)
    press End Return
    type_text "$1"
    await try_offer_completions "$windows"
    press Return ctrl+s
}

@test "CUDA files have no false errors, real typos are flagged, and completion works" {
    "$KIT_ROOT/scripts/setup-qtcreator"
    mkdir "$HOME/terminal"
    (cd "$HOME/terminal" && qmake "$PROJECT" && make cuda-clangd)
    PLUGIN=ClangCodeModel open_project

    only_issue_in kernels.cu typoInSource
    only_issue_in plain.c typoInC
    only_issue_in device.cuh typoInHeader
    press Escape ctrl+Home Down Down Down Down
    complete_word atomicEx
    await grep -q atomicExch device.cuh
}
