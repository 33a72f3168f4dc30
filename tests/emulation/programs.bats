#!/usr/bin/env bats
# Each program prints, emulated, what it printed on a real GPU (see programs/record).

load helpers

setup() {
    enter_project
}

@test "kernels and launches in every spelling" {
    matches_gpu launches
}

@test "shared memory, barriers and waits between threads" {
    matches_gpu barriers
}

@test "shuffles, votes and matches" {
    matches_gpu warps
}

@test "atomic functions and fences" {
    matches_gpu atomics
}

@test "integer, rounding and conversion intrinsics" {
    matches_gpu intrinsics
}

@test "device maths and vector types" {
    matches_gpu maths
}

@test "device, constant and managed variables" {
    matches_gpu symbols
}

@test "each side of __CUDA_ARCH__" {
    matches_gpu architecture
}

@test "the two sides have their own declarations, statics and lambdas" {
    matches_gpu sides
}

@test "the two sides find each other with clang too, which numbers lambdas in another way" {
    matches_gpu sides -spec linux-clang
}

@test "the device's arithmetic, under the host's -ffast-math" {
    [ "$(uname -m)" != x86_64 ] || grep -qw fma /proc/cpuinfo || skip "needs a CPU with FMA"
    matches_gpu arithmetic
}

@test "active lanes, volatile lockstep, and waits in every spelling" {
    matches_gpu lanes
}

@test "generated kernels, split and on fibers" {
    local generator=$KIT/tests/emulation/generator defines
    mkdir -p "$BUILD"
    cd "$BUILD"
    for defines in '' CUEMU_NO_SPLIT; do
        "$QMAKE" "$generator/generated.pro" CONFIG+=cuda_emulation "DEFINES+=$defines" FIRST=0 "COUNT=$(wc -l <"$generator/recorded.txt")"
        make -s
        ./generated >output
        diff "$generator/recorded.txt" output
    done
}

@test "kinds of memory, copies and fills" {
    matches_gpu memory
}

@test "streams, events, callbacks, host threads and printf" {
    matches_gpu streams
}

@test "the error codes of bad calls" {
    matches_gpu errors
}

@test "a failed assertion is a sticky error" {
    matches_gpu assertion
}

@test "Thrust mixed with kernels" {
    matches_gpu thrust
}
