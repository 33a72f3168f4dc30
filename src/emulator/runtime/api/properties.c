// What the emulated device says of itself.

#include "base/hardware.h"
#include "base/status.h"

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    CUEMU_TRY(cuemu_start());
    CUEMU_REQUIRE(properties, cudaErrorInvalidValue);
    CUEMU_REQUIRE(device == 0, cudaErrorInvalidDevice);
    *properties = cuemu_properties;
    properties->totalGlobalMem = cuemu_total_memory();
    properties->major = cuemu_architecture() / 100;
    properties->minor = cuemu_architecture() / 10 % 10;
    properties->multiProcessorCount = cuemu_worker_count();
    const struct cuemu_multiprocessor_limits limits = cuemu_multiprocessor_limits();
    properties->maxThreadsPerMultiProcessor = limits.threads;
    properties->maxBlocksPerMultiProcessor = limits.blocks;
    properties->sharedMemPerMultiprocessor = limits.shared;
    properties->sharedMemPerBlockOptin = limits.shared_of_block;
    properties->reservedSharedMemPerBlock = limits.reserved_shared;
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
    CUEMU_TRY(cuemu_check_caller());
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
        ATTRIBUTE(ReservedSharedMemoryPerBlock, it.reservedSharedMemPerBlock);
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
        ATTRIBUTE(MaxTexture3DWidthAlt, it.maxTexture3DAlt[0]);
        ATTRIBUTE(MaxTexture3DHeightAlt, it.maxTexture3DAlt[1]);
        ATTRIBUTE(MaxTexture3DDepthAlt, it.maxTexture3DAlt[2]);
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
        ATTRIBUTE(ConcurrentKernels, it.concurrentKernels);
        ATTRIBUTE(ComputePreemptionSupported, it.computePreemptionSupported);
        ATTRIBUTE(GlobalL1CacheSupported, it.globalL1CacheSupported);
        ATTRIBUTE(LocalL1CacheSupported, it.localL1CacheSupported);
        ATTRIBUTE(HostRegisterReadOnlySupported, it.hostRegisterReadOnlySupported);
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
        ATTRIBUTE(ClockRate, CUEMU_CLOCK_KHZ);
        ATTRIBUTE(SingleToDoublePrecisionPerfRatio, 1);
    default: // a feature that the device lacks
        *value = 0;
        return cudaSuccess;
    }
}
