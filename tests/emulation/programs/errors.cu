// The status of calls that are wrong, and the attributes that launches are checked against.

#include "show.h"

__device__ int symbol[4];
static int notASymbol;

__global__ void empty() { }
__global__ void __launch_bounds__(128) bounded() { }

__global__ void withShared(int *out)
{
    __shared__ int values[1024];
    values[threadIdx.x] = 1;
    __syncthreads();
    if (out)
        *out = values[0];
}

static void notAKernel() { }

static void launches()
{
    SHOW_LAUNCH(empty<<<0, 1>>>());
    SHOW_LAUNCH(empty<<<1, 0>>>());
    SHOW_LAUNCH(empty<<<1, 1025>>>());
    SHOW_LAUNCH(empty<<<1, dim3(32, 32, 2)>>>());
    SHOW_LAUNCH(empty<<<1, dim3(1, 1, 65)>>>());
    SHOW_LAUNCH(empty<<<dim3(1, 65536), 1>>>());
    SHOW_LAUNCH(empty<<<1, 1, 48 * 1024>>>());
    SHOW_LAUNCH(empty<<<1, 1, 48 * 1024 + 1>>>());
    SHOW_LAUNCH(bounded<<<1, 129>>>());
    SHOW_LAUNCH(withShared<<<1, 1, 45 * 1024>>>(nullptr));
    SHOW(cudaFuncSetAttribute(withShared, cudaFuncAttributeMaxDynamicSharedMemorySize, 50 * 1024));
    SHOW_LAUNCH(withShared<<<1, 1, 50 * 1024>>>(nullptr));
    SHOW(cudaFuncSetAttribute(empty, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    SHOW(cudaLaunchKernel(empty, 0, 1, nullptr));
    SHOW(cudaLaunchKernel(notAKernel, 1, 1, nullptr));
    SHOW(cudaLaunchKernel(static_cast<const void *>(nullptr), 1, 1, nullptr, 0, nullptr));

    cudaFuncAttributes attributes = {};
    SHOW(cudaFuncGetAttributes(&attributes, withShared));
    printf("shared %zu and %d\n", attributes.sharedSizeBytes, attributes.maxDynamicSharedSizeBytes);
    SHOW(cudaFuncGetAttributes(&attributes, bounded));
    printf("threads %d\n", attributes.maxThreadsPerBlock);
    int blocks = 0;
    int threads = 0;
    SHOW(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, bounded));
    printf("block size %d\n", threads);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, empty, 32, 100000));
    printf("blocks %d\n", blocks);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, empty, 0, 0));

    empty<<<0, 1>>>();
    empty<<<1, 1>>>();
    printf("the last error stays: %d", cudaPeekAtLastError() != cudaSuccess);
    printf(" %d", cudaGetLastError() != cudaSuccess);
    printf(" %d\n", cudaGetLastError() != cudaSuccess);
}

static void memory()
{
    char *device = nullptr;
    char *pinned = nullptr;
    static char plain[1024];
    SHOW(cudaMalloc(&device, size_t(1) << 50));
    SHOW(cudaMalloc(&device, 0));
    printf("no bytes at %d\n", device != nullptr);
    SHOW(cudaMalloc(static_cast<void **>(nullptr), 8));
    SHOW(cudaMallocManaged(&device, 0));
    SHOW(cudaMallocManaged(&device, 8, 0));
    SHOW(cudaHostAlloc(&pinned, 8, 0x100));
    cudaMalloc(&device, 512);
    cudaMallocHost(&pinned, 512);

    SHOW(cudaMemcpy(device, plain, 513, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(plain, device + 1, 512, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(plain, device, 8, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, plain, 8, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(device, plain, 8, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(plain, plain + 8, 8, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, device + 8, 8, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, device + 8, 8, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(pinned, device, 8, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, plain, 8, cudaMemcpyHostToHost));
    SHOW(cudaMemcpy(device, plain, 8, cudaMemcpyKind(7)));
    SHOW(cudaMemcpy(nullptr, plain, 8, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, nullptr, 8, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(device, 4, plain, 8, 8, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(device, 256, plain, 8, 8, 3, cudaMemcpyHostToDevice));
    SHOW(cudaMemset(device, 0, 513));
    SHOW(cudaMemset(plain, 0, 8));
    SHOW(cudaMemset(pinned, 0, 8));
    SHOW(cudaMemset2D(device, 4, 0, 8, 2));

    SHOW(cudaMemcpyToSymbol(notASymbol, plain, 4));
    SHOW(cudaMemcpyToSymbol(symbol, plain, 17));
    SHOW(cudaMemcpyToSymbol(symbol, plain, 4, 16));
    SHOW(cudaMemcpyToSymbol(symbol, plain, 4, 0, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyFromSymbol(plain, "symbol", 4));

    void *mapped = nullptr;
    SHOW(cudaHostGetDevicePointer(&mapped, plain, 0));
    SHOW(cudaHostUnregister(plain));
    SHOW(cudaHostRegister(plain, sizeof plain, 0));
    SHOW(cudaHostRegister(plain, sizeof plain, 0));
    SHOW(cudaFreeHost(plain));
    SHOW(cudaHostUnregister(plain));

    SHOW(cudaFree(nullptr));
    SHOW(cudaFree(plain));
    SHOW(cudaFree(pinned));
    SHOW(cudaFree(device + 1));
    SHOW(cudaFreeHost(device));
    SHOW(cudaFree(device));
    SHOW(cudaFree(device));
    SHOW(cudaFreeHost(pinned));
}

static void handles()
{
    cudaStream_t stream = nullptr;
    cudaEvent_t timed = nullptr;
    cudaEvent_t untimed = nullptr;
    float milliseconds = 0;
    int value = 0;
    SHOW(cudaSetDevice(99));
    SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
    SHOW(cudaDeviceGetAttribute(&value, cudaDeviceAttr(0), 0));
    SHOW(cudaGetDeviceCount(nullptr));
    SHOW(cudaStreamCreateWithFlags(&stream, 8));
    SHOW(cudaStreamDestroy(nullptr));
    SHOW(cudaEventCreateWithFlags(&timed, 64));
    SHOW(cudaEventRecord(nullptr));
    cudaEventCreate(&timed);
    cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
    SHOW(cudaEventQuery(timed));
    SHOW(cudaEventSynchronize(timed));
    SHOW(cudaEventElapsedTime(&milliseconds, timed, timed));
    cudaEventRecord(timed);
    cudaEventRecord(untimed);
    finish();
    SHOW(cudaEventElapsedTime(&milliseconds, timed, untimed));
    cudaEventDestroy(timed);
    cudaEventDestroy(untimed);
}

int main()
{
    launches();
    memory();
    handles();
    printf("%s; %s\n", cudaGetErrorString(cudaErrorInvalidValue),
           cudaGetErrorName(cudaErrorInvalidPtx));

    cudaDeviceProp it = {};
    SHOW(cudaGetDeviceProperties(&it, 0));
    printf("limits %d %d %d %d %d %zu %zu\n", it.warpSize, it.maxThreadsPerBlock,
           it.maxThreadsDim[2], it.maxGridSize[0], it.maxGridSize[1], it.sharedMemPerBlock,
           it.totalConstMem);
}
