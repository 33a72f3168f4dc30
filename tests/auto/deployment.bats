#!/usr/bin/env bats
# INSTALLS += cuda_libraries.

load helpers
load toolkits

setup() {
    enter_project
    export CUDA_PATH="$BATS_TEST_TMPDIR/my cuda"
    link_toolkit "$CUDA_PATH"
    value_program '(cudaRuntimeGetVersion(&version), version > 0)' 'static int version;'
}

installed() {
    find "$1" -type f -printf '%P\n' | sed 's/\.so\..*/.so/' | LC_ALL=C sort | paste -sd ' '
}

# loaded_from PROGRAM NAME: the folder from which the loader takes that library.
loaded_from() {
    local file
    file=$(ldd "$1" | sed -n "s/^\s*lib$2\.so[.0-9]* => \(.*\) (0x.*/\1/p") || return
    realpath "${file%/*}"
}

# bats test_tags=linux
@test "a program that uses cuFFT and the shared runtime is installed, moved, and loads its own copies" {
    [ -e "$CUDA_PATH/lib64/libcufft.so" ] || skip 'the toolkit has no cuFFT'
    printf '%s\n' '#include <cufft.h>' 'int fft() { int it; return cufftGetVersion(&it); }' >>k.cu
    project 'SOURCES = main.cpp k.cu' 'CUDA_LIBS = cufft cudart' 'target.path = /opt/bin' \
        'cuda_libraries.path = "/opt/lib/my app"' 'INSTALLS += target cuda_libraries'
    configure
    build install INSTALL_ROOT="$BATS_TEST_TMPDIR/stage"
    mv "$BATS_TEST_TMPDIR/stage/opt" moved
    rm -r "$CUDA_PATH" "$BUILD"
    prints 1 moved/bin/app
    prints "$SOURCE/moved/lib/my app" loaded_from moved/bin/app cufft
    prints "$SOURCE/moved/lib/my app" loaded_from moved/bin/app cudart
}

# bats test_tags=linux
@test "the libraries that others need come too, the driver's never, and uninstall removes them" {
    rm "$CUDA_PATH"/lib64/lib{cublas,nvrtc}*.so* || :
    library() {
        echo "int unused;" | gcc -shared -x c - -x none -Wl,-soname,"lib$1.so.1",--no-as-needed "${@:2}" -o "$CUDA_PATH/lib64/lib$1.so.1"
    }
    library cuda
    library nvrtc-builtins
    library nvrtc "$CUDA_PATH/lib64/libcuda.so.1"
    library cublasLt "$CUDA_PATH/lib64/libnvrtc.so.1"
    library cublas "$CUDA_PATH/lib64/libcublasLt.so.1"

    # The program knows of CUDA only through its static library.
    write app.pro 'TEMPLATE = subdirs' 'CONFIG += ordered' 'SUBDIRS = lib user'
    pro lib/lib.pro 'TEMPLATE = lib' 'CONFIG += staticlib' 'SOURCES = ../k.cu' 'CUDA_LIBS = cublas cuda'
    pro user/user.pro 'SOURCES = ../main.cpp' 'LIBS += -L../lib -llib' 'QMAKE_LFLAGS += -Wl,--no-as-needed' \
        'target.path = $$PWD/../prefix' 'INSTALLS += target cuda_libraries'
    configure
    build
    build install
    prints 'libcublas.so libcublasLt.so libnvrtc-builtins.so libnvrtc.so user' installed prefix
    prints "$SOURCE/prefix" loaded_from prefix/user cublas
    build uninstall
    prints '' find . -path './prefix/*'
}

@test "with no folder for the target, qmake says what to add" {
    project 'SOURCES = k.cu' 'INSTALLS += cuda_libraries'
    refused 'target.path = FOLDER'
}
