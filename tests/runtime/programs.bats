#!/usr/bin/env bats
# Whole programs: the driver by dlopen, plugins that are unloaded, and a device that is hidden.

load ../emulation/helpers

setup() {
    enter_project
}

@test "dlopen finds the emulator's driver, from Qt too, and after make install" {
    cat >k.cu <<'END'
#include <QLibrary>
#include <cstdio>
#include <cuda.h>
int main()
{
    QLibrary driver("cuda", 1);
    const auto find = decltype(&cuGetProcAddress)(driver.resolve("cuGetProcAddress_v2"));
    decltype(&cuDeviceTotalMem) total = nullptr;
    void *absent = &absent;
    size_t size = 0;
    const int started = decltype(&cuInit)(driver.resolve("cuInit"))(0);
    find("cuDeviceTotalMem", reinterpret_cast<void **>(&total), CUDA_VERSION, 0, nullptr);
    find("cuModuleLoad", &absent, CUDA_VERSION, 0, nullptr);
    const int asked = total(&size, 0);
    printf("%d %d %d %d\n", started, asked, size > 0, !absent);
}
END
    emulated 'CONFIG += qt' 'QT = core' 'SOURCES = k.cu' 'target.path = /opt' 'INSTALLS += target'
    configure
    build -s install INSTALL_ROOT="$BATS_TEST_TMPDIR/root"
    prints '0 0 1 1' "$BUILD/app"
    CUDA_VISIBLE_DEVICES='' prints '100 3 0 1' "$BUILD/app"
    prints '0 0 1 1' "$BATS_TEST_TMPDIR/root/opt/app"
    run -0 ldd "$BATS_TEST_TMPDIR/root/opt/app"
    contains "$output" "/root/opt/libcuda_emulation_loader.dso"
    [ ! -e "$BATS_TEST_TMPDIR/root/opt/libcuda.so.1" ]
}

@test "a plugin is unloaded while its kernel is queued or about to crash, and its device can be hidden" {
    cat >k.cu <<'END'
__device__ volatile int count;
__global__ void spin(int *out)
{
    for (int i = 0; i < 20000000; ++i)
        count = i;
    *out = count + 1;
}
extern "C" __attribute__((visibility("default"))) int start(int **out, bool crashes)
{
    cudaMallocManaged(out, sizeof **out);
    spin<<<1, 1>>>(crashes ? nullptr : *out);
    return cudaGetLastError();
}
END
    cat >host.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
int main(int argc, char **argv)
{
    for (int turn = 0; turn < 2; ++turn) {
        void *plugin = dlopen(argv[1], RTLD_NOW);
        int *out = 0;
        const int status = ((int (*)(int **, _Bool))dlsym(plugin, "start"))(&out, argc > 2);
        dlclose(plugin);
        printf("%d %d %d,", status, out && argc == 2 ? *out : 0, !dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD));
    }
}
END
    gcc host.c -o host
    emulated 'TEMPLATE = lib' 'CONFIG += plugin hide_symbols' 'SOURCES = k.cu'
    configure
    build -s
    prints '0 20000000 1,0 20000000 1,' ./host "$BUILD/libapp.so"
    CUDA_VISIBLE_DEVICES=-1 prints '100 0 1,100 0 1,' ./host "$BUILD/libapp.so"
    run -0 timeout 120 ./host "$BUILD/libapp.so" crash
    contains "$output" "k.cu:6: error: illegal memory access"
    contains "$output" "0 0 1,700 0 1,"
}
