#!/usr/bin/env bats
# qmake-cuda.pro builds everything with nvcc, and the examples fail well where there is no GPU.
# shellcheck disable=SC2154

load helpers

setup_file() {
    shadow_build "$BATS_FILE_TMPDIR" "$KIT/qmake-cuda.pro" CONFIG+=on_gpu
}

setup() {
    enter_project
    examples=$BATS_FILE_TMPDIR/examples
    export CUDA_VISIBLE_DEVICES=
}

@test "qmake-cuda.pro builds the examples and the unit tests" {
    [ -x "$examples/mandelbrot/mandelbrot" ]
    [ -x "$examples/testing/tst_histogram" ]
    [ -x "$BATS_FILE_TMPDIR/tests/unit/sortkeys/sortkeys" ]
}

@test "with no GPU, the reference app says so in one line" {
    run --separate-stderr "$examples/console/QtCuda"
    failed_with 'cannot use a GPU: no '
    [ -z "$output" ]
}

@test "with no GPU, the reference app leaves its output file as it was" {
    echo precious >keys
    run --separate-stderr "$examples/console/QtCuda" --count 10 --output keys
    failed_with 'cannot use a GPU'
    [ "$(cat keys)" = precious ]
    [ "$(ls)" = keys ]
}

@test "--help and --version need no GPU" {
    run -0 "$examples/console/QtCuda" --help
    [[ $output == *--count*--seed*--repeat*--input*--output* ]]
    run -0 "$examples/console/QtCuda" --version
    [ "$output" = "QtCuda $(cat "$KIT/version.txt")" ]
}

@test "with no GPU, add names the call that failed" {
    run --separate-stderr "$examples/add/add"
    failed_without_gpu_with 'ASSERT failure in cudaMalloc(&deviceResult, sizeof(int))'
}

@test "with no GPU, devicequery says why CUDA cannot run" {
    run -1 "$examples/devicequery/devicequery"
    [[ ${lines[0]} == "Toolkit  CUDA "[0-9]* ]]
    if [ "${lines[1]}" = "Driver   none" ]; then
        [[ ${lines[2]} == *"no NVIDIA driver is installed"* ]]
    else
        [[ ${lines[2]} == *"CUDA_VISIBLE_DEVICES names no GPU"* ]]
    fi
}
