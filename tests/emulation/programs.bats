#!/usr/bin/env bats
# Each program prints, emulated, what it printed on a real GPU (see tests/recorded).
# bats file_tags=slow

load helpers

setup() {
    enter_project
}

# bats test_tags=quick
@test "kernels and launches in every spelling" {
    matches_gpu launches
}

# bats test_tags=quick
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

@test "both values of __CUDA_ARCH__" {
    matches_gpu architecture
}

@test "the two passes have their own declarations, statics and lambdas" {
    matches_gpu sides
}

@test "the device's arithmetic, under the host's -ffast-math" {
    [ "$(uname -m)" != x86_64 ] || grep -qw fma /proc/cpuinfo || skip "needs a CPU with FMA"
    matches_gpu arithmetic
}

@test "active lanes, volatile lockstep, and waits in every spelling" {
    matches_gpu lanes
}

@test "generated kernels, split and on fibers" {
    PROGRAMS=$KIT/tests/emulation/generator matches_gpu recorded
}

@test "kinds of memory, copies and fills" {
    matches_gpu memory
}

# bats test_tags=quick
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
