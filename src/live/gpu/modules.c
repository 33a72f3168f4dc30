// Learns of the program's modules and kernels as they are registered, and keeps their new versions.
#include "engine.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct
{
    const void *address;
    LiveKernel *kernel;
} KernelEntry;

typedef struct
{
    int magic, version;
    const void *code, *parts;
} FatbinWrapper;

LiveEngine *live_engine(void)
{
    return cuda_live_process.engine;
}

// Before any module is registered.
__attribute__((constructor(101))) static void create_engine(void)
{
    if (!cuda_live_process.engine)
        cuda_live_process.engine = live_allocated(calloc(1, sizeof(LiveEngine)));
}

void live_lock_for_reading(void)
{
    pthread_rwlock_rdlock(&cuda_live_process.lock);
}

void live_lock_for_writing(void)
{
    pthread_rwlock_wrlock(&cuda_live_process.lock);
}

void live_unlock(void)
{
    pthread_rwlock_unlock(&cuda_live_process.lock);
}

static int compare_entries(const void *a, const void *b)
{
    const uintptr_t first = (uintptr_t)((const KernelEntry *)a)->address;
    const uintptr_t second = (uintptr_t)((const KernelEntry *)b)->address;
    return (first > second) - (first < second);
}

LiveKernel *live_kernel_at(const void *address)
{
    KernelEntry **found =
            tfind(&(KernelEntry){ .address = address }, &live_engine()->kernels, compare_entries);
    return found ? (*found)->kernel : NULL;
}

// Each source that instantiates a template may register it. CUDA, too, runs the first.
static void add_address(const void *address, LiveKernel *kernel)
{
    if (!kernel || live_kernel_at(address))
        return;
    KernelEntry *entry = live_allocated(malloc(sizeof *entry));
    *entry = (KernelEntry){ address, kernel };
    live_allocated(tsearch(entry, &live_engine()->kernels, compare_entries));
} // NOLINT(clang-analyzer-unix.Malloc): the tree holds the entry

static CUresult original_function(CUfunction *function, const LiveKernel *kernel)
{
    const cudaError_t error = cudaGetFuncBySymbol(function, kernel->address);
    if (error != cudaSuccess)
        cudaGetLastError();
    return (CUresult)error;
}

LIVE_WRAP(void **, __cudaRegisterFatBinary, FatbinWrapper *fatbin)
{
    void **handle = __real___cudaRegisterFatBinary(fatbin);
    pthread_mutex_lock(&cuda_live_process.units_lock);
    LiveUnit *unit = cuda_live_process.units;
    pthread_mutex_unlock(&cuda_live_process.units_lock);
    while (unit && unit->code != fatbin->code)
        unit = unit->next;
    if (!unit)
        return handle;
    LiveModule *module = live_allocated(malloc(sizeof *module));
    live_lock_for_writing();
    *module = (LiveModule){ .next = live_engine()->modules,
                            .unit = unit,
                            .handle = handle,
                            .original_function = original_function };
    unit->module = live_engine()->modules = module;
    live_unlock();
    return handle;
}

LIVE_WRAP(void, __cudaRegisterFunction, void **handle, const void *address, const char *symbol,
          const char *name, int thread_limit, void *thread, void *block, void *block_size,
          void *grid_size, int *warp_size)
{
    __real___cudaRegisterFunction(handle, address, symbol, name, thread_limit, thread, block,
                                  block_size, grid_size, warp_size);
    live_lock_for_writing();
    LiveModule *module = live_engine()->modules;
    while (module && module->handle != handle)
        module = module->next;
    if (module) {
        LiveKernel *kernel = live_allocated(malloc(sizeof *kernel));
        *kernel = (LiveKernel){ module, address, name, module->kernel_count++, 0 };
        module->kernels = live_allocated(
                realloc((void *)module->kernels, module->kernel_count * sizeof(LiveKernel *)));
        module->kernels[kernel->index] = kernel;
        add_address(address, kernel);
    }
    live_unlock();
}

// A handle may stand for a kernel's address. CUDA 13's stubs launch by one.
static cudaError_t with_handle(cudaError_t error, void *const *handle, const void *address)
{
    if (error != cudaSuccess)
        return error;
    live_lock_for_writing();
    add_address(*handle, live_kernel_at(address));
    live_unlock();
    return error;
}

LIVE_WRAP(cudaError_t, cudaGetKernel, void **handle, const void *address)
{
    return with_handle(__real_cudaGetKernel(handle, address), handle, address);
}

LIVE_WRAP(cudaError_t, __cudaGetKernel, void **handle, const void *address)
{
    return with_handle(__real___cudaGetKernel(handle, address), handle, address);
}

bool live_take(LiveChange *changes, size_t count)
{
    live_lock_for_writing();
    const char *obstacle = live_graph_obstacle();
    for (size_t i = 0; !obstacle && i < count; i++) {
        LiveModule *module = changes[i].unit->module;
        free(module->code);
        module->code = changes[i].code;
        module->reloads++;
    }
    live_engine()->reloads += !obstacle;
    live_unlock();
    if (obstacle)
        live_say("warning: %s, so the old kernels stay. Restart the program.", obstacle);
    return !obstacle;
}
