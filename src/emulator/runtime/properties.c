// What the emulated device says of itself. Its limits are those that all current GPUs share, and it
// has a multiprocessor for each worker.

#include "device.h"
#include "grid.h"
#include "status.h"

#include <unistd.h>

enum { CLOCK_KHZ = 1000000, LOWEST_ARCHITECTURE = 750 };

const struct cudaDeviceProp cuemu_properties = {
    .name = "qmake-cuda emulated device",
    .sharedMemPerBlock = CUEMU_STATIC_SHARED_LIMIT,
    .sharedMemPerBlockOptin = CUEMU_SHARED_LIMIT,
    .sharedMemPerMultiprocessor = CUEMU_SHARED_LIMIT,
    .regsPerBlock = 65536,
    .regsPerMultiprocessor = 65536,
    .warpSize = CUEMU_WARP_SIZE,
    .memPitch = INT32_MAX,
    .maxThreadsPerBlock = CUEMU_MAX_THREADS,
    .maxThreadsPerMultiProcessor = CUEMU_MAX_THREADS,
    .maxBlocksPerMultiProcessor = 16,
    .maxThreadsDim = { 1024, 1024, 64 },
    .maxGridSize = { INT32_MAX, 65535, 65535 },
    .totalConstMem = 65536,
    .textureAlignment = 512,
    .texturePitchAlignment = 32,
    .surfaceAlignment = 512,
    .memoryBusWidth = 64,
    .l2CacheSize = 1024 * 1024,
    .asyncEngineCount = 2,
    .canMapHostMemory = 1,
    .canUseHostPointerForRegisteredMem = 1,
    .hostRegisterSupported = 1,
    .unifiedAddressing = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .streamPrioritiesSupported = 1,
#if CUDART_VERSION < 13000
    .clockRate = CLOCK_KHZ,
    .memoryClockRate = CLOCK_KHZ,
    .deviceOverlap = 1,
#endif
};

static atomic_int architecture;

void cuemu_add_architecture(int added)
{
    for (int known = architecture; known < added; known = architecture)
        atomic_compare_exchange_weak(&architecture, &known, added);
}

int cuemu_architecture(void)
{
    return architecture ? architecture : LOWEST_ARCHITECTURE;
}

size_t cuemu_total_memory(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    CUEMU_REQUIRE(properties, cudaErrorInvalidValue);
    CUEMU_REQUIRE(device == 0, cudaErrorInvalidDevice);
    *properties = cuemu_properties;
    properties->totalGlobalMem = cuemu_total_memory();
    properties->major = cuemu_architecture() / 100;
    properties->minor = cuemu_architecture() / 10 % 10;
    properties->multiProcessorCount = cuemu_worker_count();
    return cudaSuccess;
}

#define ATTRIBUTE(name, source) \
  case cudaDevAttr##name:       \
    *value = (int)(source);     \
    return cudaSuccess

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    struct cudaDeviceProp it;
    CUEMU_REQUIRE(value && attribute > 0 && attribute < cudaDevAttrMax, cudaErrorInvalidValue);
    CUEMU_TRY(cudaGetDeviceProperties(&it, device));
    switch (attribute) {
        ATTRIBUTE(MaxThreadsPerBlock, it.maxThreadsPerBlock);
        ATTRIBUTE(MaxBlockDimX, it.maxThreadsDim[0]);
        ATTRIBUTE(MaxBlockDimY, it.maxThreadsDim[1]);
        ATTRIBUTE(MaxBlockDimZ, it.maxThreadsDim[2]);
        ATTRIBUTE(MaxGridDimX, it.maxGridSize[0]);
        ATTRIBUTE(MaxGridDimY, it.maxGridSize[1]);
        ATTRIBUTE(MaxGridDimZ, it.maxGridSize[2]);
        ATTRIBUTE(MaxSharedMemoryPerBlock, it.sharedMemPerBlock);
        ATTRIBUTE(MaxSharedMemoryPerBlockOptin, it.sharedMemPerBlockOptin);
        ATTRIBUTE(MaxSharedMemoryPerMultiprocessor, it.sharedMemPerMultiprocessor);
        ATTRIBUTE(TotalConstantMemory, it.totalConstMem);
        ATTRIBUTE(WarpSize, it.warpSize);
        ATTRIBUTE(MaxPitch, it.memPitch);
        ATTRIBUTE(MaxRegistersPerBlock, it.regsPerBlock);
        ATTRIBUTE(MaxRegistersPerMultiprocessor, it.regsPerMultiprocessor);
        ATTRIBUTE(MaxThreadsPerMultiProcessor, it.maxThreadsPerMultiProcessor);
        ATTRIBUTE(MaxBlocksPerMultiprocessor, it.maxBlocksPerMultiProcessor);
        ATTRIBUTE(MultiProcessorCount, it.multiProcessorCount);
        ATTRIBUTE(ComputeCapabilityMajor, it.major);
        ATTRIBUTE(ComputeCapabilityMinor, it.minor);
        ATTRIBUTE(TextureAlignment, it.textureAlignment);
        ATTRIBUTE(TexturePitchAlignment, it.texturePitchAlignment);
        ATTRIBUTE(SurfaceAlignment, it.surfaceAlignment);
        ATTRIBUTE(GlobalMemoryBusWidth, it.memoryBusWidth);
        ATTRIBUTE(L2CacheSize, it.l2CacheSize);
        ATTRIBUTE(AsyncEngineCount, it.asyncEngineCount);
        ATTRIBUTE(CanMapHostMemory, it.canMapHostMemory);
        ATTRIBUTE(CanUseHostPointerForRegisteredMem, it.canUseHostPointerForRegisteredMem);
        ATTRIBUTE(HostRegisterSupported, it.hostRegisterSupported);
        ATTRIBUTE(UnifiedAddressing, it.unifiedAddressing);
        ATTRIBUTE(ManagedMemory, it.managedMemory);
        ATTRIBUTE(ConcurrentManagedAccess, it.concurrentManagedAccess);
        ATTRIBUTE(StreamPrioritiesSupported, it.streamPrioritiesSupported);
        ATTRIBUTE(CooperativeLaunch, it.cooperativeLaunch);
        ATTRIBUTE(MemoryPoolsSupported, it.memoryPoolsSupported);
        ATTRIBUTE(GpuOverlap, it.asyncEngineCount > 0);
    case cudaDevAttrMemoryClockRate:
        ATTRIBUTE(ClockRate, CLOCK_KHZ);
        ATTRIBUTE(SingleToDoublePrecisionPerfRatio, 1);
    default: // a feature that the device lacks
        *value = 0;
        return cudaSuccess;
    }
}
