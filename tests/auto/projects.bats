#!/usr/bin/env bats
# Kinds of project, their files, and make's usual targets.

load helpers

setup() {
    enter_project
    value_program 7
}

# A subdirs project whose program has no CUDA in it, and whose library has the given CONFIG.
library_project() {
    write app.pro 'TEMPLATE = subdirs' 'SUBDIRS = lib user' 'user.depends = lib'
    pro lib/lib.pro 'TEMPLATE = lib' 'TARGET = value' "CONFIG += $1" 'SOURCES = ../k.cu' \
        'msvc: QMAKE_LFLAGS += /EXPORT:?value@@YAHXZ'
    write user/user.pro 'CONFIG -= qt' 'SOURCES = ../main.cpp' 'LIBS += -L../lib -lvalue' 'QMAKE_RPATHDIR += ../lib'
}

@test "a shared library" {
    library_project shared
    configure
    build
    prints 7 "$BUILD/user/user"
}

# bats test_tags=windows:qt5
@test "a static library hands the runtime on to a program that does not use qmake-cuda" {
    library_project staticlib
    configure
    build
    prints 7 "$BUILD/user/user"
}

# bats test_tags=linux
@test "files of one name, odd names and other suffixes all reach an archive, each once" {
    names=(a/k.cu b/k.cu a+k.cu 'copy (2)/k.cu' "it's #1.cu" ../outside.cu k.gpu nvcc.cpp)
    for i in "${!names[@]}"; do
        write "${names[i]}" "__global__ void k$i() {}" "int f$i() { return 1; }"
    done
    project 'TEMPLATE = lib' 'CONFIG += staticlib' 'VPATH += ..' \
        'SOURCES = a/k.cu b/*.cu a+k.cu "copy (2)/k.cu" $$files(it*) outside.cu nvcc.cpp' \
        'CUDA_SOURCES = $$PWD/a/k.cu ./a/../a/k.cu k.gpu nvcc.cpp'
    configure
    build
    prints 8 eval 'ar t "$BUILD/libapp.a" | sort -u | wc -l'
    prints 8 eval 'nm -C "$BUILD/libapp.a" | grep -c " T f[0-9]()"'
}

# bats test_tags=linux
@test "a path that nvcc's shell would act on is refused" {
    write 'k`touch hit`.cu' ''
    project 'SOURCES = $$files(k?touch*)'
    refused 'k`touch hit`.cu' 'Rename it'
}

# bats test_tags=linux
@test "an in-source build keeps its sources, and distclean leaves only them" {
    project 'SOURCES += main.cpp k.cu' 'CONFIG += qt cuda_rdc' 'CUDA_PTX_SOURCES = k.cu' 'HEADERS += k.cuh'
    write k.cuh '#error a header is never compiled alone'
    before=$(md5sum -- * | sort)
    BUILD=$SOURCE
    configure
    build
    build
    prints 7 ./app
    build distclean
    prints "$before" eval 'find . -type f -printf "%P\0" | xargs -0 md5sum | sort'
}

# bats test_tags=windows:qt6
@test "make clean removes the objects, and make brings them back" {
    project 'SOURCES += main.cpp k.cu' 'CUDA_OBJECTS_DIR = "gpu objects"' 'OBJECTS_DIR = obj'
    configure
    build
    [ -f "$BUILD/gpu objects/k.cu.cuda.$OBJ" ]
    build clean
    prints '' find "$BUILD" -name "*.$OBJ" -o -name '*.d'
    rm -r "$BUILD/gpu objects"
    prints 'k.cu main.cpp' rebuilt
    prints '' rebuilt
}

