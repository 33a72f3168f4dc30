#!/usr/bin/env bats
# The output that the emulator is held to is still what a GPU prints.

@test "the emulator's expected output is this GPU's" {
    nvidia-smi -L || skip "needs a GPU"
    local programs=$BATS_TEST_DIRNAME/../emulation/programs recorded
    "$programs/record" "$BATS_TEST_TMPDIR"
    for recorded in "$BATS_TEST_TMPDIR"/*.txt; do
        diff "$programs/${recorded##*/}" "$recorded"
    done
}
