#!/usr/bin/env bats
# make cuda-report, cuda-ptx and cuda-sass, which need no GPU.
# shellcheck disable=SC2154

load helpers

setup() {
    enter_shared_tree
}

# A template in a header, which two sources use.
write_sources() {
    write 'inc/fill.cuh' '#pragma once' 'template<int Size>' '__global__ void fill(int *values)' '{' \
        '    __shared__ int tile[Size * FACTOR];' '    tile[threadIdx.x] = 3;' '    __syncthreads();' \
        '    atomicAdd(values, tile[*values]); // add' '}'
    write a.cu '#include "fill.cuh"' 'void a() { fill<8><<<1, 1>>>(0); fill<16><<<1, 1>>>(0); }'
    write b.cu '#include "fill.cuh"' 'namespace { __global__ void hidden(float *v)' '{' \
        '    extern __shared__ float more[];' '' '    v[0] = more[1] * 5; // times' '} }' \
        'int main() { fill<8><<<1, 1>>>(0); hidden<<<1, 1>>>(0); }'
}

# listed_at: the line of the listing that the output's last line opens, and the next.
listed_at() {
    local place=${lines[-1]%%:1: note: *}
    sed -n "${place##*:},+1p" "${place%:*}"
}

@test "occupancy is that of NVIDIA's calculator" {
    cc -c -I"$KIT/src/tool" -D_GNU_SOURCE "$KIT"/src/insight/occupancy.c "$KIT"/src/tool/base/{text,words}.c
    g++ -isystem "$TOOLKIT/include" "$INSIGHT/occupancy.cpp" ./*.o -o compare
    prints 28000 ./compare
}

@test "the report names what limits each kernel, for each architecture" {
    cp "$INSIGHT/programs/resources.cu" k.cu
    project 'SOURCES = k.cu' 'CUDA_ARCH = 80 90a' 'QMAKE_CXXFLAGS += -Werror'
    configure
    run -0 build -s -j2 cuda-report
    [ ${#lines[@]} = 8 ]
    has_message k.cu ' hungry(' 'note: hungry(float\*, int) on sm_80: * (the best block size), limited by registers'
    has_message k.cu ' spilling(' 'warning: spilling* on sm_90a: 32 registers, * bytes of spill stores, * 100% at 1024 threads*'
    has_message k.cu ' tiled(' '* on sm_80: *, 40000 bytes of shared memory; occupancy 25% at 128 threads (__launch_bounds__), limited by shared memory'
    has_message k.cu ' tiled(' '* on sm_90a: * occupancy 31% *'
    has_message k.cu ' narrow(' '* occupancy 50% at 32 threads (__launch_bounds__), limited by blocks'
}

@test "the report follows headers and flags, and compiles only what changed" {
    write_sources
    project 'SOURCES = a.cu b.cu' 'INCLUDEPATH += inc' 'DEFINES += FACTOR=1' 'CUDA_ARCH = 86' 'CONFIG += cuda_verbose'
    configure
    run -0 build -s cuda-report
    has_message inc/fill.cuh 'void fill' 'note: fill<16>(int\*) on sm_86: * 64 bytes of shared memory;*'
    has_message b.cu 'void hidden' 'note: (anonymous namespace)::hidden(float\*) *dynamic shared memory is not counted*'
    [ "$(grep -c 'fill<8>' <<<"$output")" = 1 ]

    touch before
    echo '__global__ void late() {}' >>a.cu
    run -0 build -s cuda-report
    has_message a.cu 'void late' 'note: late() *'
    [ "$(find "$BUILD" -name '*.cubin' -newer before | wc -l)" = 1 ]

    sed -i 's/Size \*/2 * Size */' inc/fill.cuh
    run -0 build -s cuda-report
    has_message inc/fill.cuh 'void fill' 'note: fill<16>* 128 bytes of shared memory;*'
    run -0 build -s cuda-report DEFINES=-DFACTOR=3
    has_message inc/fill.cuh 'void fill' 'note: fill<16>* 384 bytes of shared memory;*'

    echo 'int broken = missing;' >>a.cu
    run -2 build -s cuda-report
    contains "$output" 'error: identifier "missing" is undefined'
    lacks "$output" registers
}

@test "in relocatable code, the report has the figures of the device link" {
    write a.cu '__device__ int far(int);' 'template<int N> __global__ void k(int *v)' \
        '{ __shared__ int own[N]; own[v[1]] = 1; __syncthreads(); *v = far(own[*v]); }' 'template __global__ void k<25>(int *);'
    write b.cu '__device__ int far(int i) { __shared__ int its[100]; its[i] = i; __syncthreads(); return its[0]; }'
    project 'TEMPLATE = lib' 'CONFIG += staticlib cuda_rdc' 'SOURCES = a.cu b.cu' 'CUDA_ARCH = 86 90'
    configure
    run -0 build -s cuda-report
    has_message a.cu 'void k' 'note: k<25>(int\*) on sm_86: * 500 bytes of shared memory;*'
    has_message a.cu 'void k' 'note: k<25>(int\*) on sm_90: * 500 bytes of shared memory;*'

    write b.cu ''
    run -0 build -s cuda-report
    has_message a.cu 'void k' "note: * at least * depend on the program's device link"
}

