// The emulated hardware. Its limits are those of the architecture that the program was built for,
// and it has a multiprocessor for each core.

#include "base/hardware.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum {
    LOWEST_ARCHITECTURE = 750,
    // Each stack and each guard is a mapping. The rest of the program needs some as well.
    MAPPINGS_FOR_EACH_WORKER = 2 * CUEMU_MAX_THREADS + 256
};

const struct cudaDeviceProp cuemu_properties = {
    .name = "qmake-cuda emulated device",
    .uuid = { "cuda_emulation" },
    .sharedMemPerBlock = CUEMU_STATIC_SHARED_LIMIT,
    .regsPerBlock = 65536,
    .regsPerMultiprocessor = 65536,
    .warpSize = CUEMU_WARP_SIZE,
    .memPitch = INT32_MAX,
    .maxThreadsPerBlock = CUEMU_MAX_THREADS,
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
    .concurrentKernels = 1,
    .computePreemptionSupported = 1,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
    .canMapHostMemory = 1,
    .hostRegisterReadOnlySupported = 1,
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
    .clockRate = CUEMU_CLOCK_KHZ,
    .memoryClockRate = CUEMU_CLOCK_KHZ,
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

struct cuemu_multiprocessor_limits cuemu_multiprocessor_limits(void)
{
    // From the table of compute capabilities in CUDA's programming guide. Sizes are in KiB.
    static const struct
    {
        int since, threads, blocks;
        size_t shared, shared_of_block;
    } rows[] = {
        { 1200, 1536, 24, 100, 99 }, { 1100, 1536, 24, 228, 227 }, { 900, 2048, 32, 228, 227 },
        { 890, 1536, 24, 100, 99 },  { 880, 1536, 16, 100, 99 },   { 870, 1536, 16, 164, 163 },
        { 860, 1536, 16, 100, 99 },  { 800, 2048, 32, 164, 163 },  { 750, 1024, 16, 64, 64 },
        { 700, 2048, 32, 96, 96 },   { 0, 2048, 32, 64, 48 },
    };
    size_t i = 0;
    while (rows[i].since > cuemu_architecture())
        ++i;
    return (struct cuemu_multiprocessor_limits){ rows[i].threads, rows[i].blocks,
                                                 rows[i].shared * 1024,
                                                 rows[i].shared_of_block * 1024,
                                                 rows[i].since >= 800 ? 1024 : 0 };
}

size_t cuemu_total_memory(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

static int worker_count = 1;

static void count_workers(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        worker_count = CPU_COUNT(&allowed);
    FILE *setting = fopen("/proc/sys/vm/max_map_count", "re");
    int mappings = 0;
    if (setting && fscanf(setting, "%d", &mappings) == 1 && mappings >= MAPPINGS_FOR_EACH_WORKER
        && worker_count > mappings / MAPPINGS_FOR_EACH_WORKER)
        worker_count = mappings / MAPPINGS_FOR_EACH_WORKER;
    if (setting)
        fclose(setting);
}

int cuemu_worker_count(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_workers);
    return worker_count;
}
