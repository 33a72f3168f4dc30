#!/usr/bin/env bats
# The small examples give their results with no GPU.

load helpers

setup() {
    enter_project
}

# bats test_tags=quick
@test "add adds" {
    shadow_build . "$KIT/examples/add" CONFIG+=cuda_emulation
    run -0 ./add
    [ "$output" = "2 + 7 = 9" ]
}

@test "make check runs the kernel test of examples/testing, on Qt 6" {
    QMAKE=qmake6 shadow_build . "$KIT/examples/testing"
    run -0 make check
    [[ $output == *"Totals: 6 passed, 0 failed, 0 skipped"* ]]
}

@test "mandelbrot draws the set, pans and zooms" {
    shadow_build . "$BATS_TEST_DIRNAME/viewer" CONFIG+=cuda_emulation
    run -0 ./viewer -platform offscreen
    [[ $output == *"Totals: 6 passed, 0 failed, 0 skipped"* ]]
}
