// The driver's devices, contexts, memory, streams and events, mixed with the runtime's.

#include "buffer.h"

#include <cuda.h>

#include <cstring>
#include <thread>

static CUcontext current()
{
    CUcontext context = nullptr;
    cuCtxGetCurrent(&context);
    return context;
}

static CUresult createContext(CUcontext *context, unsigned flags, CUdevice device)
{
#if CUDA_VERSION >= 13000
    return cuCtxCreate(context, nullptr, flags, device);
#else
    return cuCtxCreate(context, flags, device);
#endif
}

static void checkDevices()
{
    int value = 0;
    CUdevice device = 0;
    CUcontext context = nullptr;
    CUdeviceptr memory = 0;
    SHOW(cuDeviceGetCount(&value));
    SHOW(cuCtxGetCurrent(&context));
    SHOW(cuMemAlloc(&memory, 4));
    SHOW(cuDriverGetVersion(&value));
    SHOW(cuInit(1));
    SHOW(cuInit(0));
    SHOW(cuDeviceGetCount(nullptr));
    SHOW(cuDeviceGet(&device, 99));
    SHOW(cuDeviceGet(&device, 0));
    SHOW((cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0), value));
    SHOW(cuDeviceGetAttribute(&value, CUdevice_attribute(0), 0));
    SHOW(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 99));
    char name[4] = "xxx", bus[32];
    SHOW(cuDeviceGetName(name, 3, 0));
    SHOW(strnlen(name, sizeof name));
    SHOW(cuDeviceGetName(name, 3, 99));
    SHOW(cuDeviceGetPCIBusId(bus, sizeof bus, 0));
    SHOW(cuDeviceGetByPCIBusId(&device, bus));
    const char *text = "";
    SHOW(cuGetErrorName(CUresult(12345), &text));
    SHOW(text == nullptr);
    for (int error : { 0, 1, 2, 3, 100, 101, 201, 400, 500, 600, 700, 719, 801, 999 }) {
        const char *name = "";
        cuGetErrorName(CUresult(error), &name);
        cuGetErrorString(CUresult(error), &text);
        std::printf("%s: %s\n", name, text);
    }
}

static void checkContexts()
{
    CUcontext own = nullptr, primary = nullptr, popped = nullptr;
    CUdeviceptr memory = 0;
    CUdevice device = 0;
    unsigned flags = 0;
    int isActive = 0;
    size_t total = 0, left = 0;
    SHOW(current() == nullptr);
    SHOW(cuMemAlloc(&memory, 4));
    SHOW(cuMemGetInfo(&left, &total));
    SHOW(cuCtxGetDevice(&device));
    SHOW(cuCtxSynchronize());
    SHOW(cuCtxPopCurrent(&popped));
    SHOW(cuCtxPushCurrent(nullptr));
    SHOW(cuCtxDestroy(nullptr));
    SHOW(cuDevicePrimaryCtxRelease(0));
    SHOW((cuDevicePrimaryCtxGetState(0, &flags, &isActive), isActive));
    SHOW(createContext(&own, 0, 99));
    SHOW(createContext(&own, CU_CTX_SCHED_BLOCKING_SYNC, 0));
    SHOW(current() == own);
    SHOW((cuCtxGetFlags(&flags), flags));
    SHOW(cuMemAlloc(&memory, 4));
    SHOW(cudaMemset(reinterpret_cast<void *>(memory), 0, 4));
    SHOW(current() == own);
    SHOW(cuDevicePrimaryCtxRetain(&primary, 0));
    SHOW(current() == own && primary != own);
    SHOW((cuDevicePrimaryCtxGetState(0, &flags, &isActive), isActive));
    SHOW(cuCtxPushCurrent(primary));
    SHOW(cuCtxDestroy(primary));
    SHOW(cuCtxPopCurrent(&popped));
    SHOW(popped == primary && current() == own);
    std::thread([&] {
        SHOW(current() == nullptr);
        SHOW(cuCtxSetCurrent(own));
        SHOW(cuCtxSynchronize());
    }).join();
    SHOW(cuCtxDestroy(own));
    SHOW(current() == nullptr);
    SHOW(cudaFree(nullptr));
    SHOW(current() == primary);
    SHOW(cuMemFree(memory));
    SHOW(cuCtxSetCurrent(nullptr));
    SHOW(current() == nullptr);
    SHOW(cudaSetDevice(0));
    SHOW(current() == primary);
    std::thread([&] {
        SHOW(cuMemAlloc(&memory, 4));
        SHOW(cudaFree(nullptr));
        SHOW(cuMemAlloc(&memory, 4));
    }).join();
    SHOW(cuCtxGetLimit(&total, CU_LIMIT_STACK_SIZE));
    SHOW(total);
}

