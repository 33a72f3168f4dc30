#!/usr/bin/env bats
# Tools > CUDA, and the external tools that serve where there is no such menu.

load harness

setup() {
    use_private_home
    use_project switch
    export CUDA_VISIBLE_DEVICES=none
}

teardown() {
    stop_creator
}

# open_built [PLUGIN]
open_built() {
    use_kit linux-g++-cuda
    PLUGINS=${1-} open_project
    build
    await try_open squares.cu
}

has_report() {
    await pane_has issues '/squares.cu:3: warning: square.* registers.* occupancy'
}

# check_ptx KEY...
check_ptx() {
    local place
    press Escape ctrl+Home Down Down Down Down Down "$@"
    await cursor_is '*.ptx:*'
    place=$(cursor)
    tail -n "+${place##*:}" "${place%:*}" | head -n 4 | grep -E 'index \* index|\.loc\s+[0-9]+ 6 '
}

@test "the current Qt Creator marks each kernel after a build, shows PTX, and runs the GPU's tools" {
    use_creator current
    open_built Lua
    has_report
    check_ptx alt+k p
    press alt+k c
    await pane_has application 'cuda_emulation_sanitize'
    press alt+k t
    await pane_has application 'cuda-profile.*(exit code|finished)'
}

@test "Qt Creator 16 has the report and PTX as external tools, and the extension does it no harm" {
    use_creator stable
    open_built Lua
    press ctrl+alt+shift+k
    has_report
    check_ptx ctrl+alt+shift+x
}

@test "this machine's Qt Creator has them too" {
    open_built
    press ctrl+alt+shift+k
    has_report
}
