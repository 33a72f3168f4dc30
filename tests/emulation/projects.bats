#!/usr/bin/env bats
# cuda_emulation in projects of every shape.
# shellcheck disable=SC2016,SC2030,SC2031,SC2034

load helpers

setup() {
    enter_project
}

# subproject NAME LINE...
subproject() {
    pro "$1/$1.pro" 'CONFIG += cuda_emulation' "${@:2}"
}

# A chain of static libraries whose device code calls across them, a consumer with no .cu, a shared
# library and a Qt plugin. Memory from each is used and freed by another.
write_libraries() {
    write app.pro 'TEMPLATE = subdirs' 'CONFIG += ordered' 'SUBDIRS = base middle dynamic plugin main'
    subproject base 'TEMPLATE = lib' 'CONFIG += staticlib cuda_rdc' 'SOURCES = base.cu'
    write base/base.cu '__device__ int offset = 100;' '__device__ int twice(int x) { return 2 * x; }'
    subproject middle 'TEMPLATE = lib' 'CONFIG += staticlib' 'SOURCES = middle.cu' 'LIBS += -L../base -lbase'
    write middle/middle.cu 'extern __device__ int offset;' '__device__ int twice(int x);' \
        '__global__ void step(int *value) { *value = twice(*value) + offset; }' \
        'void inMiddle(int *value) { step<<<1, 1>>>(value); }'
    subproject dynamic 'TEMPLATE = lib' 'CONFIG += hide_symbols' 'SOURCES = dynamic.cu'
    write dynamic/dynamic.cu 'static __global__ void start(int *value) { *value = 4; }' \
        '__attribute__((visibility("default"))) int *allocate()' \
        '{ int *value; cudaMalloc(&value, 4); start<<<1, 1>>>(value); return value; }'
    subproject plugin 'TEMPLATE = lib' 'CONFIG += qt plugin' 'SOURCES = plugin.cu'
    write plugin/plugin.cu '#include <QObject>' \
        '__global__ void sum(int *value) { __shared__ int all[8]; all[threadIdx.x] = *value; __syncthreads();' \
        '    if (threadIdx.x == 0) *value = all[3] + all[7]; }' \
        'struct Plugin : QObject { Q_OBJECT Q_PLUGIN_METADATA(IID "test") public:' \
        '    Q_INVOKABLE void run(void *value) { sum<<<1, 8>>>(static_cast<int *>(value)); } };' \
        '#include "plugin.moc"'
    subproject main 'CONFIG += qt' 'SOURCES = main.cpp' 'LIBS += -L../middle -lmiddle -L../dynamic -ldynamic'
    write main/main.cpp '#include <QPluginLoader>' '#include <cstdio>' '#include <cuda_runtime_api.h>' \
        'int *allocate();' 'void inMiddle(int *);' 'int main(int, char **argv) {' \
        '    int *value = allocate(), result = 0; inMiddle(value); QPluginLoader plugin(argv[1]);' \
        '    QMetaObject::invokeMethod(plugin.instance(), "run", Q_ARG(void *, value));' \
        '    cudaMemcpy(&result, value, 4, cudaMemcpyDeviceToHost);' \
        '    std::printf("%d %s\n", result, cudaGetErrorName(cudaFree(value))); }'
}

libraries_share_a_device() {
    write_libraries
    configure "$@"
    build -s
    LD_LIBRARY_PATH=$BUILD/dynamic prints '216 cudaSuccess' "$BUILD/main/main" "$BUILD/plugin/libplugin.so"
}

@test "libraries and plugins share one device, built once in a folder with an awkward name" {
    unset _CUDA_EMULATOR_ROOT
    BUILD="$BATS_TEST_TMPDIR/it's built (2), here & #1"
    libraries_share_a_device
    prints 1 sh -c 'find "$1" -name libcuda_emulation.so | wc -l' sh "$BUILD"
}

@test "libraries and plugins share one device, with Qt 6 and clang" {
    QMAKE=qmake6
    libraries_share_a_device -spec linux-clang
}

@test "C calls the runtime, and every source knows that it is emulated" {
    write main.c '#include <cuda_runtime_api.h>' '#include <stdio.h>' 'extern const void *kernel;' \
        'int main(void) { int *value; dim3 one = { 1, 1, 1 }; void *arguments[] = { &value };' \
        '    cudaMallocHost((void **)&value, 4); cudaLaunchKernel(kernel, one, one, arguments, 0, 0);' \
        '    cudaDeviceSynchronize(); printf("%d %d\n", *value, QMAKE_CUDA_EMULATION); }'
    write k.cu '__global__ void set(int *value) { *value = 7 * QMAKE_CUDA_EMULATION; }' \
        'const void *kernel = (const void *)set;'
    emulated 'SOURCES = main.c k.cu' 'LIBS += -lcudart' 'DEFINES += CUDA_API_PER_THREAD_DEFAULT_STREAM'
    configure
    build -s
    prints '7 1' "$BUILD/app"
    omits libcudart ldd "$BUILD/app"
}

