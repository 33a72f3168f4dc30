# Projects that need a device link. Each builds user/user, which prints what its kernel computed when
# it has an argument, and only starts otherwise.

# subprojects NAME...: each depends on the one before it.
subprojects() {
    write app.pro 'TEMPLATE = subdirs' 'CONFIG += ordered' "SUBDIRS = $*"
}

# kernel_source FILE DECLARATIONS STATEMENT: defines compute(), whose kernel writes to *out.
kernel_source() {
    write "$1" '#include <cuda_check.h>' "$2" "static __global__ void kernel(int *out) { $3 }" \
        'extern "C" int compute() {' '    int *out, result;' '    CUDA_CHECK(cudaMalloc(&out, sizeof *out));' \
        '    kernel<<<1, 1>>>(out);' '    CUDA_CHECK_LAUNCH("kernel");' \
        '    CUDA_CHECK(cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost));' '    return result;' '}'
}

main_source() {
    write user/main.cpp '#include <cstdio>' 'extern "C" int compute();' \
        'int main(int argc, char **) { if (argc > 1) std::printf("%d\n", compute()); }'
}

# chain TOP-LIBRARY-LINE USER-LINE...: a kernel in "top" calls through "middle" into "bottom", for 42.
chain() {
    subprojects bottom middle top user
    write bottom/k.cu '__device__ int offset = 20;' '__device__ int bottom() { return offset; }'
    write middle/k.cu '__device__ int bottom();' '__device__ int middle() { return bottom() + 1; }'
    kernel_source top/k.cu '__device__ int middle();' '*out = 2 * middle();'
    main_source
    pro bottom/bottom.pro 'TEMPLATE = lib' 'CONFIG += staticlib cuda_rdc' 'SOURCES = k.cu'
    pro middle/middle.pro 'TEMPLATE = lib' 'CONFIG += staticlib' 'SOURCES = k.cu' 'LIBS += -L$$OUT_PWD/../bottom -lbottom'
    pro top/top.pro 'TEMPLATE = lib' 'SOURCES = k.cu' 'LIBS += -L$$OUT_PWD/../middle -lmiddle' "$1" \
        'msvc: QMAKE_LFLAGS += /EXPORT:compute'
    write user/user.pro 'CONFIG -= qt' 'SOURCES = main.cpp' 'LIBS += -L../top -ltop' 'QMAKE_RPATHDIR += ../top' "${@:2}"
}

static_chain() {
    chain 'CONFIG += staticlib' "include(\"$KIT/cuda.pri\")" "$@"
}

# A kernel that launches a kernel, for 42.
nested_launch() {
    subprojects user
    kernel_source user/k.cu '__global__ void child(int *out);' 'child<<<1, 1>>>(out);'
    write user/child.cu '__global__ void child(int *out) { *out = 42; }'
    main_source
    pro user/user.pro 'CONFIG += cuda_rdc' 'SOURCES = main.cpp k.cu child.cu'
}

# The top library as a plugin that the program loads, for 42.
plugin_chain() {
    chain 'CONFIG += plugin' 'LIBS = -ldl'
    write user/main.cpp '#include <cstdio>' '#include <dlfcn.h>' 'int main(int argc, char **) {' \
        '    void *plugin = dlopen("libtop.so", RTLD_NOW);' '    if (!plugin) return std::puts(dlerror());' \
        '    if (argc > 1) std::printf("%d\n", ((int (*)())dlsym(plugin, "compute"))());' '}'
}

# A self-contained top library under a program with a device link of its own, for 42.
two_device_links() {
    chain 'CONFIG += staticlib cuda_self_contained' "include(\"$KIT/cuda.pri\")" 'CONFIG += cuda_rdc' 'SOURCES += own.cu'
    write user/own.cu '__global__ void own() {}'
}
