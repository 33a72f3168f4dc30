#!/usr/bin/env bats
# cuda_check.h and cutil.h, against the real runtime.
# shellcheck disable=SC2154

load helpers

setup() {
    enter_project
    export CUDA_VISIBLE_DEVICES=
}

# program FILE builds ./build/app from the source on stdin.
program() {
    cat >"$1"
    project "SOURCES = $1" 'CUDA_LIBS = cudart_static' 'QMAKE_CFLAGS += -std=c99 -pedantic -Wshadow'
    shadow_build build ../app.pro
}

@test "a failure names the expression, the error, the file and the line, as Q_ASSERT_X does" {
    local source
    for source in main.c main.cpp main.cu; do
        program $source <<'SOURCE'
#include <cuda_check.h>
int main(void)
{
    CUDA_CHECK(cudaErrorMemoryAllocation);
    puts("went on");
}
SOURCE
        run --separate-stderr build/app
        failed_with 'ASSERT failure in cudaErrorMemoryAllocation: "out of memory (cudaErrorMemoryAllocation)", file '
        [[ $stderr == *"/$source, line 4" ]]
        [ -z "$output" ]
    done
}

@test "a check is one statement, evaluates its call once, and takes a template's commas" {
    program main.cpp <<'SOURCE'
#include <cuda_check.h>
static int calls;
template<int, int> cudaError_t call() { return ++calls, cudaSuccess; }
int main(int argc, char **)
{
    if (argc == 1)
        CUDA_CHECK(call<1, 2>());
    else
        return 2;
    printf("%d\n", calls);
}
SOURCE
    run -0 build/app
    [ "$output" = 1 ]
}

@test "CUDA_CHECK_HANDLER replaces the message and the exit, and may return" {
    program main.c <<'SOURCE'
#define CUDA_CHECK_HANDLER(error, what, file, line) return printf("%d %s %d\n", error, what, line), 7
#include <cuda_check.h>
int main(void)
{
    CUDA_CHECK(cudaSuccess);
    CUDA_CHECK(cudaErrorInvalidValue);
}
SOURCE
    run -7 build/app
    [ "$output" = "1 cudaErrorInvalidValue 6" ]
}

@test "the launch checks report a kernel that did not start" {
    program main.cu <<'SOURCE'
#include <cutil.h>
__global__ void kernel() { }
int main(int argc, char **)
{
    kernel<<<1, 1>>>();
    if (argc == 1)
        CUDA_CHECK_LAUNCH("100% new");
    CUT_CHECK_ERROR("old");
}
SOURCE
    run --separate-stderr build/app
    failed_without_gpu_with 'ASSERT failure in 100% new: '
    [[ ${stderr_lines[0]} == *"main.cu, line 7" ]]
    run --separate-stderr build/app old
    failed_without_gpu_with 'ASSERT failure in old: '
}

@test "cutil.h leaves a project's own CUDA_CHECK alone" {
    program main.c <<'SOURCE'
#define CUDA_CHECK(call) puts("own")
#include <cutil.h>
int main(void)
{
    CUDA_CHECK(cudaErrorUnknown);
    CUDA_SAFE_CALL(cudaErrorInvalidValue);
}
SOURCE
    run --separate-stderr build/app
    failed_with '(cudaErrorInvalidValue)'
    [ "$output" = own ]
}
