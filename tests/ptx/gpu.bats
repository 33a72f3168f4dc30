#!/usr/bin/env bats
# The output that the emulator is held to is still what a GPU prints.

load helpers

@test "the recorded results of PTX, wmma and CUB are this GPU's" {
    nvidia-smi -L | grep -E 'H100|H200' || skip "needs an H100 or H200 GPU"
    local name
    for name in instructions statements wmma algorithms; do
        BUILD=$BATS_TEST_TMPDIR/$name
        build_program "$name"
        prints_as_gpu "$name" "$BUILD/$name"
    done
}
