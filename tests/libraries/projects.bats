#!/usr/bin/env bats
# What a project names, links and installs.
# shellcheck disable=SC2030,SC2031

load helpers

setup() {
    enter_project
}

# first_message PART...: the build fails, and its first diagnostic has each part
first_message() {
    local part
    run ! build -s
    for part; do
        contains "$(grep -m 1 -E '(error|warning):|undefined' <<<"$output")" "$part" || return
    done
}

# calls HEADER EXPRESSION: k.cu, whose main() returns that on line 2
calls() {
    write k.cu "#include <$1>" "int main() { return $2; }"
}

@test "a library that is never called is no obstacle, however it is named, and a call is refused at its line" {
    calls cuda.h CUDA_SUCCESS
    emulated 'SOURCES = k.cu' 'CUDA_LIBS = -L/opt/lib cudart CUBLAS cublasLt nppig nvml' \
        'LIBS += -lcuda -lcufft_static /opt/lib/libcusparse.so.12 -lcusolver -lnvrtc -lcudnn'
    configure
    build -s
    "$BUILD/app"

    calls cuda.h 'cuModuleLoad(nullptr, "")'
    first_message k.cu:2: "does not emulate this part of the driver API (cuModuleLoad)"
    calls cusparse.h 'cusparseCreate(nullptr)'
    first_message k.cu:2: "does not emulate cusparse (cusparseCreate)"
    calls cufftXt.h 'cufftXtSetGPUs(0, 0, nullptr)'
    first_message k.cu:2: "does not emulate this part of cufft (cufftXtSetGPUs)"
    calls cuda_runtime.h 'cudaImportExternalMemory(nullptr, nullptr)'
    first_message k.cu:2: "does not emulate graphics interop other than with OpenGL"
}

@test "a name that is no library of the toolkit is refused" {
    calls cuda.h 0
    emulated 'SOURCES = k.cu' 'CUDA_LIBS = cubals'
    refused "'cubals'"
}

@test "qmake names a missing package, which only a call needs" {
    write ../hiding-g++ '#!/bin/sh' 'case "$*" in *-lfftw3* | *-lopenblas*) echo "cannot find it" && exit 1 ;; esac' 'exec g++ "$@"'
    chmod +x ../hiding-g++
    calls cufft.h 0
    emulated 'SOURCES = k.cu' 'CUDA_LIBS = cufft cublas' "QMAKE_CXX = $BATS_TEST_TMPDIR/hiding-g++"
    run -0 configure
    contains "$output" libfftw3-dev
    contains "$output" libopenblas-dev
    run -0 build -s
    lacks "$output" "emulator's cu"
    "$BUILD/app"
    run -0 ldd "$BUILD/app"
    [[ ! $output =~ fftw|blas|curand|GL ]] || fail "$output"

    calls cufft.h 'cufftDestroy(0)'
    first_message k.cu:2: "without the package that qmake named (cufftDestroy)"
}

@test "a library that qmake-cuda built for a GPU is refused by name" {
    write k.cu '__global__ void kernel() {}' 'int f() { return 0; }'
    project 'TEMPLATE = lib' 'TARGET = fixed' 'CONFIG += staticlib' 'SOURCES = k.cu' "DESTDIR = \$\$PWD/gpu"
    configure
    build -s
    configure -after CONFIG-=staticlib TARGET=loose
    build -s
    strip gpu/libloose.so
    write main.cpp 'int f();' 'int main() { return f(); }'
    write middle.cpp 'int f();' 'int g() { return f(); }'
    write other.cu '__global__ void other() {}'
    g++ -shared -fPIC middle.cpp -Lgpu -lloose -Wl,-rpath,"$PWD/gpu" -o gpu/libmiddle.so

    local row own library culprit
    BUILD+=' emulated'
    for row in 'other.cu:fixed:libfixed.a' ':fixed:libfixed.a' ':loose:libloose.so' ':middle:libloose.so.1'; do
        IFS=: read -r own library culprit <<<"$row"
        emulated "SOURCES = main.cpp $own" "LIBS += -L\$\$PWD/gpu -l$library"
        configure
        first_message "cuda_emulation cannot link $SOURCE/gpu/$culprit, which was built for a GPU"
    done
}

