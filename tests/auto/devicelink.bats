#!/usr/bin/env bats
# cuda_rdc, cuda_lto and cuda_self_contained. tests/gpu/linking.bats runs the kernels of the same projects.

load helpers
load devicelink

setup() {
    enter_project
}

links_and_starts() {
    configure "$@"
    run -0 --separate-stderr build
    lacks "$stderr" warning
    "$BUILD/user/user"
}

device_links() {
    (cd "$BUILD" && find . -name "*.cuda-dlink.$OBJ" -printf '%h\n' | sort | paste -sd ' ')
}

# bats test_tags=windows:qt5,quick
@test "a program with no .cu inherits cuda_rdc, and links a chain of static libraries" {
    static_chain
    links_and_starts
    prints ./user device_links
    prints '' rebuilt

    # A change at the far end reaches the program's device code.
    before=$(md5sum <"$BUILD/user/user.cuda-dlink.$OBJ")
    sed -i s/20/30/ bottom/k.cu
    prints k.cu rebuilt
    [ "$(md5sum <"$BUILD/user/user.cuda-dlink.$OBJ")" != "$before" ]
    [ "$BUILD/user/user" -nt "$BUILD/user/user.cuda-dlink.$OBJ" ]
}

# bats test_tags=linux
@test "archives with no .prl, named twice, link once and relink when they change" {
    static_chain 'CONFIG += cuda_rdc' 'CONFIG -= link_prl' \
        'LIBS += ../middle/libmiddle.a -L ../middle -lmiddle -L../bottom -l:libbottom.a -Wl,--as-needed -pthread'
    links_and_starts
    rm "$BUILD"/*/*.prl
    build -C user qmake
    build -C user
    touch "$BUILD/bottom/libbottom.a"
    contains "$(build -C user)" device-link
}

@test "a shared library links its own device code" {
    chain 'CONFIG += shared'
    links_and_starts
    prints ./top device_links
}

# bats test_tags=linux
@test "a plugin does too" {
    plugin_chain
    links_and_starts
}

@test "cuda_self_contained serves a program that knows nothing of CUDA" {
    chain 'CONFIG += staticlib cuda_self_contained'
    links_and_starts
    prints ./top device_links
}

@test "a program that has a device link of its own can use a self-contained library" {
    two_device_links
    links_and_starts
}

# bats test_tags=windows:qt6
@test "cuda_lto is inherited, and works in a debug build" {
    static_chain
    echo 'CONFIG += cuda_lto' >>bottom/bottom.pro
    links_and_starts CONFIG+=debug
    # Only the optimiser merges the libraries' functions into the kernel.
    omits .text._Z6bottomv strings "$BUILD/user/user.cuda-dlink.$OBJ"
}

@test "a kernel can launch a kernel" {
    nested_launch
    links_and_starts
}

# bats test_tags=linux
@test "examples/libraries runs emulated" {
    load ../emulation/helpers
    mkdir "$BUILD"
    (cd "$BUILD" && "$QMAKE" "$KIT/examples/libraries" CONFIG+=cuda_emulation)
    build
    prints 'pi is about 3.14' "$BUILD/app/pi"
}

# bats test_tags=linux
@test "cuda_rdc with no device code at all links" {
    write main.cpp 'int main() {}'
    write app.pro 'CONFIG -= qt' 'CONFIG += cuda_rdc' 'SOURCES = main.cpp'
    QMAKEFEATURES=$KIT/features configure
    build
    "$BUILD/app"
}

# bats test_tags=windows:qt6
@test "a library with no code for the program's architecture is an error" {
    static_chain 'CUDA_ARCH = 90'
    echo 'CUDA_ARCH = 80-real' >>middle/middle.pro
    configure
    run ! --separate-stderr build
    contains "$stderr" "$(static_library middle) has no device code for sm_90. Build the library and this project with the same CUDA_ARCH."
}

# bats test_tags=windows:qt6
@test "a missing device function fails the build, by name" {
    nested_launch
    write user/child.cu '__device__ int nowhere(int);' '__global__ void child(int *out) { *out = nowhere(1); }'
    configure
    run ! --separate-stderr build
    contains "$stderr" "user.pro:1:1: error: nvlink: Undefined reference to 'nowhere(int)'"
    run ! build
}

# bats test_tags=windows:qt5,quick
@test "a device call into another file without cuda_rdc says what to add" {
    write k.cu '__device__ int f();' '__global__ void k(int *out) { *out = f(); }'
    project 'SOURCES = k.cu'
    configure
    run ! build
    contains "$output" 'needs CONFIG += cuda_rdc'
}

@test "a program that uses qmake-cuda is relinked after a change to an ordinary CUDA library" {
    subprojects lib user
    value_program 1
    pro lib/lib.pro 'TEMPLATE = lib' 'CONFIG += staticlib' 'SOURCES = ../k.cu'
    pro user/user.pro 'SOURCES = ../main.cpp' 'LIBS += -L../lib -llib'
    configure
    build
    sed -i 's/return 1/return 2/' k.cu
    build
    prints 2 "$BUILD/user/user"
}
