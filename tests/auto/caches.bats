#!/usr/bin/env bats
# Compiler caches hit, and are never stale.
# bats file_tags=linux

load helpers
load toolkits

setup() {
    enter_project
    export CCACHE_DIR=$BATS_TEST_TMPDIR/ccache CCACHE_CONFIGPATH=$BATS_TEST_TMPDIR/ccache.conf
    SERVERS=()
    write main.cpp '#include <cstdio>' 'int value();' 'int main() { std::printf("%d\n", value()); }'
    write v.cuh '#define HEADER 10'
    write k.cu '#include "v.cuh"' '__host__ __device__ int part() {' '#ifdef __CUDA_ARCH__' '    return 77777;' '#else' \
        '    return 100;' '#endif' '}' '__global__ void kernel(int *out) { *out = part(); }' \
        'int value() { return part() + HEADER + DEFINE; }'
    project 'SOURCES += main.cpp k.cu' 'isEmpty(VALUE): VALUE = 1' 'DEFINES += DEFINE=$$VALUE TEXT=\\\"a,b\\\"' \
        'NVCCFLAGS = --no-compress'
    age
}

teardown() {
    for SCCACHE_SERVER_UDS in "${SERVERS[@]}"; do "$SCCACHE" --stop-server || :; done
    [ -z "${REDIS_PID-}" ] || kill "$REDIS_PID" || :
}

# Caches leave alone the files that may still be being written.
age() {
    touch -d '1 minute ago' k.cu v.cuh || return
    sleep 1
}

# Starts an sccache server with a cache folder of its own, and makes it the current one.
start_sccache() {
    SCCACHE=$(pip_once sccache sccache==0.16.0)/bin/sccache
    export SCCACHE_SERVER_UDS=$BATS_TEST_TMPDIR/$1.socket SCCACHE_DIR=$BATS_TEST_TMPDIR/$1.cache SCCACHE_IDLE_TIMEOUT=120
    SERVERS+=("$SCCACHE_SERVER_UDS")
    "$SCCACHE" --start-server 3>&-
}

sccache_count() {
    "$SCCACHE" --show-stats | sed -n "s/^Cache $1  *\([0-9]*\)$/\1/p"
}

ccache_hits() {
    ccache --print-stats | sed -n 's/^direct_cache_hit\t//p'
}

fresh_build() {
    rm -rf "$BUILD" || return
    configure "$@" || return
    build
}

# Builds anew after each kind of edit, so that only the cache could keep an old object.
survives_each_edit() {
    sed -i 's/return 100/return 200/' k.cu
    age
    fresh_build "$@"
    prints 211 "$BUILD/app"
    sed -i 's/77777/88888/' k.cu
    age
    fresh_build "$@"
    grep -qa 88888 "$BUILD/app"
    write v.cuh '#define HEADER 20'
    age
    fresh_build "$@"
    prints 221 "$BUILD/app"
    fresh_build "$@" VALUE=2
    prints 222 "$BUILD/app"
    fresh_build "$@" VALUE=2 CUDA_ARCH=90
    grep -qa 'target sm_90' "$BUILD/app"
}

@test "ccache hits after make clean and from a second folder, and headers are still followed" {
    fresh_build CUDA_LAUNCHER=ccache
    build clean
    build
    prints 1 ccache_hits
    BUILD=$BUILD-2
    fresh_build CUDA_LAUNCHER=ccache
    prints 2 ccache_hits
    write v.cuh '#define HEADER 20'
    prints k.cu rebuilt
    prints 121 "$BUILD/app"
}

@test "CONFIG += ccache is never stale, whatever the user's settings" {
    write "$CCACHE_CONFIGPATH" 'direct_mode = false' 'depend_mode = false'
    fresh_build CONFIG+=ccache
    contains "$(makefile_value CUDA_COMPILE)" ccache
    survives_each_edit CONFIG+=ccache
}

@test "ccache is not stale for a source that it will not look up directly" {
    echo 'const char *built = __TIME__;' >>k.cu
    age
    fresh_build CONFIG+=ccache
    sed -i 's/return 100/return 200/' k.cu
    fresh_build CONFIG+=ccache
    prints 211 "$BUILD/app"
}

@test "sccache hits from a second folder, and is never stale" {
    start_sccache one
    fresh_build "CUDA_LAUNCHER=$SCCACHE"
    misses=$(sccache_count misses)
    BUILD=$BUILD-2
    fresh_build "CUDA_LAUNCHER=$SCCACHE"
    prints "$misses" sccache_count misses
    [ "$(sccache_count hits)" -gt 0 ]
    write v.cuh '#define HEADER 10 '
    prints k.cu rebuilt
    survives_each_edit "CUDA_LAUNCHER=$SCCACHE"
}

@test "sccache builds for debugging and with forced includes, and stands aside for cuda_lto" {
    start_sccache one
    fresh_build "CUDA_LAUNCHER=$SCCACHE" CONFIG+=debug 'QMAKE_CXXFLAGS+=-include cstdio'
    prints 111 "$BUILD/app"
    grep -qa '^\.target.*debug' "$BUILD/app"
    run -0 fresh_build "CUDA_LAUNCHER=$SCCACHE" CONFIG+=cuda_lto
    contains "$output" 'runs without it'
    prints 111 "$BUILD/app"
}

