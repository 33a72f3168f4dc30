#!/usr/bin/env bats
# Optimised builds split kernels into loops over their threads. CUEMU_NO_SPLIT keeps them on fibers.
# bats file_tags=slow

load ../emulation/helpers

PROGRAMS=$KIT/tests/split/programs

setup() {
    enter_project
}

# build_in FOLDER FILE [QMAKE-ARGUMENT...]: builds FOLDER/program, and keeps the messages in FOLDER/said
build_in() {
    make_program "$1" "${2%.cu}" "INCLUDEPATH+=\"$PROGRAMS\"" CONFIG+=cuda_emulation CONFIG+=cuda_verbose "${@:3}" \
        -after TARGET=program
}

# same_both_ways FILE [QMAKE-ARGUMENT...]: all its kernels are split, and print what they do on fibers
same_both_ways() {
    build_in split "$@"
    build_in fibers "$@" DEFINES+=CUEMU_NO_SPLIT
    grep -q 'note: kernel .* is split into loops' split/said
    run -1 grep 'stays on fibers' split/said
    run -1 grep 'note: kernel' fibers/said
    timeout 120 fibers/program >fibers/output
    timeout 120 split/program >split/output
    [ -s split/output ]
    diff fibers/output split/output
}

# line_of FILE TEXT
line_of() {
    grep -nF "$2" "$1" | cut -d: -f1
}

@test "kernels with barriers give the GPU's answers, split or not" {
    same_both_ways "$PROGRAMS/barriers.cu"
    is_as_recorded "$PROGRAMS/barriers" split/output
    run -1 grep warning split/said
}

@test "so do warp functions, and device functions that wait" {
    same_both_ways "$PROGRAMS/calls.cu"
    is_as_recorded "$PROGRAMS/calls" split/output
    run -1 grep warning split/said
}

@test "so do lambdas, groups, retries and warps in lockstep" {
    same_both_ways "$PROGRAMS/idioms.cu"
    is_as_recorded "$PROGRAMS/idioms" split/output
    run -1 grep warning split/said
}

@test "kernels with textures and cuRAND are split, with its generator that has barriers too" {
    write k.cu '#include <curand_kernel.h>' 'int main() { }' \
        '__global__ void k(cudaTextureObject_t image, STATE *state, float *out) {' \
        'const float value = tex2D<float>(image, 0, 0) + curand_uniform(state); __syncthreads(); *out = value; }'
    build_in split "$PWD/k.cu" DEFINES+=STATE=curandState
    contains "$(<split/said)" 'kernel k is split'
    build_in split "$PWD/k.cu" DEFINES+=STATE=curandStateMtgp32
    contains "$(<split/said)" 'kernel k is split'
}

@test "a device function is inlined into its kernel, and so gets fused products" {
    [ "$(uname -m)" != x86_64 ] || grep -qw fma /proc/cpuinfo || skip "needs a CPU with FMA"
    write k.cu '#include "run.h"' '__device__ float rest(float a, float square) { return a * a - square; }' \
        '__global__ void k(float a, float square, int *out) { *out = rest(a, square); }' \
        'int main() { Results<int> out(1); k<<<1, 1>>>(4097, 4097.0F * 4097, out); out.show("rest"); }'
    build_in split "$PWD/k.cu" QMAKE_CXXFLAGS+=-fPIC
    prints 'rest: 1' split/program
}

@test "random kernels whose threads part give the same answers both ways" {
    awk -v seed="${SEED:-1}" -v count=12 -f "$PROGRAMS/generate.awk" >random.cu
    same_both_ways "$PWD/random.cu" CONFIG+=warn_off
}

@test "faults in split kernels are reported with their line and thread" {
    local file=$PROGRAMS/faults.cu
    build_in split "$file"

    run -1 timeout 120 split/program deadlock
    contains "$output" ":$(line_of "$file" 'waits for lane 5'): error: deadlock: this warp function has the mask 0xffffffff, and lane 5 never joins it"
    contains "$output" ":$(line_of "$file" 'where lane 5 is'): note: lane 5 waits at this barrier"
    contains "$output" 'thread (37,0,0)'
    contains "$output" cudaErrorLaunchFailure

    run -1 timeout 120 split/program crash
    contains "$output" ":$(line_of "$file" 'reads at null'): error: "
    contains "$output" 'thread (70,0,0)'

    run -1 timeout 120 split/program assertion
    contains "$output" ":$(line_of "$file" '// asserts'): error: Assertion"
    contains "$output" 'thread (9,0,0)'
    contains "$output" cudaErrorAssert

    timeout 120 split/program unforeseen
}

@test "a mistake in a kernel is reported once, with its line as it was written" {
    write k.cu '__global__ void k(int *out) { *out = missing; __syncthreads(); }'
    run ! build_in split "$PWD/k.cu"
    prints 1 grep -c 'k.cu:1:.* error: .*missing' split/said
    grep -xF "    1 | $(<k.cu)" split/said
}

@test "debug and sanitized builds stay on fibers, and only cuda_verbose speaks" {
    local setting
    write k.cu '__global__ void k() { __syncthreads(); }' 'int main() { k<<<1, 2>>>(); }'
    for setting in CONFIG+=debug CONFIG+=cuda_emulation_sanitize QMAKE_CXXFLAGS_RELEASE=-O0; do
        build_in "$setting" "$PWD/k.cu" "$setting"
        run -0 nm -C "$setting/program"
        lacks "$output" cuemu_steer_begin
    done
    build_in quiet "$PWD/k.cu" CONFIG-=cuda_verbose
    run -0 nm -C quiet/program
    contains "$output" cuemu_steer_begin
    run -1 grep note quiet/said
}
