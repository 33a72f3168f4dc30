#!/usr/bin/env bats
# scripts\migrate.cmd in Wine's cmd, with the real nvcc.exe and the stand-in for cl of tests/msvc.
# bats file_tags=extended

load helpers
load ../auto/toolkits
load ../msvc/chain/setup

setup_file() {
    start_windows
}

teardown_file() {
    stop_windows
}

@test "the script builds the program, asks nvcc, and prints the patch alone" {
    # shellcheck disable=SC2034 # use_host reads it
    local WINDOWS_QT=5 script="Z:${KIT//\//\\}\\scripts\\migrate.cmd"
    # shellcheck source=tests/msvc/chain/overrides.bash
    . "$KIT/tests/msvc/chain/overrides.bash"
    enter_project
    lay_out . - '\r\n' <<<$'-CUDA_ARCH = sm_80 sm_101\n'"$RULE"
    wine cmd /c "$script" app.pro </dev/null >moved.patch 3>&-
    prints '--- a/app.pro' head -n 1 moved.patch
    git apply --whitespace=nowarn moved.patch
    cmp app.pro <(printf 'CUDA_ARCH = sm_80\r\nCONFIG += cuda\r\n')
    run ! windows cmd /c "$script" missing.pro
    contains "$output" 'is not a .pro file'
    run -2 windows cmd /c "$script"
}
