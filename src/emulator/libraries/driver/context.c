// Contexts. All of them have the one device's memory and streams, so a context is little more than
// a thread's right to make calls, and the list of what to free.

#include "context.h"

#include <stdatomic.h>

enum { MAX_DEPTH = 64 };

// It is never freed, as other threads may still have it current.
struct CUctx_st
{
    unsigned flags;
    atomic_bool is_destroyed;
    struct cuemu_block *blocks;
    size_t block_count, room;
    struct CUctx_st *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct CUctx_st primary; // heads the list of contexts
static atomic_int primary_retains;
static atomic_bool runtime_has_primary;
static _Thread_local CUcontext stack[MAX_DEPTH];
static _Thread_local int depth;

// The runtime makes the primary context current in a thread that has none.
static CUcontext current(void)
{
    if (cuemu_take_context_use() && depth == 0) {
        stack[depth++] = &primary;
        runtime_has_primary = true;
    }
    return depth ? stack[depth - 1] : NULL;
}

cudaError_t enter_driver(void)
{
    current();
    return cudaPeekAtLastError();
}

void leave_driver(const cudaError_t *last_error)
{
    restore_last_error(last_error);
    cuemu_take_context_use();
}

CUresult check_started(void)
{
    REQUIRE(cuemu_is_started() && cuemu_check_visible() == cudaSuccess, CUDA_ERROR_NOT_INITIALIZED);
    return (CUresult)cuemu_check_caller();
}

CUresult check_device(CUdevice device)
{
    TRY(check_started());
    return device == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUresult check_context(void)
{
    TRY(check_started());
    REQUIRE(current(), CUDA_ERROR_INVALID_CONTEXT);
    return current()->is_destroyed ? CUDA_ERROR_CONTEXT_IS_DESTROYED : CUDA_SUCCESS;
}

static CUresult check_handle(CUcontext context)
{
    TRY(check_started());
    REQUIRE(context, CUDA_ERROR_INVALID_VALUE);
    LOCK_UNTIL_RETURN(&lock);
    CUcontext it = &primary;
    while (it && it != context)
        it = it->next;
    return it && !it->is_destroyed ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}

static bool is_allocated(struct cuemu_block block)
{
    return cuemu_block_at(block.start).serial == block.serial;
}

void context_adopt(const void *memory)
{
    CUcontext it = current();
    if (it == &primary)
        return;
    LOCK_UNTIL_RETURN(&lock);
    if (it->block_count == it->room) {
        struct cuemu_block *old = it->blocks;
        size_t count = 0;
        for (size_t i = 0; i < it->block_count; ++i) {
            if (is_allocated(old[i]))
                old[count++] = old[i];
        }
        it->room = 2 * count + 1;
        it->blocks = allocate(it->room, sizeof *old);
        for (it->block_count = 0; it->block_count < count; ++it->block_count)
            it->blocks[it->block_count] = old[it->block_count];
        free(old);
    }
    it->blocks[it->block_count++] = cuemu_block_at(memory);
}

CUresult cuInit(unsigned flags)
{
    REQUIRE(flags == 0, CUDA_ERROR_INVALID_VALUE);
    return (CUresult)cuemu_check_caller();
}

CUresult cuCtxPushCurrent(CUcontext context)
{
    ENTER(check_handle(context));
    REQUIRE(depth < MAX_DEPTH, (CUresult)cuemu_refuse("a stack of more than 64 contexts"));
    stack[depth++] = context;
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *popped)
{
    TRY(check_started());
    REQUIRE(current(), CUDA_ERROR_INVALID_CONTEXT);
    if (popped)
        *popped = current();
    --depth;
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context)
{
    TRY(context ? check_handle(context) : check_started());
    cuCtxPopCurrent(NULL);
    return context ? cuCtxPushCurrent(context) : CUDA_SUCCESS;
}

#define GIVE(destination, value)                  \
  REQUIRE(destination, CUDA_ERROR_INVALID_VALUE); \
  *(destination) = (value);                       \
  return CUDA_SUCCESS

CUresult cuCtxGetCurrent(CUcontext *context)
{
    TRY(check_started());
    GIVE(context, current());
}

#if CUDA_VERSION >= 13000
CUresult cuCtxCreate(CUcontext *created, CUctxCreateParams *parameters, unsigned flags,
                     CUdevice device)
{
    ENTER(check_device(device));
    if (parameters && (parameters->numExecAffinityParams || parameters->cigParams))
        return (CUresult)cuemu_refuse("a context with an affinity, or shared with graphics,");
#else
CUresult cuCtxCreate(CUcontext *created, unsigned flags, CUdevice device)
{
    ENTER(check_device(device));
#endif
    REQUIRE(created && flags <= CU_CTX_FLAGS_MASK, CUDA_ERROR_INVALID_VALUE);
    *created = allocate(1, sizeof **created);
    pthread_mutex_lock(&lock);
    **created = (struct CUctx_st){ .flags = flags, .next = primary.next };
    primary.next = *created;
    pthread_mutex_unlock(&lock);
    return cuCtxPushCurrent(*created);
}

CUresult cuCtxDestroy(CUcontext it)
{
    ENTER(check_handle(it));
    REQUIRE(it != &primary, CUDA_ERROR_INVALID_CONTEXT);
    it->is_destroyed = true;
    if (current() == it)
        --depth;
    cudaDeviceSynchronize();
    for (size_t i = 0; i < it->block_count; ++i) {
        if (is_allocated(it->blocks[i]) && cudaFree(it->blocks[i].start) != cudaSuccess)
            cudaFreeHost(it->blocks[i].start);
    }
    free(it->blocks);
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device)
{
    TRY(check_context());
    GIVE(device, 0);
}

CUresult cuCtxGetFlags(unsigned *flags)
{
    TRY(check_context());
    GIVE(flags, current()->flags);
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version)
{
    TRY(context ? check_handle(context) : check_context());
    GIVE(version, 3020);
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext *context)
{
    ENTER(check_context());
    TRY((CUresult)cudaStreamGetFlags(stream, &(unsigned){ 0 }));
    GIVE(context, current());
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    TRY(check_device(device));
    primary_retains += context != NULL;
    GIVE(context, &primary);
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device)
{
    ENTER(check_device(device));
    REQUIRE(primary_retains > 0 || runtime_has_primary, CUDA_ERROR_INVALID_CONTEXT);
    primary_retains -= primary_retains > 0;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *is_active)
{
    ENTER(check_device(device));
    REQUIRE(flags, CUDA_ERROR_INVALID_VALUE);
    *flags = primary.flags;
    GIVE(is_active, primary_retains > 0 || runtime_has_primary);
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags)
{
    ENTER(check_device(device));
    TRY((CUresult)cudaSetDeviceFlags(flags));
    primary.flags = flags;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxReset(CUdevice device)
{
    ENTER(check_device(device));
    runtime_has_primary = false;
    return (CUresult)cudaDeviceReset();
}

AS_RUNTIME(cuCtxSynchronize(void), cudaDeviceSynchronize())
AS_RUNTIME(cuCtxSetLimit(CUlimit limit, size_t value),
           cudaDeviceSetLimit((enum cudaLimit)limit, value))
AS_RUNTIME(cuCtxGetLimit(size_t *value, CUlimit limit),
           cudaDeviceGetLimit(value, (enum cudaLimit)limit))
AS_RUNTIME(cuCtxSetCacheConfig(CUfunc_cache preference),
           cudaDeviceSetCacheConfig((enum cudaFuncCache)preference))
AS_RUNTIME(cuCtxGetCacheConfig(CUfunc_cache *preference),
           cudaDeviceGetCacheConfig((enum cudaFuncCache *)preference))
AS_RUNTIME(cuCtxGetStreamPriorityRange(int *least, int *greatest),
           cudaDeviceGetStreamPriorityRange(least, greatest))
AS_RUNTIME(cuProfilerStart(void), cudaSuccess)
AS_RUNTIME(cuProfilerStop(void), cudaSuccess)
