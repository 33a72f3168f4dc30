#!/usr/bin/env bats
# CUDA_ARCH.

load helpers
load toolkits

setup() {
    enter_project
    value_program 7
    project 'SOURCES += main.cpp k.cu'
    # Wine has no GPU.
    [ -z "${WINDOWS_QT-}" ] || return 0
    link_toolkit "$BATS_TEST_TMPDIR/cuda"
    export CUDA_PATH=$BATS_TEST_TMPDIR/cuda
    pretend_gpus "$CUDA_PATH" ''
}

# The code that nvcc would put in an object, given these flags.
images() {
    "$TOOLKIT/bin/nvcc" --dryrun -c k.cu "$@" 2>&1 | grep -oE 'kind=(elf|ptx),sm=\w+' | sed 's/kind=//; s/,sm=//' |
        sort -V | paste -sd ' '
}

# The same for the command that make would run.
images_for() {
    configure "$@" >/dev/null 2>&1 || return
    # shellcheck disable=SC2046
    images $(makefile_value CUDA_ARCHFLAGS)
}

# bats test_tags=linux,quick
@test "an object has the code that was asked for" {
    use_conda_toolkit
    builds_and_prints 7 'CUDA_ARCH=80-real 86 90-virtual'
    prints 'sm_80.cubin sm_86.cubin sm_86.ptx sm_90.ptx' eval \
        '"$CONDA/bin/cuobjdump" -lelf -lptx "$BUILD/k.cu.cuda.o" | grep -oE "sm_[0-9]+\.\w+" | sort | paste -sd " "'
}

@test "each way to write an architecture" {
    for both in 86 8.6 sm_86 SM_86 8.6+PTX; do
        prints 'elf86 ptx86' images_for CUDA_ARCH=$both
    done
    prints elf86 images_for CUDA_ARCH=86-real
    prints ptx86 images_for CUDA_ARCH=86-virtual
    prints ptx86 images_for CUDA_ARCH=compute_86
    prints 'elf90a elf100f' images_for 'CUDA_ARCH=9.0a-real 100F-real'
}

@test "each way to write a list, in any order and with repeats, makes the same Makefile" {
    for list in '80 100' '100,80' '80;100;80' '"80, 100"' 'SM_80 ; 10.0,'; do
        prints 'elf80 elf100 ptx80 ptx100' images_for "CUDA_ARCH=$list"
        makefile_value CUDA_ARCHFLAGS >>seen
    done
    prints 1 eval 'sort -u seen | wc -l'
}

@test "all, all-major and the default are nvcc's own" {
    prints "$(images -arch=all)" images_for CUDA_ARCH=all
    prints "$(images -arch=all-major)" images_for CUDA_ARCH=ALL-MAJOR
    prints "$(images)" images_for
}

# bats test_tags=linux
@test "the default is this machine's GPUs, as numbers, and PTX for the newest" {
    pretend_gpus "$CUDA_PATH" 90,86,86
    prints 'elf86 elf90 ptx90' images_for
    prints 'elf86 elf90 ptx90' images_for NVCCFLAGS=-arch=native
    omits native build -n
    pretend_gpus "$CUDA_PATH" '' 'compute_cap\n12.0\n8.9\n'
    prints 'elf89 elf120 ptx120' images_for
}

# bats test_tags=linux
@test "a GPU that is newer than the toolkit gets PTX, and one that is too old a warning" {
    pretend_gpus "$CUDA_PATH" 990
    contains "$(images_for)" ptx12
    pretend_gpus "$CUDA_PATH" 61
    run -0 configure
    contains "$output" '(sm_61) is too old'
}

@test "native without a GPU is a warning" {
    run -0 configure CUDA_ARCH=native
    contains "$output" 'CUDA_ARCH is native, but this machine has no usable GPU'
}

@test "the project's own -arch or -gencode replaces qmake-cuda's" {
    prints 'elf89 ptx89' images_for 'NVCCFLAGS=-arch sm_89'
    prints 'elf80 elf90' images_for CUDA_ARCH=86 \
        'NVCCFLAGS=-gencode arch=compute_80,code=sm_80 --generate-code=arch=compute_90,code=[sm_90]'
}

@test "qmake's message gives the code that those options ask for" {
    run -0 configure 'NVCCFLAGS=-gencode arch=compute_80,code=sm_86 -gencode=arch=compute_90,code=[sm_90,compute_90]'
    contains "$output" 'for sm_86 sm_90 compute_90 (from NVCCFLAGS)'
    run -0 configure 'NVCCFLAGS=-arch=compute_80 -code=sm_80,sm_86'
    contains "$output" 'for sm_80 sm_86 (from'
    run -0 configure 'NVCCFLAGS=--gpu-architecture sm_89'
    contains "$output" 'for sm_89 compute_89 (from'
}

# bats test_tags=quick
@test "an architecture that the toolkit lacks is refused, with the valid ones" {
    echo 'CUDA_ARCH = 86 sm_20' >>app.pro
    refused "no architecture 'sm_20' (in CUDA_ARCH)" '86, 87' '90, 90a' all-major
    project 'SOURCES += k.cu' 'CUDA_ARCH = ampere'
    refused "no architecture 'ampere'"
    project 'SOURCES += k.cu' 'NVCCFLAGS = -gencode arch=compute_35,code=sm_35'
    refused "35' (in NVCCFLAGS)"
}

@test "nvcc's options are taken in CUDA_ARCH too" {
    prints 'elf86' images_for 'CUDA_ARCH=-gencode arch=compute_86,code=sm_86'
    prints 'elf80 elf90 ptx80 ptx90' images_for 'CUDA_ARCH=80 --generate-code=arch=compute_90,code=[sm_90,compute_90]'
    prints 'elf89 ptx89' images_for CUDA_ARCH=-arch=sm_89
}

@test "qmake says which GPUs the PTX of 90a and 100f is for" {
    run -0 configure 'CUDA_ARCH=90a 100f'
    contains "$output" 'compute_90a [for 9.0 alone] compute_100f [for 10.0 and later 10.x alone]'
}
