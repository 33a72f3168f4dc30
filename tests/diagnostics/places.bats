#!/usr/bin/env bats
# Messages open at the right column, and ptxas's at the right line, in real builds.
# shellcheck disable=SC2154
# shellcheck disable=SC2030,SC2031

load ../auto/helpers

setup() {
    enter_project
}

# reports PLACE TEXT: a message at the place has the text.
reports() {
    grep -F "$1: " <<<"$output" | grep -qF -- "$2" || fail "'$1' with '$2' is missing from: $output"
}

@test "an error opens at its column, past tabs, comments, macros and other alphabets" {
    write k.cu '#define TWICE(x) ((x) + (x))' '#define N 100' '#define BROKEN(x) (x + inside)' \
        '__global__ void __launch_bounds__(N) k(int *v) { v[0] = plain;' \
        $'\t\tv[1]   =  /* note */ spaced;' \
        '    v[N] = between + TWICE(N); // between' \
        '    v[2] = TWICE(argument);' \
        '    v[3] = BROKEN(1);' \
        '    v[N] = BROKEN(N) + BROKEN(2);' \
        '    const char *text = "größe 尺寸"; v[4] = *text + after;' \
        '    v[5] = twin + twin;' \
        '    /* a comment that' \
        "       isn't short */ v[6] = late;" \
        '    v[N] = v * v + N;' \
        '}' \
        '__device__ int last() { return N }'
    # As an editor on Windows saves it.
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' k.cu
    project 'SOURCES = k.cu'
    configure
    run -2 build
    reports k.cu:4:57 '"plain"'
    reports k.cu:5:24 '"spaced"'
    reports k.cu:6:12 '"between"'
    reports k.cu:7:18 '"argument"'
    reports k.cu:8:12 '"inside"'
    reports k.cu:10:51 '"after"'
    reports k.cu:11:12 '"twin"'
    reports k.cu:13:30 '"late"'
    reports k.cu:14:12 'expression must have'
    reports k.cu:16:34 'expected a ";"'
}

@test "where several macros could be at fault, the column is 1" {
    write k.cu '#define A (1 + hidden)' '#define B 2' 'int x = B + A + B;'
    project 'SOURCES = k.cu'
    configure
    run -2 build
    reports k.cu:3:1 '"hidden"'
}

write_kernels() {
    write k.cuh '' 'template<int N>' '__global__ void __launch_bounds__(1024, N) bounded(int *v)' '{' '    *v = N;' '}'
    write k.cu '#include "k.cuh"' '__global__ void big(int *v) { *v = 0; }' \
        'namespace { __global__ void __launch_bounds__(1024, 40) hidden(int *v) { *v = 1; } }' \
        'extern "C" __global__ void __launch_bounds__(1024, 40) range(int *v) { *v = 2; }' \
        '__global__ void __launch_bounds__(1024, 40) big(float *v) { *v = 3; }' \
        'int main() { bounded<40><<<1, 1>>>(0); hidden<<<1, 1>>>(0); }'
}

check_kernels() {
    write_kernels
    project 'SOURCES = k.cu' 'CUDA_ARCH = 80 90' "$@"
    configure
    run -0 build
    reports k.cuh:3:1 'entry void bounded<40>(int*)'
    reports k.cu:3:1 'entry (anonymous namespace)::hidden(int*)'
    reports k.cu:4:1 'entry range'
    reports k.cu:5:1 'entry big(float*)'
    lacks "$output" k.cu:1:1
}

@test "ptxas's warnings open their kernel: a template, an overload, a hidden or a C name" {
    check_kernels
}

@test "they do so in relocatable code that is not staged" {
    check_kernels 'CONFIG += cuda_rdc cuda_no_staging'
}

@test "they do so with clang" {
    command -v clang++-22 >/dev/null || skip 'needs clang++-22'
    check_kernels 'CONFIG += cuda_clang'
}

@test "ptxas's errors open their kernel, or their line of inline PTX" {
    write k.cu '' '__global__ void k(int *v) { __shared__ int all[99999]; all[*v] = 1; __syncthreads(); *v = all[v[1]]; }'
    project 'SOURCES = k.cu' 'CUDA_ARCH = 80 90'
    configure
    run -2 build
    reports '../my project/k.cu:2:1' "error: ptxas: Entry function 'k(int*)' uses too much shared data"

    write k.cu '__global__ void k()' '{' '    asm volatile("bogus;");' '    __syncthreads();' '    asm volatile("bogus;");' '}'
    run -2 build
    reports k.cu:3:1 "error: ptxas: Not a name of any known instruction: 'bogus'"
    reports k.cu:5:1 "error: ptxas: Not a name of any known instruction: 'bogus'"
}
