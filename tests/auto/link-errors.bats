#!/usr/bin/env bats
# The link errors that people post about: each links, or says its cause and its fix.

load helpers
load devicelink

setup() {
    enter_project
    value_program 7
}

# fails_with PART...
fails_with() {
    local part
    configure
    run ! --separate-stderr build
    for part; do
        contains "$stderr" "$part" || return
    done
}

# bats test_tags=windows:qt5
@test "device code that is linked twice" {
    subprojects common a b user
    write common/k.cu '__device__ int helper() { return 1; }'
    pro common/common.pro 'TEMPLATE = lib' 'CONFIG += staticlib cuda_rdc' 'SOURCES = k.cu'
    for name in a b; do
        write $name/k.cu '__device__ int helper();' "__global__ void call_$name(int *p) { *p = helper(); }" "int $name() { return 1; }"
        pro $name/$name.pro 'TEMPLATE = lib' 'CONFIG += staticlib cuda_self_contained' 'SOURCES = k.cu' \
            'LIBS += -L$$OUT_PWD/../common -lcommon'
    done
    write user/main.cpp 'int a(), b();' 'int main() { return a() - b(); }'
    pro user/user.pro 'SOURCES = main.cpp' 'CONFIG += cuda_rdc' 'LIBS += -L../a -la -L../b -lb'
    fails_with 'user.pro:1:1: error: the same device code was device-linked twice' 'cuda_rdc alone'
}

# bats test_tags=linux
@test "an old recipe's archive links with its -dlink object, and says what it needs without" {
    mkdir -p "$BUILD"
    (cd "$BUILD" && "$TOOLKIT/bin/nvcc" -dc -Xcompiler -fPIC "$SOURCE/k.cu" &&
        "$TOOLKIT/bin/nvcc" -dlink -Xcompiler -fPIC k.o -o dlink.o && ar cqs libold.a k.o dlink.o && ar cqs libbare.a k.o)
    write own.cu '__global__ void own() {}'
    project 'SOURCES = main.cpp own.cu' 'LIBS += -L. -lold'
    builds_and_prints 7
    builds_and_prints 7 CONFIG+=cuda_rdc
    project 'SOURCES = main.cpp own.cu' 'LIBS += -L. -lbare'
    fails_with 'had no device link. Add CONFIG += cuda_rdc'
}

# bats test_tags=linux
@test "a Thrust type in a function that a .cpp calls, and the fix that the message gives" {
    write pointer.h '#include <thrust/detail/config.h>' 'THRUST_NAMESPACE_BEGIN template <class> class device_ptr; THRUST_NAMESPACE_END' \
        'int count(thrust::device_ptr<int> *);'
    write k.cu '#include "pointer.h"' 'int count(thrust::device_ptr<int> *) { return 7; }'
    write value.cpp '#include "pointer.h"' 'int value() { return count(nullptr); }'
    project 'SOURCES = main.cpp value.cpp k.cu' 'CONFIG += c++17 silent'
    fails_with 'Thrust puts its types in a namespace' 'List the .cpp in CUDA_SOURCES'
    builds_and_prints 7 CUDA_SOURCES=value.cpp
}

# bats test_tags=linux
@test "a .cuh can declare a QObject beside device code, on Qt 5 and Qt 6" {
    write worker.cuh '#pragma once' '#include <QObject>' 'inline __device__ int lane() { return threadIdx.x; }' \
        'class Worker : public QObject {' 'Q_OBJECT' 'signals: void done();' '};'
    write k.cu '#include "worker.cuh"' 'int value() { return Worker::staticMetaObject.methodCount() - QObject::staticMetaObject.methodCount(); }'
    project 'CONFIG += qt cuda_rdc' 'SOURCES = main.cpp k.cu' 'HEADERS = worker.cuh' 'MOC_DIR = .moc'
    for QMAKE in qmake6 "$QMAKE"; do
        rm -rf "$BUILD"
        builds_and_prints 1
    done
    sed -i 's/void done();/& void more();/' worker.cuh
    build
    prints 2 "$BUILD/app"
}

# bats test_tags=linux
@test "a device function in a library that was device-linked already" {
    write helper.cu '__device__ int helper() { return 1; }'
    write own.cu '__device__ int helper();' '__global__ void own(int *out) { *out = helper(); }'
    mkdir -p "$BUILD"
    (cd "$BUILD" && "$TOOLKIT/bin/nvcc" -dc -Xcompiler -fPIC "$SOURCE/helper.cu" &&
        "$TOOLKIT/bin/nvcc" -dlink -Xcompiler -fPIC helper.o -o dlink.o && ar cqs libold.a helper.o dlink.o)
    project 'SOURCES = main.cpp k.cu own.cu' 'CONFIG += cuda_rdc' 'LIBS += -L. -lold'
    fails_with "Undefined reference to 'helper()'" 'app.pro:1:1: error: libold.a was device-linked already'
    write own.cu '__device__ int missing();' '__global__ void own(int *out) { *out = missing(); }'
    run ! build
    lacks "$output" 'device-linked already'
}