@test "listings open at the line, in a source or a header, in a debug pass" {
    use_nvdisasm
    write_sources
    project 'SOURCES = a.cu b.cu' 'INCLUDEPATH += inc' 'DEFINES += FACTOR=1' 'CUDA_ARCH = 86' 'CONFIG += debug_and_release debug'
    configure
    run -0 build -s cuda-ptx FILE="$SOURCE/b.cu" LINE=6
    contains "$(listed_at)" '// b.cu:6: v[0] = more[1] * 5; // times'
    run -0 build -s cuda-ptx FILE=b.cu LINE=5
    contains "$output" 'where line 5 has no code'
    contains "$(listed_at)" '// b.cu:6:'
    run -0 build -s cuda-sass FILE=inc/fill.cuh LINE=8
    contains "$(listed_at)" $'// add\n        /*0'
    run -0 build -s cuda-sass FILE=b.cu
    contains "$output" FMUL
    run -0 build -s cuda-report
    contains "$output" 'on sm_86 (debug code, -G): '

    run -2 build -s cuda-ptx
    contains "$output" 'Name the source, as in: make cuda-ptx FILE=a.cu'
    run -2 build -s cuda-ptx FILE="it's.cu"
    contains "$output" "it's.cu is not a CUDA source of this project"
    run -2 build -s cuda-ptx FILE=a.cu LINE=x
    contains "$output" "LINE= takes the number of a line, not 'x'"
}

@test "the targets work at the top of a subdirs build, past a project without CUDA" {
    project 'TEMPLATE = subdirs' 'SUBDIRS = plain lib main' 'main.depends = lib'
    write plain/plain.pro 'TEMPLATE = aux'
    pro lib/lib.pro 'TEMPLATE = lib' 'CONFIG += staticlib' 'SOURCES = k.cu' 'CUDA_ARCH = 86'
    write lib/k.cu '' '__global__ void inside(int *v) { *v = 7; }'
    pro main/main.pro 'SOURCES = main.cpp' 'LIBS += -L../lib -llib'
    write main/main.cpp 'int main() {}'
    configure
    run -0 build -s cuda-report
    has_message lib/k.cu inside 'note: inside(int\*) on sm_86: *'
    [ "$(grep -c inside <<<"$output")" = 1 ]
    run -0 make -s -C "$BUILD/main" cuda-report
    has_message lib/k.cu inside 'note: inside*'

    run -0 build -s cuda-ptx FILE=lib/k.cu LINE=2
    contains "$(listed_at)" '// k.cu:2: '
    run -2 build -s cuda-ptx FILE=main.cpp
    contains "$output" 'no project here has that FILE'
    run -2 make -s -C "$BUILD/lib" cuda-profile
    contains "$output" 'this project is a library'

    if [ ! -x "$TOOLKIT/bin/nvdisasm" ] && ! command -v nvdisasm; then
        run -2 build -s cuda-sass FILE=k.cu
        contains "$output" 'Install the package cuda-nvdisasm'
    fi
    CUDA_VISIBLE_DEVICES='' run -2 build -s cuda-profile
    contains "$output" 'cuda-profile needs a GPU'
    contains "$output" 'make cuda-report'
    CUDA_VISIBLE_DEVICES='' run -2 build -s cuda-sanitize
    contains "$output" 'cuda-sanitize needs a GPU'
    contains "$output" cuda_emulation_sanitize
}

@test "an emulated build says where the targets work, and a project's own target stays" {
    write k.cu '__global__ void k() {}'
    project 'SOURCES = k.cu' 'CONFIG += cuda_emulation' 'own.target = cuda-profile' 'own.commands = echo mine' \
        'QMAKE_EXTRA_TARGETS += own'
    configure
    run -0 build -s cuda-profile
    [ "$output" = mine ]
    run -2 build -s cuda-report
    contains "$output" 'this build is emulated. Make it in a build without cuda_emulation'
}

@test "the report and the listing work with clang" {
    command -v clang++-22 >/dev/null || skip 'needs clang++-22'
    write k.cu '' '__global__ void __launch_bounds__(64) k(int *v)' '{' '    *v = 7; // seven' '}'
    project 'SOURCES = k.cu' 'CUDA_ARCH = 86' 'CONFIG += cuda_clang'
    configure
    run -0 build -s cuda-report
    has_message k.cu 'void __launch' 'note: k(int\*) on sm_86: * at 64 threads*'
    run -0 build -s cuda-ptx LINE=4
    contains "$(listed_at)" '// seven'
}
