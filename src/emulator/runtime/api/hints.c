// Calls that tune a GPU's caches and banks. They change no result, and are only checked.

#include "base/status.h"
#include "exec/kernels.h"
#include "queue/stream.h"

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig size)
{
    CUEMU_ENTER();
    return cuemu_result(size <= cudaSharedMemBankSizeEightByte ? cudaSuccess
                                                               : cudaErrorInvalidValue);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *size)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(size, cudaErrorInvalidValue);
    *size = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

cudaError_t cudaFuncSetSharedMemConfig(const void *function, enum cudaSharedMemConfig size)
{
    struct cuemu_kernel *kernel = NULL;
    CUEMU_REQUIRE(size <= cudaSharedMemBankSizeEightByte, cudaErrorInvalidValue);
    return cuemu_find_kernel(&kernel, function);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID id,
                                   const cudaLaunchAttributeValue *value)
{
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_REQUIRE(value, cudaErrorInvalidValue);
    if (id == cudaLaunchAttributePriority)
        cuemu_stream_set_priority(stream, value->priority);
    else if (id != cudaLaunchAttributeAccessPolicyWindow
             && id != cudaLaunchAttributeSynchronizationPolicy)
        return cuemu_refuse("a stream attribute other than a priority or a policy");
    return cudaSuccess;
}

cudaError_t cudaCtxResetPersistingL2Cache(void)
{
    return cuemu_result(cuemu_check_context());
}