@test "without cuda_rdc, each file has its own device variable of a name" {
    local file
    for file in a b; do
        write $file.cu "__constant__ char mine = '$file';" \
            "char $file() { char it; cudaMemcpyFromSymbol(&it, mine, 1); return it; }"
    done
    write main.cpp '#include <cstdio>' 'char a(), b();' 'int main() { std::printf("%c%c\n", a(), b()); }'
    emulated 'SOURCES = main.cpp a.cu b.cu'
    configure
    build -s
    prints ab "$BUILD/app"
}

@test "NVCCFLAGS reach the preprocessor, and CUDA_ARCH sets __CUDA_ARCH__ and the device" {
    write extra/one.h '#define FROM_HEADER 1'
    cat >k.cu <<'END'
#include <cstdio>
__global__ void show() { printf("%d %d %d %d %d ", FROM_HEADER, A, B, C, __CUDA_ARCH__ + 0); }
int main() { cudaDeviceProp it; show<<<1, 1>>>(); cudaDeviceSynchronize(); cudaGetDeviceProperties(&it, 0); printf("%d.%d\n", it.major, it.minor); }
END
    emulated 'SOURCES = k.cu' 'CUDA_ARCH = 90 8.6+PTX' \
        'NVCCFLAGS = -I $$shell_quote($$PWD/extra) --pre-include one.h -DA=2,B=3 --use_fast_math -Xptxas -v -Xcompiler -Wall,-DC=4'
    configure
    build -s
    prints '1 2 3 4 860 8.6' "$BUILD/app"
}

@test "an edited header rebuilds its source, for the host pass too, and nothing else does" {
    write 'host only.h' '#define VALUE 1'
    value_program 'VALUE' '#ifndef __CUDA_ARCH__' '#include "host only.h"' '#else' '#define VALUE 0' '#endif'
    emulated 'SOURCES = main.cpp k.cu'
    configure
    build -s
    prints 1 "$BUILD/app"
    build -q
    write 'host only.h' '#define VALUE 2'
    prints k.cu rebuilt
    prints 2 "$BUILD/app"
}

@test "a kernel's clock() is its clock64(), not the host's" {
    build_kernel <<'END'
__global__ void measure(long long *gap) { const long long start = clock64(); *gap = clock() - start; }
int main() { long long *gap; cudaMallocHost(&gap, 8); measure<<<1, 1>>>(gap); cudaDeviceSynchronize(); return *gap < 0 || *gap > 60000000000; }
END
    "$BUILD/app"
}

@test "qmake names the package when Boost.Context is missing" {
    write bare-c++ '#!/bin/sh' 'case $* in *probe.h*) set -- -nostdinc -I/ "$@" ;; esac' 'exec g++ "$@"'
    chmod +x bare-c++
    write k.cu '__global__ void kernel() {}'
    emulated 'SOURCES = k.cu' 'QMAKE_CXX = $$PWD/bare-c++'
    refused libboost-context-dev
    # Headers alone, as Debian's libboost-dev has them.
    write bare-c++ '#!/bin/sh' 'case $* in *-lboost_context*) set -- -lboost_context_absent "$@" ;; esac' 'exec g++ "$@"'
    refused libboost-context-dev
}

@test "a kernel can tell constant memory from global, and use Eigen" {
    cat >k.cu <<'END'
#include <Eigen/Core>
#include <cstdio>
__constant__ int fixed[2] = { 1, 2 };
__device__ int global;
__global__ void show(Eigen::Vector3f a, Eigen::Vector3f b)
{
    printf("%u %u %u %u %g\n", __isConstant(fixed + 1), __isGlobal(fixed), __isConstant(&global), __isGlobal(&global), a.dot(b));
}
int main() { show<<<1, 1>>>({ 1, 2, 3 }, { 4, 5, 6 }); return cudaDeviceSynchronize(); }
END
    emulated 'SOURCES = k.cu' 'INCLUDEPATH += /usr/include/eigen3' 'NVCCFLAGS += --expt-relaxed-constexpr'
    configure
    run -0 build -s
    lacks "$output" warning
    prints '1 0 0 1 32' "$BUILD/app"
}
