#!/usr/bin/env bats
# The Makefiles for nmake and jom, and the project for Visual Studio.
# shellcheck disable=SC2154

load helpers

setup() {
    enter_msvc_project
    value_program 1 '#include "k.cuh"'
    write k.cuh '#include "deep/more.h"'
    write deep/more.h ''
    project 'CONFIG += console' 'SOURCES += main.cpp k.cu'
}

@test "debug and release have their own objects, and the project's C runtime" {
    configure_msvc
    run -0 rule_of 'debug/k.cu.cuda.obj'
    contains "${lines[1]}" ' -MDd '
    contains "${lines[1]}" ' -G'
    run -0 rule_of 'release/k.cu.cuda.obj' Makefile.Release
    contains "${lines[1]}" ' -MD '
    lacks "${lines[1]}" ' -G'
    contains "$(makefile_value OBJECTS Makefile.Release)" 'release/k.cu.cuda.obj'
}

@test "the toolkit's paths are quoted, and its libraries come from lib/x64" {
    configure_msvc CUDA_LIBS=cuda
    prints "\"$CUDA_PATH/bin/nvcc\"" makefile_value NVCC Makefile.Debug
    for library in cuda cudart_static; do
        contains "$(makefile_value LIBS Makefile.Debug)" "\"$CUDA_PATH/lib/x64/$library.lib\""
    done
}

@test "nothing needs a POSIX shell or GNU make, under Qt 5 or Qt 6" {
    for QMAKE in "$QMAKE" qmake6; do
        configure_msvc CONFIG+=cuda_rdc
        rule_of 'debug/app.cuda-dlink.obj'
        run ! grep -E '\bsh |\.sh\b|\$\((shell|if|file) |^-include|:=| \| |-isystem|-fPIC|-lpthread' "$BUILD"/Makefile*
    done
}

@test "an object waits for its headers, generated ones too" {
    write k.cu '#include "k.cuh"' '#include "made.h"'
    write made.txt ''
    project 'SOURCES += k.cu' 'TEXTS = made.txt' 'maker.input = TEXTS' 'maker.output = made.h' \
        'maker.commands = copy' 'maker.CONFIG = no_link' 'QMAKE_EXTRA_COMPILERS += maker'
    configure_msvc
    run -0 rule_of 'debug/k.cu.cuda.obj'
    contains "${lines[0]}" 'deep/more.h'
    contains "${lines[0]}" made.h
    grep -qxF '!INCLUDE "debug/k.cu.cuda.obj.d"' "$BUILD/Makefile.Debug"
}

@test "a stamp changes with a flag, a define or the architecture, and only then" {
    stamp=$BUILD/debug/app.cuda-object.stamp
    configure_msvc
    contains "$(rule_of 'debug/k.cu.cuda.obj')" 'debug/app.cuda-object.stamp'
    touch -d yesterday "$stamp"
    configure_msvc
    [ "$stamp" -ot "$SOURCE/app.pro" ]
    for change in NVCCFLAGS=-O3 DEFINES+=V=9 CUDA_ARCH=90; do
        configure_msvc
        touch -d yesterday "$stamp"
        configure_msvc "$change"
        [ ! "$stamp" -ot "$SOURCE/app.pro" ]
    done
}

@test "Build File's target makes the object" {
    configure_msvc
    grep -qxF 'debug/k.obj: debug/k.cu.cuda.obj' "$BUILD/Makefile.Debug"
}

@test "a 32-bit kit is refused" {
    run ! configure_msvc -after QMAKE_TARGET.arch=x86
    contains "$output" 32-bit
}

# step_value CONFIGURATION ELEMENT
step_value() {
    xmlstarlet select -T -t -v "//_:CustomBuild[contains(@Include, 'k.cu')]/_:$2[contains(@Condition, '$1')]" \
        "$BUILD/app.vcxproj"
}

@test "qmake -tp vc makes a custom build step, with its headers" {
    configure_msvc -tp vc DEFINES+=V=9
    run -0 step_value Debug Command
    contains "$output" ' -MDd '
    contains "$output" ' -DV=9 '
    contains "$output" "\"$CUDA_PATH/bin/nvcc\""
    lacks "$output" '$'
    contains "$(step_value Release Command)" ' -MD '
    contains "$(step_value Release Outputs)" release/k.cu.cuda.obj
    contains "$(step_value Debug AdditionalInputs)" deep/more.h\;
}