@test "a ready-made library with GPU code serves for its host code, and its kernels fail with a message" {
    write vendor/vision.cu '__device__ int seen;' '__global__ void sharpen() { seen = 1; }' 'int onHost() { return 4; }' \
        'int onDevice() { sharpen<<<1, 1>>>(); return cudaGetLastError(); }'
    write k.cu '#include <cstdio>' 'int onHost(), onDevice();' '__global__ void store(int *p) { *p = 3; }' \
        'int main(int count, char **) { int *p; cudaMallocManaged(&p, 4); store<<<1, 1>>>(p); cudaDeviceSynchronize();' \
        'printf("%d %d %d\n", onHost(), *p, count > 1 && onDevice()); }'
    local folder=$TOOLKIT/lib64 library
    [ -d "$folder" ] || folder=$TOOLKIT/lib
    nvcc -c -Xcompiler -fPIC vendor/vision.cu -o vendor/vision.o
    ar rcs vendor/libarchive.a vendor/vision.o
    g++ -shared vendor/vision.o "$folder/libcudart_static.a" -o vendor/libwhole.so
    g++ -shared vendor/vision.o "$folder"/libcudart.so.?? -Wl,-rpath,"$folder" -o vendor/libneedy.so

    for library in archive:sharpen whole:libwhole.so needy:libneedy.so; do
        emulated 'SOURCES = k.cu' "LIBS += -L\$\$PWD/vendor -l${library%:*}" "QMAKE_RPATHDIR += \$\$PWD/vendor"
        configure
        build -s
        run -0 "$BUILD/app"
        prints '4 3 0' echo "$output"
        run -0 "$BUILD/app" gpu
        contains "$output" '4 3 1'
        contains "$(grep 'was built for a GPU' <<<"$output")" "${library#*:}"
    done
}

@test "a plugin gets the emulator in a program that has NVIDIA's libraries" {
    write k.cu '#include <cuda.h>' '#include <cufft.h>' '__global__ void store(int *p) { *p = 7; }' \
        'extern "C" int f() { int *p; cufftHandle plan;' \
        'if (cuInit(0) || cudaMallocManaged(&p, 4) || cufftPlan1d(&plan, 8, CUFFT_C2C, 1)) return -1;' \
        'store<<<1, 1>>>(p); return cudaDeviceSynchronize() ? -2 : *p; }'
    emulated 'TEMPLATE = lib' 'CONFIG += plugin' 'SOURCES = k.cu' 'CUDA_LIBS = cuda cufft'
    configure
    build -s
    # The driver's own library comes only with a GPU. Like this one, it has no symbol versions.
    write driver.c 'int cuInit(unsigned flags) { return 100; }'
    write host.c '#include <dlfcn.h>' '#include <stdio.h>' \
        'int main(int n, char **v) { printf("%d\n", ((int (*)(void))dlsym(dlopen(v[1], RTLD_NOW), "f"))()); }'
    gcc -shared -fPIC driver.c -o libdriver.so
    local folder=$TOOLKIT/lib64
    [ -d "$folder" ] || folder=$TOOLKIT/lib
    gcc host.c -Wl,--no-as-needed,-rpath,"$folder" "$PWD/libdriver.so" "$folder"/libcu{dart,fft}.so.?? -o host
    CUDA_VISIBLE_DEVICES=none prints 7 ./host "$BUILD/libapp.so"
}

# The files that the manual shows under that heading, each named in its first line.
write_documented_tree() {
    sed -n '/^## A tree/,/^## /p' "$KIT/docs/emulation-libraries.md" | awk '
        /^```/ { file = "" }
        /^(#|\/\/) [a-z\/_]+\.[a-z]+$/ { file = $2; system("mkdir -p $(dirname " file ")") }
        file { print >file }'
}

@test "the manual's tree is tested with coverage, and installs the emulator with the program" {
    write_documented_tree
    mkdir "$BUILD"
    cd "$BUILD"
    export QMAKEFEATURES=$KIT/features
    "$QMAKE" "$SOURCE/tree.pro" CONFIG+=cuda_emulation CONFIG+=gcov CONFIG+=debug
    run -0 make -s -j2 check
    contains "$output" "Totals: 3 passed, 0 failed"
    run -0 gcovr --root "$SOURCE" --filter "$SOURCE/kernels/" .
    grep -E '^kernels/scale.cu .* [0-9]+% +8$' <<<"$output" || fail "$output"

    make -s install INSTALL_ROOT="$BATS_TEST_TMPDIR/root"
    local installed
    installed=$(find "$BATS_TEST_TMPDIR/root" -name tst_scale -type f)
    run -0 ldd "$installed"
    contains "$output" "=> ${installed%/*}/libcuda_emulation.so"
    run -0 "$installed"
    contains "$output" "Totals: 3 passed, 0 failed"
}

@test "make install takes along the emulator's libraries that the program needs, to cuda_libraries.path" {
    calls cufft.h 'cufftDestroy(0) != CUFFT_INVALID_PLAN'
    emulated 'SOURCES = k.cu' 'CUDA_LIBS = cufft' 'target.path = /opt/bin' 'cuda_libraries.path = /opt/lib' \
        'INSTALLS += target cuda_libraries'
    configure
    build -s install INSTALL_ROOT="$BATS_TEST_TMPDIR/root"
    cd "$BATS_TEST_TMPDIR/root/opt"
    bin/app
    run -0 ldd bin/app
    [ "$(grep -c 'libcuda_emulation.* => .*/opt/bin/../lib/' <<<"$output")" = 4 ] || fail "$output"
}
