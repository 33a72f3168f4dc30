#!/usr/bin/env bats
# The picture that the emulated OpenGL calls are compared with is still what a GPU draws.

load helpers

setup() {
    nvidia-smi -L || skip "needs a GPU"
    enter_project
}

@test "the picture of examples/opengl is this GPU's" {
    build_picture
    draws_as_gpu "${HEADLESS[@]}"
}
