#!/usr/bin/env bats
# What the emulated libraries are held to is still what a GPU prints. With RECORD=1, it is replaced by that.

load helpers

setup() {
    nvidia-smi -L || skip "needs a GPU"
    enter_project
}

@test "the libraries' expected output is this GPU's" {
    local name
    for name in cublas cufft curand driver opengl order; do
        build_program "$name"
        [ -z "${RECORD-}" ] || "$BUILD/$name" >"$PROGRAMS/$name.txt"
        prints_nearly_as_gpu "$name"
    done
}

@test "the picture of examples/opengl is this GPU's" {
    build_picture
    draws_as_gpu "${HEADLESS[@]}"
}
