#!/usr/bin/env bats
# C, C++ and CUDA follow one rule: make gives the program that a clean build gives, and then does nothing.

load helpers

# The program prints V as the .c, the .cpp and the .cu see it.
setup() {
    enter_project
    write v.h '#ifndef V' '#define V 1' '#endif'
    write c.c '#include <v.h>' 'int from_c(void) { return V; }'
    write k.cu '#include <v.h>' '__global__ void kernel() {}' 'int from_cuda() { return V; }'
    write main.cpp '#include <v.h>' '#include <cstdio>' 'extern "C" int from_c();' 'int from_cuda();' \
        'int main() { std::printf("%d %d %d\n", from_c(), V, from_cuda()); }'
    project 'SOURCES += main.cpp c.c k.cu'
}

# all_see VALUE [MAKE-ARGUMENT]...
all_see() {
    build "${@:2}" && prints "$1 $1 $1" "$BUILD/app" && prints '' rebuilt "${@:2}"
}

# replace_with_older FILE LINE...: as rsync -a or cp -p does it.
replace_with_older() {
    write "$@" && touch -d 2001-01-01 "$1"
}

# bats test_tags=windows:qt5,quick
@test "every language follows a header that it has only begun to include, and one that is deleted" {
    configure
    all_see 1
    write v.h '#include "new.h"'
    write new.h '#define V 2'
    all_see 2
    write new.h '#define V 3'
    all_see 3
    configure
    rm new.h
    write v.h '#define V 4'
    all_see 4
}

@test "the flags of each compiler rebuild its sources, from the .pro, make's command line or a response file" {
    write "$BUILD/flags" -DV=4
    configure
    all_see 1
    printf '%s\n' 'QMAKE_CXXFLAGS += -DV=2' >>app.pro
    prints 'k.cu main.cpp' rebuilt
    printf '%s\n' 'QMAKE_CFLAGS += -DV=2' >>app.pro
    prints c.c rebuilt
    all_see 3 'CFLAGS=-DV=3' 'CXXFLAGS=-DV=3'
    all_see 4 CFLAGS=@flags CXXFLAGS=@flags
    replace_with_older "$BUILD/flags" -DV=5
    all_see 5 CFLAGS=@flags CXXFLAGS=@flags
}

# bats test_tags=linux
@test "headers count although the compiler calls them the system's, in each kind of build" {
    rm v.h
    write vendored/v.h '#pragma GCC system_header' '#include <detail.h>'
    echo 'QMAKE_CFLAGS += -isystem $$shell_quote($$PWD/vendored)' 'QMAKE_CXXFLAGS += -isystem $$shell_quote($$PWD/vendored)' |
        sed 's/) /)\n/' >>app.pro
    value=1
    for mode in cuda cuda_no_staging cuda_emulation; do
        write vendored/detail.h "#define V $((++value))"
        configure "CONFIG+=$mode"
        all_see $value
        write vendored/detail.h "#define V $((++value))"
        all_see $value
    done
}

# bats test_tags=windows:qt6
@test "a source, a header or a .pro that is replaced by an older file counts, even with the same size and date" {
    configure
    all_see 1
    replace_with_older v.h '#define V 2'
    all_see 2
    replace_with_older v.h '#define V 3'
    all_see 3
    sed -i 's/return V/return V + 1/' k.cu c.c
    touch -d 2001-01-01 k.cu c.c
    prints 'c.c k.cu' rebuilt
    write other.cpp 'int other;'
    replace_with_older app.pro "$(<app.pro)" 'SOURCES += other.cpp'
    prints other.cpp rebuilt
}

@test "a source that takes the place of another with its name is compiled" {
    write other/c.c 'int from_c(void) { return 2; }'
    configure
    all_see 1
    project 'SOURCES += main.cpp other/c.c k.cu'
    prints c.c rebuilt
    prints '2 1 1' "$BUILD/app"
}

# bats test_tags=linux
@test "a form that only a .cu includes is followed" {
    form() {
        write form.ui "<ui version=\"4.0\"><class>$1</class><widget class=\"QWidget\" name=\"form\"/></ui>"
    }
    form First
    project 'CONFIG += qt' 'QT += widgets' 'SOURCES = k.cu' 'FORMS = form.ui' 'TEMPLATE = lib'
    write k.cu '#include "ui_form.h"'
    configure
    build
    form Second
    prints k.cu rebuilt
    build -q
}

# bats test_tags=linux
@test "a program with no CUDA of its own stays in step with its CUDA library" {
    write app.pro 'TEMPLATE = subdirs' 'SUBDIRS = library user' 'user.depends = library'
    pro library/library.pro 'TEMPLATE = lib' 'CONFIG += staticlib' 'SOURCES = ../k.cu' 'INCLUDEPATH += ..'
    pro user/user.pro 'SOURCES = ../main.cpp ../c.c' 'INCLUDEPATH += ..' 'LIBS += -L../library -llibrary' 'TARGET = ../app'
    for mode in cuda cuda_emulation; do
        rm -rf "$BUILD"
        write v.h '#define V 1'
        configure "CONFIG+=$mode"
        all_see 1
        write v.h '#include "new.h"'
        write new.h '#define V 2'
        build
        write new.h '#define V 3'
        all_see 3
    done
}

