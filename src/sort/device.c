#include "device.h"

#include <stdio.h>

static const char *explain(cudaError_t error)
{
    int driver = 0;
    /* With no driver at all, CUDA's own message is that the driver is too old. */
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
        return "no NVIDIA driver is installed";
    if (error == cudaErrorInsufficientDriver)
        return "the NVIDIA driver is older than the CUDA toolkit needs";
    return cudaGetErrorString(error);
}

cudaError_t device_open(void)
{
    struct cudaDeviceProp device;
    cudaError_t error = cudaGetDeviceProperties(&device, 0);
    if (error == cudaSuccess)
        error = cudaFree(NULL); /* creates the context */
    if (error != cudaSuccess) {
        fprintf(stderr,
                "error: cannot use a GPU: %s (%s); to run without one, build with "
                "CONFIG+=cuda_emulation\n",
                explain(error), cudaGetErrorName(error));
        return error;
    }
    printf("Device         %s, compute capability %d.%d\n", device.name, device.major,
           device.minor);
    fflush(stdout); /* so that a later error follows it, in a pipe too */
    return cudaSuccess;
}
