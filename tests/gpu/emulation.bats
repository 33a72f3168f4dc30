#!/usr/bin/env bats
# The output that the emulator is compared with is still what a GPU prints.

setup() {
    nvidia-smi -L || skip "needs a GPU"
    cd "$BATS_TEST_DIRNAME/.." || return
}

@test "the recorded outputs are this GPU's" {
    local folders
    mapfile -t folders < <(find . -name programs.pri ! -path './ptx/*' -printf '%h\n')
    recorded/record --check "${folders[@]}"
}

@test "so are those of PTX, wmma and CUB" {
    nvidia-smi -L | grep -E 'H100|H200' || skip "needs an H100 or H200 GPU"
    recorded/record --check ptx/programs
}