@test "a tree that is copied with its dates stays built" {
    configure
    all_see 1
    cp -a "$SOURCE" "$SOURCE.copy"
    cd "$BATS_TEST_TMPDIR"
    rm -r "$SOURCE"
    mv "$SOURCE.copy" "$SOURCE"
    prints '' rebuilt
}

# bats test_tags=windows:qt6
@test "a header that hides another, or that __has_include has been waiting for, is noticed with no qmake" {
    rm v.h
    write second/v.h '#if __has_include("optional.h")' '#define V 2' '#else' '#define V 1' '#endif'
    configure 'INCLUDEPATH+=first second'
    all_see 1
    write second/optional.h ''
    all_see 2
    replace_with_older first/v.h '#define V 3'
    all_see 3
    rm first/v.h
    all_see 2
}

@test "a program with the name of a standard header does not hide it" {
    sed -i '1i #include <array>' main.cpp
    configure TARGET=array
    build
    build -q
}

# bats test_tags=linux
@test "an archive with no .prl, or another on the linker's path, is linked" {
    archive() {
        mkdir -p "$1" && echo "int value(void) { return $2; }" | cc -x c -c - -o value.o &&
            rm -f "$1/libvalue.a" && ar rcs "$1/libvalue.a" value.o && touch -d "200$2-01-01" "$1/libvalue.a"
    }
    write main.cpp '#include <cstdio>' 'extern "C" int value();' 'int main() { std::printf("%d\n", value()); }'
    project 'SOURCES = main.cpp k.cu' 'LIBS += -L$$PWD/first -L$$PWD/second -lvalue'
    archive second 3
    builds_and_prints 3
    archive second 2
    prints '' rebuilt
    prints 2 "$BUILD/app"
    archive first 1
    build
    prints 1 "$BUILD/app"
    build -q
    for version in 5 4; do
        echo "int value(void) { return $version; }" | cc -x c -shared -fPIC - -Wl,-soname,libvalue.so.$version -o first/libvalue.so
        build
        contains "$(readelf -d "$BUILD/app")" libvalue.so.$version
    done
}

# bats test_tags=linux
@test "a precompiled header follows the flags and its own headers, with g++ and clang" {
    write all.h '#include <v.h>'
    write plain.cpp '#include <v.h>' 'int plain = V;'
    printf '%s\n' 'CONFIG += precompile_header' 'PRECOMPILED_HEADER = all.h' 'PRECOMPILED_DIR = "my pch"' \
        'NO_PCH_SOURCES = plain.cpp' >>app.pro
    for spec in linux-g++ linux-clang; do
        rm -rf "$BUILD"
        write v.h '#pragma once' '#include "new.h"'
        write new.h '#ifndef V' '#define V 1' '#endif'
        configure -spec $spec
        all_see 1
        all_see 2 DEFINES=-DV=2
        all_see 1
        replace_with_older new.h '#define V 3'
        contains "$(rebuilt)" plain.cpp
        all_see 3
    done
}

@test "moc follows the defines, and a header that is replaced by an older one" {
    worker() {
        write worker.h '#include <QObject>' 'struct Worker : QObject {' 'Q_OBJECT' 'signals:' '#ifdef MORE' \
            'void more();' '#endif' "$@" '};'
    }
    worker
    write main.cpp '#include "worker.h"' '#include <cstdio>' \
        'int main() { std::printf("%d\n", Worker::staticMetaObject.methodCount() - QObject::staticMetaObject.methodCount()); }'
    project 'CONFIG += qt' 'SOURCES = main.cpp' 'HEADERS = worker.h' 'CUDA_LIBS = cudart_static'
    builds_and_prints 0
    builds_and_prints 1 DEFINES+=MORE
    worker 'void another();'
    touch -d 2001-01-01 worker.h
    build
    prints 2 "$BUILD/app"
    build -q
}

@test "rcc and the project's own generators follow inputs that are replaced by older ones" {
    write data.qrc '<RCC><qresource><file>data/digit</file></qresource></RCC>'
    write data/digit 1
    write v.in '#define V 1'
    rm v.h
    write main.cpp '#include <QResource>' '#include <cstdio>' 'int from_cuda();' \
        'int main() { std::printf("%c %d\n", *QResource(":/data/digit").data(), from_cuda()); }'
    project 'CONFIG += qt' 'SOURCES = main.cpp k.cu' 'RESOURCES = data.qrc' 'IN = v.in' 'copy.input = IN' 'copy.output = v.h' \
        'copy.CONFIG = no_link' 'copy.commands = $$QMAKE_COPY ${QMAKE_FILE_IN} v.h' 'QMAKE_EXTRA_COMPILERS += copy'
    builds_and_prints '1 1'
    replace_with_older data/digit 2
    prints qrc_data.cpp rebuilt
    replace_with_older v.in '#define V 3'
    prints k.cu rebuilt
    prints '2 3' "$BUILD/app"
    build -q
}

