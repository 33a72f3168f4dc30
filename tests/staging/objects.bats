#!/usr/bin/env bats
# A staged object is nvcc's own. Run compare-objects by hand for every example and program in every mode.

load ../auto/helpers
load ../auto/toolkits

# is_same NVCC MODE SOURCE
is_same() {
    prints "same: $2 $3" env MODES="$2" "$BATS_TEST_DIRNAME/compare-objects" "$1" "$3"
}

@test "examples and programs are the same in each mode" {
    is_same "$TOOLKIT/bin/nvcc" several "$KIT/examples/add/add.cu"
    is_same "$TOOLKIT/bin/nvcc" rdc "$KIT/tests/emulation/programs/symbols.cu"
    is_same "$TOOLKIT/bin/nvcc" lto "$BATS_TEST_DIRNAME/sample.cu"
    is_same "$TOOLKIT/bin/nvcc" debug "$BATS_TEST_DIRNAME/sample.cu"
}

@test "they are the same with CUDA 12" {
    use_conda_toolkit
    is_same "$CONDA/bin/nvcc" several "$BATS_TEST_DIRNAME/sample.cu"
    is_same "$CONDA/bin/nvcc" rdc "$BATS_TEST_DIRNAME/sample.cu"
}

@test "they are the same with the newest CUDA 13" {
    root=$(newest_toolkit)
    is_same "$root/bin/nvcc" lto "$BATS_TEST_DIRNAME/sample.cu"
    is_same "$root/bin/nvcc" debug "$BATS_TEST_DIRNAME/sample.cu"
}