@test "two sccache servers share through Redis, and a build survives its loss" {
    port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    redis-server --bind 127.0.0.1 --port "$port" --save '' --dir "$BATS_TEST_TMPDIR" >redis.log 3>&- &
    REDIS_PID=$!
    timeout 30 sh -c 'until grep -q "Ready to accept" redis.log; do sleep 0.1; done'
    export SCCACHE_REDIS_ENDPOINT=redis://127.0.0.1:$port

    start_sccache one
    fresh_build "CUDA_LAUNCHER=$SCCACHE"
    start_sccache two
    BUILD=$BUILD-2
    fresh_build "CUDA_LAUNCHER=$SCCACHE"
    prints 0 sccache_count misses
    [ "$(sccache_count hits)" -gt 0 ]

    kill "$REDIS_PID"
    wait "$REDIS_PID"
    write v.cuh '#define HEADER 20'
    build
    prints 121 "$BUILD/app"
}

@test "an sccache that is too old, or a launcher that cannot work, is refused" {
    write sccache '#!/bin/sh' 'echo sccache 0.9.0'
    cp sccache distcc
    chmod +x sccache distcc
    echo 'CUDA_LAUNCHER = ./sccache' >>app.pro
    refused 'sccache 0.9.0 returns an old object' '0.9.1 or later'
    echo 'CUDA_LAUNCHER = ./distcc' >>app.pro
    refused 'distcc cannot run nvcc'
    echo 'CUDA_LAUNCHER = nocache' >>app.pro
    refused "'nocache' was not found"
}

@test "an sccache that is too old for the toolkit is refused" {
    root=$(newest_toolkit)
    folder=$(pip_once sccache sccache==0.16.0)
    printf '%s\n' "CUDA_DIR = $root" "CUDA_LAUNCHER = $folder/bin/sccache" >>app.pro
    refused 'sccache 0.16.0 cannot follow the nvcc of CUDA 13.' 'sccache 0.18 or later'
}

# Builds anew, so that only the cache could keep an old object.
cached_build_prints() {
    age && fresh_build CONFIG+=ccache && prints "$1" "$BUILD/app"
}

@test "ccache sees nvcc's environment, options files and the host compiler's response files" {
    write v.cuh '#define HEADER (ENVIRONMENT + OPTIONS + RESPONSE)'
    write options -DOPTIONS=0
    write response -DRESPONSE=0
    printf '%s\n' 'NVCCFLAGS += -optf $$shell_quote($$PWD/options)' 'QMAKE_CXXFLAGS += $$shell_quote(@$$PWD/response)' >>app.pro
    export NVCC_APPEND_FLAGS=-DENVIRONMENT=0
    cached_build_prints 101
    NVCC_APPEND_FLAGS=-DENVIRONMENT=10
    cached_build_prints 111
    write options -DOPTIONS=20
    cached_build_prints 131
    write response -DRESPONSE=40
    cached_build_prints 171
}

@test "ccache sees a new host compiler, and a new cicc" {
    link_toolkit "$BATS_TEST_TMPDIR/cuda"
    rm "$BATS_TEST_TMPDIR/cuda/nvvm"
    cp -Rs "$TOOLKIT/nvvm" "$BATS_TEST_TMPDIR/cuda"
    write v.cuh ''
    write "$BATS_TEST_TMPDIR/g++" '#!/bin/sh' 'exec g++ -DHEADER=10 "$@"'
    chmod +x "$BATS_TEST_TMPDIR/g++"
    printf '%s\n' "CUDA_HOST_COMPILER = $BATS_TEST_TMPDIR/g++" "CUDA_DIR = $BATS_TEST_TMPDIR/cuda" >>app.pro
    cached_build_prints 111
    sed -i s/10/20/ "$BATS_TEST_TMPDIR/g++"
    cached_build_prints 121

    cicc=$BATS_TEST_TMPDIR/cuda/nvvm/bin/cicc
    rm "$cicc"
    write "$cicc" '#!/bin/sh' "touch '$SOURCE/ran'" "exec '$TOOLKIT/nvvm/bin/cicc' \"\$@\""
    chmod +x "$cicc"
    cached_build_prints 121
    [ -e ran ]
}

@test "ccache sees a header that hides another, in C++ too, and still hits afterwards" {
    write second/w.h '#define HEADER 10'
    write v.cuh '#include <w.h>'
    write main.cpp '#include <w.h>' '#include <cstdio>' 'int value();' 'int main() { std::printf("%d %d\n", value(), HEADER); }'
    echo 'INCLUDEPATH += first second' >>app.pro
    cached_build_prints '111 10'
    write first/w.h '#define HEADER 20'
    cached_build_prints '121 20'
    misses=$(ccache --print-stats | grep ^cache_miss)
    cached_build_prints '121 20'
    prints "$misses" grep ^cache_miss <(ccache --print-stats)
    rm first/w.h
    cached_build_prints '111 10'
}