static void checkMemory()
{
    CUdeviceptr memory = 0, other = 0, base = 0;
    size_t size = 0, pitch = 0;
    unsigned short values[16] = {};
    const auto show = [&] {
        cuMemcpyDtoH(values, memory, sizeof values);
        for (const unsigned value : values)
            std::printf(" %x", value);
        std::printf("\n");
    };
    SHOW(cuMemAlloc(&memory, 0));
    SHOW(cuMemAlloc(&memory, size_t(1) << 50));
    SHOW(cuMemAlloc(&memory, sizeof values));
    SHOW(cuMemsetD8(memory, 0x11, 32));
    SHOW(cuMemsetD16(memory + 2, 0xabcd, 2));
    SHOW(cuMemsetD32(memory + 8, 0x12345678, 1));
    SHOW(cuMemsetD2D16(memory + 16, 8, 0xeeff, 2, 2));
    SHOW(cuMemsetD32(memory + 2, 0, 1));
    SHOW(cuMemsetD32(memory, 0, 1 << 24));
    show();
    SHOW(cuMemAllocPitch(&other, &pitch, 8, 4, 3));
    SHOW(cuMemAllocPitch(&other, &pitch, 8, 4, 4));
    CUDA_MEMCPY2D copy = {};
    copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.srcHost = values, copy.srcPitch = 8;
    copy.dstMemoryType = CU_MEMORYTYPE_DEVICE, copy.dstDevice = other, copy.dstPitch = pitch;
    copy.srcXInBytes = 2, copy.dstY = 1, copy.WidthInBytes = 4, copy.Height = 3;
    SHOW(cuMemcpy2D(&copy));
    SHOW(cuMemcpyDtoD(memory, other + 2 * pitch, 4));
    SHOW(cuMemcpyHtoD(memory + 28, values + 4, 4));
    SHOW(cuMemcpy(memory + 12, CUdeviceptr(values + 1), 2));
    SHOW(cuMemcpyHtoD(0, values, 4));
    show();
    SHOW(cuMemGetAddressRange(&base, &size, memory + 5));
    SHOW(base == memory ? size : 0);
    SHOW(cuMemGetAddressRange(&base, &size, CUdeviceptr(values)));
    unsigned type = 0;
    SHOW((cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, memory), type));
    SHOW(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CUdeviceptr(values)));
    SHOW(cuMemFree(memory + 4));
    SHOW(cudaFree(reinterpret_cast<void *>(memory)));
    SHOW(cuMemFree(memory));
    SHOW(cuMemFree(0));

    void *pinned = nullptr;
    SHOW(cuMemHostAlloc(&pinned, 64, CU_MEMHOSTALLOC_DEVICEMAP));
    SHOW(cuMemHostGetDevicePointer(&base, pinned, 0));
    SHOW((cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, base), type));
    SHOW(cuMemFreeHost(pinned));
    SHOW(cuMemHostUnregister(values));
    SHOW(cuMemAllocManaged(&memory, 64, CU_MEM_ATTACH_GLOBAL));
    SHOW((cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, memory), type));
    SHOW((type = 0, cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_IS_MANAGED, memory), type));
    SHOW(cudaGetLastError());
}

static void checkStreams()
{
    CUstream stream = nullptr;
    CUevent start = nullptr, stop = nullptr;
    CUcontext context = nullptr;
    CUdeviceptr memory = 0;
    float time = 0;
    static int calls, value;
    SHOW(cuStreamCreate(&stream, 7));
    SHOW(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
    SHOW((cuStreamGetCtx(stream, &context), context == current()));
    SHOW(cuEventCreate(&start, CU_EVENT_DEFAULT) + cudaEventCreate(&stop));
    SHOW(cuEventElapsedTime(&time, start, stop));
    SHOW(cuEventRecord(start, stream));
    SHOW(cuMemAllocAsync(&memory, 4, stream));
    SHOW(cuMemsetD32Async(memory, 77, 1, stream));
    SHOW(cuMemcpyDtoHAsync(&value, memory, 4, stream));
    SHOW(cuMemFreeAsync(memory, stream));
    cuLaunchHostFunc(
            stream, [](void *) { calls += 1; }, nullptr);
    cuStreamAddCallback(
            stream, [](CUstream, CUresult status, void *) { calls += 10 + status; }, nullptr, 0);
    SHOW(cudaEventRecord(stop, stream));
    SHOW(cuStreamWaitEvent(nullptr, stop, 0));
    SHOW(cuEventSynchronize(stop));
    SHOW(cuEventElapsedTime(&time, start, stop));
    SHOW(cuStreamSynchronize(stream) + cuStreamQuery(stream) + cuEventQuery(stop));
    SHOW(calls * 100 + value);
    SHOW(cuEventDestroy(start) + cuEventDestroy(stop) + cuStreamDestroy(stream));
    SHOW(cuEventDestroy(nullptr));
    SHOW(cudaGetLastError());
}

int main()
{
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    checkDevices();
    checkContexts();
    checkMemory();
    checkStreams();
}
