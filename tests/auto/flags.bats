#!/usr/bin/env bats
# A .cu sees what a .cpp sees.

load helpers

setup() {
    enter_project
    value_program 7
}

# made_with LINE...: compiles a kernel in a project with these lines, and prints which debugging information
# the object has: host, then device (as from -G) or lines.
made_with() {
    write k.cu '__global__ void kernel(int *out) { *out = 1; }' || return
    project 'SOURCES += k.cu' "$@" 'NVCCFLAGS += --keep' 'CUDA_ARCH = 80' || return
    rm -rf "$BUILD" || return
    { configure && build k.cu.cuda.o; } >&2 || return
    {
        readelf -SW "$BUILD/k.cu.cuda.o" | sed -n 's/.* \.debug_info .*/host/p'
        sed -n 's/^\.target.*debug/device/p; s/^\s*\.loc\s.*/lines/p' "$BUILD"/*.ptx | head -n 1
    } | paste -sd ' '
}

# Builds a program in which a .cpp and a .cu each print the string $1, and checks that they agree.
both_print() {
    write show.h '#include <cstdio>' '#define TEXT(...) #__VA_ARGS__' '#define SHOW(...) TEXT(__VA_ARGS__)'
    write k.cu '#include "show.h"' "void cu() { std::puts($1); }"
    write main.cpp '#include "show.h"' 'void cu();' "int main() { std::puts($1); cu(); }"
    echo 'SOURCES += main.cpp k.cu' >>app.pro
    configure
    build
    prints "$2"$'\n'"$2" "$BUILD/app"
}

# bats test_tags=linux,quick
@test "defines stay text" {
    project
    cat >>app.pro <<'PRO'
texts = "A=a,b" "B=\"two  words\"" "C=\"$HOME `touch hit` \\\\ \\\"\"" "D=';'" "F(x,y)=[x,y]" "E="
for(text, texts) {
    quoted = $$shell_quote($$text)
    DEFINES += $$replace(quoted, "\\$", "\$\$")
}
PRO
    both_print 'SHOW(A|) B C SHOW(|D|F(1,2)|E|)' 'a,b|two  words$HOME `touch hit` \ "|'"';'"'|[1,2]||'
    [ ! -e "$BUILD/hit" ]
}

@test "a macro that the source undefines stays undefined" {
    write k.cu '#undef LEVEL' 'enum { LEVEL = 3 };' 'int value() { return LEVEL; }'
    project 'SOURCES += main.cpp k.cu' 'DEFINES += LEVEL=9'
    configure
    build
    prints 3 "$BUILD/app"
}

# bats test_tags=linux,quick
@test "include paths, forced includes, precompiled headers and compiler flags arrive" {
    write 'inc, 1/found.h' '#define FOUND 1'
    write 'forced.h' '#ifndef FOUND' '#include <found.h>' 'struct Forced {};' '#endif'
    write 'pre compiled.h' 'struct Precompiled {};' '#define PRECOMPILED 2'
    project 'INCLUDEPATH += "inc, 1"' 'CONFIG += precompile_header' 'PRECOMPILED_HEADER = "pre compiled.h"' \
        'QMAKE_CXXFLAGS += -funsigned-char -include $$shell_quote($$PWD/forced.h) -Wl,--as-needed -D SPLIT=3'
    both_print 'SHOW(FOUND PRECOMPILED SPLIT __CHAR_UNSIGNED__)' '1 2 3 1'
}

# bats test_tags=linux
@test "the C++ standard and its dialect are the project's" {
    project 'CONFIG += c++2a'
    both_print 'SHOW(__cplusplus __STRICT_ANSI__)' '202002L __STRICT_ANSI__'
    rm -r "$BUILD"
    project 'CONFIG += c++17 strict_c++'
    both_print 'SHOW(__cplusplus __STRICT_ANSI__)' '201703L 1'
}

# bats test_tags=linux
@test "CUDA 13 gets C++17 at least, unless NVCCFLAGS says otherwise, and no more than it has" {
    value_program '__cplusplus / 100'
    project 'SOURCES += main.cpp k.cu'
    builds_and_prints 2017 CONFIG+=c++11
    builds_and_prints 2014 CONFIG+=c++2a 'NVCCFLAGS=--std c++14'
    run -0 configure QMAKE_CXXFLAGS+=-std=c++26
    contains "$output" 'has no C++26, so CUDA sources get C++2'
    build k.cu.cuda.o
}

# bats test_tags=linux
@test "debug, release and their variants" {
    prints 'host device' made_with 'CONFIG += debug'
    prints '' made_with 'CONFIG += release'
    prints 'host lines' made_with 'CONFIG += release force_debug_info'
    prints 'host lines' made_with 'CONFIG += debug cuda_no_device_debug'
    prints 'host lines' made_with 'CONFIG += debug cuda_lto' 'NVCCFLAGS_DEBUG = -G'
}

# bats test_tags=linux
@test "qmake-cuda leaves out its flags where the project's conflict" {
    prints 'host lines' made_with 'CONFIG += debug' 'NVCCFLAGS = --generate-line-info'
    prints 'host lines' made_with 'CONFIG += debug' 'NVCCFLAGS = -Xptxas -O3'
    prints 'host lines' made_with 'CONFIG += debug' 'NVCCFLAGS = --ptxas-options=-v,-O2'
    prints 'host device' made_with 'CONFIG += debug' 'NVCCFLAGS = -Xptxas -v -O3'
    run -0 made_with 'CONFIG += release force_debug_info' 'NVCCFLAGS = -G'
    lacks "$output" warning
    [ "${lines[-1]}" = 'host device' ]
}

@test "NVCCFLAGS keep their order and duplicates, with those of the build type last" {
    value_program 'A * 100 + B * 10 + C'
    project 'SOURCES += main.cpp k.cu' 'NVCCFLAGS = -w -Xcompiler -DA=1 -Xcompiler -DB=1,-DC=1' \
        'NVCC_OPTIONS = -Xcompiler -DB=2,-DC=2' 'NVCCFLAGS_RELEASE = -Xcompiler -DC=3' 'NVCCFLAGS_DEBUG = -Xcompiler -DC=4'
    builds_and_prints 123
    builds_and_prints 124 CONFIG+=debug
}

@test "the flags of a pasted recipe still build" {
    project 'SOURCES += main.cpp k.cu' \
        'NVCCFLAGS = "--compiler-options -fno-strict-aliasing" -use_fast_math --machine 64 -x cu --compile -rdc true -arch sm_86'
    configure
    build
    prints 7 "$BUILD/app"
    contains "$(ls "$BUILD")" "app.cuda-dlink.$OBJ"
}

# bats test_tags=linux
@test "warnings follow warn_on, warn_off and -Werror" {
    write k.cu '__global__ void k() { int unused; }' 'int value(int parameter) { return 0; }'
    project 'SOURCES = k.cu' 'TEMPLATE = lib'
    configure
    run -0 build
    contains "$output" 'k.cu:1:27: warning: variable "unused"'
    contains "$output" '[-Wunused-parameter]'
    configure CONFIG+=warn_off
    run -0 build
    lacks "$output" warning
    configure QMAKE_CXXFLAGS+=-Werror
    run ! build
    contains "$output" 'k.cu:1:27: error: variable "unused"'
}

# bats test_tags=linux
@test "strict warnings, ltcg and a sanitizer raise nothing in code that is not the project's" {
    write k.cu '#include <cuda_check.h>' 'int value();' '__global__ void k(int *p);' \
        '__global__ void k(int *p) { *p = static_cast<int>(threadIdx.x); }' 'int value() { return 7; }'
    write other.cu '__global__ void other();' '__global__ void other() {}'
    project 'SOURCES += main.cpp k.cu other.cu' 'CONFIG += ltcg sanitizer sanitize_undefined cuda_rdc' \
        'QMAKE_CXXFLAGS += -Werror -pedantic -Wconversion -Wold-style-cast -Wshadow -Wundef -Wcast-qual'
    configure
    run -0 --separate-stderr build
    prints '' echo "$stderr"
    prints 7 "$BUILD/app"
}

# bats test_tags=linux
@test "a .cpp can use Thrust, and the project's own cutil.h wins" {
    write own/cutil.h '#define OWN 7'
    write main.cpp '#include <cutil.h>' '#include <cstdio>' '#include <thrust/version.h>' \
        'int main() { std::printf("%d\n", OWN * (THRUST_VERSION > 0)); }'
    project 'SOURCES += main.cpp k.cu' 'INCLUDEPATH += own' 'CONFIG += c++17'
    configure
    build
    prints 7 "$BUILD/app"
}

# bats test_tags=linux
@test "the host compiler is the project's, whatever stands in front of it, or CUDA_HOST_COMPILER" {
    value_program __clang_major__ '#ifndef __clang__' '#define __clang_major__ 0' '#endif'
    project 'SOURCES += main.cpp k.cu'
    clang=$(clang++ -dumpversion | cut -d. -f1)
    export CCACHE_DIR=$BATS_TEST_TMPDIR/cache
    builds_and_prints 0 'CONFIG+=ccache silent precompile_header'
    builds_and_prints "$clang" 'QMAKE_CXX=/usr/bin/ccache clang++'
    builds_and_prints "$clang" CUDA_HOST_COMPILER=clang++
    configure 'NVCCFLAGS=-ccbin clang++'
    run -0 build
    lacks "$output" warning
    prints "$clang" "$BUILD/app"
}

# bats test_tags=linux
@test "a quoted value in NVCCFLAGS stays whole, whatever options it seems to hold" {
    write k.cu '#include <cstdio>' '#define TEXT(x) #x' '#define SHOW(x) TEXT(x)' 'int main() { std::puts(SHOW(A) SHOW(B)); }'
    project 'SOURCES = k.cu' "NVCCFLAGS += \\'-DA=give -c  or -rdc true\\' -D \\\"B=; -arch sm_1 -x\\\""
    builds_and_prints 'give -c or -rdc true; -arch sm_1 -x'
    omits dlink ls "$BUILD"
}

# bats test_tags=linux
@test "a variable in the flags is make's to expand, from the environment, its command line or the Makefile" {
    value_program '__cplusplus / 100 * 10 + IS_CLANG' '#ifdef __clang__' '#define IS_CLANG 1' '#else' '#define IS_CLANG 0' '#endif'
    project 'SOURCES += main.cpp k.cu' 'NVCCFLAGS += -ccbin ${HOST_COMPILER}' 'QMAKE_CXXFLAGS += $(STANDARD)'
    HOST_COMPILER=g++ STANDARD=-std=c++20 builds_and_prints 20200
    HOST_COMPILER=clang++ STANDARD=-std=c++17 build
    prints 20171 "$BUILD/app"
    configure
    build HOST_COMPILER=g++
    prints 20170 "$BUILD/app"
    project 'SOURCES += main.cpp k.cu' 'NVCCFLAGS += -ccbin $(CXX)'
    builds_and_prints 20170
}

# bats test_tags=linux
@test "a .cu gets the standard of a .cpp however that is written, or qmake warns" {
    write k.cu 'long standard() { return __cplusplus; }'
    write main.cpp '#include <cstdio>' 'long standard();' 'int main() { std::printf("%ld\n", standard() - __cplusplus); }'
    write "$BUILD/flags" $'-O1\r' $'-std=c++20\r'
    for flags in '"-O2 -std=c++20"' --std=c++20 @flags; do
        project 'SOURCES += main.cpp k.cu' "QMAKE_CXXFLAGS += $flags"
        run -0 configure
        lacks "$output" WARNING
        build
        prints 0 "$BUILD/app"
    done
    project 'SOURCES += main.cpp k.cu'
    run -0 configure CONFIG+=c++14
    contains "$output" 'CUDA sources get C++17 and C++ sources get C++14'
    run -0 configure CONFIG+=c++2a NVCCFLAGS=-std=c++17
    contains "$output" "nvcc's options say -std=c++17"
}
