#!/usr/bin/env bats
# Host code cannot touch device memory, with protection keys or without, nor a kernel the host's.

load ../emulation/helpers

PROGRAM=$BATS_TEST_DIRNAME/memories.cu

setup_file() {
    BATS_TEST_TMPDIR=$BATS_FILE_TMPDIR enter_project
    write reader.cpp 'int readInCpp(const int *memory)' '{' 'return memory[2];' '}'
    emulated "SOURCES = reader.cpp \"$PROGRAM\""
    configure
    build -s
    export APP=$BUILD/app
}

line_marked() {
    grep -n "// $1\$" "$PROGRAM" | cut -d: -f1
}

# faults STATUS WAY PLACE: the program ends so, and names the place and the allocation
faults() {
    local keys
    for keys in '' none; do
        run "-$1" "$APP" "$2" ${keys:+"$keys"}
        contains "$output" "$3: error: host code touches device memory, at offset"
        contains "$output" "memories.cu:$(line_marked allocation): note: allocated here"
    done
}

@test "host code that touches device memory crashes, with its line and the allocation" {
    local way
    for way in fresh memcpy thread callback; do
        faults 139 $way "memories.cu:$(line_marked $way)"
    done
    faults 139 cpp reader.cpp:3
    contains "$output" "at offset 8 of 256 bytes"
}

@test "the program's own handler gets the signal after the report" {
    faults 3 handler "memories.cu:$(line_marked handler)"
}

@test "a kernel that follows a host pointer fails at its line, and writes nothing" {
    local row
    for row in heap:kernel stack:kernel symbol:kernel member:member loaded:loaded static:kernel virtual:virtual; do
        run -0 "$APP" "kernel-${row%:*}"
        contains "$output" "memories.cu:$(line_marked "${row#*:}"): error: illegal memory access"
        contains "$output" "cudaErrorIllegalAddress 0"
        [[ $row != symbol:* ]] || contains "$output" "'table'; use cudaGetSymbolAddress"
    done
}

@test "so does one that calls the host's address of a function" {
    run -0 "$APP" kernel-function
    contains "$output" "memories.cu:$(line_marked function): error: the kernel calls an address that is not a device"
    contains "$output" "cudaErrorIllegalAddress 0"
}

@test "a kernel follows pointers to its own functions, objects and memory of every kind" {
    prints '16 cudaSuccess 0' "$APP" kernel-own
}

@test "a kernel that only holds a host pointer sees its value" {
    prints 'once cudaSuccess 1' "$APP" kernel-holds
}

@test "managed, pinned and registered memory work from both, in threads that overlap" {
    prints $'300 1 0\n300 1 0' "$APP" correct
    prints $'300 1 0\n300 1 0' "$APP" correct none
}

@test "under a limit on the address space, the program runs without the check" {
    ulimit -v $((64 << 20))
    "$APP" fresh
}

@test "gdb reads device memory" {
    local keys
    for keys in '' none; do
        # shellcheck disable=SC2016
        run gdb -q -batch -ex "run cpp $keys" -ex 'print *(int *)$_siginfo._sifields._sigfault.si_addr + 5' "$APP"
        # shellcheck disable=SC2016
        contains "$output" '$1 = 5'
    done
}
