// Compares occupancy.c with NVIDIA's cuda_occupancy.h, and prints the number of cases.
#include <cstdio>
#include <cuda_occupancy.h>

extern "C" {
#include "../../src/insight/occupancy.h"
}

struct Gpu
{
    int architecture, threads, shared_kib;
};

static bool agrees(Gpu gpu, Resources resources, unsigned threads)
{
    cudaOccDeviceProp device;
    device.computeMajor = gpu.architecture / 10;
    device.computeMinor = gpu.architecture % 10;
    device.maxThreadsPerBlock = 1024;
    device.maxThreadsPerMultiprocessor = gpu.threads;
    device.regsPerBlock = device.regsPerMultiprocessor = 65536;
    device.warpSize = 32;
    device.sharedMemPerBlock = device.sharedMemPerBlockOptin = 49152;
    device.sharedMemPerMultiprocessor = size_t(gpu.shared_kib) * 1024;
    device.reservedSharedMemPerBlock = gpu.architecture >= 80 ? 1024 : 0;
    device.numSms = 1;
    cudaOccFuncAttributes kernel;
    kernel.maxThreadsPerBlock = 1024;
    kernel.numRegs = int(resources.registers);
    kernel.sharedSizeBytes = resources.shared_bytes;
    kernel.numBlockBarriers = int(resources.barriers);
    const cudaOccDeviceState state;

    int size = int(threads), grid;
    cudaOccResult theirs;
    Occupancy ours;
    if (threads == 0)
        cudaOccMaxPotentialOccupancyBlockSize(&grid, &size, &device, &kernel, &state, size_t(0));
    return cudaOccMaxActiveBlocksPerMultiprocessor(&theirs, &device, &kernel, &state, size, 0) == 0
            && occupancy_of(gpu.architecture, resources, threads, &ours)
            && int(ours.threads) == size
            && int(ours.blocks) == theirs.activeBlocksPerMultiprocessor;
}

int main()
{
    const Gpu gpus[] = { { 50, 2048, 64 },   { 52, 2048, 96 },  { 60, 2048, 64 },
                         { 61, 2048, 96 },   { 70, 2048, 96 },  { 75, 1024, 64 },
                         { 80, 2048, 164 },  { 86, 1536, 100 }, { 87, 1536, 164 },
                         { 89, 1536, 100 },  { 90, 2048, 228 }, { 100, 2048, 228 },
                         { 110, 1536, 228 }, { 120, 1536, 100 } };
    int cases = 0;
    for (const Gpu gpu : gpus) {
        for (unsigned i = 0; i < 2000; i++, cases++) {
            const Resources resources = { 1 + i * 37 % 255, i % 3 ? i * 977 % 49153 : 0, i % 17 };
            const unsigned threads = i % 5 ? 1 + i * 131 % 1024 : 0;
            if (!agrees(gpu, resources, threads)) {
                std::printf("sm_%d differs in case %u\n", gpu.architecture, i);
                return 1;
            }
        }
    }
    std::printf("%d\n", cases);
}
