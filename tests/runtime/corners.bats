#!/usr/bin/env bats
# The FPU's state, limits, the heap, reset, pitches, uploads, residency and per-thread streams.

load ../emulation/helpers

setup_file() {
    BATS_TEST_TMPDIR=$BATS_FILE_TMPDIR enter_project
    "$QMAKE" "$BATS_TEST_DIRNAME/corners.pro" CONFIG+=cuda_emulation
    run -0 make -s
    lacks "$output" warning
    export CORNERS=$PWD/corners
}

@test "the runtime's corners give what a GPU printed" {
    run -0 timeout 300 "$CORNERS"
    diff "$BATS_TEST_DIRNAME/corners.txt" - <<<"$output"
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
