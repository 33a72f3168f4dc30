#!/usr/bin/env bats
# CUDA_LIBS and the runtimes.
# bats file_tags=linux

load helpers
load toolkits

setup() {
    enter_project
    value_program 7
}

# A toolkit with only the runtime, and empty files of the given names.
toolkit_with() {
    export CUDA_PATH=$BATS_TEST_TMPDIR/cuda
    link_toolkit "$CUDA_PATH"
    find "$CUDA_PATH/lib64/" -mindepth 1 ! -name 'libcudart*' -delete
    (cd "$CUDA_PATH/lib64" && mkdir stubs && touch "$@")
}

linked_for() {
    project 'SOURCES += main.cpp k.cu' "$@" || return
    configure >/dev/null 2>&1 || return
    makefile_value LIBS | grep -oP '/lib\K[^/ ]+(?= |$)' | paste -sd ' '
}

@test "the static runtime is the default, and the shared one is found with no LD_LIBRARY_PATH" {
    prints cudart_static.a linked_for
    for way in 'CONFIG += cuda_shared_runtime' 'LIBS += -lcudart' 'CUDA_LIBS = cudart'; do
        [[ $(linked_for "$way") == cudart.so*([.0-9]) ]]
    done
    build
    contains "$(readelf -d "$BUILD/app" | grep PATH)" "$TOOLKIT"
    prints 7 "$BUILD/app"
}

@test "cudart among other names still means the shared runtime alone" {
    toolkit_with libcufft.so
    for way in 'LIBS += -lcufft -lcudart' 'CUDA_LIBS = cufft CUDART'; do
        [[ $(linked_for "$way") == cufft.so\ cudart.so*([.0-9]) ]]
    done
}

@test "the driver API links with no driver, from C alone, and its stub is in no rpath" {
    write main.c '#include <cuda.h>' 'int main(void) { return cuInit(0); }'
    project 'SOURCES = main.c' 'CUDA_LIBS = cuda' 'CONFIG += cuda_shared_runtime'
    configure
    build
    contains "$(readelf -d "$BUILD/app")" '[libcuda.so.1]'
    omits stubs readelf -d "$BUILD/app"
}

@test "names as people type them, each with the libraries that it needs after it" {
    toolkit_with libcublas.so.13 libcublasLt.so.13 libcusolver.so libcusparse.so libnvJitLink.so libnppc.so \
        libnppig.so stubs/libcublas.so stubs/libnvidia-ml.so
    prints 'cublas.so.13 cublasLt.so.13 cudart_static.a' linked_for 'CUDA_LIBS = cuBLAS'
    prints 'cublas.so.13 cublasLt.so.13 cudart_static.a' linked_for 'LIBS += -lcublas'
    prints 'cublas.so.13 cublasLt.so.13 cudart_static.a' linked_for 'CUDA_LIBS = -L/opt/cuda/lib64 CUBLAS.LIB'
    prints 'nppig.so nppc.so nvidia-ml.so cudart_static.a' linked_for 'CUDA_LIBS = -lnppig, NVML'
    prints 'cusolver.so cusparse.so nvJitLink.so cublas.so.13 cublasLt.so.13 cudart_static.a' \
        linked_for 'CUDA_LIBS = cublas;cusolver'
}

@test "static libraries get their static needs" {
    toolkit_with libcublas.so libcublas_static.a libcublasLt_static.a libculibos.a
    prints 'cublas_static.a cublasLt_static.a culibos.a cudart_static.a' linked_for 'CUDA_LIBS = cublas_static'
}

@test "the static cuFFT gets the device link that it needs" {
    toolkit_with libcufft_static.a libcurand.so libcudadevrt.a
    prints 'curand.so cufft_static.a cudadevrt.a cudart_static.a' linked_for 'CUDA_LIBS = curand cufft_static'
    contains "$(build -n)" device-link
}

@test "the project's own library of a toolkit name wins" {
    toolkit_with libcudnn.so
    write own/libcudnn.so ''
    prints cudart_static.a linked_for 'LIBS += -L$$PWD/own -lcudnn'
    contains "$(makefile_value LIBS)" -lcudnn
}

@test "an unknown name is refused, with the names that there are" {
    toolkit_with libcufft.so libcurand.so.10
    project 'SOURCES += k.cu' 'CUDA_LIBS = cuff'
    refused "no library 'cuff'" 'cufft' 'curand'
}

@test "every shared library of the installed toolkit links and loads" {
    names=$(find -L "$TOOLKIT"/lib* -maxdepth 1 -regextype egrep \
        -regex '.*/lib(cu(blas|fftw?|rand|solver|sparse)|nvrtc|npp[a-z]*|nvjpeg)\.so\.[0-9]+' -printf '%f\n' |
        sed 's/^lib//; s/\.so.*//' | sort -u | paste -sd ' ')
    [ -n "$names" ] || skip 'the toolkit has only the runtime'
    project 'SOURCES += main.cpp k.cu' "CUDA_LIBS = $names" 'QMAKE_LFLAGS += -Wl,--no-as-needed'
    configure
    build
    prints 7 "$BUILD/app"
}

@test "a static library hands its rpath on" {
    write app.pro 'TEMPLATE = subdirs' 'SUBDIRS = lib user' 'user.depends = lib'
    pro lib/lib.pro 'TEMPLATE = lib' 'CONFIG += staticlib cuda_shared_runtime' 'SOURCES = ../k.cu'
    write user/user.pro 'CONFIG -= qt' 'SOURCES = ../main.cpp' 'LIBS += -L../lib -llib'
    configure
    build
    contains "$(readelf -d "$BUILD/user/user" | grep PATH)" "$TOOLKIT"
}
