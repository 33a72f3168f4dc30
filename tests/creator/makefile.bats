#!/usr/bin/env bats
# What features/cuda/ide adds to qmake's output and to the Makefile.
# shellcheck disable=SC2154

load ../auto/helpers

setup() {
    enter_project
    value_program 1
}

@test "a .cu that is only in DISTFILES or OTHER_FILES gets a warning that says what to write" {
    write 'gpu/new one.cu' ''
    project 'SOURCES += main.cpp' 'DISTFILES += k.cu' 'OTHER_FILES += "gpu/new one.cu"'
    run -0 configure
    contains "$output" "k.cu is only in DISTFILES or OTHER_FILES, so it is not compiled. To compile it, write 'SOURCES += k.cu'."
    contains "$output" "'SOURCES += \"gpu/new one.cu\"'"
}

@test "a .cu that is compiled, included or a resource gets no warning" {
    write k.cu $'\xef\xbb\xbf#include "gpu/unlisted.cuh"\r'
    write gpu/unlisted.cuh '#  include "part.cu" // beside this file' '#include <found.cu>'
    write gpu/part.cu '#include "unlisted.cuh"'
    write files.qrc '<RCC><qresource><file alias="x">text.cu</file></qresource></RCC>'
    for file in extra/found.cu text.cu stray.cu; do
        write "$file" ''
    done
    project 'CONFIG += qt' 'SOURCES += main.cpp k.cu' 'RESOURCES += files.qrc' 'INCLUDEPATH += extra' \
        'DISTFILES += ./k.cu gpu/part.cu extra/found.cu text.cu stray.cu'
    run -0 configure
    run -0 grep 'not compiled' <<<"$output"
    [ ${#lines[@]} = 1 ]
    contains "$output" stray.cu
}

@test "make NAME.o compiles NAME.cu, and does not tie a NAME.cpp to it" {
    write k.cpp 'int other() { return 0; }'
    project 'SOURCES += main.cpp k.cpp k.cu'
    configure
    prints 'k.cpp k.cu' rebuilt k.o
    build
    touch k.cu
    prints k.cu rebuilt
}

@test "make cuda-clangd writes settings that serve any editor, and follows the project" {
    write k.cu '#include <cuda_check.h>' '#include <cuda/std/array>' \
        '__global__ void k(int *p) { p[threadIdx.x] = cuda::std::array<int, 1>()[0]; }' \
        'void f() { k<<<1, 1>>>(nullptr); typo(); }'
    project 'SOURCES += k.cu'
    configure
    build cuda-clangd
    run clangd --check=k.cu --check-lines=1 --log=error
    contains "${lines[0]}" "undeclared identifier 'typo'"
    [ ${#lines[@]} = 1 ]

    configure CONFIG+=c++2a
    build cuda-clangd
    grep -qF -- "-std=gnu++20" .clangd
}

@test "make cuda-clangd leaves a user's own .clangd alone, and an edited one" {
    project 'SOURCES += k.cu'
    configure
    build cuda-clangd
    echo '    - -DMINE' >>.clangd
    for _ in edited own; do
        cp .clangd before
        run ! build cuda-clangd
        contains "$output" 'left as it is'
        contains "$output" -xcuda
        cmp before .clangd
        write .clangd 'Diagnostics: {UnusedIncludes: None}'
    done
}

# errors_in FILE [OPTION]: prints the errors that clangd finds.
errors_in() {
    clangd --check="$1" --check-lines=1 --log=error "${@:2}" 2>&1 | sed 's/.*Line [0-9]*: //'
}

@test "make cuda-clangd at the top of a subdirs build gives each file its flags, and passes over plain subprojects" {
    local kit="include(\"$KIT/cuda.pri\")"
    write top.pro "$kit" 'TEMPLATE = subdirs' 'SUBDIRS = gpu plain both'
    write plain/plain.pro 'TEMPLATE = aux'
    write both/both.pro "$kit" 'CONFIG += debug_and_release c++17' 'SOURCES = ../k.cu'
    write gpu/gpu.pro "$kit" 'CONFIG += c++17' 'SOURCES = "a (1).cu" b.cpp c.c' 'INCLUDEPATH += include' 'CUDA_ARCH = 90' \
        'DEFINES += WIDTH=3 NAME=\\\"text\\\"' 'NVCCFLAGS += --define-macro=HEIGHT=4 -I ../../gpu/nvcc'
    write gpu/include/size.h 'enum { width = WIDTH + sizeof NAME };'
    write gpu/nvcc/height.h 'enum { height = HEIGHT };'
    write 'gpu/a (1).cu' '#include <size.h>' '#include <height.h>' 'static_assert(__CUDACC_VER_MAJOR__ >= 11);' \
        '__global__ void k(int *p) { p[threadIdx.x] = width * height + inCuda; }'
    write gpu/b.cpp '#include <QtGlobal>' '#include <size.h>' 'int b = width + inCpp;'
    write gpu/c.c '#include <size.h>' 'int class = width + inC;'
    mkdir tree
    (cd tree && "$QMAKE" ../top.pro && make -j2 cuda-clangd && make cuda-clangd)

    prints "use of undeclared identifier 'inCuda'" errors_in 'gpu/a (1).cu'
    prints "use of undeclared identifier 'inCpp'" errors_in gpu/b.cpp
    prints "use of undeclared identifier 'inC'" errors_in gpu/c.c
    rm gpu/.clangd
    prints "use of undeclared identifier 'inCuda'" errors_in 'gpu/a (1).cu' --compile-commands-dir=tree
    prints 'a (1).cu,b.cpp,c.c,k.cu' jq -r 'map(.file | sub(".*/"; "")) | sort | join(",")' tree/compile_commands.json
}

@test "make cuda-clangd leaves another tool's compile_commands.json alone" {
    project 'SOURCES += k.cu'
    configure
    echo '[{"file": "mine"}]' | tee "$BUILD/compile_commands.json" >before
    run ! build cuda-clangd
    contains "$output" "is another tool's"
    cmp before "$BUILD/compile_commands.json"
}

@test "CUDA_CLANGD_ARCH has the device pass read, and a wrong value gets a warning" {
    write k.cu '#if __CUDA_ARCH__ == 860' '__device__ int value = inDevicePass;' '#endif'
    project 'SOURCES += k.cu'
    configure CUDA_CLANGD_ARCH=8.6
    build cuda-clangd
    prints "use of undeclared identifier 'inDevicePass'" errors_in k.cu
    run -0 configure CUDA_CLANGD_ARCH=native
    contains "$output" 'CUDA_CLANGD_ARCH takes one architecture'
}
