#!/usr/bin/env bats
# What features/cuda/ide/qtcreator.pri adds to qmake's output and to the Makefile.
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
