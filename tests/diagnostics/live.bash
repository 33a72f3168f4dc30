# Provokes each kind of message from a real nvcc, and checks the rewritten form.

load ../auto/tool

setup_file() {
    build_tool "$BATS_FILE_TMPDIR"
}

# expect LINE SOURCE [FLAG]...: compiling SOURCE, as "my (2)/k.cu", prints a line that starts with LINE.
# CUDA 12.0 and older show no column, so it counts as 1 here. places.bats checks the columns.
expect() {
    local line=$1 source=$2
    shift 2
    mkdir -p 'my (2)'
    printf '%s\n' "$source" >'my (2)/k.cu'
    "$NVCC" "$@" 'my (2)/k.cu' 2>&1 | rewrite 'my (2)/k.cu' | sed -E 's/(k\.cu:[0-9]+):[0-9]+:/\1:1:/' | tee rewritten
    cut -c "1-$((${#line} + 12))" rewritten | grep -qxF "my (2)/k.cu:$line"
}

check_live_messages() {
    local NVCC=$1
    cd "$BATS_TEST_TMPDIR" || return
    expect '2:1: error: identifier "x" is undefined' $'\nint y = x;' -ptx
    expect '1:1: warning: variable "x" was declared' '__global__ void k() { int x; }' -ptx
    expect '3:1: note: instantiation of class "W<T> [with T=int]" requested here' \
        $'template <class T> struct W { typename T::x y; };\n\nW<int> w;' -ptx
    expect '3:1: error: ' \
        $'#include <cuda/std/utility>\nstruct S;\ncuda::std::pair<S, int> p;' -ptx
    expect '2:1: error: expected a "}" at end of source' $'\nvoid f() {\n\n' -ptx
    expect '1:1: error: Formal parameter space overflowed' \
        'struct B { char a[40000]; }; __global__ void k(B) {}' -ptx
    expect "1:1: error: ptxas: Unresolved extern function 'u(int)'" \
        '__device__ int u(int); __global__ void k(int *p) { *p = u(1); }' -cubin
    expect "1:1: error: nvlink: Undefined reference to 'u(int)'" \
        '__device__ int u(int); __global__ void k(int *p) { *p = u(1); }' -rdc=true -dlink
    expect "1:1: error: ptxas: Not a name of any known instruction: 'bogus' (PTX line" \
        '__global__ void k() { asm volatile("bogus;"); }' -cubin
    expect "1:1: error: nvcc: Unknown option '--bogus'" '' --bogus
}
