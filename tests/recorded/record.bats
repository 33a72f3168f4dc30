#!/usr/bin/env bats
# The comparison with a GPU's output can fail, and `record` keeps what it should. The program here
# is host code, and a script stands in for nvidia-smi.

load ../emulation/helpers

setup() {
    enter_project
    PROGRAMS=$PWD
    write sum.cpp '#include <cstdio>' '#include <cstdlib>' 'int main() { std::puts("1.50"); return !!std::getenv("FAIL"); }'
    write bin/nvidia-smi '#!/bin/sh' "[ ! -e '$PWD/no-gpu' ]"
    chmod +x bin/nvidia-smi
    PATH=$PWD/bin:$PATH
}

@test "other output or a failed program fails the comparison, under run too" {
    write sum.txt 1.50
    build_program sum
    run -0 prints_as_gpu sum "$BUILD/sum"
    FAIL=1 run -1 prints_as_gpu sum "$BUILD/sum"
    write sum.txt 1.51
    run -1 prints_as_gpu sum "$BUILD/sum"
    write tolerance 0.02
    run -0 prints_as_gpu sum "$BUILD/sum"
    write sum.txt 1.53
    run -1 prints_as_gpu sum "$BUILD/sum"
}

@test "record writes the output of a program that succeeds on a GPU, and --check only compares" {
    write sum.txt old
    run -1 "$RECORDED/record" "$PWD/bin"
    FAIL=1 run ! "$RECORDED/record" .
    run ! "$RECORDED/record" --check .
    touch no-gpu
    run -1 "$RECORDED/record" .
    rm no-gpu
    "$RECORDED/record" --into elsewhere sum.cpp
    prints 1.50 cat "elsewhere/$PROGRAMS/sum.txt"
    prints old cat sum.txt
    "$RECORDED/record" .
    prints 1.50 cat sum.txt
    "$RECORDED/record" --check .
}