# bats test_tags=linux
@test "an object of the project's own rule, or a ready-made one, does not keep the build unfinished" {
    write own.in 'int own = V;'
    echo 'int ready;' | cc -x c -c - -o ready.o
    printf '%s\n' 'OWN = own.in' 'own.input = OWN' 'own.output = own.o' 'QMAKE_EXTRA_COMPILERS += own' \
        'own.commands = $(CXX) -c $(CXXFLAGS) -x c++ ${QMAKE_FILE_IN} -o own.o' 'OBJECTS += $$PWD/ready.o' >>app.pro
    configure DEFINES+=V=1
    build
    build -q
    configure DEFINES+=V=2
    run -0 build
    contains "$output" own.in
    build -q
}

# bats test_tags=linux
@test "a project's own lists of headers are still written" {
    configure QMAKE_CXXFLAGS+=-MMD
    all_see 1
    contains "$(<"$BUILD/main.d")" v.h
    replace_with_older v.h '#define V 2'
    all_see 2
}

# bats test_tags=linux,quick
@test "make -Bn, -n and -q leave a finished build finished" {
    configure
    all_see 1
    run -0 build -Bn -o Makefile
    contains "$output" main.cpp
    build -n DEFINES=-DV=2
    run -1 build -q DEFINES=-DV=2
    build -q
}

# bats test_tags=linux
@test "make install in an empty environment installs what was built, and builds an edit as the build would" {
    write "$BATS_TEST_TMPDIR/bin/g++" '#!/bin/sh' "exec $(command -v g++) \"\$@\""
    chmod +x "$BATS_TEST_TMPDIR/bin/g++"
    write k.cu 'int from_cuda() { return FROM_NVCC; }'
    printf '%s\n' 'CONFIG += debug_and_release' 'target.path = $$PWD/installed' 'INSTALLS += target' \
        'DEFINES += V=$(FROM_MAKE)' >>app.pro
    sudo_install() {
        env -i PATH="${1:-/usr/bin:/bin}" make -C "$BUILD" install
    }
    (export NVCC_APPEND_FLAGS='-DFROM_NVCC=7 -DUNUSED=\$x' FROM_MAKE=5 PATH=$BATS_TEST_TMPDIR/bin:$PATH && configure && build)
    omits manifest sudo_install
    prints '5 5 7' installed/app

    sed -i 's/NVCC/NVCC + 1/' k.cu
    run ! sudo_install
    contains "$output" 'bin/g++ is not the one on this PATH'
    sudo_install "$BATS_TEST_TMPDIR/bin:/usr/bin:/bin"
    prints '5 5 8' installed/app
}

# bats test_tags=linux
@test "another compiler of the same name on PATH rebuilds its sources" {
    write "$BATS_TEST_TMPDIR/bin/g++" '#!/bin/sh' "exec $(command -v g++) -DV=2 \"\$@\""
    chmod +x "$BATS_TEST_TMPDIR/bin/g++"
    configure
    all_see 1
    PATH=$BATS_TEST_TMPDIR/bin:$PATH build
    prints '1 2 2' "$BUILD/app"
}

# bats test_tags=linux
@test "cuda_verbose says why each file is compiled" {
    reasons() {
        build "$@" 2>&1 | sed -n 's/^CUDA rebuild: //p' | sed 's|\.\./my project/||g'
    }
    configure CONFIG+=cuda_verbose
    contains "$(reasons)" 'compiling main.cpp, because it is not built'
    touch c.c
    prints $'compiling c.c, because c.c has changed\nlinking, because c.o has changed' reasons
    contains "$(reasons CFLAGS=-O1)" 'compiling c.c, because its command has changed'
    contains "$(NVCC_APPEND_FLAGS=-w reasons)" 'compiling k.cu, because NVCC_APPEND_FLAGS has changed'
    cp v.h "$BUILD"
    contains "$(reasons)" 'compiling main.cpp, because v.h may be found in place of another file'
}

# bats test_tags=linux
@test "two clean builds with debug information give the same bytes" {
    for mode in 'debug cuda_rdc' 'release force_debug_info cuda_no_staging' 'debug ccache'; do
        for copy in first second; do
            rm -rf "$BUILD"
            configure "CONFIG+=$mode"
            CCACHE_DIR=$BATS_TEST_TMPDIR/$copy build
            cp "$BUILD/app" $copy
        done
        cmp first second
    done
}

# bats test_tags=linux
@test "the link can be silenced with @, and a step after it can delete the objects" {
    printf '%s\n' 'OBJECTS_DIR = obj' 'QMAKE_LINK = @$$QMAKE_LINK' 'QMAKE_POST_LINK = rm -r obj' >>app.pro
    configure
    omits 'manifest link' build
    prints '1 1 1' "$BUILD/app"
}
