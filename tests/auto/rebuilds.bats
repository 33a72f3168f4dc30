#!/usr/bin/env bats
# Never stale, never needless.

load helpers
load toolkits

setup() {
    enter_project
    value_program V '#include "v.cuh"'
    write v.cuh '#define V 1'
    write other.cu 'int other() { return 0; }'
    project 'SOURCES += main.cpp k.cu'
}

first_build() {
    configure "$@"
    build
}

# bats test_tags=windows:qt6,quick
@test "a second make, or a qmake that changes nothing, runs nothing" {
    first_build CONFIG+=cuda_rdc
    build -q
    echo '# a comment' >>app.pro
    configure CONFIG+=cuda_rdc
    build -q
}

# bats test_tags=windows:qt6,quick
@test "a source or a header rebuilds only what includes it" {
    first_build SOURCES+=other.cu
    write v.cuh '#define V 2'
    prints k.cu rebuilt
    prints 2 "$BUILD/app"
    touch other.cu
    prints other.cu rebuilt
}

# bats test_tags=windows:qt5
@test "headers that come and go after qmake are followed, whichever pass includes them" {
    first_build
    write 'new #1 $x=y:z.h' '#define V 3'
    write device.h ''
    write v.cuh '#include "new #1 $x=y:z.h"' '#ifdef __CUDA_ARCH__' '#include "device.h"' '#endif'
    build
    write 'new #1 $x=y:z.h' '#define V 4'
    prints k.cu rebuilt
    prints 4 "$BUILD/app"
    touch device.h
    prints k.cu rebuilt

    rm v.cuh device.h
    value_program 5
    build
    prints '' rebuilt
    prints 5 "$BUILD/app"
}

@test "nvcc's flags and the architectures rebuild the CUDA sources alone" {
    first_build
    configure NVCCFLAGS=--use_fast_math
    prints k.cu rebuilt
    configure NVCCFLAGS=--use_fast_math CUDA_ARCH=90
    prints k.cu rebuilt
    NVCC_APPEND_FLAGS=-lineinfo prints k.cu rebuilt
}

@test "a define rebuilds every source, from qmake or from make's command line" {
    write v.cuh ''
    first_build DEFINES=V=1
    configure DEFINES=V=12
    prints 'k.cu main.cpp' rebuilt
    prints 12 "$BUILD/app"
    build DEFINES=-DV=1
    prints 1 "$BUILD/app"
}

# bats test_tags=linux
@test "a toolkit that was named in the environment of qmake alone stays the one in use" {
    link_toolkit "$BATS_TEST_TMPDIR/cuda"
    first_build
    CUDA_PATH=$BATS_TEST_TMPDIR/cuda configure
    build clean
    run -0 build
    contains "$output" "$BATS_TEST_TMPDIR/cuda/bin/nvcc"
}

# bats test_tags=linux
@test "another toolkit, or an upgrade in place to older dates, rebuilds every source" {
    link_toolkit "$BATS_TEST_TMPDIR/cuda"
    first_build
    configure "CUDA_DIR=$BATS_TEST_TMPDIR/cuda"
    prints 'k.cu main.cpp' rebuilt
    cp --remove-destination "$TOOLKIT/bin/nvcc" "$BATS_TEST_TMPDIR/cuda/bin/nvcc"
    touch -d 2001-01-01 "$BATS_TEST_TMPDIR/cuda/bin/nvcc"
    prints 'k.cu main.cpp' rebuilt
}

# bats test_tags=linux
@test "a change of libraries, or a removed source, relinks and compiles nothing" {
    first_build SOURCES+=other.cu
    configure
    prints '' rebuilt
    omits 'other()' nm -C "$BUILD/app"
    configure CONFIG+=cuda_shared_runtime
    prints '' rebuilt
    contains "$(readelf -d "$BUILD/app")" libcudart.so
    configure CONFIG+=cuda_shared_runtime QMAKE_LFLAGS+=-Wl,-z,now
    prints '' rebuilt
    contains "$(readelf -d "$BUILD/app")" BIND_NOW
}

