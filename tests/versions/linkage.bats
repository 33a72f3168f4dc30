# CUDA 13's two changes of linkage: each error names its fix, the fix works, and emulation agrees with nvcc.

load helpers

setup() {
    enter_project
    use_cuda 13.0
}

# builds_anew [QMAKE ARGUMENT]...
builds_anew() {
    rm -rf "$BUILD" && configure -r "$@" && build -s
}

launches_from_library() {
    write kernel.h 'EXPORT __global__ void fill(int *);'
    write library.cu '#include "kernel.h"' '__global__ void fill(int *) {}'
    write main.cu '#include "kernel.h"' 'int main() { fill<<<1, 1>>>(0); }'
    pro library.pro 'TEMPLATE = lib' 'SOURCES = library.cu'
    pro program.pro 'SOURCES = main.cu' 'LIBS += -L. -llibrary'
    write app.pro 'TEMPLATE = subdirs' 'CONFIG += ordered' 'SUBDIRS = library.pro program.pro'

    run ! builds_anew DEFINES+=EXPORT= "$@"
    contains "$output" 'program.pro:1:1: error: '
    contains "$output" 'Q_DECL_EXPORT'
    lacks "$output" 'template'
    builds_anew DEFINES+=EXPORT= NVCCFLAGS+=-device-entity-has-hidden-visibility=false "$@"
    sed -i 's/EXPORT/__attribute__((visibility("default")))/' kernel.h
    builds_anew CONFIG+=cuda_shared_runtime "$@"
}

launches_template_of_another_file() {
    write fill.cu 'template<class T> __global__ void fill(T) {}' 'template __global__ void fill(int);'
    write main.cu 'template<class T> __global__ void fill(T);' 'int main() { fill<<<1, 1>>>(1); }'
    project 'SOURCES = main.cu fill.cu'

    run ! builds_anew "$@"
    contains "$output" 'Move the definition into a header, or add CONFIG += cuda_rdc'
    lacks "$output" Q_DECL_EXPORT
    builds_anew CONFIG+=cuda_rdc "$@"
}

@test "a kernel that is launched from outside its shared library" {
    launches_from_library
}

@test "a kernel that is launched from outside its shared library, emulated" {
    launches_from_library CONFIG+=cuda_emulation
}

@test "a template kernel that another file instantiates" {
    launches_template_of_another_file
}

@test "a template kernel that another file instantiates, emulated" {
    launches_template_of_another_file CONFIG+=cuda_emulation
    builds_anew CONFIG+=cuda_emulation NVCCFLAGS+=-static-global-template-stub=false
    use_cuda 12.0
    builds_anew CONFIG+=cuda_emulation
}
