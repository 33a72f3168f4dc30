#include "launch.h"

enum { THREADS_PER_BLOCK = 128 };

static CUresult run_kernel(CUfunction kernel, int *values, unsigned count)
{
    const size_t size = count * sizeof *values;
    CUdeviceptr device_values;
    CUresult result = cuMemAlloc(&device_values, size);
    if (result != CUDA_SUCCESS)
        return result;

    const unsigned blocks = (count + THREADS_PER_BLOCK - 1) / THREADS_PER_BLOCK;
    void *arguments[] = { &device_values, &count };
    result = cuMemcpyHtoD(device_values, values, size);
    if (result == CUDA_SUCCESS)
        result = cuLaunchKernel(kernel, blocks, 1, 1, THREADS_PER_BLOCK, 1, 1, 0, NULL, arguments,
                                NULL);
    if (result == CUDA_SUCCESS)
        result = cuMemcpyDtoH(values, device_values, size);
    cuMemFree(device_values);
    return result;
}

static CUresult run_module(const void *image, int *values, unsigned count)
{
    CUmodule module;
    CUresult result = cuModuleLoadData(&module, image);
    if (result != CUDA_SUCCESS)
        return result;

    CUfunction kernel;
    result = cuModuleGetFunction(&kernel, module, "square");
    if (result == CUDA_SUCCESS)
        result = run_kernel(kernel, values, count);
    cuModuleUnload(module);
    return result;
}

CUresult launch_square(const void *image, int *values, unsigned count)
{
    CUdevice device;
    CUcontext context;
    CUresult result = cuInit(0);
    if (result == CUDA_SUCCESS)
        result = cuDeviceGet(&device, 0);
    if (result == CUDA_SUCCESS)
        result = cuDevicePrimaryCtxRetain(&context, device);
    if (result != CUDA_SUCCESS)
        return result;

    result = cuCtxSetCurrent(context);
    if (result == CUDA_SUCCESS)
        result = run_module(image, values, count);
    cuDevicePrimaryCtxRelease(device);
    return result;
}