@test "deleted records cost a rebuild, not a stale object" {
    first_build
    rm "$BUILD"/.qmake.cuda/*.record
    prints 'k.cu main.cpp' rebuilt
    rm -r "$BUILD/.qmake.cuda"
    write v.cuh '#define V 2'
    prints 'k.cu main.cpp' rebuilt
    prints 2 "$BUILD/app"
    prints '' rebuilt
}

# bats test_tags=windows:qt5,quick
@test "an error fails make every time, on stderr and in gcc's form" {
    first_build
    write v.cuh '#define V missing'
    for _ in 1 2; do
        run ! --separate-stderr build
        [[ $stderr == *'../my project/k.cu:3:'+([0-9])': error: identifier "missing" is undefined'* ]]
    done
    prints '' find "$BUILD" -maxdepth 1 -type f -name 'k.cu*' ! -name '*.d' ! -name '*.kept'
}

# bats test_tags=linux
@test "a header that is saved during the compilation is not missed" {
    wrap_nvcc "'$TOOLKIT/bin/nvcc' \"\$@\"; [ -e saved ] || echo '#define V 2' | tee saved >'$SOURCE/v.cuh'"
    sed -i 's/^esac/exit; esac/' "$CUDACXX"
    first_build
    prints k.cu rebuilt
    prints 2 "$BUILD/app"
}

# bats test_tags=linux
@test "qmake compiles none of the project's sources" {
    wrap_nvcc "touch '$SOURCE/ran'"
    configure
    [ ! -e ran ]
    build
    [ -e ran ]
}

# bats test_tags=linux
@test "the messages of parallel jobs do not mix" {
    for name in a b; do
        for i in {1..400}; do echo "__global__ void $name$i() { int unused_$name; }"; done >$name.cu
    done
    project 'SOURCES = a.cu b.cu' 'TEMPLATE = lib' 'CUDA_ARCH = compute_80'
    configure
    prints 2 eval 'build -j2 2>&1 | { sleep 3; grep -o "unused_[ab]"; } | uniq | wc -l'
}

@test "an options file, one that it names, and the host compiler's are dependencies" {
    write v.cuh '#define V (OUTER + INNER + HOST)'
    write outer.txt '-DOUTER=100 --options-file inner.txt'
    write "$BUILD/inner.txt" -DINNER=10
    write "$BUILD/host.txt" -DHOST=1
    echo 'NVCCFLAGS = -optf $$shell_quote($$PWD/outer.txt) -Xcompiler @host.txt' >>app.pro
    builds_and_prints 111
    sed -i s/100/200/ outer.txt
    prints k.cu rebuilt
    write "$BUILD/inner.txt" -DINNER=20
    touch -d 2001-01-01 "$BUILD/inner.txt"
    prints k.cu rebuilt
    write "$BUILD/host.txt" -DHOST=2
    prints k.cu rebuilt
    prints 222 "$BUILD/app"
    build -q
}

@test "a header that hides another rebuilds what includes it, whatever its date" {
    mkdir first
    write second/sub/w.h '#define W 10'
    write v.cuh '#include <sub/w.h>' '#include <cutil.h>' '#ifndef OWN' '#define OWN 1' '#endif' '#define V (W + OWN)'
    echo 'INCLUDEPATH += first second' >>app.pro
    builds_and_prints 11 SOURCES+=other.cu
    write first/sub/w.h '#define W 20'
    touch -d 2001-01-01 first/sub/w.h
    prints k.cu rebuilt
    write second/cutil.h '#define OWN 2'
    builds_and_prints 22 SOURCES+=other.cu
    configure SOURCES+=other.cu
    prints '' rebuilt
}

# bats test_tags=windows:qt5
@test "objects follow the flags when TARGET is renamed, and renamed back" {
    write v.cuh ''
    first_build DEFINES=V=1
    first_build DEFINES=V=2 TARGET=two
    prints 2 "$BUILD/two"
    configure DEFINES=V=1
    prints 'k.cu main.cpp' rebuilt
    prints 1 "$BUILD/app"
}

@test "a copy of qmake-cuda that is replaced by files with older dates has qmake run again" {
    copy_kit
    project 'SOURCES += main.cpp k.cu' 'CONFIG += debug_and_release'
    write v.cuh '#ifndef V' '#define V 1' '#endif'
    configure
    run -0 --separate-stderr build
    prints '' echo "$stderr"
    echo 'DEFINES += V=2' >>"$KIT/features/cuda.prf"
    find "$KIT" -exec touch -d 2001-01-01 {} +
    build
    prints 2 "$BUILD/app"
    prints '' rebuilt
}

# bats test_tags=windows:qt5
@test "generated headers come first, whatever makes them and whatever they are called" {
    write v.cuh '#include "by_target.def"' '#include "table.gen"' '#include "by_the_way.h"' '#define V (A + B + C)'
    write "$BUILD/a.in" 'enum { A = 100 };'
    write table.in 'enum { B = 20 };'
    write "$BUILD/c.in" 'enum { C = 3 };'
    project 'SOURCES += main.cpp k.cu' \
        'a.target = by_target.def' 'a.commands = $$QMAKE_COPY a.in $@' \
        'TABLES = table.in' 'b.input = TABLES' 'b.output = ${QMAKE_FILE_BASE}.gen' 'b.CONFIG = no_link' \
        'b.commands = $$QMAKE_COPY ${QMAKE_FILE_IN} ${QMAKE_FILE_OUT}' 'QMAKE_EXTRA_COMPILERS += b' \
        'c.commands = $$QMAKE_COPY c.in by_the_way.h && $$QMAKE_COPY c.in c' 'PRE_TARGETDEPS += c' \
        'deploy.target = deploy.sh' 'deploy.commands = false' 'QMAKE_EXTRA_TARGETS += a c deploy'
    configure
    build "k.cu.cuda.$OBJ"
    build
    prints 123 "$BUILD/app"
    prints '' rebuilt
}
