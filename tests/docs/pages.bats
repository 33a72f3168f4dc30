#!/usr/bin/env bats
# The pages that a newcomer types in, as they are printed.

load helpers

setup() {
    enter_home
}

teardown() {
    # A program that the page has just killed may still be listed.
    jobs -pr | xargs -r kill || true
}

@test "the tutorial" {
    follow docs/tutorial.md
}

@test "the recipe for CI, which fails on a race and on what only nvcc refuses" {
    mkdir hello && cd hello
    ONLY_FILES=1 follow docs/tutorial.md 'A first kernel' 'A first kernel'
    follow docs/ci.md
    sed -i /__syncthreads/d reverse.cu
    run -2 make -sC build/sanitized check
    contains "$output" 'error: race on shared memory'
    printf '%s\n' '#ifndef QMAKE_CUDA_EMULATION' 'int n = onlyForTheGpu;' '#endif' >>reverse.cu
    run -2 make -sC build/emulated check
    contains "$output" 'identifier "onlyForTheGpu" is undefined'
}

@test "a page fails if its output, its status or its diff is wrong" {
    # shellcheck disable=SC2034
    KIT=$PWD
    write right.md '```c' '// a.c' one two '```' '```diff' ' // a.c' -two +three '```' \
        '```console' '$ cat a.c' o... three '$ echo "error: (x)"; false' 'error: (x)' '```'
    follow right.md
    for mistake in 's/^three/two/' 's/^o\.\.\./three/' 's/; false//' 's/cat a.c/&; false/' 's/^-two/-tw/'; do
        sed "$mistake" right.md >wrong.md
        run -1 follow wrong.md
    done
}
