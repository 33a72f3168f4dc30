#!/usr/bin/env bats
# PTX, cubins, fatbins and OptiX-IR as Qt resources.

load helpers

setup() {
    enter_project
    write 'gpu/v.cuh' '#define V 111'
    write 'gpu/k.cu' '#include "v.cuh"' 'extern "C" __global__ void __raygen__k(int *out) { *out = V; }'
    write main.cpp '#include <QFile>' '#include <cstdio>' 'int main(int, char **argv) {' '    QFile file(argv[1]);' \
        '    if (!file.open(QFile::ReadOnly)) return 1;' '    const QByteArray bytes = file.readAll();' \
        '    std::fwrite(bytes.data(), 1, bytes.size(), stdout);' '}'
}

magic() {
    "$BUILD/app" "$1" | od -An -tx1 -N4 | tr -d ' '
}

# bats test_tags=windows:qt5
@test "each form is embedded under its source's path, and follows its headers" {
    project 'CONFIG += qt' 'SOURCES = main.cpp' 'CUDA_ARCH = 86' 'CUDA_'{PTX,CUBIN,FATBIN,OPTIXIR}'_SOURCES = gpu/k.cu'
    run -0 configure
    lacks "$output" RCC
    build -j2
    contains "$("$BUILD/app" :/cuda/gpu/k.ptx)" 111
    prints 7f454c46 magic :/cuda/gpu/k.cubin
    prints 50ed55ba magic :/cuda/gpu/k.fatbin
    prints ed434e7f magic :/cuda/gpu/k.optixir
    build -q

    write gpu/v.cuh '#define V 222'
    build
    contains "$("$BUILD/app" :/cuda/gpu/k.ptx)" 222
}

# bats test_tags=windows:qt6
@test "PTX is for the lowest architecture, under CUDA_RESOURCE_PREFIX, on Qt 6" {
    cp -r gpu '../R&D (2)'
    project 'CONFIG += qt debug_and_release' 'SOURCES = main.cpp' 'CUDA_PTX_SOURCES = "../R&D (2)/k.cu"' \
        'NVCCFLAGS = -gencode arch=compute_100,code=sm_100 -gencode arch=compute_80,code=sm_80' 'CUDA_RESOURCE_PREFIX = /kernels'
    QMAKE=qmake6 configure
    build
    contains "$("$BUILD/app" ':/kernels/R&D (2)/k.ptx')" '.target sm_80'
}

@test "a static library's resources are reached through Q_INIT_RESOURCE" {
    write app.pro 'TEMPLATE = subdirs' 'CONFIG += ordered' 'SUBDIRS = gpu user'
    pro gpu/gpu.pro 'TEMPLATE = lib' 'CONFIG += qt staticlib' 'CUDA_PTX_SOURCES = k.cu'
    write user/user.pro 'QT = core' 'SOURCES = ../main.cpp' 'LIBS += -L../gpu -lgpu'
    sed -i 's/QFile file/Q_INIT_RESOURCE(gpu_cuda); &/' main.cpp
    configure
    build
    contains "$("$BUILD/user/user" :/cuda/k.ptx)" 111
}

@test "a cubin for several architectures is refused, in favour of a fatbin" {
    project 'CONFIG += qt' 'CUDA_CUBIN_SOURCES = gpu/k.cu' 'CUDA_ARCH = 80 90'
    refused 'exactly one architecture' CUDA_FATBIN_SOURCES
}

@test "two sources for one resource are refused" {
    cp -r gpu ..
    project 'CONFIG += qt' 'CUDA_PTX_SOURCES = gpu/k.cu ../gpu/k.cu'
    refused 'would become the resource gpu/k.ptx'
}

@test "resources need QtCore" {
    project 'CUDA_PTX_SOURCES = gpu/k.cu'
    refused 'need QtCore'
}
