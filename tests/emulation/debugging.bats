#!/usr/bin/env bats
# Finding out what is wrong with an emulated kernel: compilers, gdb, Valgrind, ASan and the runtime.
# shellcheck disable=SC2154,SC2030,SC2031

load helpers

setup() {
    enter_project
}

# Runs the kernel k, with 64 threads and 64 ints, and prints the status. Its text starts at line 1.
build_k() {
    { cat && cat <<'END'; } | build_kernel "$@"
#include <cstdio>
int main() {
    int *values;
    cudaMalloc(&values, 64 * sizeof(int));
    cudaMemset(values, 0, 64 * sizeof(int));
    k<<<4, 64, 64>>>(values);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
    cudaFree(values);
}
END
}

# fails_with STATUS TEXT...
fails_with() {
    local part
    run --separate-stderr timeout 60 "$BUILD/app"
    prints "$1" echo "$output"
    for part in "${@:2}"; do
        contains "$stderr" "$part"
    done
}

stops_in_gdb() {
    build_k CONFIG+=debug "$@" <<'END'
__device__ int twice(int x) {
    return 2 * x;
}
__global__ void k(int *values) {
    __shared__ int tile[64];
    tile[threadIdx.x] = 100 + threadIdx.x;
    __syncthreads();
    int other = tile[63 - threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = twice(other);
}
END
    run -0 timeout 120 gdb -nx -batch -ex 'break k.cu:8 if threadIdx.x == 40 && blockIdx.x == 2' -ex run \
        -ex 'print tile[5]' -ex next -ex 'print other' -ex next -ex 'print threadIdx' -ex step -ex backtrace "$BUILD/app"
    # shellcheck disable=SC2016
    for part in '$1 = 105' '$2 = 123' '$3 = {x = 40, y = 0, z = 0}' 'twice (x=123)'; do
        contains "$output" "$part"
    done
    grep -E '^#1 .* k \(values=0x.*k\.cu:10$' <<<"$output"
    lacks "$output" corrupt
}

@test "gdb stops at a thread's line, steps over a barrier, and names the kernel" {
    stops_in_gdb
}

@test "gdb does the same with clang" {
    stops_in_gdb -spec linux-clang
}

# bats test_tags=quick
@test "compile errors keep their file and line, in headers, kernels and launches" {
    write inner.cuh '' '__device__ int inner() { return inHeader; }'
    run ! build_kernel <<'END'
#include "inner.cuh"
__global__ void k(int a,
                  int b) {
    __shared__ int
        tile[4];
    tile[a] = inKernel;
}
int main() {
    k<<<1,
        1>>>(0,
             inLaunch);
}
END
    grep -E 'inner\.cuh:2:[0-9]+: error: .*inHeader' <<<"$output"
    grep -E 'k\.cu:6:[0-9]+: error: .*inKernel' <<<"$output"
    grep -E 'k\.cu:11:[0-9]+: error: .*inLaunch' <<<"$output"
}

@test "a malformed launch is an error at its line, and leaves no object" {
    run ! build_kernel <<<$'__global__ void k() {}\nint main() { k<<<1, 1>>(); }'
    contains "$output" 'k.cu:2: error: expected a launch'
    prints '' find "$BUILD" -name 'k.cu*.o'
}

# bats test_tags=quick
@test "a crash in a kernel names its line and thread, and is CUDA's error" {
    build_k <<'END'
__global__ void k(int *values) {
    int *volatile target = blockIdx.x == 1 && threadIdx.x == 9 ? nullptr : values;
    __syncthreads();
    *target = 1;
}
END
    fails_with cudaErrorIllegalAddress 'k.cu:4: error: illegal memory access' '[kernel k, block (1,0,0), thread (9,0,0)]'
}

@test "a crash in host code is still a crash" {
    build_kernel <<<'__global__ void k() {} int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); *(volatile int *)8 = 1; }'
    run -139 "$BUILD/app"
}

@test "a kernel's stack overflow is reported as such, and a GPU's largest frame fits" {
    build_k <<'END'
__device__ __noinline__ int deep(int levels) {
    volatile char frame[500 * 1024];
    frame[levels] = 1;
    return levels ? deep(levels - 1) + frame[levels] : 0;
}
__global__ void k(int *values) { __syncthreads(); *values = deep(threadIdx.x == 33 ? *values + 9 : 0); }
END
    fails_with cudaErrorIllegalAddress 'k.cu:1: error: kernel stack overflow' 'thread (33,0,0)'
}

@test "a deadlock names both lines" {
    build_k <<'END'
__global__ void k(int *values) {
    if (threadIdx.x < 8)
        *values = __shfl_sync(0xffffffff, 1, 0);
    __syncthreads();
}
END
    fails_with cudaErrorLaunchFailure 'k.cu:3: error: deadlock' 'k.cu:4: note: lane 8 waits at this barrier'
}

@test "a loop that waits for a thread behind a barrier is a possible deadlock" {
    build_kernel <<'END'
__device__ volatile int flag;
__global__ void k() {
    while (threadIdx.x == 0 && !flag) { }
    __syncthreads();
    flag = 1;
}
int main() { k<<<1, 2>>>(); cudaDeviceSynchronize(); }
END
    local message
    exec 7< <(exec timeout 200 "$BUILD/app" 2>&1 3>&-)
    read -r -u 7 message || true
    kill $!
    contains "$message" 'k.cu:3: warning: possible deadlock'
}

@test "an integer division by zero is reported at its line" {
    build_k <<<$'__global__ void k(int *values) {\n values[1] = values[2] / values[0]; }'
    [ "$(uname -m)" = x86_64 ] || skip "only x86 traps"
    fails_with cudaErrorLaunchFailure 'k.cu:2: error: integer division by zero'
}

@test "a kernel that is called like a function says so" {
    build_kernel <<<$'#include <cstdio>\n__global__ void k() {}\nint main() { k(); puts(cudaGetErrorName(cudaGetLastError())); }'
    fails_with cudaErrorMissingConfiguration 'k.cu:2: error: the kernel k was called without <<<...>>>'
}

# OVERRUN chooses the memory.
build_overruns() {
    build_k "$@" <<'END'
__global__ void k(int *values) {
    __shared__ int fixed[64];
    extern __shared__ int dynamic[];
    const char *kind = getenv("OVERRUN");
    __syncthreads();
    values[threadIdx.x + (*kind == 'g')] = 1;
    fixed[threadIdx.x + (*kind == 's')] = 1;
    dynamic[threadIdx.x % 16 + (*kind == 'd')] = 1;
}
END
}

@test "Valgrind finds overruns of device and shared memory at their lines" {
    build_overruns CONFIG+=debug
    for kind in global:6 static:7 dynamic:8; do
        OVERRUN=$kind run -9 valgrind -q --error-exitcode=9 "$BUILD/app"
        grep -A1 'Invalid write of size 4' <<<"$output" | grep -F "k.cu:${kind#*:})"
    done
}

@test "ASan finds overruns of device and shared memory at their lines" {
    build_overruns CONFIG+=debug CONFIG+=sanitizer CONFIG+=sanitize_address
    for kind in global:6 static:7 dynamic:8; do
        OVERRUN=$kind run -1 "$BUILD/app"
        grep -A1 'WRITE of size 4' <<<"$output" | grep -E "k\\.cu:${kind#*:}\\b"
    done
}

@test "Valgrind reports nothing in correct programs" {
    for name in barriers warps streams; do
        BUILD=$BATS_TEST_TMPDIR/$name
        build_program $name CONFIG+=cuda_emulation
        run -0 --separate-stderr prints_as_gpu $name valgrind -q --fair-sched=yes --error-exitcode=9 \
            --leak-check=full --show-leak-kinds=definite --errors-for-leak-kinds=definite "$BUILD/$name"
        prints '' echo "$stderr"
    done
}

@test "ASan reports nothing in correct programs, nor after a failed assertion" {
    export ASAN_OPTIONS=detect_stack_use_after_return=1
    for name in barriers warps assertion; do
        BUILD=$BATS_TEST_TMPDIR/$name
        run -0 matches_gpu $name CONFIG+=sanitizer CONFIG+=sanitize_address
        lacks "$output" ==
    done
}

@test "a host thread's own stream is reused when the thread has ended" {
    build_kernel <<'END'
#include <cstdio>
#include <filesystem>
#include <thread>
__global__ void k() {}
long threadsAfter(int rounds) {
    while (rounds--)
        std::thread([] { k<<<1, 1, 0, cudaStreamPerThread>>>(); cudaDeviceSynchronize(); }).join();
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}
int main() { const long few = threadsAfter(1); printf("%ld\n", threadsAfter(50) - few); }
END
    [ "$("$BUILD/app")" -lt 5 ]
}

@test "memory does not grow with the grid, or with the number of launches" {
    build_kernel <<'END'
#include <cstdio>
#include <sys/resource.h>
__global__ void k() { __shared__ int tile[2]; tile[threadIdx.x] = 1; __syncthreads(); }
long peakAfter(int launches, int blocks) {
    rusage usage;
    while (launches--)
        k<<<blocks, 2>>>();
    cudaDeviceSynchronize();
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}
int main() { const long small = peakAfter(10, 1000); peakAfter(1, 5000000); printf("%ld\n", peakAfter(200000, 1) - small); }
END
    [ "$("$BUILD/app")" -lt 4096 ]
}
