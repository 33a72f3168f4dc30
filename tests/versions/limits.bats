# qmake names the versions that fit, before a compiler fails.
# shellcheck disable=SC2016

load helpers

setup() {
    enter_project
    value_program 7
}

# use_cl _MSC_VER: readies qmake for -spec win32-msvc. The toolkit in CUDA_PATH answers its questions,
# and the stash answers those for cl. Nothing is compiled.
use_cl() {
    local toolkit=$BATS_TEST_TMPDIR/cuda
    if [ ! -d "$toolkit" ]; then
        mkdir -p "$toolkit/lib/x64" && touch "$toolkit"/lib/x64/{cudart_static,cudadevrt}.lib || return
        ln -s "$(dirname "$(find -L "$CUDA_PATH" -maxdepth 4 -name cuda_runtime_api.h -print -quit)")" "$toolkit/include" &&
            write "$toolkit/bin/nvcc.profile" &&
            write "$toolkit/bin/nvcc" '#!/bin/sh' "exec '$CUDA_PATH/bin/nvcc' \"\$@\"" &&
            chmod +x "$toolkit/bin/nvcc" || return
        CUDA_PATH=$toolkit
    fi
    write "$BUILD/.qmake.stash" "QMAKE_CXX.QMAKE_MSC_VER = $1" "QMAKE_CXX.QMAKE_MSC_FULL_VER = ${1}33811" \
        'QMAKE_CXX.QT_COMPILER_STDCXX = 199711L' 'QMAKE_CXX.INCDIRS = C:/include' 'QMAKE_CXX.LIBDIRS = C:/lib' \
        'QMAKE_CXX.COMPILER_MACROS = QMAKE_MSC_VER QMAKE_MSC_FULL_VER QT_COMPILER_STDCXX'
}

configure_for_cl() {
    configure -spec win32-msvc QMAKE_EXT_OBJ=.obj "$@"
}

@test "a cl that the toolkit rejects stops qmake, with the versions that fit" {
    use_cuda 13.0
    project 'SOURCES = main.cpp k.cu'
    use_cl 1949
    configure_for_cl

    use_cl 1950
    run ! configure_for_cl
    contains "$output" 'CUDA 13.0 rejects cl 19.50: it takes cl 19.20 to 19.49. Use CUDA 13.2 or later;'
    contains "$output" '-vcvars_ver=14.4'
    configure_for_cl NVCCFLAGS+=-allow-unsupported-compiler

    use_cl 1916
    run ! configure_for_cl
    contains "$output" 'rejects cl 19.16: it takes cl 19.20 to 19.49. Use a kit of a newer Visual Studio.'
}

@test "where the project names another cl for nvcc, that one's version counts" {
    use_cuda 12.0
    project 'SOURCES = main.cpp k.cu' 'CUDA_HOST_COMPILER = tools/cl'
    use_cl 1944
    write tools/cl '#!/bin/sh' 'echo "Microsoft (R) C/C++ Optimizing Compiler Version $RELEASE.33523 for x64" >&2'
    chmod +x tools/cl
    RELEASE=19.39 configure_for_cl
    RELEASE=19.40 run ! configure_for_cl
    contains "$output" 'CUDA 12.0 rejects cl 19.40: it takes cl 19.10 to 19.39. Use CUDA 12.4 or later;'
}

@test "cl's -utf-8 reaches an nvcc that has the option" {
    project 'SOURCES = main.cpp k.cu' 'QMAKE_CXXFLAGS *= -utf-8'
    use_cuda 13.0
    use_cl 1940
    configure_for_cl
    omits utf-8 makefile_value NVCCFLAGS Makefile.Release

    rm -r "$BATS_TEST_TMPDIR/cuda"
    use_cuda 13.5
    use_cl 1940
    configure_for_cl
    contains "$(makefile_value NVCCFLAGS Makefile.Release)" --utf-8
}

@test "emulation with the headers of CUDA 11 stops qmake" {
    local folder
    folder=$(pip_once cuda-11.8-runtime --no-deps nvidia-cuda-runtime-cu11==11.8.89)
    emulated 'SOURCES = main.cpp k.cu' "CUDA_DIR = \"$folder/nvidia/cuda_runtime\""
    refused 'needs the headers of CUDA 12.0 or later' 'has CUDA 11.8' CUDA_DIR
}

@test "a C library that declares C23's rsqrt and sinpi is no obstacle, as it is to plain nvcc" {
    # As glibc 2.41 does. It reads this header once for each floating type.
    write libc/bits/mathcalls.h '#include_next <bits/mathcalls.h>' '#ifndef HAS_C23' '#define HAS_C23' \
        'extern double rsqrt(double) __THROW;' 'extern double sinpi(double) __THROW;' '#endif'
    use_cuda 13.0
    run ! "$CUDA_PATH/bin/nvcc" -isystem libc -c k.cu
    contains "$output" 'exception specification is incompatible'

    project 'SOURCES = main.cpp k.cu' 'QMAKE_CXXFLAGS += -isystem $$shell_quote($$PWD/libc)'
    builds_and_prints 7
}
