#!/usr/bin/env bats
# What a staged compilation uses again, what it must not, and when it leaves all to nvcc.

load ../auto/helpers
load ../auto/toolkits

setup() {
    enter_project
    write main.cpp '#include <cstdio>' 'int value();' 'int main() { std::printf("%d\n", value()); }'
    write k.cu '__global__ void kernel(int *out) {' '    *out = 77777;' '}' 'int value() { return 7; }'
    project 'SOURCES += main.cpp k.cu' 'CONFIG += cuda_verbose' 'CUDA_ARCH = 80' 'NVCCFLAGS += --no-compress'
}

# Builds, and prints what the build says of its stages.
staging() {
    build >"$BATS_TEST_TMPDIR/log" 2>&1 || fail "$(<"$BATS_TEST_TMPDIR/log")" || return
    sed -n 's/^CUDA staging: .*k\.cu is //p' "$BATS_TEST_TMPDIR/log"
}

# bats test_tags=quick
@test "an edit to one side reuses the other, and gives the object of a clean build" {
    configure
    prints staged staging
    sed -i 's/77777;/88888;\n    out[1] = 1;/' k.cu
    prints 'staged; reused the host compiler' staging
    grep -qa 88888 "$BUILD/app"
    sed -i 's/return 7/return 8/' k.cu
    prints 'staged; reused ptxas' staging
    prints 8 "$BUILD/app"

    cp "$BUILD/k.cu.cuda.o" edited.o
    build clean
    prints staged staging
    cmp edited.o "$BUILD/k.cu.cuda.o"

    truncate -s -1 "$BUILD/k.cu.cuda.o.kept"
    touch k.cu
    prints staged staging
}

@test "a kernel that grows moves the host's lines, in its line table and in its code" {
    configure CONFIG+=debug
    build
    sed -i s/77777/88888/ k.cu
    prints 'staged; reused the host compiler' staging
    sed -i 's/88888;/&\n/' k.cu
    prints staged staging
    contains "$(addr2line -e "$BUILD/app" "$(nm "$BUILD/app" | sed -n 's/ T _Z5valuev//p')")" k.cu:5

    sed -i 's/^int value.*/int line(int n = __builtin_LINE()) { return n; } int value() { return line(); }/' k.cu
    configure
    build
    sed -i 's/88888;/&\n/' k.cu
    build
    prints 6 "$BUILD/app"
}

@test "warnings come again, on the right line, and an error comes once and leaves no object" {
    echo 'int ignores(int unused) { return 0; }' >>k.cu
    configure
    build
    sed -i s/77777/88888/ k.cu
    run -0 build
    contains "$output" 'reused the host compiler'
    [[ $output == *k.cu:5:*warning:*unused* ]]
    sed -i 's/88888;/&\n/' k.cu
    run -0 build
    [[ $output == *k.cu:6:*warning:*unused* ]]

    sed -i s/88888/missing/ k.cu
    run ! build
    prints 1 grep -c 'k.cu:2:.*error: .*missing' <<<"$output"
    [ ! -e "$BUILD/k.cu.cuda.o" ]
}

@test "nothing is reused after the host compiler or a file that it includes has changed" {
    write g++ '#!/bin/sh' 'exec g++ "$@"'
    chmod +x g++
    configure "CUDA_HOST_COMPILER='$SOURCE/g++'"
    build
    write g++ '#!/bin/sh' 'exec g++ "$@" -O0'
    prints staged staging

    printf 1 >"$BUILD/digit"
    sed -i 's/^int value.*/asm("digit: .incbin \\"digit\\""); extern char digit; int value() { return digit - 48; }/' k.cu
    build
    printf 2 >"$BUILD/digit"
    touch k.cu
    build
    prints 2 "$BUILD/app"
}

@test "sides that would name the module differently still agree" {
    write k.cu '#ifndef __CUDA_ARCH__' 'int first() { return 1; }' '#endif' "$(<"$BATS_TEST_DIRNAME/sample.cu")"
    prints "same: rdc $PWD/k.cu" env -u MAKEFLAGS MODES=rdc "$BATS_TEST_DIRNAME/compare-objects" "$TOOLKIT/bin/nvcc" k.cu
}

@test "a file with no external name reuses its host side, and its objects keep apart" {
    write k.cu 'static __global__ void kernel(int *out) { *out = 77777; }' 'static int launched = (kernel<<<1, 1>>>(0), 1);'
    project 'SOURCES += k.cu' 'CONFIG += cuda_verbose cuda_rdc staticlib' 'TEMPLATE = lib'
    configure
    build
    sed -i s/77777/88888/ k.cu
    prints 'staged; reused the host compiler' staging
    id=$(nm "$BUILD/k.cu.cuda.o" | grep -o '__fatbinwrap.*')
    BUILD=$BUILD-2
    configure
    build
    omits "$id" nm "$BUILD/k.cu.cuda.o"
}

@test "defines stay text" {
    write k.cu '#include <cstdio>' '__global__ void kernel() {}' 'int value() { return std::puts(TEXT) < 0; }'
    cat >>app.pro <<'PRO'
text = "a, `touch ran` \$\$(touch ran); \$\$HOME * it\'s"
QMAKE_CXXFLAGS += $$shell_quote(-DTEXT=\"$$text\")
PRO
    configure
    prints staged staging
    prints $'a, `touch ran` $(touch ran); $HOME * it\'s\n0' "$BUILD/app"
    [ ! -e "$BUILD/ran" ]
}

@test "what cannot be staged goes to nvcc, with the reason" {
    configure NVCCFLAGS+=--keep
    prints 'not staged: --keep is for nvcc itself' staging
    [ -s "$BUILD/k.ptx" ]

    configure QMAKE_CXXFLAGS+=-fstack-usage
    prints 'not staged: -fstack-usage has the host compiler use other files' staging

    run -0 configure CONFIG+=cuda_no_staging
    contains "$output" 'because of cuda_no_staging'
    prints '' staging
    prints 7 "$BUILD/app"
    run -0 configure CUDA_LAUNCHER=env
    contains "$output" 'because the launcher runs nvcc'
}

@test "--threads is a limit, wherever it is given, and staging goes on" {
    configure 'NVCCFLAGS+=--threads 4'
    prints staged staging
    sed -i s/77777/88888/ k.cu
    prints 'staged; reused the host compiler' staging
    NVCC_APPEND_FLAGS='-t0 -DMORE' prints staged staging
}

@test "a cubin that ptxas cut short fails the build, and is not cached" {
    link_toolkit "$BATS_TEST_TMPDIR/cuda"
    rm "$BATS_TEST_TMPDIR/cuda/bin/ptxas"
    write "$BATS_TEST_TMPDIR/cuda/bin/ptxas" '#!/bin/sh' "[ ! -e '$SOURCE/full' ] || { trap '' XFSZ; ulimit -f 2; }" \
        "exec '$TOOLKIT/bin/ptxas' \"\$@\""
    chmod +x "$BATS_TEST_TMPDIR/cuda/bin/ptxas"
    export CCACHE_DIR=$BATS_TEST_TMPDIR/ccache
    touch -d '1 minute ago' k.cu
    for mode in cuda cuda_no_staging ccache; do
        configure "CUDA_DIR=$BATS_TEST_TMPDIR/cuda" "CONFIG+=$mode"
        touch full
        run ! build
        contains "$output" 'ptxas did not write all of'
        rm full
        build
        objcopy -O binary -j .nv_fatbin "$BUILD/app" "$mode.fatbin"
        [ "$(wc -c <"$mode.fatbin")" = "$(wc -c <cuda.fatbin)" ]
    done
}
