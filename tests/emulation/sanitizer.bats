#!/usr/bin/env bats
# cuda_emulation_sanitize finds each fault of faults/faults.cu at its lines, and nothing in its twin.

load helpers

FAULTS=$KIT/tests/emulation/faults

# The default build is g++'s release build; the other differs in compiler and optimisation.
setup_file() {
    unset MAKEFLAGS
    export CUDA_PATH=$TOOLKIT
    mkdir "$BATS_FILE_TMPDIR"/{gcc,clang}
    cd "$BATS_FILE_TMPDIR/gcc" && "$QMAKE" "$FAULTS" CONFIG+=cuda_emulation_sanitize && make -s || return
    cd ../clang && "$QMAKE" "$FAULTS" -spec linux-clang CONFIG+=cuda_emulation_sanitize CONFIG+=debug && make -s
}

# marked KIND FAULT: "file:line: KIND:" for each line that is marked so
marked() {
    grep -nE "// (error: )?$1:( .*)? $2( |\$)" "$FAULTS"/*.c* | sed -E "s|^.*/([^/:]+:[0-9]+):.*// .*|\\1: $1: |"
}

# finds FAULT TEXT...
finds() {
    local program part
    for program in "$BATS_FILE_TMPDIR"/{gcc,clang}/faults; do
        run -1 --separate-stderr timeout 60 "$program" "$1"
        for part in "$(marked error "$1")" "$(marked note "$1")" "${@:2}"; do
            # shellcheck disable=SC2154
            contains "$stderr" "$part"
        done
        contains "$(marked error "$1")" error
        run -0 --separate-stderr timeout 60 "$program" "$1" mended
        prints '' echo "$stderr"
    done
}

@test "an overrun of global memory" {
    finds global-overrun 'out-of-bounds write of 4 bytes at offset 256 of 256 bytes of device memory' '[kernel fill, block (0,0,0), thread (64,0,0)]'
}

@test "a read before global memory" {
    finds global-underrun 'out-of-bounds read of 4 bytes at offset -4'
}

@test "an overrun of a device variable" {
    finds variable-overrun "offset 256 of the 256 bytes of device memory 'variable'"
}

@test "an overrun of a kernel's malloc" {
    finds heap-overrun "offset 256 of 256 bytes of the kernels' heap"
}

@test "an overrun of static shared memory" {
    finds static-shared-overrun "offset 256 of the 256 bytes of shared memory 'values'"
}

@test "an overrun of dynamic shared memory" {
    finds dynamic-shared-overrun 'offset 64 of 64 bytes of dynamic shared memory' 'thread (16,0,0)'
}

@test "a use after cudaFree" {
    finds use-after-free 'use after free: write' 'freed here'
}

@test "a missing barrier, when the writer runs first" {
    finds race-write-first 'race on shared memory: read' 'thread (32,0,0)' 'thread (0,0,0)'
}

@test "a missing barrier, when the reader runs first" {
    finds race-read-first 'race on shared memory: write'
}

@test "a missing barrier before bytes are reused" {
    finds race-on-reuse 'race on shared memory: write at offset 32'
}

@test "writes of different values, but not of the same" {
    finds race-of-writes 'separates it from this write'
}

@test "an atomic that races with a plain write" {
    finds race-with-atomic 'race on shared memory'
}

@test "a reduction that counts on lockstep" {
    finds race-in-warp '__syncwarp()'
}

@test "a read of uninitialised shared memory" {
    finds uninitialised-shared 'read of uninitialised shared memory at offset 128' 'block (99,0,0)'
}

@test "a barrier that some threads skip, but not an early return" {
    finds skipped-barrier 'divergent barrier' 'thread (16,0,0)'
}

@test "threads at different barriers" {
    finds two-barriers 'divergent barrier' 'another barrier'
}

@test "a mask without its caller" {
    finds mask-too-narrow 'wrong mask: 0x000000ff leaves out lane 8'
}

@test "a mask with lanes that do not call" {
    finds mask-too-wide 'wrong mask: 0xffffffff names lane 16'
}

@test "host code that writes device memory" {
    finds host-writes 'host code touches device memory: write'
}

@test "a C file that reads device memory" {
    finds host-reads-in-c 'host code touches device memory: read at offset 4'
}

@test "memcpy from device memory" {
    finds host-memcpy 'host code touches device memory: read'
}

@test "a kernel given memory from malloc" {
    finds host-pointer 'plain host pointer, given as parameter 1'
}

@test "a kernel given a static array" {
    finds static-host-pointer 'plain host pointer, given as parameter 1'
}

@test "a copy with its sides reversed" {
    finds copy-reversed 'wrong direction: cudaMemcpyHostToDevice, but the destination is plain host memory'
}

@test "a copy with a wrong kind that CUDA forgives" {
    finds copy-mislabelled 'wrong direction: cudaMemcpyDeviceToHost, but the destination is device memory'
}

@test "a copy that is too long" {
    finds copy-too-long 'wrong size: this call covers 512 bytes'
}

@test "a copy that is too long for its symbol" {
    finds symbol-copy-too-long 'wrong size' "'variable'"
}

@test "managed memory read before a synchronisation" {
    finds early-managed-read 'before the stream that writes it was synchronised'
}

@test "a result read after waiting for another stream" {
    finds wrong-stream 'read at offset 0 of 256 bytes of pinned memory'
}

@test "a result read after waiting for an earlier event" {
    finds stale-event 'before the stream that writes it was synchronised'
}

@test "plain emulation has none of the checker in it" {
    enter_project
    build_program barriers CONFIG+=cuda_emulation
    run -0 nm -u "$BUILD/barriers"
    contains "$output" cuemu_barrier
    lacks "$output" tsan
    lacks "$output" checker
}

@test "a Qt 6 program that uses threads and locks runs under it, and it refuses another sanitizer" {
    enter_project
    QMAKE=qmake6
    write main.cpp '#include <QMutex>' '#include <QThread>' 'int value();' 'int main() { QMutex mutex; int result = 1;' \
        'QThread *thread = QThread::create([&] { QMutexLocker locker(&mutex); result = value(); });' \
        'thread->start(); thread->wait(); delete thread; return result; }'
    write k.cu '__managed__ int seven;' '__global__ void k() { seven = 7; }' \
        'int value() { k<<<1, 1>>>(); cudaDeviceSynchronize(); return seven; }'
    project 'CONFIG += qt cuda_emulation_sanitize' 'SOURCES = main.cpp k.cu'
    configure
    build -s
    run -7 "$BUILD/app"
    run ! configure CONFIG+=sanitizer CONFIG+=sanitize_address
    contains "$output" 'one at a time'
}
