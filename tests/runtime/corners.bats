#!/usr/bin/env bats
# The FPU's state, limits, the heap, reset, pitches, uploads, residency and per-thread streams.

load ../emulation/helpers

# shellcheck disable=SC2034 # build_program reads it
PROGRAMS=$BATS_TEST_DIRNAME
CORNERS=$BATS_FILE_TMPDIR/corners

setup_file() {
    BATS_TEST_TMPDIR=$BATS_FILE_TMPDIR enter_project
    BUILD=$BATS_FILE_TMPDIR build_program corners CONFIG+=cuda_emulation
}

setup() {
    enter_project
}

@test "the runtime's corners give what a GPU printed" {
    prints_as_gpu corners "$CORNERS"
}

@test "the heap keeps to its limit, and a reset restores the limits, as CUDA's manual says" {
    run -0 "$CORNERS" limits
    diff - <(echo "$output") <<'END'
set the heap: cudaSuccess
12 MiB on the heap: given
12 MiB on the heap: given
12 MiB on the heap: given
64 MiB on the heap: null
set it after use: cudaErrorInvalidValue
limit 2 after a reset: 8388608
limit 0 after a reset: 1024
set the heap again: cudaSuccess
END
}
