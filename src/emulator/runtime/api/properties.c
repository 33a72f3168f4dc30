// What the emulated device says of itself. Its limits are those that all current GPUs share, and it
// has a multiprocessor for each worker.

#include "base/hardware.h"
#include "exec/grid.h"
#include "base/status.h"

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
    .maxTexture1D = 131072,
    .maxTexture1DMipmap = 32768,
    .maxTexture2D = { 131072, 65536 },
    .maxTexture2DMipmap = { 32768, 32768 },
    .maxTexture2DLinear = { 131072, 65000, 2097120 },
    .maxTexture2DGather = { 32768, 32768 },
    .maxTexture3D = { 16384, 16384, 16384 },
    .maxTexture3DAlt = { 8192, 8192, 32768 },
    .maxTextureCubemap = 32768,
    .maxTexture1DLayered = { 32768, 2048 },
    .maxTexture2DLayered = { 32768, 32768, 2048 },
    .maxTextureCubemapLayered = { 32768, 2046 },
    .maxSurface1D = 32768,
    .maxSurface2D = { 131072, 65536 },
    .maxSurface3D = { 16384, 16384, 16384 },
    .maxSurface1DLayered = { 32768, 2048 },
    .maxSurface2DLayered = { 32768, 32768, 2048 },
    .maxSurfaceCubemap = 32768,
    .maxSurfaceCubemapLayered = { 32768, 2046 },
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
    .cooperativeLaunch = 1,
    .memoryPoolsSupported = 1,
    .persistingL2CacheMaxSize = 512 * 1024,
    .accessPolicyMaxWindowSize = 128 * 1024 * 1024,
#if CUDART_VERSION < 13000
    .clockRate = CLOCK_KHZ,
    .memoryClockRate = CLOCK_KHZ,
    .deviceOverlap = 1,
    .maxTexture1DLinear = 1 << 28,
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

#define SIZE_2D(name, source)          \
  ATTRIBUTE(name##Width, (source)[0]); \
  ATTRIBUTE(name##Height, (source)[1])
#define SIZE_3D(name, third, source) \
  SIZE_2D(name, source);             \
  ATTRIBUTE(name##third, (source)[2])
#define ARRAY_LIMITS(kind)                                                    \
  ATTRIBUTE(Max##kind##1DWidth, it.max##kind##1D);                            \
  SIZE_2D(Max##kind##2D, it.max##kind##2D);                                   \
  SIZE_3D(Max##kind##3D, Depth, it.max##kind##3D);                            \
  ATTRIBUTE(Max##kind##1DLayeredWidth, it.max##kind##1DLayered [0]);          \
  ATTRIBUTE(Max##kind##1DLayeredLayers, it.max##kind##1DLayered [1]);         \
  SIZE_3D(Max##kind##2DLayered, Layers, it.max##kind##2DLayered);             \
  ATTRIBUTE(Max##kind##CubemapWidth, it.max##kind##Cubemap);                  \
  ATTRIBUTE(Max##kind##CubemapLayeredWidth, it.max##kind##CubemapLayered[0]); \
  ATTRIBUTE(Max##kind##CubemapLayeredLayers, it.max##kind##CubemapLayered[1])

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
        ARRAY_LIMITS(Texture);
        ARRAY_LIMITS(Surface);
        ATTRIBUTE(MaxTexture1DLinearWidth, 1 << 28);
        ATTRIBUTE(MaxTexture1DMipmappedWidth, it.maxTexture1DMipmap);
        SIZE_2D(MaxTexture2DMipmapped, it.maxTexture2DMipmap);
        SIZE_2D(MaxTexture2DGather, it.maxTexture2DGather);
        SIZE_3D(MaxTexture2DLinear, Pitch, it.maxTexture2DLinear);
        ATTRIBUTE(MaxPersistingL2CacheSize, it.persistingL2CacheMaxSize);
        ATTRIBUTE(MaxAccessPolicyWindowSize, it.accessPolicyMaxWindowSize);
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
