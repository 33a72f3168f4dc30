#!/usr/bin/env bats
# cuda_emulation_sanitize finds each fault of faults/ at its lines, and nothing in its twin.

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

# marked FAULT: "file:line: KIND:" for each line that is marked for it; for either kind, "file:line: "
marked() {
    local kind
    for kind in error note either; do
        grep -nE "// (error: )?$kind:( .*)? $1( |\$)" "$FAULTS"/*.c* |
            sed -E "s|^.*/([^/:]+:[0-9]+):.*// .*|\\1: $kind: |; s/either: //" || return
    done
}

# finds FAULT TEXT...
finds() {
    local program part marks
    mapfile -t marks < <(marked "$1")
    [ "${#marks[@]}" -gt 0 ]
    for program in "$BATS_FILE_TMPDIR"/{gcc,clang}/faults; do
        run -1 --separate-stderr timeout 60 "$program" "$1"
        for part in "${marks[@]}" "${@:2}"; do
            # shellcheck disable=SC2154
            contains "$stderr" "$part"
        done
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
    finds variable-overrun 'out-of-bounds index 64'
}

@test "an overrun of a kernel's malloc" {
    finds heap-overrun "offset 256 of 256 bytes of the kernels' heap"
}

@test "an overrun of static shared memory" {
    finds static-shared-overrun out-of-bounds 'thread (64,0,0)'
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

@test "unwritten shared slots that reach a result, but not those that a warp drops" {
    finds too-many-slots 'read of uninitialised shared memory at offset 8' 'thread (2,0,0)'
    finds slot-not-replaced 'at offset 8'
    finds scanned-slot 'at offset 8'
    finds voted-slot 'at offset 124'
    finds printed-slot 'at offset 124'
}

@test "a read of what cp.async copies, before the wait for it" {
    finds no-wait 'has not been waited for'
    finds wrong-group 'has not been waited for'
    finds barrier-before-wait 'race on shared memory'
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

@test "a race on global memory within a block" {
    finds global-race-in-block 'race on global memory' '__syncthreads()'
}

@test "races between blocks, on device and managed memory and on single bytes" {
    finds global-race-of-blocks 'race on global memory' 'in another block' 'block (0,0,0)' 'block (1,0,0)'
    finds managed-race 'bytes of managed memory'
    finds race-on-bytes 'at offset 33'
}

@test "a sum without atomicAdd, volatile or not" {
    finds lost-update 'race on global memory'
    finds lost-volatile-update 'race on global memory'
}

@test "blocks that store different values, but not the same" {
    finds blocks-disagree 'race on global memory: write'
}

@test "plain accesses among atomics, but not the first read of an atomicCAS loop" {
    finds clear-among-atomics 'race on global memory: write'
    finds read-among-atomics 'race on global memory'
    finds plain-maximum 'race on shared memory'
}

@test "fences, flags, locks and grid.sync() order only what they cover" {
    finds misplaced-fence 'race on global memory: read'
    finds flag-for-one-thread 'race on global memory'
    finds two-locks 'race on global memory'
    finds missing-grid-sync 'race on global memory'
    finds unheeded-flag 'race on shared memory: read'
}

@test "a race in a while loop" {
    finds race-in-while 'race on shared memory'
}

@test "work in streams that nothing orders" {
    finds stream-race 'in another stream' 'kernel produce' 'kernel consume'
    finds race-with-copy 'in another stream'
    finds early-overwrite 'before the stream that reads it was synchronised'
}

@test "a race is reported on every run, on one core or on all" {
    local fault
    for fault in lost-update blocks-disagree stream-race race-with-copy; do
        for _ in 1 2 3 4; do
            run -1 "$BATS_FILE_TMPDIR/gcc/faults" "$fault"
            contains "$output" 'race on global memory'
        done
        run -1 taskset -c "$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)" "$BATS_FILE_TMPDIR/gcc/faults" "$fault"
        contains "$output" 'race on global memory'
    done
}

@test "reads of uninitialised global memory, through copies and fills, but not of padding" {
    finds uninitialised-global 'read of uninitialised global memory at offset 64'
    finds uninitialised-copy 'at offset 36'
    finds uninitialised-rows 'at offset 28'
    finds uninitialised-member 'at offset 16'
    finds uninitialised-counter 'read of uninitialised global memory'
}

@test "a misaligned access" {
    finds misaligned misaligned
}

@test "one element outside a local or a constant array" {
    finds local-overrun 'out-of-bounds index 6'
    finds constant-overrun "offset 16 of the 16 bytes of device memory 'weights'"
    finds constant-underrun 'offset -4 of the 16 bytes'
}

@test "the host's addresses in a struct, of a symbol, of a function and of a virtual table" {
    finds host-pointer-in-struct 'plain host pointer, given within parameter 2'
    finds host-constant-in-struct 'plain host pointer'
    finds symbol-by-name cudaGetSymbolAddress
    finds host-function 'calls a function by its address on the host'
    finds host-vtable 'host'
}

@test "the environment silences a kind or a line, and nothing else" {
    local faults=$BATS_FILE_TMPDIR/gcc/faults line
    line=$(marked lost-update | sed -n '1s/: .*//p')
    CUDA_SANITIZER_SUPPRESS=early-use,global-race run -0 "$faults" lost-update
    CUDA_SANITIZER_SUPPRESS=global-race run -1 "$faults" stream-race
    CUDA_SANITIZER_SUPPRESS=$line run -0 "$faults" lost-update
    CUDA_SANITIZER_SUPPRESS=faults/$line run -0 "$faults" lost-update
    CUDA_SANITIZER_SUPPRESS=${line#r} run -1 "$faults" lost-update
    contains "$output" "add $line or global-race to CUDA_SANITIZER_SUPPRESS"
    CUDA_SANITIZER_SUPPRESS=$line run -1 "$faults" blocks-disagree
    CUDA_SANITIZER_SUPPRESS=races run -1 "$faults" lost-update mended
    contains "$output" "'races' in CUDA_SANITIZER_SUPPRESS is not FILE:LINE, nor one of: out-of-bounds"
}

@test "a project silences a line, and its own folder called thrust is named" {
    enter_project
    write thrust/store.cuh '__device__ inline void store(int *p, int i) {' 'p[i] = 1; }'
    write k.cu '#include "thrust/store.cuh"' '__global__ void k(int *p) {' 'p[0] = threadIdx.x; }' \
        '__global__ void past(int *p) { store(p, 4); }' \
        'int main() { int *p; cudaMalloc(&p, 16); k<<<1, 2>>>(p); past<<<1, 1>>>(p); }'
    project 'CONFIG += cuda_emulation_sanitize' 'SOURCES = k.cu' 'CUDA_SANITIZER_SUPPRESS = k.cu:3 early-use'
    configure
    build -s
    run -1 "$BUILD/app"
    contains "$output" 'thrust/store.cuh:2: error: out-of-bounds'
    lacks "$output" race
    run ! configure -after 'CUDA_SANITIZER_SUPPRESS+=a%b.cu:1'
    contains "$output" 'CUDA_SANITIZER_SUPPRESS takes kinds'
}

@test "the program goes on after a finding, and each line is listed once" {
    enter_project
    build_kernel CONFIG+=cuda_emulation_sanitize <<'END'
#include <cstdio>
__device__ int variable;
__global__ void overrunAndRace(int *p)
{
    p[threadIdx.x] = 1;
    __syncthreads();
    p[0] += threadIdx.x;
}
__global__ void copy(int *to, const int *from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void wild(int *p) { p[1 << 28] = 1; }
int main()
{
    int *p, *fresh;
    cudaMalloc(&p, 64), cudaMalloc(&fresh, 64);
    for (int i = 0; i < 3; ++i)
        overrunAndRace<<<2, 32>>>(p), copy<<<1, 16>>>(p, fresh), wild<<<2, 1>>>(p);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    variable = 1;
    puts("the end");
}
END
    run -1 --separate-stderr "$BUILD/app"
    prints $'cudaSuccess\nthe end' echo "$output"
    prints '5 7 9 10 18' xargs <<<"$(sed -n 's/.*k.cu:\([0-9]*\): error: .*/\1/p' <<<"$stderr" | sort -n)"
    contains "$stderr" "the sanitizer had 5 findings"
}

# The race was with an update of the grid's barrier that another block had made fail.
@test "grid.sync() gives no false race, with more blocks than cores and other processes beside them" {
    enter_project
    build_kernel CONFIG+=cuda_emulation_sanitize <<'END'
#include <cooperative_groups.h>
__global__ void passRound(int *values, int rounds)
{
    const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    const unsigned own = grid.thread_rank();
    values[own] = 0;
    for (int i = 0; i < rounds; ++i) {
        grid.sync();
        const int taken = values[(own + i) % grid.size()];
        grid.sync();
        values[own] = taken + 1;
    }
}
int main(int, char **argv)
{
    int *values, processors, rounds = atoi(argv[1]);
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    const int blocks = min(2 * processors, 8);
    cudaMallocManaged(&values, 2 * blocks * sizeof *values);
    void *arguments[] = { &values, &rounds };
    cudaLaunchCooperativeKernel(passRound, blocks, 2, arguments);
    return cudaDeviceSynchronize() || values[0] != rounds;
}
END
    seq 3 | xargs -P 3 -I{} timeout 600 "$BUILD/app" 2000
}

@test "in QtTest a finding fails its function, the rest run on a working device, and the report is whole" {
    enter_project
    write k.cu '__global__ void store(int *p, long i) {' 'p[i] = 1; }' \
        '__global__ void divide(int *p, int by) { *p = 1 + blockDim.x / by; }' \
        'static int *p;' 'void start(long i) { cudaMalloc(&p, 16); store<<<1, 1>>>(p, i); }' \
        'void crash() { divide<<<1, 1>>>(p, 0); }' 'void poke() { *p = 2; }' \
        'int result() { int r = 0; cudaMemcpy(&r, p, 4, cudaMemcpyDeviceToHost); return r; }'
    write main.cpp '#include <QTest>' 'void start(long), crash(), poke(); int result();' \
        'class Kernels : public QObject {' Q_OBJECT 'private slots:' 'void overruns() { start(4); }' \
        'void works() { start(0); QCOMPARE(result(), 1); }' 'void crashes() { crash(); }' 'void pokes() { poke(); }' \
        'void stillWorks() { works(); } };' 'QTEST_APPLESS_MAIN(Kernels)' '#include "main.moc"'
    project 'CONFIG += qt cuda_emulation_sanitize' 'QT += testlib' 'SOURCES = main.cpp k.cu'
    configure
    build -s
    run -3 "$BUILD/app" -o report.xml,junitxml -o -,txt
    contains "$output" 'FAIL!  : Kernels::overruns()'
    contains "$output" 'PASS   : Kernels::works()'
    contains "$output" 'FAIL!  : Kernels::pokes()'
    contains "$output" 'PASS   : Kernels::stillWorks()'
    contains "$(<report.xml)" 'k.cu:3: error: integer division by zero'
    prints '</testsuite>' tail -n 1 report.xml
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
