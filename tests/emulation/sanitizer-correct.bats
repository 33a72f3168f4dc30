#!/usr/bin/env bats
# cuda_emulation_sanitize has nothing to say about correct programs.
# shellcheck disable=SC2034

load helpers

setup() {
    enter_project
}

@test "every program prints what the GPU did, with no report" {
    local name
    for name in $(basename -s .cu "$PROGRAMS"/*.cu); do
        # This one makes wrong calls on purpose.
        [ "$name" != errors ] || continue
        BUILD=$BATS_TEST_TMPDIR/$name
        matches_gpu "$name" CONFIG+=cuda_emulation_sanitize
    done
}
