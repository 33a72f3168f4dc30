# An error about something that CUDA has removed gets a note that says what to write now.

load helpers

setup() {
    enter_project
    use_cuda 13.0
}

# write_old_code FILE [LINE]...: the lines follow a use of each kind of name.
write_old_code() {
    write "$1" '#include <cuda_runtime.h>' \
        'texture<float, 2> image;' \
        'surface<void, 2> canvas;' \
        'namespace thrust { int stands_for_its_headers; }' \
        'struct Twice : thrust::unary_function<int, int> {};' \
        'int speed(const cudaDeviceProp &device) { return device.clockRate; }' \
        'int wait() { return cudaThreadSynchronize() + cudaThreadSynchronize(); }' \
        'int map() { return cudaGLMapBufferObject(0, 0); }' "${@:2}"
}

# notes [QMAKE ARGUMENT]...: the build fails. Prints the file, line and first word of each note from the table.
notes() {
    local said
    configure "$@" >/dev/null 2>&1 || return
    ! said=$(build -s -k 2>&1) || fail 'it builds' || return
    grep -E 'error|note' <<<"$said" >&2 || return
    sed -nE 's/^(.*\/)?([^/:]+:[0-9]+):[0-9]+: note: ([^ ]+) (was removed|was part|belongs to|is of the|is part|does not exist) .*/\2 \3/p' \
        <<<"$said" | sort | paste -sd ' '
}

# all_notes FILE
all_notes() {
    echo "$1:2 texture $1:3 surface $1:5 thrust::unary_function $1:6 clockRate $1:7 cudaThreadSynchronize" \
        "$1:8 cudaGLMapBufferObject"
}

@test "each removed name in a .cu gets one note on its line, from nvcc and emulated" {
    write_old_code k.cu
    project 'SOURCES = k.cu'
    prints "$(all_notes k.cu)" notes
    prints "$(all_notes k.cu)" notes CONFIG+=cuda_emulation
    run ! build
    contains "$output" 'cudaThreadSynchronize was removed in CUDA 13; call cudaDeviceSynchronize'
}

@test "so does each in a .cpp, from g++ and clang" {
    write_old_code main.cpp
    project 'SOURCES = main.cpp' 'CUDA_LIBS = cudart'
    prints "$(all_notes main.cpp)" notes
    rm -r "$BUILD"
    prints "$(all_notes main.cpp)" notes -spec linux-clang
}

@test "a warp function without _sync, and the samples' headers" {
    write a.cu '__global__ void k(int *p) { *p = __shfl_down(*p, 1); }'
    write b.cu '#include <helper_cuda.h>'
    write c.cpp '#include "cutil_math.h"'
    project 'SOURCES = a.cu b.cu c.cpp'
    local expected='a.cu:1 __shfl_down b.cu:1 helper_cuda.h c.cpp:1 cutil_math.h'
    prints "$expected" notes
    prints "$expected" notes CONFIG+=cuda_emulation
    prints "$expected" notes QMAKE_CXXFLAGS+=-fdiagnostics-color
}

@test "a vote without _sync, which only ptxas refuses" {
    write k.cu '__global__ void k(int *p) { *p = __any(*p); }'
    project 'SOURCES = k.cu'
    configure
    run ! build
    contains "$output" 'call __any_sync, __all_sync or __ballot_sync'
}

@test "a removed call that only the linker misses" {
    write main.c 'int cudaThreadExit(void);' 'int main(void) { return cudaThreadExit(); }'
    project 'SOURCES = main.c' 'CUDA_LIBS = cudart'
    prints 'app.pro:1 cudaThreadExit' notes
}

@test "a project's own names that are spelt the same get no note" {
    write k.cu 'struct Cpu { int speed; };' 'int speed(Cpu cpu) { return cpu.clockRate; }' \
        'int area() { return surface + texture; }' 'struct A : unary_function<int, int> {};' \
        'int wait() { return cudaThreadSynchronizeAll(); }'
    cp k.cu main.cpp
    project 'SOURCES = k.cu main.cpp'
    prints '' notes
}