# bats test_tags=linux
@test "make dist packs a project that builds, with a copy of qmake-cuda inside it" {
    mkdir kit
    cp -r "$KIT"/{cuda.pri,features,src} kit
    write .qmake.conf ''
    write k.cuh 'enum { V = 5 };'
    value_program V '#include "k.cuh"'
    write app.pro 'CONFIG -= qt' 'CONFIG += cuda_rdc' 'include(kit/cuda.pri)' 'SOURCES += main.cpp k.cu' 'HEADERS += k.cuh'
    # qmake's own rule for dist cannot take a space.
    mv "$SOURCE" "$BATS_TEST_TMPDIR/source"
    cd "$BATS_TEST_TMPDIR/source"
    "$QMAKE"
    make dist
    tar -xf app*.tar.gz -C ..
    cd ../app1*
    "$QMAKE" app.pro
    make
    prints 5 ./app
}

# bats test_tags=windows:qt6
@test "debug_and_release keeps both sets of objects, even in one folder" {
    write main.cu '#include <cstdio>' 'int main() { std::puts(MODE); }'
    project 'SOURCES = main.cu' 'CONFIG += debug_and_release build_all' 'OBJECTS_DIR = obj' \
        'CONFIG(debug, debug|release): TARGET = debugged' \
        'DEFINES_DEBUG = MODE=\\\"debug\\\"' 'DEFINES_RELEASE = MODE=\\\"release\\\"'
    configure
    build -j2
    prints debug "$BUILD/debugged"
    prints release "$BUILD/app"
    prints '' rebuilt
}

# bats test_tags=linux
@test "a .cu gets Qt's headers, forms and moc, in a parallel first build on Qt 5 and Qt 6" {
    write form.ui '<ui version="4.0"><class>Form</class><widget class="QWidget" name="Form"/></ui>'
    write main.cu '#include "ui_form.h"' 'struct Job : QObject { Q_OBJECT };' '__global__ void kernel() {}' \
        'int main() { Ui::Form form; puts(Job().metaObject()->className()); return !sizeof form; }' '#include "main.moc"'
    project 'CONFIG += qt' 'QT += widgets' 'FORMS = form.ui' 'SOURCES = main.cu' 'UI_DIR = .ui' 'MOC_DIR = .moc'
    for QMAKE in qmake6 "$QMAKE"; do
        rm -rf "$BUILD"
        configure
        run -0 --separate-stderr build -j4 main.cu.cuda.o first
        prints '' echo "$stderr"
        prints Job "$BUILD/app"
    done
    prints '' rebuilt
    touch form.ui
    contains "$(build -n)" 'main.cu.cuda.o'
}

# bats test_tags=windows:qt5
@test "a .cu that another compiler generates is compiled" {
    mv k.cu k.in
    project 'SOURCES = main.cpp' 'TEMPLATES = k.in' 'gen.input = TEMPLATES' 'gen.output = ${QMAKE_FILE_BASE}.cu' \
        'gen.commands = $$QMAKE_COPY ${QMAKE_FILE_IN} ${QMAKE_FILE_OUT}' 'gen.variable_out = CUDA_SOURCES' 'QMAKE_EXTRA_COMPILERS += gen'
    configure
    build
    prints 7 "$BUILD/app"
}

@test "a .cu that is missing is named as it was written" {
    project 'SOURCES = typo.cu'
    run -0 configure
    contains "$output" 'Failure to find: typo.cu'
    run ! build
}

# bats test_tags=linux
@test "make's built-in rules still work for the project's own targets" {
    [[ $("$QMAKE" -query QT_VERSION) == 5.* ]] || skip 'Qt 6 turns them off itself'
    write tool.c 'int main(void) { return 0; }'
    project 'SOURCES += main.cpp k.cu' 'PRE_TARGETDEPS += tool'
    BUILD=$SOURCE
    configure
    build
    ./tool
}

# bats test_tags=linux
@test "silent prints a line for each file" {
    project 'SOURCES += main.cpp k.cu' 'CONFIG += silent cuda_rdc'
    configure
    run -0 build
    contains "$output" 'compiling ../my project/k.cu'
    lacks "$output" nvcc
    prints 7 "$BUILD/app"
}
