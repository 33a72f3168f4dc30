#!/usr/bin/env bats
# cuda_emulation_sanitize has nothing to say about correct programs.
# shellcheck disable=SC2034
# bats file_tags=slow

load helpers

setup() {
    enter_project
}

@test "every program prints what the GPU did, with no report" {
    local name
    for name in $(basename -s .cu "$PROGRAMS"/*.cu); do
        export CUDA_SANITIZER_SUPPRESS=
        case $name in
        errors | arithmetic) continue ;; # wrong calls and a misaligned access, on purpose
        lanes) CUDA_SANITIZER_SUPPRESS=shared-race ;; # it counts on the lockstep of a warp
        esac
        BUILD=$BATS_TEST_TMPDIR/$name
        matches_gpu "$name" CONFIG+=cuda_emulation_sanitize
    done
}
