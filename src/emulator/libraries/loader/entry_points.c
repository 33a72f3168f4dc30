// What dlopen("libcuda.so.1") gives: this library has that soname, and needs the emulator's driver,
// in which dlsym then finds the calls. No file has the name, so no other program is ever misled.

#include "support.h"

#include <cuda.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <string.h>

enum { NEWEST_SUFFIX = 4 };

// A suffix after _v2 changed a call's parameters in a recent release, which the caller must know.
CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *outcome)
{
    (void)flags;
    REQUIRE(name && function, CUDA_ERROR_INVALID_VALUE);
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    *function = NULL;
    for (int suffix = version / 1000 < CUDA_VERSION / 1000 ? 2 : NEWEST_SUFFIX;
         suffix && !*function; --suffix) {
        char whole[128];
        snprintf(whole, sizeof whole, suffix > 1 ? "%s_v%d" : "%s", name, suffix);
        *function = dlsym(driver, whole);
    }
    if (outcome)
        *outcome = *function ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return CUDA_SUCCESS;
}

// The innermost caller that is neither this, the C library, nor NVIDIA's shared runtime.
static const char *calling_library(void)
{
    void *frames[32];
    Dl_info image;
    for (int i = 0, count = backtrace(frames, COUNT_OF(frames)); i < count; ++i) {
        if (dladdr(frames[i], &image) && !strstr(image.dli_fname, "/libcuda_emulation")
            && !strstr(image.dli_fname, "/libcudart.so") && !strstr(image.dli_fname, "/libc.so"))
            return image.dli_fname;
    }
    return "a library";
}

// NVIDIA's runtime and libraries ask for the driver's private tables when they are first called.
CUresult cuGetExportTable(const void **table, const CUuuid *id)
{
    (void)table, (void)id;
    fprintf(stderr,
            "cuda_emulation: error: %s was built for a GPU, and its kernels cannot be emulated, so "
            "its CUDA calls fail. Use its code for the CPU under QMAKE_CUDA_EMULATION.\n",
            calling_library());
    return CUDA_ERROR_NOT_SUPPORTED;
}
