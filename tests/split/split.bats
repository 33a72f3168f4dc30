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
    prints "$(grep -c __global__ "$1")" grep -c 'note: kernel .* is split into loops' split/said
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

@test "so does clang" {
    local name
    for name in calls idioms; do
        build_in $name "$PROGRAMS/$name.cu" -spec linux-clang
        run -1 grep -E 'warning|stays on fibers' $name/said
        prints_as_gpu $name $name/program
    done
}

@test "a name that CUB uses too does not keep a kernel on fibers, but CUB's barriers do" {
    write k.cu '#include "run.h"' '#include <cub/block/block_reduce.cuh>' '#include <cuda/std/utility>' '#include <thrust/swap.h>' \
        '__global__ void own(int *out) { int a = threadIdx.x, b = __syncthreads_count(1);' \
        'cuda::std::swap(a, b); atomicAdd(out, min(a, 9) + max(b, 1) + abs(b)); }' \
        '__global__ void theirs(int *out) { const int sum = cub::BlockReduce<int, 64>().Sum(1); if (!threadIdx.x) *out += sum; }' \
        'int main() { Results<int> out(1); own<<<1, 2>>>(out); theirs<<<1, 64>>>(out); out.show("sum"); }'
    build_in split "$PWD/k.cu"
    contains "$(<split/said)" 'kernel own is split'
    contains "$(<split/said)" 'kernel theirs stays on fibers'
    prints 'sum: 71' split/program
}

@test "textures and cuRAND do not, but for its generator that has barriers" {
    write k.cu '#include <curand_kernel.h>' 'int main() { }' \
        '__global__ void k(cudaTextureObject_t image, STATE *state, float *out) {' \
        'const float value = tex2D<float>(image, 0, 0) + curand_uniform(state); __syncthreads(); *out = value; }'
    build_in split "$PWD/k.cu" DEFINES+=STATE=curandState
    contains "$(<split/said)" 'kernel k is split'
    build_in split "$PWD/k.cu" DEFINES+=STATE=curandStateMtgp32
    contains "$(<split/said)" 'kernel k stays on fibers'
}

@test "only the functions that may meet a misaligned pointer are checked for one" {
    write k.cu '#include "run.h"' \
        '__device__ const int *skewed(const int *in) { return (const int *)((const char *)in + 2); }' \
        '__device__ int fetch(const int *at) { return *at; }' \
        '__device__ int twice(const int *at) { return 2 * at[threadIdx.x]; }' \
        '__global__ void wrong(const int *in, int *out) { __syncthreads(); *out = fetch(skewed(in)); }' \
        '__global__ void right(const int *in, int *out) { extern __shared__ char raw[]; int *cells = (int *)raw;' \
        'cells[threadIdx.x] = twice(in); __syncthreads(); out[threadIdx.x] = cells[0]; }' \
        'int main() { RUN(right, threads); RUN(wrong, threads); }'
    build_in split "$PWD/k.cu"
    run -1 split/program
    contains "$output" 'k.cu:3: error: misaligned access'
    objdump -drC split/*k.cu*.o | awk '/>:$/ { name = $0 } /ubsan_handle/ && !/>:$/ { print name }' >checked
    grep -q 'run_split<wrong' checked
    run -1 grep 'run_split<right' checked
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

@test "what is not surely safe stays on fibers, with its line and reason" {
    local line reason
    build_in split "$PROGRAMS/fibers.cu"
    run -1 grep 'is split' split/said
    prints "$(grep -c __global__ "$PROGRAMS/fibers.cu")" grep -c 'stays on fibers' split/said
    while IFS=: read -r line reason; do
        contains "$(grep "fibers.cu:$line: note: " split/said)" "${reason#*// }"
    done < <(grep -n '. // ' "$PROGRAMS/fibers.cu")
    prints_as_gpu fibers split/program
}

@test "faults in split kernels are reported with their line and thread" {
    local file=$PROGRAMS/faults.cu
    build_in split "$file"
    prints 4 grep -c 'is split' split/said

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

    run -1 timeout 120 split/program unforeseen
    contains "$output" ":$(line_of "$file" 'is not foreseen'): error: this waits for other threads"
    contains "$output" cudaErrorLaunchFailure
}

@test "a kernel whose split text does not compile is built for fibers, and the others are split" {
    write k.cu '#include "run.h"' 'template<class T> __global__ void k(const int *, int *out) {' \
        'if constexpr (sizeof(T) == 1) { *out = T::member; __syncthreads(); }' \
        'out[threadIdx.x] = __syncthreads_count(1); }' \
        '__global__ void other(int *out) { *out += __syncthreads_count(1); }' \
        'int main() { Results<int> out(1); k<int><<<1, 1>>>(out, out); other<<<1, 1>>>(out); out.show("count"); }'
    build_in split "$PWD/k.cu"
    contains "$(<split/said)" 'kernel k stays on fibers: its split text does not compile'
    contains "$(<split/said)" 'kernel other is split'
    omits error cat split/said
    prints 'count: 2' split/program
}

@test "a mistake in a kernel is reported once" {
    write k.cu '__global__ void k(int *out) { int unused; *out = missing; __syncthreads(); }'
    run ! build_in split "$PWD/k.cu"
    prints 1 grep -c 'k.cu:1:.* error: .*missing' split/said
    prints 1 grep -c 'k.cu:1:.* warning: unused' split/said
}

@test "debug and sanitized builds stay on fibers, and only cuda_verbose speaks" {
    local setting
    write k.cu '__global__ void k() { __syncthreads(); }' 'int main() { k<<<1, 2>>>(); }'
    for setting in CONFIG+=debug CONFIG+=cuda_emulation_sanitize QMAKE_CXXFLAGS_RELEASE=-O0; do
        build_in "$setting" "$PWD/k.cu" "$setting"
        run -0 nm -C "$setting/program"
        lacks "$output" run_split
    done
    build_in quiet "$PWD/k.cu" CONFIG-=cuda_verbose
    run -0 nm -C quiet/program
    contains "$output" run_split
    run -1 grep note quiet/said
}
