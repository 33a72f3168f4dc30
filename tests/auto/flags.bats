#!/usr/bin/env bats
# A .cu sees what a .cpp sees.

load helpers

setup() {
    enter_project
    value_program 7
}

# flags_with LINE...: nvcc's flags for a project with these lines.
flags_with() {
    project 'SOURCES += k.cu' "$@"
    configure >/dev/null 2>&1 || return
    echo " $(makefile_value NVCCFLAGS) "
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

@test "include paths, forced includes, precompiled headers and compiler flags arrive" {
    write 'inc, 1/found.h' '#define FOUND 1'
    write 'forced.h' '#ifndef FOUND' '#include <found.h>' 'struct Forced {};' '#endif'
    write 'pre compiled.h' 'struct Precompiled {};' '#define PRECOMPILED 2'
    project 'INCLUDEPATH += "inc, 1"' 'CONFIG += precompile_header' 'PRECOMPILED_HEADER = "pre compiled.h"' \
        'QMAKE_CXXFLAGS += -funsigned-char -include $$shell_quote($$PWD/forced.h) -Wl,--as-needed -D SPLIT=3'
    both_print 'SHOW(FOUND PRECOMPILED SPLIT __CHAR_UNSIGNED__)' '1 2 3 1'
}

@test "the C++ standard and its dialect are the project's" {
    project 'CONFIG += c++2a'
    both_print 'SHOW(__cplusplus __STRICT_ANSI__)' '202002L __STRICT_ANSI__'
    rm -r "$BUILD"
    project 'CONFIG += c++17 strict_c++'
    both_print 'SHOW(__cplusplus __STRICT_ANSI__)' '201703L 1'
}

@test "CUDA 13 gets C++17 at least, unless NVCCFLAGS says otherwise, and no more than it has" {
    contains "$(flags_with 'CONFIG += c++11')" ' -std=c++17 '
    flags=$(flags_with 'CONFIG += c++2a' 'NVCCFLAGS = --std c++14')
    lacks "$flags" ++20
    contains "$flags" ' --std c++14 '
    project 'SOURCES = k.cu' 'QMAKE_CXXFLAGS += -std=c++26'
    run -0 configure
    contains "$output" 'has no C++26, so CUDA sources get C++2'
}

@test "debug, release and their variants" {
    contains "$(flags_with 'CONFIG += debug')" ' -g -G '
    lacks "$(flags_with 'CONFIG += release')" ' -G '
    contains "$(flags_with 'CONFIG += release force_debug_info')" ' -lineinfo '
    contains "$(flags_with 'CONFIG += debug cuda_no_device_debug')" ' -g -lineinfo '
    contains "$(flags_with 'CONFIG += debug cuda_lto')" ' -g -lineinfo '
    lacks "$(flags_with 'CONFIG += debug cuda_lto' 'NVCCFLAGS_DEBUG = -G')" ' -G '
}

@test "the kit leaves out its flags where the project's conflict" {
    lacks "$(flags_with 'CONFIG += debug' 'NVCCFLAGS = --generate-line-info')" ' -G '
    lacks "$(flags_with 'CONFIG += debug' 'NVCCFLAGS = -Xptxas -O3')" ' -G '
    lacks "$(flags_with 'CONFIG += debug' 'NVCCFLAGS = --ptxas-options=-v,-O2')" ' -G '
    contains "$(flags_with 'CONFIG += debug' 'NVCCFLAGS = -Xptxas -v -O3')" ' -G '
    lacks "$(flags_with 'CONFIG += release force_debug_info' 'NVCCFLAGS = -G')" lineinfo
    lacks "$(flags_with 'NVCCFLAGS = -ccbin clang++')" 'g++ -'
}

@test "NVCCFLAGS keep their order and duplicates, with those of the build type last" {
    contains "$(flags_with 'NVCCFLAGS = -Xptxas -v -Xptxas -v' 'NVCC_OPTIONS = -DA' 'NVCCFLAGS_RELEASE = -DR' \
        'NVCCFLAGS_DEBUG = -DD')" ' -Xptxas -v -Xptxas -v -DA -DR '
}

@test "the flags of a pasted recipe still build" {
    project 'SOURCES += main.cpp k.cu' \
        'NVCCFLAGS = "--compiler-options -fno-strict-aliasing" -use_fast_math --machine 64 -x cu --compile -rdc true -arch sm_86'
    configure
    build
    prints 7 "$BUILD/app"
    contains "$(ls "$BUILD")" app.cuda-dlink.o
}

@test "warnings follow warn_on, warn_off and -Werror" {
    write k.cu '__global__ void k() { int unused; }' 'int value(int parameter) { return 0; }'
    project 'SOURCES = k.cu' 'TEMPLATE = lib'
    configure
    run -0 build
    contains "$output" 'k.cu:1:1: warning: variable "unused"'
    contains "$output" '[-Wunused-parameter]'
    configure CONFIG+=warn_off
    run -0 build
    lacks "$output" warning
    configure QMAKE_CXXFLAGS+=-Werror
    run ! build
    contains "$output" 'k.cu:1:1: error: variable "unused"'
}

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

@test "a .cpp can use Thrust, and the project's own cutil.h wins" {
    write own/cutil.h '#define OWN 7'
    write main.cpp '#include <cutil.h>' '#include <cstdio>' '#include <thrust/version.h>' \
        'int main() { std::printf("%d\n", OWN * (THRUST_VERSION > 0)); }'
    project 'SOURCES += main.cpp k.cu' 'INCLUDEPATH += own' 'CONFIG += c++17'
    configure
    build
    prints 7 "$BUILD/app"
}

@test "the host compiler is the project's, whatever stands in front of it, or CUDA_HOST_COMPILER" {
    contains "$(flags_with 'CONFIG += ccache silent precompile_header')" ' -ccbin g++ '
    contains "$(flags_with 'QMAKE_CXX = /usr/bin/ccache clang++')" ' -ccbin clang++ '
    value_program __clang__
    project 'SOURCES += main.cpp k.cu' 'CUDA_HOST_COMPILER = clang++'
    configure
    build
    prints 1 "$BUILD/app"
}
